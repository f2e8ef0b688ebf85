"""Trying a bot out before it plays for a rating. `arena check` and the server share it."""
