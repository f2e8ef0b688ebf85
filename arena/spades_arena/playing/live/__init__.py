"""One game with a seat that is no program: at `arena table`, or at a server's live table."""
