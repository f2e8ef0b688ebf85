"""Classes and clubs: who is a member, and how one joins."""
