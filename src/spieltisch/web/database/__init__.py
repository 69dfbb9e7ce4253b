"""The database as such: starting, backing up and failing. It knows nothing of games or pages."""
