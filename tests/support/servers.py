"""Real servers on loopback, for the tests and the benchmarks."""

import http.client
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
BIN = Path(sys.executable).parent


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def clean_environment(**extra):
    """Without the settings of whoever runs the tests."""
    own = ("SHUTBOX_", "PROMETHEUS_", "PYTHONDONTWRITEBYTECODE")  # compiling slows every start
    kept = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    return kept | {name: str(value) for name, value in extra.items()}


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still waiting after {seconds} seconds")
        time.sleep(0.03)
    return result


def children(pid):
    found = subprocess.run(["pgrep", "-P", str(pid)], capture_output=True, text=True)
    return {int(child) for child in found.stdout.split()}


class Running:
    def __init__(self, process, port, log):
        self.process, self.port, self.log = process, port, log
        self.url = f"http://127.0.0.1:{port}"

    def connect(self, timeout=120):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=timeout)

    def request(self, path, method="GET", **options):
        """The response, with its body read into `body`."""
        with closing(self.connect()) as connection:
            connection.request(method, path, **options)
            response = connection.getresponse()
            response.body = response.read()
            return response

    def workers(self):
        return children(self.process.pid)

    def is_up(self):
        if self.process.poll() is not None:
            raise RuntimeError(f"The server stopped:\n{self.log.read_text()}")
        try:
            return self.request("/health").status == 200
        except ConnectionError:
            return False


@contextmanager
def running(command, port, **options):
    options.setdefault("env", clean_environment())
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "log")
        with log.open("ab") as output:
            streams = {"stdout": output, "stderr": output}
            process = subprocess.Popen(list(map(str, command)), **streams | options)
        try:
            server = Running(process, port, log)
            wait_until(server.is_up, seconds=300)
            yield server
        finally:
            process.send_signal(signal.SIGINT)  # which does not wait for a worker's next look
            process.terminate()  # a background job ignores the first, unless it has a handler
            process.wait(60)


def shutbox_serve(tables, *flags, workers=1, program=BIN / "shutbox-serve", **options):
    port = free_port()
    command = [program, "--tables", tables, "--port", port, "--workers", workers, *flags]
    return running(command, port, **options)


def altered_server(tables, change, *flags, workers=1, **options):
    """`shutbox-serve`, run after a line of Python."""
    script = f"import gevent; from service import cli, server; {change}; cli.main()"
    port = free_port()
    flags = ["--tables", tables, "--port", port, "--workers", workers, *flags]
    return running([sys.executable, "-c", script, *flags], port, cwd=ROOT, **options)


def raw_get(path):
    return f"GET {path} HTTP/1.1\r\nHost: x\r\n\r\n".encode()


def raw_post(path, body):
    head = f"POST {path} HTTP/1.1\r\nHost: x\r\nContent-Type: application/json\r\n"
    return f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode()


def connect(server, sent):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=90)
    connection.sendall(sent)
    return connection


def read_response(connection):
    """With its body read into `body`."""
    with http.client.HTTPResponse(connection) as response:
        response.begin()
        response.body = response.read()
        return response


def read_until_dropped(connection):
    return b"".join(iter(lambda: connection.recv(65536), b""))


def succeed(*command, **options):
    """The output of a command that must succeed."""
    options.setdefault("env", clean_environment())
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout
