"""The server as a process: how it starts, what it stops, and what it leaves behind."""

import os
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from support.server import running_server

import tablejudge
from tablejudge.web.samples import sample_requests

QUICK, SLOW_KIND = sample_requests()["sight"], sample_requests()["targets"]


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


def test_a_runaway_is_stopped_and_holds_up_no_drag():
    with running_server("--time-limit", 3) as server, ThreadPoolExecutor() as threads:
        # Starting and compiling take longer than the limit, and must not count.
        assert ask(server, QUICK).is_success
        server.wait_until_compiled()

        # One for each worker, so they would take them all if they could.
        question = runaway()
        runaways = [threads.submit(ask, server, question) for _ in range(3)]
        time.sleep(0.5)
        assert ask(server, QUICK).is_success
        assert not any(one.done() for one in runaways)
        assert [one.result().json()["error"]["code"] for one in runaways] == ["too-slow"] * 3

        # Workers that were still running could not take this.
        assert any(ask(server, SLOW_KIND).is_success for _ in range(30))


@pytest.mark.skipif(os.name != "posix", reason="it sends POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_stopping_leaves_no_process_and_no_noise(name):
    with running_server(stderr=subprocess.PIPE) as server:
        assert ask(server, QUICK).is_success
        with pytest.raises(httpx.ReadTimeout):
            server.client.post("/api/ask", json=runaway(), timeout=0.2)
        server.process.send_signal(getattr(signal, name))
        # Workers share the server's error stream, so it ends only when every one of them has.
        _, errors = server.process.communicate(timeout=30)
    assert [line for line in errors.splitlines() if "compiling" not in line] == []


def test_a_named_host_is_announced_with_a_qr_code():
    with running_server("--host", "127.0.0.1", env=os.environ | {"PYTHONUTF8": "1"}) as server:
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
