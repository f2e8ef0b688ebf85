"""The kinds of job that a server runs, each in a fresh process that is given no credentials.

`specs` says what each kind is asked and what it answers, and a module named for the kind does it.
The job process is the one that parses strangers' archives and messages. So it is sent its job as a
pickle, but answers only in lines of JSON, which are checked against the type of the job's result.
"""
