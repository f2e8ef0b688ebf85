"""Starting a server's parts as child processes. Nothing here imports them."""
