"""Version 1 of the protocol: `spades.proto` and the stubs generated from it."""
