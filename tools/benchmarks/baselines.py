"""Servers that do no work, under the product's gunicorn settings."""

import sys
from contextlib import AbstractContextManager
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response

from service.server import Server
from tests.support.servers import ROOT, Running, free_port, running


def bare(body: bytes) -> WSGIApplication:
    headers = [("Content-Type", "application/json"), ("Content-Length", str(len(body)))]

    def app(_: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
        start_response("200 OK", headers)
        return [body]

    return app


def flask(body: bytes) -> WSGIApplication:
    app = Flask(__name__)

    @app.get("/health")
    @app.get("/best-move")
    def constant() -> Response:
        return Response(body, content_type="application/json")

    return app


def serve(kind: str, size: int) -> AbstractContextManager[Running]:
    port = free_port()
    return running([sys.executable, "-m", __name__, kind, size, port], port, cwd=ROOT)


if __name__ == "__main__":
    name, size, port = sys.argv[1:]
    Server({"bare": bare, "flask": flask}[name](b"x" * int(size)), f"127.0.0.1:{port}", 1).run()
