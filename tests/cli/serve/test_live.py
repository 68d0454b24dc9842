"""Many hands at once: stale answers, retries, and entries from other processes."""

import shutil
import time
from concurrent.futures import ThreadPoolExecutor

from support.duels import SERVED_DUEL

STUCK = """
import os, time
from sandlog.commands.seats.table import Table

def scene(table, seat, sound=Table.scene):
    if seat.name == "Teldra":
        if os.path.exists("stuck"):
            with open("stuck", "w") as mark:
                mark.write("waiting")
        while os.path.exists("stuck"):
            time.sleep(0.01)
        if os.path.exists("broken"):
            raise KeyError("broken")
    return sound(table, seat)

Table.scene = scene
"""


def test_a_page_is_told_of_what_another_process_appends(duel, sandlog):
    with duel.spectator.stream() as stream:
        assert stream.scene_at(4)["log"][-1]["line"].startswith("initiative")
        sandlog("do", "attack Sashira Teldra")
        assert len(stream.scene_at(5)["state"]["waiting"]) == 2
        sandlog("play", stdin="undo\n")
        assert [line["live"] for line in stream.scene_at(6)["log"][-2:]] == [False, True]


def test_two_picks_at_the_same_moment_both_land(duel, sandlog):
    seats = duel["Sashira"], duel["Teldra"]
    seats[0].do("attack Sashira Teldra")
    bodies = [{"question": seat.question(), "answer": "random"} for seat in seats]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda seat, body: seat.ok("answer", body), seats, bodies))
    log = sandlog.json("log")
    assert sorted(line["by"] for line in log[-2:]) == ["seat:Sashira", "seat:Teldra"]
    assert "(by seat:Teldra)" in sandlog("log")
    assert seats[0].scene()["owed"][0]["kind"] == "roll"


def test_an_answer_to_a_question_that_was_taken_back_is_refused(duel):
    duel["Sashira"].do("attack Sashira Teldra")
    stale = duel["Teldra"].question()
    duel.referee.do("undo")
    duel["Sashira"].do("attack Sashira Teldra mod=1")
    reply = duel["Teldra"].send("api/answer", {"question": stale, "answer": "smash"})
    assert (reply.status, reply.json["rules"]) == (409, ["core.not-asked"])
    assert "taken back" in reply.json["error"]
    assert duel["Teldra"].question() != stale


def test_a_request_that_is_sent_again_acts_once_even_after_a_crash(duel, serve):
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda _: duel.referee.do("undo", key="tap"), range(5)))
    assert sorted(reply["repeated"] for reply in replies) == [False, *[True] * 4]
    duel.kill()
    serve(None, port=duel.port)
    assert duel.referee.do("undo", key="tap")["entry"] == replies[0]["entry"]
    assert duel.referee.scene()["entries"] == 5


def test_a_refused_request_does_not_use_up_its_key(duel):
    assert duel["Teldra"].send("api/do", {"line": "pass Teldra", "key": "k"}).status == 409
    duel["Sashira"].do("pass Sashira", key="k")
    assert not duel["Teldra"].do("pass Teldra", key="k")["repeated"]


def test_a_roll_is_typed_in_any_of_its_ways(serve):
    server = serve(
        'fight "Pit" rules=dying-sun dice=table\njoin A,B side=pit hp=30\nequip A club size=small'
    )
    for typed, line in {
        "4 5": "roll A 4,5",
        "4, 5": "roll A 4,5",
        "9": "roll A 9",
        "": "roll A",
    }.items():
        asked = server["A"].do("attack A B")["entry"]["seq"]
        assert server["A"].answer(typed)["entry"]["line"] == f"{line} for={asked}"
        server.referee.do("undo 2")
    server["A"].do("attack A B")
    for typed, status in {"13": 409, "x": 400, "total=": 400, "4 ruling=x": 400}.items():
        body = {"question": server["A"].question(), "answer": typed}
        assert server["A"].send("api/answer", body).status == status


def test_older_entries_come_a_page_at_a_time(duel, sandlog):
    sandlog("run", "-", "--append", stdin='note "Time passes."\n' * 40)
    assert [line["seq"] for line in duel.spectator.scene()["log"]] == list(range(15, 45))
    assert [line["seq"] for line in duel.spectator.ok("log?before=15")] == list(range(1, 15))


def test_once_it_is_idle_a_copy_of_the_file_is_a_backup(duel, sandlog):
    duel["Sashira"].do("attack Sashira Teldra")
    for attempt in range(200):
        shutil.copy(sandlog.db, (other := sandlog.elsewhere(str(attempt))).db)
        if "attack Sashira" in other.run("log").stdout:
            return
        time.sleep(0.1)
    raise AssertionError("the entry never left the write-ahead log")


def test_a_key_that_is_used_for_another_request_is_an_error(duel):
    duel["Sashira"].do("move Sashira to=roof", key="k")
    assert duel["Sashira"].send("api/do", {"line": "pass Sashira", "key": "k"}).status == 400
    assert duel.referee.scene()["entries"] == 5


def test_a_scene_that_is_stuck_or_fails_holds_up_no_other_seat(sandlog, serve):
    """Teldra's scenes wait for as long as the file `stuck` is there, and fail while `broken` is."""
    duel = serve(SERVED_DUEL, patch=STUCK)
    stuck, broken = sandlog.folder / "stuck", sandlog.folder / "broken"
    with duel["Teldra"].stream() as slow, duel["Sashira"].stream() as quick:
        slow.scene_at(4), quick.scene_at(4)
        stuck.touch()
        duel["Sashira"].do("attack Sashira Teldra")
        while not stuck.read_text():
            time.sleep(0.01)
        duel["Sashira"].answer("probe")
        assert quick.scene_at(6)["state"]["combatants"]["Sashira"]["picked"] == "probe"
        assert duel.referee.ok("why/5")["steps"][0]["seq"] == 5
        stuck.unlink()
        slow.scene_at(6)

        broken.touch()
        duel.referee.do("undo")
        quick.scene_at(7)
        assert "A scene cannot be made: KeyError('broken')" in duel.process.stderr.readline()
        broken.unlink()
        duel.referee.do("redo")
        slow.scene_at(8)
    duel.kill()
