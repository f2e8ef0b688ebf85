"""Commands for writing a bot."""
