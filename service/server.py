"""gunicorn, set up for the open internet. docs/deployment.md gives the reason for each setting."""

import warnings
from typing import Any
from wsgiref.types import WSGIApplication

import gevent
from gevent.monkey import MonkeyPatchWarning
from gunicorn.app.base import BaseApplication
from gunicorn.workers.ggevent import GeventWorker

IDLE_SECONDS = 5  # also the time allowed for a request's headers
REQUEST_SECONDS = 60


class _TooSlowError(TimeoutError):
    pass


class Worker(GeventWorker):  # type: ignore[misc]
    def patch(self) -> None:
        # The warning is about TLS in modules imported before the fork, and we make no such calls.
        with warnings.catch_warnings(category=MonkeyPatchWarning, action="ignore"):
            super().patch()

    def handle_request(self, *request: Any) -> None:
        try:
            with gevent.Timeout(REQUEST_SECONDS, _TooSlowError):
                super().handle_request(*request)
        except _TooSlowError:  # the client has stopped reading
            raise StopIteration from None  # how gunicorn is told to close a connection
        gevent.sleep(0)  # or a busy keep-alive connection would never wait, and the others starve


class Server(BaseApplication):  # type: ignore[misc]
    """Serves an app that is already loaded, so workers share its tables and a reload keeps them."""

    def __init__(self, app: WSGIApplication, address: str, workers: int) -> None:
        self._app = app
        self._settings = {
            "bind": address,
            "workers": workers,
            "worker_class": "service.server.Worker",
            "preload_app": True,
            "keepalive": IDLE_SECONDS,
            "control_socket_disable": True,
            "proc_name": "shutbox",
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._settings.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        return self._app
