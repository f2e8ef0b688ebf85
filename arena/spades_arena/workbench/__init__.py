"""Improving a bot: analysis, the coach, comparisons, tuning and the debugger."""
