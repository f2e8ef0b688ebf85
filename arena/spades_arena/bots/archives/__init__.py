"""A bot's files: read from a folder or an archive, checked, packed and unpacked."""
