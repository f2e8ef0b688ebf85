"""The built-in bots, known everywhere as `house/NAME`."""
