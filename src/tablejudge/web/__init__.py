"""The server and its page.

server.py     listens, and says where
guards.py     who may ask, and how much
app.py        the routes; each turns a request into a job
referee.py    runs a job within the time limit, on plain workers until the kernels are compiled
pool.py       worker processes, which can be killed
worker.py     the inside of one: it runs the functions of asking.py, setting_up.py, files.py
              and openapi.py
"""
