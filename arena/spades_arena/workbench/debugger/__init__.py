"""Asking a local bot the decisions of a replay again."""
