"""Requests that are turned away before they reach the fight."""

import json
from contextlib import closing

from sandlog.cli.serve.requests import BURST, MOST_BYTES
from sandlog.cli.serve.routes import MOST_STREAMS
from support.server import Stream

PASS = {"line": "pass Sashira"}


def test_a_body_over_the_limit_is_refused_however_it_is_sent(duel):
    seat, line = duel["Sashira"], json.dumps(PASS).encode()
    # Only the length is sent: the refusal must not wait for the body.
    announced = seat.send("api/do", b"", {"Content-Length": str(MOST_BYTES + 1)})
    chunked = seat.send("api/do", iter([line.ljust(MOST_BYTES + 1)]))
    assert announced.status == chunked.status == 413
    assert seat.send("api/do", line.ljust(MOST_BYTES)).status == 200


def test_other_origins_and_other_names_are_refused(duel):
    seat, own = duel["Sashira"], f"127.0.0.1:{duel.port}"
    for origin in ("http://elsewhere.example", "null", f"http://127.0.0.1:{duel.port + 1}"):
        assert seat.send("api/do", PASS, {"Origin": origin}).status == 403
    for host in ("elsewhere.example", "192.0.2.1", f"elsewhere.example@{own}", "[", ""):
        reply = seat.send("api/scene", headers={"Host": host})
        assert (reply.status, "Sashira" in reply.text) == (403, False)
    assert seat.send("api/scene", headers={"Host": f"localhost:{duel.port}"}).status == 200
    assert seat.send("api/do", PASS, {"Origin": f"http://{own}"}).status == 200


def test_a_flood_is_refused_and_harms_no_other_seat(duel):
    for path in (duel["Teldra"].path + "nothing", "/guess/"):
        with closing(duel["Teldra"].connect()) as connection:
            for _ in range(BURST * 20):
                connection.request("GET", path)
                (response := connection.getresponse()).read()
                if response.status == 429:
                    break
        assert (response.status, response.headers["Retry-After"]) == (429, "1")
    duel["Sashira"].do("pass Sashira")


def test_one_link_cannot_hold_every_connection(duel):
    streams = []
    for _ in range(MOST_STREAMS):
        streams.append(Stream(duel.spectator))
        assert streams[-1].event()[0] == "scene"
    assert duel.spectator.send("api/events").status == 429
    with duel["Teldra"].stream() as stream:
        assert stream.event()[0] == "scene"
    for stream in streams:
        stream.close()


def test_bad_requests_get_an_error_and_a_hint(duel):
    bodies = [b"", b"{", b"[]", b'{"line": 4}', b'{"lime": "x"}', b"\xff", b"[" * 9000]
    lines = ["", "#", "attack", 'note "', "note \x1b", "x" * 10_001, "\ud800"]
    for body in (*bodies, *({"line": line} for line in lines)):
        reply = duel.referee.send("api/do", body)
        assert reply.status == 400, body
        assert reply.json["error"] and reply.json["hint"]
    routes = {"log?before=x": 400, "why/99": 409, "why/": 409, "why/%1b": 409, "do": 405, "x": 404}
    assert {route: duel.referee.send(f"api/{route}").status for route in routes} == routes
    assert duel.referee.scene()["entries"] == 4


def test_every_response_carries_the_policy(duel):
    for route in ("", "api/scene", "api/nothing", "/"):
        headers = duel.spectator.send(route).headers
        assert headers["Content-Security-Policy"].startswith("default-src 'none'")
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert headers["Cache-Control"] == "no-store"
