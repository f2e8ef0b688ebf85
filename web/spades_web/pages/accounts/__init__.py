"""Signing up and in, passwords, email, and a person's own account."""
