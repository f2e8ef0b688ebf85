"""Running a validation or a match for a server, in a fresh process that has no credentials.

That process is the one that parses strangers' archives and messages. It is sent its job as a
pickle, and answers only in lines of JSON.
"""
