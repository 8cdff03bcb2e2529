"""The server as a process: how it starts, what it stops, and what it leaves behind."""

import json
import os
import select
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from http.client import HTTPConnection
from importlib.util import find_spec

import psutil
import pytest
from support.server import running_server, without_numba

import tablejudge
from tablejudge.web.openapi import sample_requests

QUICK = sample_requests()["sight"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="it sends POSIX signals")


def runaway():
    """A cover map of nearly a million points, by the costliest reading: hours of work."""
    table = tablejudge.example("armada-battle")
    return {
        "table": table.to_dict(),
        "ask": "cover",
        "model": table.models[0].id,
        "step": f"{(table.size[0] * table.size[1] / 900_000) ** 0.5} mm",
        "options": {"viewpoint": "single"},
    }


def ask(server, question):
    return server.client.post("/api/ask", json=question)


def post_without_waiting(server, question):
    """The connection, which hangs up when it is closed."""
    url = server.client.base_url
    connection = HTTPConnection(url.host, url.port)
    connection.request("POST", "/api/ask", json.dumps(question))
    return connection


def workers_of(process):
    """The processes under it that have none of their own, less the compiler and the tracker."""
    parent, found = psutil.Process(process.pid), set()
    for child in parent.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            helps = child.nice() != parent.nice() or "resource_tracker" in str(child.cmdline())
            if not (helps or child.children() or child.status() == psutil.STATUS_ZOMBIE):
                found.add(child)
    return found


def wait_until(condition):
    for _ in range(1200):
        if condition():
            return
        time.sleep(0.05)
    pytest.fail("It never happened.")


def ready_workers(server):
    wait_until(lambda: len(workers_of(server.process)) == 4)
    return workers_of(server.process)


@posix_only
def test_slow_questions_hold_up_no_drag_and_stop_when_nobody_waits(club_server):
    workers = ready_workers(club_server)
    # One for each worker, so they would take them all if they could.
    waiting = [post_without_waiting(club_server, runaway()) for _ in workers]
    wait_until(lambda: sum(worker.is_running() for worker in workers) == 2)
    assert ask(club_server, QUICK).is_success
    assert select.select([one.sock for one in waiting], [], [], 0)[0] == []
    for connection in reversed(waiting):
        connection.close()
    wait_until(lambda: not any(worker.is_running() for worker in workers))


@posix_only
def test_killed_workers_cost_no_request(club_server):
    for worker in ready_workers(club_server):
        worker.kill()
    assert ask(club_server, QUICK).is_success


@posix_only
def test_a_runaway_is_stopped_at_the_time_limit():
    with running_server("--time-limit", 1, env=without_numba()) as server:
        workers = ready_workers(server)
        assert ask(server, runaway()).json()["error"]["code"] == "too-slow"
        wait_until(lambda: not all(worker.is_running() for worker in workers))


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_stopping_leaves_no_process_and_no_noise(name, tmp_path):
    empty_cache = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    with running_server(stderr=subprocess.PIPE, env=empty_cache, process_group=0) as server:
        slow = post_without_waiting(server, runaway())
        assert ask(server, QUICK).is_success
        assert server.client.get("/app/status").json()["compiling"] or not find_spec("numba")
        # Ctrl-C reaches the whole group.
        (os.killpg if name == "SIGINT" else os.kill)(server.process.pid, getattr(signal, name))
        # Its processes share the server's error stream, which ends only when every one of them has.
        _, errors = server.process.communicate(timeout=60)
        assert name == "SIGKILL" or slow.getresponse().status == 503
    assert [line for line in errors.splitlines() if "compiling" not in line] == []


@posix_only
def test_a_killed_comparison_leaves_no_process_and_no_noise():
    command = [
        "-m",
        "tablejudge",
        "compare",
        "netepic",
        "netepic-no-zones",
        "--tables",
        "40",
        "--jobs",
        "2",
    ]
    with subprocess.Popen([sys.executable, *command], stderr=subprocess.PIPE, text=True) as process:
        wait_until(lambda: len(workers_of(process)) == 2)
        process.kill()
        assert process.communicate(timeout=60)[1] == ""


def test_a_named_host_is_announced_with_a_qr_code():
    with running_server("--host", "127.0.0.1", env=without_numba() | {"PYTHONUTF8": "1"}) as server:
        lines = [server.process.stdout.readline() for _ in range(16)]
    assert sum("█" in line for line in lines) >= 14
    assert "Only this computer" in lines[-1]


def test_a_busy_port_gets_a_short_error():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [sys.executable, "-m", "tablejudge", "serve", "--no-open", "--port", str(port)]
        result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith(f"Port {port} is in use.")
    assert len(result.stderr.splitlines()) == 1
