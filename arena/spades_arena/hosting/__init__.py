"""What a server runs: the supervisor of its parts, its jobs and its toolchains."""
