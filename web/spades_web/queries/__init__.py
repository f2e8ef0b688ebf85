"""Everything that reads the tables. Nothing here writes to one."""
