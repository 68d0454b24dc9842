"""Nothing lands on a state that its sender has not seen, and the links go from fight to fight."""

import pytest

PIT = 'fight "Pit" rules=dying-sun dice=table\njoin Ana side=a hp=30\njoin Bo side=b hp=30\n'


def send(client, line, **more):
    return client.send("api/do", {"line": line, **more})


@pytest.mark.parametrize("line", ["undo", "und", "undo 2", "redo", "9", "Bo 9", "4 5", "roll"])
def test_an_undo_a_redo_or_a_short_answer_needs_the_log_as_it_was_seen(serve, line):
    server = serve(f"{PIT}attack Ana Bo\nroll Ana 3\nattack Bo Ana\nintend Bo Win\nundo")
    refused = send(server.referee, line, seen=4)
    assert (refused.status, "moved on to #8" in refused.json["error"]) == (409, True)
    assert server.referee.scene()["entries"] == 8
    assert send(server.referee, line, seen=8).status == 200


def test_a_short_answer_whose_question_has_gone_is_no_other_verb(serve):
    server = serve(f"{PIT}attack Ana Bo roll=12\nchoose Ana stun\nroll Bo 12")
    for line in ("n", "extra"):
        assert send(server.referee, line, seen=4).status == 409
    assert send(server.referee, "n", seen=6).json["entry"]["line"] == "next"


def test_a_whole_line_says_what_it_means_and_a_retry_is_no_stale_line(serve):
    server = serve(PIT)
    assert send(server["Ana"], "attack Ana Bo", seen=1).status == 200
    assert send(server.referee, "roll Ana 3", seen=1).status == 200
    first, again = (send(server.referee, "undo", seen=5, key="k").json for _ in range(2))
    assert (first["repeated"], again["repeated"]) == (False, True)


def test_an_amendment_is_kept_only_as_it_was_previewed(serve, sandlog):
    server = serve(f"{PIT}attack Ana Bo roll=11")
    asked = {"ref": 4, "line": "attack Ana Bo roll=3"}
    preview = server.referee.ok("amend", asked)
    assert preview["amendment"] == sandlog.json("amend", "4", asked["line"])
    server["Bo"].do("attack Bo Ana")
    keep = {**asked, "keep": True, "key": "k"}
    assert server.referee.send("api/amend", keep | {"seen": preview["seen"]}).status == 409
    assert not server.referee.ok("amend", keep | {"seen": 5})["repeated"]
    assert server.referee.ok("amend", keep | {"seen": 5})["repeated"]
    assert len(sandlog.json("audit")["amendments"]) == 1


def test_an_empty_folder_stays_empty_until_a_fight_opens(serve, sandlog):
    server = serve(None)
    assert server.spectator.scene()["fight"] is None
    for route in ("log", "why/1", "forms", "branches", "moves/Ana"):
        assert "No fight has been opened" in server.referee.send(f"api/{route}").text
    assert send(server.referee, "fight F rules=chess").status == 400
    assert send(server.spectator, "fight F rules=acme").status == 403
    assert not list(sandlog.folder.glob("*.db*"))

    for _ in range(2):
        server.referee.do("fight F rules=acme", key="once")
    assert (server.spectator.scene()["fight"], len(server.referee.ok("fights"))) == (1, 1)
    server.stop()
    assert serve(None).referee.token == server.referee.token


def test_the_first_fight_may_come_from_the_command_line(serve, sandlog):
    server = serve(None)
    with server.referee.stream() as stream:
        stream.scene_at(0)
        sandlog.script(PIT)
        assert stream.scene_at(3)["state"]["title"] == "Pit"


def test_links_follow_to_another_game_and_back_and_a_late_line_does_not(serve):
    server = serve(PIT)
    server.referee.do('fight "Sky" rules=virtual-illusions')
    server.referee.do("join Ana side=a dodge=9")
    assert send(server["Ana"], "pass Ana", fight=1).status == 409
    assert server["Ana"].do("pass Ana", fight=2)["entry"]["seq"] == 3
    server.referee.ok("bring", {"fight": 1})
    assert server["Bo"].do("dodge Bo")["entry"]["seq"] == 4


def test_a_done_mark_lasts_until_the_clock_moves_or_its_entry_is_undone(serve):
    server = serve(f"{PIT}intend Ana Wait")

    def done():
        return server.referee.scene()["turn"]["done"]

    assert server["Ana"].ok("done", {}) == {"due": ["Bo"], "done": ["Ana"]}
    server.referee.do("next")
    assert done() == []
    server.referee.do("undo")
    assert done() == ["Ana"]
    server.referee.do("undo")
    assert done() == []


