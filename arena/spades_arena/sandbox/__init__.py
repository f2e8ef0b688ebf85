"""Running a bot's program: contained where the machine allows, and always measured."""
