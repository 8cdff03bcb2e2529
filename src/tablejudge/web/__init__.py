"""The server and its page.

`server` checks a request and reads its body. `workers` gives it a time limit and a process, so the
server itself is never busy for long. There, `routes.respond` finds the job for it. From `routes`
down nothing needs a server, so the offline site runs the same code.
"""
