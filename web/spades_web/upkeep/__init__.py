"""What a host does to a server: prepare, audit, prune, back up and restore."""
