"""The history of the tables, by app label. Never edit a migration that has been released."""
