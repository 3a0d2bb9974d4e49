"""gunicorn, set up for the open internet. tests/server/test_server_faults.py tries each part."""

import os
import resource
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any
from wsgiref.types import WSGIApplication

import gevent
import gevent.socket
from gevent import monkey
from gevent.server import StreamServer
from gunicorn.app.base import BaseApplication
from gunicorn.arbiter import Arbiter
from gunicorn.workers.ggevent import GeventWorker

from service.http import lane
from shutbox.errors import TableError

IDLE_SECONDS = 5  # also the time allowed for a request's headers
STALL_SECONDS = 60  # for a client to take the next piece of its answer
PARTING_SECONDS = 1  # at a stop, for a client that may be just about to ask again
CONNECTIONS = 16_000

_SPARE_FILES = 64
_SWITCH_SECONDS = 0.0002
_STOP_SIGNALS = (signal.SIGTERM, signal.SIGINT, signal.SIGQUIT)
_hold_signals = partial(signal.pthread_sigmask, signal.SIG_BLOCK, _STOP_SIGNALS)
_release_signals = partial(signal.pthread_sigmask, signal.SIG_UNBLOCK, _STOP_SIGNALS)


class _Acceptor(StreamServer):  # type: ignore[misc]
    @property
    def max_accept(self) -> int:
        """How many new connections to take between two rounds of serving the open ones.

        gunicorn takes one, to spread them over the workers, but a busy worker's rounds are long and
        new clients would wait for seconds. This starts at one and grows with the rounds.
        """
        return 1 + 3 * len(self.pool)


class OwnWorker(GeventWorker):  # type: ignore[misc]
    """For an app that has our routes alone."""

    sockets: list[Any]

    def __init__(self, *arguments: object) -> None:
        super().__init__(*arguments)
        self._idle_since: dict[socket.socket, float] = {}  # of connections between requests

    @classmethod
    def check_config(cls, config: Any, _: object) -> None:
        if config.is_ssl:
            raise RuntimeError("This worker class does not speak TLS. Leave that to a proxy.")

    def server_class(self, listener: object, spawn: object, **_: object) -> _Acceptor:
        return _Acceptor(listener, partial(self.handle, listener), spawn=spawn)

    def patch(self) -> None:
        """Only the listeners need to cooperate, since no route of ours waits for anything else."""
        self.sockets = [gevent.socket.socket(fileno=each.sock.detach()) for each in self.sockets]

    def run(self) -> None:
        # After each system call, the event loop waits this long for the heavy lane to give way.
        sys.setswitchinterval(_SWITCH_SECONDS)
        self.worker_connections = _make_room_for(self.cfg.worker_connections)
        self.log.info("Holding up to %d connections", self.worker_connections)
        super().run()

    def handle_exit(self, number: int, frame: object) -> None:
        super().handle_exit(number, frame)
        lane.stopping.set()
        self._drop_idle()

    def notify(self) -> None:
        """gunicorn calls this every second, also while it waits for the connections to close."""
        super().notify()
        if not self.alive:
            self._drop_idle()

    def _drop_idle(self) -> None:
        for client, since in [*self._idle_since.items()]:
            if time.monotonic() - since > PARTING_SECONDS:
                # On the connection itself, gevent would fail the read that is waiting.
                with suppress(OSError), client.dup() as twin:
                    twin.shutdown(socket.SHUT_RD)  # a request that has arrived is still read

    def init_signals(self) -> None:
        super().init_signals()
        _release_signals()

    def handle(self, listener: object, client: Any, address: object) -> None:
        self._idle_since[client] = time.monotonic()
        # gunicorn asks the listener for its address, and fails the request if a reload has closed
        # it since the connection was accepted. The connection knows the address too.
        try:
            super().handle(client, client, address)
        finally:
            self._idle_since.pop(client, None)

    def handle_request(self, name: object, request: object, client: Any, address: object) -> None:
        del self._idle_since[client]
        client.settimeout(STALL_SECONDS)
        try:
            super().handle_request(name, request, client, address)
        except TimeoutError:  # the client has stopped reading
            raise StopIteration from None  # how gunicorn is told to close a connection
        client.settimeout(None)
        self._idle_since[client] = time.monotonic()
        # Or a busy keep-alive connection would never wait, and the others starve. With 0, gevent
        # would go round the busy ones 50 times before it looked at the rest.
        gevent.sleep(1e-9)


class Worker(OwnWorker):
    """For an app that a user may add to. A route that waits lets the other requests go on."""

    @classmethod
    def setup(cls) -> None:
        """gunicorn calls this before it loads the app, whose modules so import what is patched."""
        if not monkey.is_anything_patched():
            monkey.patch_all(os=False, signal=False, subprocess=False)  # the master needs those

    @classmethod
    def check_config(cls, config: Any, log: Any) -> None:
        super().check_config(config, log)
        if not config.control_socket_disable:  # it needs a real thread in the master
            config.set("control_socket_disable", True)
            log.info("The control socket is off, since this worker class patches the master.")

    def patch(self) -> None:
        monkey.patch_os()
        monkey.patch_signal()
        monkey.patch_subprocess()
        super().patch()


def _make_room_for(connections: int) -> int:
    """Raises the limit on open files as far as is needed and allowed. Gives how many then fit."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = connections + _SPARE_FILES
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if allowed > soft:
        try:
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
        except (OSError, ValueError):  # macOS has a ceiling of its own
            allowed = soft
    return max(1, allowed - _SPARE_FILES)


class _Master(Arbiter):  # type: ignore[misc]
    """gunicorn's reload waits for the old workers to end, and replaces no dead one meanwhile."""

    _last_retired = 0  # a worker's `age` is its serial number

    def reload(self) -> None:
        try:
            self.app.on_reload()
        except TableError as error:
            self.log.error("%s", error)
        self._retire(self._serving())

    def manage_workers(self) -> None:
        serving = self._serving()
        for _ in range(self.num_workers - len(serving)):
            self.spawn_worker()
        self._retire(serving[: -self.num_workers])

    def _serving(self) -> list[OwnWorker]:
        return [worker for worker in self.WORKERS.values() if worker.age > self._last_retired]

    def _retire(self, oldest: list[OwnWorker]) -> None:
        for worker in oldest:
            self._last_retired = worker.age
            self.kill_worker(worker.pid, signal.SIGTERM)


class Server(BaseApplication):  # type: ignore[misc]
    """Serves an app that is already loaded, so workers share its tables and a reload keeps them."""

    def __init__(
        self,
        app: WSGIApplication,
        address: str,
        workers: int,
        connections: int = CONNECTIONS,
        idle_seconds: int = IDLE_SECONDS,
        on_reload: Callable[[], None] = lambda: None,
    ) -> None:
        self._app, self.on_reload = app, on_reload
        self._settings = {
            "bind": address,
            "workers": workers,
            "worker_class": "service.server.OwnWorker",
            "preload_app": True,
            "worker_connections": connections,
            "keepalive": idle_seconds,
            "control_socket_disable": True,
            "proc_name": "shutbox",
        }
        super().__init__()
        # A worker that is told to stop before it has its own handlers would never hear of it.
        os.register_at_fork(before=_hold_signals, after_in_parent=_release_signals)

    def load_config(self) -> None:
        for name, value in self._settings.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        return self._app

    def run(self) -> None:
        _Master(self).run()
