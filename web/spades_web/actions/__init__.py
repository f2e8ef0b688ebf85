"""Everything that changes data. Transactions begin here, and no request is ever seen.

An action refuses by raising `RefusedError`, whose message pages, the API and commands show as is.
"""
