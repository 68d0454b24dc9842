"""`sandlog serve` as a real process on a free port of loopback, and a client for each link."""

import json
import re
import signal
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit

from support.process import COMMAND


class Reply(NamedTuple):
    status: int
    headers: object
    text: str

    @property
    def json(self):
        return json.loads(self.text)


class Stream:
    def __init__(self, client, query=""):
        self._client, self._connection = client, client.connect()
        self._connection.request("GET", f"{client.path}api/events{query}")
        self.response = self._connection.getresponse()

    def event(self):
        """Wait for the next event, and give its name and its data. At the end, give None."""
        name, data, _ = (self.response.readline().decode() for _ in range(3))
        self._client.heard.append(data)
        return (name.split()[1], json.loads(data.removeprefix("data: "))) if name else None

    def scene_at(self, entries):
        while (scene := self.event()[1]).get("entries") != entries:
            pass
        return scene

    def close(self):
        self._connection.close()


class Client:
    def __init__(self, link):
        self.link, parts = link, urlsplit(link)
        self.port, self.path, self.token = parts.port, parts.path, parts.path.strip("/")
        self.heard = []

    def connect(self):
        return HTTPConnection("127.0.0.1", self.port, timeout=60)

    def send(self, route, body=None, headers=None, method=None):
        data = json.dumps(body) if isinstance(body, dict) else body
        path = route if route.startswith("/") else self.path + route
        with closing(self.connect()) as connection:
            method = method or ("GET" if body is None else "POST")
            connection.request(method, path, data, headers or {})
            response = connection.getresponse()
            self.heard.append(text := response.read().decode())
        return Reply(response.status, response.headers, text)

    def ok(self, route, body=None):
        reply = self.send(f"api/{route}", body)
        assert reply.status == 200, reply.text
        return reply.json

    def scene(self):
        return self.ok("scene")

    def do(self, line, **more):
        return self.ok("do", {"line": line, **more})

    def question(self):
        return self.scene()["owed"][0]["question"]

    def answer(self, text, **more):
        return self.ok("answer", {"question": self.question(), "answer": text, **more})

    def stream(self, query=""):
        return closing(Stream(self, query))


class Server:
    def __init__(self, sandlog, *options, port=0, patch=None):
        """`patch` is code for the server's interpreter to run as it starts."""
        env = sandlog.env
        if patch:
            # Python would only print an error in it, and go on to serve with no patch.
            guarded = f"import os\ntry: exec({patch!r})\nexcept Exception: os._exit(1)"
            (sandlog.folder / "sitecustomize.py").write_text(guarded)
            env = env | {"PYTHONPATH": str(sandlog.folder)}
        self.process = subprocess.Popen(
            [COMMAND, "serve", "--port", str(port), *options],
            cwd=sandlog.folder,
            env=env,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self.said = ""
        while not (line := self.process.stdout.readline()).startswith("Serving "):
            assert line, self.process.stderr.read()
            self.said += line
        links = re.findall(r"^(?:Seat )?(\S+?)(?: \(.*\))?: (http://\S+)$", self.said, re.MULTILINE)
        self.clients = {name: Client(link) for name, link in links}
        self.referee, self.spectator = self["Referee"], self["Spectators"]
        self.port = self.referee.port

    def __getitem__(self, name):
        return self.clients[name]

    def stop(self, warnings=""):
        """Press Ctrl-C. It must end well, and have said nothing else on standard error."""
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGINT)
            _, errors = self.process.communicate(timeout=60)
            assert (self.process.returncode, errors) == (0, warnings)

    def kill(self):
        self.process.kill()
        self.process.communicate()
