"""A real `grader serve` on loopback, and a client of it. The benchmark uses them too."""

import http.client
import io
import json
import subprocess
import sys
import time
import zipfile
from typing import NamedTuple
from urllib.parse import urlsplit

JSON = {"Accept": "application/json"}
PATIENCE_SECONDS = 120
_BOUNDARY = b"boundary-7d1c0b55e2"


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def text(self):
        return self.body.decode()


class Served:
    """A `grader` command that serves pages, ready once its link is printed."""

    def __init__(self, *arguments, **options):
        command = [sys.executable, "-m", "grader", *map(str, arguments)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options)
        self.link = self.process.stdout.readline().strip()
        if not self.link.startswith("http://127.0.0.1:"):
            self.kill()
            raise AssertionError(f"The server printed {self.link!r}, and no link.")
        self.port, self.root = urlsplit(self.link).port, urlsplit(self.link).path

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate()

    def kill(self):
        self.process.kill()
        self.process.wait()


class Server(Served):
    """`grader serve`, on a free port unless one is given."""

    def __init__(self, state, *assignments, port=0):
        options = [word for each in assignments for word in ("--assignment", each)]
        self.state = state
        super().__init__("serve", "--port", port, "--state", state, *options)


class Client:
    """With `keeps_cookie` it opens the course link first, and is taken for a browser."""

    def __init__(self, server, keeps_cookie=False):
        self.server = server
        self.headers = {}
        if keeps_cookie:
            self.headers["Cookie"] = self.get(server.root).headers["Set-Cookie"].partition(";")[0]

    def request(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection(
            "127.0.0.1", self.server.port, timeout=PATIENCE_SECONDS
        )
        try:
            connection.request(method, path, body, self.headers | (headers or {}))
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())
        finally:
            connection.close()

    def get(self, path, headers=None):
        return self.request("GET", path, headers=headers)

    def upload(self, *files, path=None, headers=JSON):
        """Post pairs of a name and its content."""
        body = b""
        for name, content in files:
            body += b"--%s\r\n" % _BOUNDARY
            body += f'Content-Disposition: form-data; name="file"; filename="{name}"'.encode()
            body += b"\r\n\r\n%s\r\n" % (content.encode() if isinstance(content, str) else content)
        body += b"--%s--\r\n" % _BOUNDARY
        kind = {"Content-Type": f"multipart/form-data; boundary={_BOUNDARY.decode()}"}
        return self.request("POST", path or self.server.root, body, headers | kind)

    def hand_in(self, *files, path=None):
        """The address of the result."""
        answer = self.upload(*files, path=path)
        assert answer.status == 303, answer.text
        return answer.headers["Location"]

    def wait(self, address, until=lambda answer: answer.status != 202):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not until(answer := self.get(address, JSON)):
            assert time.monotonic() < deadline, answer.text
            time.sleep(0.03)
        return answer

    def result(self, address):
        answer = self.wait(address)
        assert answer.status == 200, answer.text
        return answer.json

    def check(self, *files, path=None):
        return self.result(self.hand_in(*files, path=path))


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()
