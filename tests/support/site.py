"""Build the site once for a whole test run, and serve it as the plainest of hosts would."""

import json
import os
import shutil
import subprocess
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from filelock import FileLock

from tablejudge.site.building import build_site

SUB_PATH = "/club/referee/"
#: Whether the page's tests run on the site instead of the server, which takes longer.
ON_SITE = os.environ.get("TABLEJUDGE_TEST_SITE") == "1"
needs_server = pytest.mark.skipif(ON_SITE, reason="the offline site has no server")


def built_site(tmp_path_factory):
    """The folder of the site, which every test and xdist worker shares. Copy it to change it."""
    if not (shutil.which("node") and shutil.which("npm")):
        stop = pytest.fail if os.environ.get("TABLEJUDGE_NEED_BROWSER") == "1" else pytest.skip
        stop("building the site needs node and npm on PATH")
    run = tmp_path_factory.getbasetemp()
    folder = (run.parent if "PYTEST_XDIST_WORKER" in os.environ else run) / "site"
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            build_site(folder)
    return folder


def version_of(folder):
    return next(Path(folder).glob("*/main.js")).parent.name


def run_in_pyodide(runtime, script, given=""):
    """Run a script from the tests' folder under Node, and read the JSON that it prints."""
    here = Path(__file__).parent
    command = ["node", here / "in_pyodide.mjs", runtime, here.parent, script]
    run = subprocess.run(command, input=given, capture_output=True, text=True, timeout=300)
    assert run.returncode == 0, run.stderr[-3000:]
    return json.loads(run.stdout)


@dataclass
class Host:
    #: The folder that is served under each path. A test may change it.
    folders: dict[str, Path]
    origin: str = ""
    #: The path of every request, in order.
    requests: list[str] = field(default_factory=list)
    #: Endings of the paths whose files break off halfway.
    cut_off: tuple[str, ...] = ()
    #: If so, every connection is dropped. Playwright's own switch misses some workers.
    down: bool = False

    @property
    def url(self):
        return self.origin + SUB_PATH


class _Handler(SimpleHTTPRequestHandler):
    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        self.server.host.requests.append(self.path)
        if not self.server.host.down:
            super().do_GET()

    def send_head(self):
        for start, folder in self.server.host.folders.items():
            if self.path.startswith(start):
                self.directory, self.path = str(folder), self.path[len(start) - 1 :]
                return super().send_head()
        return self.send_error(404)

    def copyfile(self, source, output):
        content = source.read()
        cut = self.path.endswith(self.server.host.cut_off)
        output.write(content[: len(content) // 2] if cut else content)

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


@contextmanager
def hosting(folder):
    """A `Host` on a free port of the loopback address, with `folder` under a sub-path."""
    with _Server(("127.0.0.1", 0), _Handler) as server:
        server.host = Host({SUB_PATH: folder}, f"http://127.0.0.1:{server.server_port}")
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server.host
        finally:
            server.shutdown()
