"""The bots that `arena new` writes: one folder of files for each language."""
