"""A request arrives, its reply is lost, and the page reconnects before the user tries again."""

import shutil
from contextlib import closing, contextmanager

import pytest
from playwright.sync_api import expect

from support.relay import Relay

PIT = """
fight "Pit" rules=dying-sun dice=table
join Ana side=a hp=30 at=0
join Bo side=b hp=30 at=0
"""


@pytest.fixture
def pit(serve):
    return serve(PIT)


@pytest.fixture
def relay(pit):
    with closing(Relay(pit.port)) as relay:
        yield relay


@contextmanager
def reply_lost(relay, screen):
    screen.is_idle()
    expect(screen("#turn [aria-disabled=true]")).to_have_count(0)
    relay.lose_replies()
    yield
    expect(screen(".notice.refused")).to_contain_text("does not answer")
    relay.resume()
    expect(screen("#landed")).to_be_visible()


def lines(server):
    return [entry["line"] for entry in server.referee.scene()["log"][3:]]


def test_a_seats_tap_acts_once_and_a_later_one_acts_again(pit, relay, phone):
    ana = phone(relay.link_for(pit["Ana"].link))

    def intend():
        ana.tap("Intend")
        ana(".aim input").first.fill("Win")
        ana.tap("Ana: intend")

    with reply_lost(relay, ana):
        intend()
    ana.tap("Ana: intend")
    expect(ana(".dock")).to_contain_text("was not done twice")
    assert len(lines(pit)) == 1
    intend()
    expect(ana(".aim")).to_have_count(0)
    assert lines(pit) == [lines(pit)[0]] * 2

    with reply_lost(relay, ana):
        ana.tap("I'm done")
    assert pit.referee.scene()["turn"]["done"] == ["Ana"]


def test_an_answer_is_known_to_have_landed_after_a_reload(pit, relay, phone):
    pit["Ana"].do("attack Ana Bo")
    ana = phone(relay.link_for(pit["Ana"].link))
    with reply_lost(relay, ana):
        ana.tap("3")
    ana.page.reload()
    expect(ana("#landed")).to_be_visible()
    assert len(lines(pit)) == 2


def test_undo_and_the_clock_act_once_until_the_landing_has_been_seen(pit, relay, laptop):
    referee = laptop(relay.link_for(pit.referee.link))
    clock = referee("#turn .row button").first

    def tap(control):
        with referee.page.expect_response("**/api/do") as reply:
            control.click()
        referee.shows(pit.referee.scene())
        return reply.value.json()["repeated"]

    with reply_lost(relay, referee):
        clock.click()
    assert [tap(clock), tap(clock)] == [True, False]
    with reply_lost(relay, referee):
        clock.click()
    referee.tap("OK")
    assert not tap(clock)
    with reply_lost(relay, referee):
        clock.click()
    pit.referee.do("next")
    expect(referee("#landed")).to_be_hidden()
    assert not tap(clock)
    assert len(lines(pit)) == 7

    expect(referee("#undo")).to_be_enabled()
    with reply_lost(relay, referee):
        referee("#undo").click()
    assert [tap(referee("#undo")), tap(referee("#undo"))] == [True, False]
    assert lines(pit)[7:] == ["undo", "undo"]


def test_a_correction_and_a_fight_line_act_once(pit, relay, laptop, sandlog):
    referee = laptop(relay.link_for(pit.referee.link))
    referee.tap("Why #3?", "Correct")
    referee.fill({"Hit points": 9})
    referee.tap("Preview")
    expect(referee.button("Keep this")).to_be_enabled()
    with reply_lost(relay, referee):
        referee.tap("Keep this")
    referee.submit("Keep this")
    assert len(sandlog.json("audit")["amendments"]) == 1

    with reply_lost(relay, referee):
        referee.type("fight Next rules=acme\njoin Cy side=c")
    referee("#line").press("Enter")
    expect(referee("#people")).to_contain_text("Cy")
    assert [fight["title"] for fight in pit.referee.ok("fights")] == ["Pit", "Next"]


def test_a_remedy_of_two_lines_goes_on_from_the_one_that_had_no_answer(pit, laptop):
    referee = laptop(pit.referee)
    referee.type("cast Bo Ana")
    remedy = referee.page.get_by_role("button", name="and play it there")
    expect(remedy).to_be_enabled()
    # No scene comes, so the remedy stays in sight after its first line has been played.
    referee.page.route("**/api/events*", lambda route: route.abort())
    referee.page.evaluate("dispatchEvent(new Event('online'))")
    referee.page.route(
        "**/api/do",
        lambda route: route.abort() if "cast" in route.request.post_data else route.continue_(),
    )
    remedy.click()
    expect(referee("#desk")).to_contain_text("does not answer")
    referee.page.unroute("**/api/do")
    remedy.click()
    expect(referee("#line")).to_have_value("")
    assert lines(pit) == ["next sorcery", "cast Bo Ana"]


def test_a_log_that_is_replaced_is_shown_as_such_and_nothing_is_stored(pit, laptop, phone, sandlog):
    referee, ana = laptop(pit.referee), phone(pit["Ana"])
    sandlog("backup", "copy.db")
    pit["Ana"].do("dodge Ana")
    shutil.copy(sandlog.folder / "copy.db", synced := sandlog.folder / "synced")
    synced.replace(sandlog.db)
    expect(referee("#trouble")).to_contain_text("was replaced or removed while it was open")
    expect(ana("#trouble")).to_contain_text("Tell the referee.")
    for client, route, body in [
        (pit["Bo"], "do", {"line": "dodge Bo"}),
        (pit["Bo"], "done", {}),
        (pit.referee, "do", {"line": "fight Next rules=acme"}),
        (pit.referee, "open", {"odds": True}),
    ]:
        assert client.send(f"api/{route}", body).status == 503
    pit.process.terminate()
    assert pit.process.communicate(timeout=60)[1].count("Error: ") == 1
