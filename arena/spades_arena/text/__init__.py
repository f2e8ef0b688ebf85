"""Text for people to read and write: made safe to print, and the rules as flags."""
