"""A bot's Python requirements, which travel inside its archive. A server never fetches any."""
