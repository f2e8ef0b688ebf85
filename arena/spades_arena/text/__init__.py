"""Text for people to read and write: decoded, made safe to print, and the rules as flags."""
