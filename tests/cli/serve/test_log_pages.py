"""The pages of the log, folded and filtered, as `api/log` gives them."""

import random

import pytest

from sandlog.commands.amend.amend import AmendmentRequest, keep_amendment
from sandlog.commands.seats.log_pages import SeatLogs
from sandlog.projections.state.fight import REFEREE, Viewer
from sandlog.projections.state.unseen import mentions
from sandlog.projections.views.log_filter import selected
from support import play, play_fixture
from support.duels import DUEL
from support.players import GAMES, random_fight


def every_page(engine, viewer=REFEREE, who="", round_="", folded=False):
    logs, view, lines = SeatLogs(lambda: engine), engine.view(viewer), []
    while page := logs.page(view, lines[0].seq if lines else 10**6, who, round_, folded=folded):
        lines = page + lines
    return lines


def numbers(lines):
    return [line.seq for line in lines]


@pytest.mark.parametrize("game", GAMES)
def test_filters_reach_through_the_whole_fight_and_agree_with_the_command(game):
    engine = random_fight(game, random.Random(3), steps=120, invents=True).engine
    first, presenter = next(iter(engine.replay.fight.roster)), engine.game.model.presenter
    for viewer in REFEREE, Viewer((first,)), Viewer(()):
        view = engine.view(viewer)
        for who in view.replay.fight.roster:
            wanted = numbers(selected(view, True, who, None, None))
            assert numbers(every_page(engine, viewer, who)) == wanted

        whole, titles = numbers(view.log(True)), {}
        for seq in engine.replay.history.line:
            titles[seq] = presenter.when(engine.replay.at(seq)).chapter
        assert len(set(titles.values())) > 1
        for title in set(titles.values()):
            wanted = [seq for seq in whole if title in (titles[seq], titles.get(seq - 1))]
            assert numbers(every_page(engine, viewer, round_=title)) == wanted


def test_a_hiders_rows_are_only_those_that_name_her_to_that_player():
    engine, foe = play_fixture("sky-and-sea-ambush").engine, Viewer(("Sentry",))
    hers = every_page(engine, foe, "Mira")
    assert all(mentions([line.line, *line.text], ["Mira"]) for line in hers)
    assert set(numbers(hers)) < set(numbers(every_page(engine, who="Mira")))


def test_the_unseen_are_refused_as_if_they_were_not_there(serve):
    server = serve(f"{DUEL}join Lurker side=right hp=3 unseen\nhurt Lurker 1")
    lurker, absent = (server["Ana"].send(f"api/log?who={who}") for who in ("Lurker", "Lurkes"))
    assert (lurker.status, lurker.text) == (409, absent.text.replace("Lurkes", "Lurker"))
    assert server["Ana"].ok("contents") == {"rounds": [["Round 1", 1]], "sides": []}
    assert [line["seq"] for line in server["Ana"].ok("log?round=Round+1")] == [1, 2, 3, 4, 5]
    assert [line["seq"] for line in server.referee.ok("log?who=lurker")] == [6, 7]
    assert server.referee.send(f"api/log?round={'x' * 10_001}").status == 400


def test_a_folded_log_has_each_entry_once_on_either_line_of_play():
    table = play(f"{DUEL}hurt Bo 1\nhurt Bo 2\nhurt Bo 3")
    for ref, line in ("6", "hurt Bo 4"), ("11", "hurt Bo 5"):
        keep_amendment(table.engine, AmendmentRequest(ref, line), partial=False)
    # 9 and 13 begin the amendments, 6 and 11 are replaced, and 7, 8 and 12 are played again.
    assert numbers(every_page(table.engine, folded=True))[5:] == [6, 9, 10, 11, 13, 14, 15]
    assert len(every_page(table.engine)) == 15
    table.play("switch 8")
    live = [line.line for line in every_page(table.engine, folded=True) if not line.fate]
    assert [line for line in live if "hurt" in line] == ["hurt Bo 1", "hurt Bo 2", "hurt Bo 3"]
    assert not {12, 15} & set(numbers(every_page(table.engine, folded=True)))
