"""The server and its page.

A request passes `guards`, and `app` reads its body. `referee` gives it a time limit and a `worker`
process, so the server itself is never busy for long. There, `routes.respond` finds the job for it
in `asking`, `files`, `setting_up` or `openapi`. From `routes` down, nothing needs a server.
"""
