"""Commands for improving a bot: replays, the debugger, comparisons and tournaments."""
