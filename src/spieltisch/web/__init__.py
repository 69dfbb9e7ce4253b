"""The table in the browser: a Django project."""
