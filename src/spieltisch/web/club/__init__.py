"""Results, ratings and seasons; open tables and invitations."""