def test_players_take_away_only_fights_that_they_were_at_and_that_are_open(serve, sandlog):
    sandlog.script('fight "Bestiary" rules=dying-sun\njoin Dragon side=x hp=99\nend')
    server = serve(f'{PIT}note "The twist" sealed')
    ana = server["Ana"]
    assert [ana.send(f"api/export?fight={n}").status for n in (1, 2, 3)] == [403, 403, 403]
    assert ana.send("api/report?fight=1").status == 403
    server.referee.ok("open", {"export": True, "odds": True})
    assert ana.send("api/export").text == sandlog("export")
    for route in ("export", "export?format=fight", "replay", "report"):
        reply = ana.send(f"api/{route}")
        assert (reply.status, "twist" in reply.text) == (200, False)
        assert reply.headers["Content-Disposition"].startswith("attachment")

    server.referee.do("end")
    server.referee.do("fight Next keep=a")
    assert ana.scene()["opened"] == {"odds": True, "export": False}
    assert [fight["title"] for fight in ana.ok("fights")] == ["Pit", "Next"]
    assert [ana.send(f"api/export?fight={n}").status for n in (1, 2, 3)] == [403, 200, 403]
    assert server.referee.ok("open", {"export": False, "fight": 2})["export"] is False
    assert ana.send("api/export?fight=2").status == 403
    assert server.referee.send("api/open", {"export": True, "fight": 1}).status == 400


def test_the_end_opens_no_log_and_a_players_replay_is_as_they_saw_it(serve, sandlog):
    server = serve(f"{PIT}join Ogre side=b hp=737\nend")
    for client in (server["Ana"], server.spectator):
        for route in ("export", "export?format=fight", "replay?whole=true"):
            assert client.send(f"api/{route}").status == 403
        page = client.send("api/replay").text
        assert ("Ogre" in page, "hp=737" in page) == (True, False)
    assert server["Ana"].send("api/replay").text == sandlog("report", "--format=html", "--as=Ana")
    server.referee.ok("open", {"export": True})
    assert "hp=737" in server.spectator.send("api/replay?whole=true").text


def test_an_earlier_fight_is_seen_with_the_eyes_that_the_seat_had_then(serve, sandlog):
    server = serve(f"{PIT}join Ogre side=b hp=737\nend")
    server.referee.do("fight Next keep=Ana,Ogre")
    server.referee.ok("assign", {"seat": "Ana", "combatants": ["Ana", "Ogre"]})
    as_ana = sandlog("report", "--format=html", "--as=Ana", "--fight=1")
    assert server["Ana"].send("api/replay?fight=1").text == as_ana


def test_a_key_holds_when_the_table_has_been_away(serve):
    server = serve(PIT)
    first = server["Ana"].do("dodge Ana", key="k")
    server.referee.do("fight Other rules=acme")
    assert server["Ana"].do("dodge Ana", key="k") == first | {"repeated": True}
    server.referee.ok("bring", {"fight": 1})
    assert server["Ana"].do("dodge Ana", key="k") == first | {"repeated": True}
    assert [server[who].ok("sent", {"key": "k"})["stored"] for who in ("Ana", "Bo")] == [1, 0]


def test_a_late_copy_of_a_request_that_makes_no_entry_changes_nothing(serve):
    server = serve(PIT)
    referee, ana = server.referee, server["Ana"]
    referee.ok("prepare", {"line": "fight Other rules=acme"})
    for client, route, first, then in [
        (ana, "done", {}, {"done": False}),
        (referee, "open", {"export": True}, {"export": False}),
        (referee, "withdraw", {"seat": "Bo"}, {"seat": "Bo"}),
        (referee, "assign", {"seat": "Ana", "combatants": ["Ana", "Bo"]}, {"combatants": ["Ana"]}),
        (referee, "bring", {"fight": 2}, {"fight": 1}),
    ]:
        client.ok(route, first | {"key": route})
        client.ok(route, first | then)
        before = referee.scene(), referee.ok("seats")
        client.ok(route, first | {"key": route})
        assert (referee.scene(), referee.ok("seats")) == before, route


def test_being_done_that_comes_after_the_clock_has_moved_is_refused(serve):
    server = serve(PIT)
    server["Bo"].do("dodge Bo")
    assert server["Bo"].ok("done", {"seen": 3})["done"] == ["Bo"]
    server.referee.do("next")
    assert server["Ana"].send("api/done", {"seen": 4}).status == 409
    assert server.referee.scene()["turn"]["done"] == []


def test_a_stream_gives_signs_of_life_as_often_as_it_is_asked(serve):
    server = serve(PIT)
    assert server.referee.send("api/events?alive=0").status == 400
    with server.referee.stream("?alive=1") as stream:
        assert [stream.event()[0] for _ in range(2)] == ["scene", "alive"]
