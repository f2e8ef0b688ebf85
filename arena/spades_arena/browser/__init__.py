"""Pages for a browser: the replay viewer, and the table at which a person plays."""
