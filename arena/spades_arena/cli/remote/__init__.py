"""Commands for using a server, through its REST API."""
