"""Run the server until it is told to stop."""

import signal
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from tablejudge.web.app import create_app
from tablejudge.web.guards import Hosts
from tablejudge.web.referee import Referee
from tablejudge.web.routes import Opened


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, referee: Referee, on_ready: Callable[[], None]):
        super().__init__(config)
        self._referee = referee
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # First, or Uvicorn would wait for every slow question to finish.
        self._referee.stop()
        await super().shutdown(sockets)


def run_server(
    listener: socket.socket,
    hosts: Hosts,
    opened: Opened,
    time_limit: float,
    on_ready: Callable[[], None],
) -> None:
    """Serve on `listener` until Ctrl-C or SIGTERM."""
    # Uvicorn passes the signal on when it has shut down, and there is still tidying up to do.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    referee = Referee(time_limit, opened)
    with suppress(KeyboardInterrupt), referee.running():
        config = uvicorn.Config(
            create_app(referee, hosts),
            log_level="warning",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_keep_alive=120,
            timeout_graceful_shutdown=2,
        )
        _Server(config, referee, on_ready).run([listener])
