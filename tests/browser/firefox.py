"""A stock Firefox, which Playwright cannot drive, through its own protocol: Marionette."""

import json
import re
import socket
import subprocess
from contextlib import contextmanager

from tests.support.servers import wait_until

PREFERENCES = {
    "marionette.port": 0,  # any that is free, which it writes into the profile
    "browser.dom.window.dump.enabled": True,  # logs the errors of scripts
    "network.dns.disabled": True,  # keeps it on loopback
    "ui.prefersReducedMotion": 1,
}


class Firefox:
    def __init__(self, stream, log):
        self.stream, self.log = stream, log
        self.receive()  # its greeting
        self.send("NewSession")
        self.send("SetTimeouts", implicit=60_000)

    def receive(self):
        """Each message is its length, a colon and JSON."""
        length = b""
        while (byte := self.stream.read(1)).isdigit():
            length += byte
        assert length, f"Firefox stopped:\n{self.log.read_text()}"
        return json.loads(self.stream.read(int(length)))

    def send(self, command, **parameters):
        message = json.dumps([0, 0, f"WebDriver:{command}", parameters])
        self.stream.write(f"{len(message)}:{message}".encode())
        self.stream.flush()
        _, _, error, result = self.receive()
        assert not error, f"{error['message']}\n{self.log.read_text()}"
        return result and result.get("value")

    def find(self, selector):
        """It waits for the element to be there."""
        [element] = self.send("FindElement", using="css selector", value=selector).values()
        return element

    def visit(self, url):
        self.send("Navigate", url=url)

    def click(self, selector):
        self.send("ElementClick", id=self.find(selector))

    def text(self, selector):
        """As far as it is visible."""
        return self.send("GetElementText", id=self.find(selector))

    def script_errors(self):
        return re.findall(r"JavaScript error: http.*", self.log.read_text())


@contextmanager
def firefox(program, profile):
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items()]
    (profile / "user.js").write_text("\n".join(lines))
    log, port_file = profile / "log", profile / "MarionetteActivePort"
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with log.open("wb") as output:
        process = subprocess.Popen(command, stdout=output, stderr=output)
    try:
        port = wait_until(lambda: port_file.exists() and port_file.read_text(), seconds=120)
        with (
            socket.create_connection(("127.0.0.1", int(port)), timeout=120) as connection,
            connection.makefile("rwb") as stream,
        ):
            yield Firefox(stream, log)
    finally:
        process.terminate()
        process.wait(60)
