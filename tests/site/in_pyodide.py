"""Runs inside Pyodide, and prints what `test_standard_library.py` judges."""

import sys

#: An import comes here only when nothing else has found it, even if its failure is then caught.
missed = set()


class LastResort:
    def find_spec(self, name, path, target=None):
        missed.add(name)


sys.meta_path.append(LastResort())

import json  # noqa: E402
from importlib import import_module  # noqa: E402

job = json.load(sys.stdin)
failed = {}
for name in job["modules"]:
    try:
        import_module(name)
    except ImportError as error:
        failed[name] = error.name

respond = import_module("tablejudge.web.routes").respond
refused = []
for method, path, body in job["requests"]:
    reply = respond(method, path, {}, json.dumps(body).encode())
    if reply.status != 200:
        refused.append([path, reply.content.decode()])

print(json.dumps({"missed": sorted(missed), "failed": failed, "refused": refused}))
