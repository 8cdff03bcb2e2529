"""The server and its page.

A request passes `guards`, and `app` turns it into a job. `referee` gives the job a time limit and a
process from a `pool`. There, `worker` calls a function of `asking`, `files`, `setting_up` or
`openapi`. Only workers run the rules, so the server itself is never busy for long.
"""
