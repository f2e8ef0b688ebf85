"""The record of a match: writing it, reading it, printing it and refereeing it again."""
