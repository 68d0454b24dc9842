"""Two fights that differ only in what a viewer may not know are shown to that viewer alike."""

import json
import random
import re
from contextlib import suppress

import msgspec
import pytest
from contract.test_players_why import fight_of, nudged

from sandlog import Logbook, Refusal, SandlogError
from sandlog.cli.web.page import replay_page
from sandlog.commands.amend.amend import AmendmentRequest, keep_amendment
from sandlog.commands.analysis.explain import explain
from sandlog.commands.seats.log_pages import SeatLogs
from sandlog.projections.state.fight import REFEREE, Viewer
from sandlog.projections.views.log_filter import selected
from sandlog.projections.writeup.compose import compose
from sandlog.projections.writeup.report import report
from support import play
from support.inside import Inside
from support.openings import CHASE_IN_BATTLE, DUEL, GATE_IN_COMBAT, PIT
from support.players import GAMES

SPECTATOR = Viewer(())

# An opening, a player, a foe, a line that prepares the foe, and an action of the player's.
FIGHTS = {
    "acme": (
        CHASE_IN_BATTLE,
        "Ana",
        "Bo",
        "equip Bo {x} ability=melee speed=3",
        "throw Ana 1d6 roll=3",
    ),
    "dying-sun": (PIT, "Admago", "Wildman", "equip Wildman {x} size=small", "dodge Admago"),
    "sky-and-sea": (GATE_IN_COMBAT, "Mira", "Sentry", "terrain {n} cover", "evade Mira"),
    "virtual-illusions": (
        f"{DUEL}initiative Laran,Teldra\n",
        "Laran",
        "Teldra",
        "equip Teldra {x} damage={n}",
        "pass Laran",
    ),
}
JOIN = "join {x} like={foe}"
NOTES = {
    "a retracted note": ['note "{x} waits" label={x}', "retract {0}"],
    "a note on a retracted one": ['note "Hm"', 'note "{x}" on={0}', "retract {0}"],
    "a retracted unsealing": ['note "{x} waits" sealed', "unseal {0}", "retract {1}"],
    "a retracted describe": ['describe {foe} epithet="the {x}"', "retract {0}"],
    "a retracted narrate": ["{own}", 'narrate {0} "{x} stirs"', "retract {1}"],
    "a retracted note played again": [
        "{own}",
        'note "{x}"',
        "insert {0} hurt {foe} 1",
        "retract {1}",
    ],
}
JOINS = {
    "an undone join": [f"{JOIN} label={{x}}", "undo"],
    "a join on the player's side": ["join {x} like={me}", "undo"],
    "a join redone and undone": [JOIN, "undo", "redo", "undo"],
    "a described join": [
        JOIN,
        'describe {x} epithet="the {x}"',
        'note "It is hungry {n}" on={0}',
        "undo",
    ],
    "play after a join": [JOIN, "hurt {x} {n}", "hurt {me} 1", "undo 3"],
    "a dropped join": [JOIN, "hurt {me} 1", "drop {0}"],
    "a skipped line": [JOIN, "hurt {x} {n}", "hurt {me} 1", "drop {0}"],
    "a replaced join": [JOIN, "hurt {me} 1", "replace {0} join Rat like={foe}"],
    "a replaced name": [
        'join Rat like={foe} name="{x}"',
        "hurt Rat 1",
        "replace {0} join Rat like={foe}",
    ],
    "an amendment switched from": ["hurt {me} 1", "insert {0} " + JOIN, "switch {0}"],
    "an undone name": ['set {foe} name="{x}" ruling="Unmasked"', "hurt {foe} 1", "undo 2"],
}
FOES = {
    "an undone preparation": ["{prepare}", "undo"],
    "a dropped preparation": ["{prepare}", "hurt {me} 1", "drop {0}"],
    "a note on undone play": ["hurt {me} 1", 'note "{x} waits"', "undo"],
    "a ruling on a foe's line": ['hurt {foe} 1 ruling="In span {n}, by the {x}"'],
    "an undone ruling": ['hurt {foe} 1 ruling="{x}"', "undo"],
    "an amended ruling": ['hurt {foe} 1 ruling="{x}"', 'replace {0} hurt {foe} 2 ruling="{n}"'],
}


def played(game, lines, x="Dragon", n=3):
    """Play lines, in which {0} and {1} are the numbers of the first two, and amendments too."""
    opening, me, foe, prepare, own = FIGHTS[game]
    table = play(opening)
    first = len(table.engine.links) + 1
    words = {"x": x, "n": n, "me": me, "foe": foe, "own": own, "prepare": prepare.format(x=x, n=n)}
    for line in (each.format(first, first + 1, **words) for each in lines):
        how, seq, new = [*line.split(" ", 2), None, None][:3]
        if how in ("insert", "drop", "replace"):
            correction = AmendmentRequest(seq, new, how == "insert", how == "drop", skip=True)
            keep_amendment(table.engine, correction, partial=True)  # A late join may ask for dice.
        else:
            table.do(line)
    return table.engine


def or_refusal(look, *arguments):
    try:
        return look(*arguments)
    except Refusal as refusal:
        return str(refusal), refusal.hint


def whole_log(view):
    return msgspec.to_builtins(list(selected(view, True, None, None, None)))


def shown(engine, viewer):
    """Give all that a viewer can ask for, by what it is."""
    view, seqs = engine.view(viewer), range(1, len(engine.links) + 2)
    found = {
        "log": whole_log(view),
        "about": [list(selected(view, True, w, None, None)) for w in engine.replay.fight.roster],
        "scene": SeatLogs(lambda: engine).page(view, seqs[-1]),
        "state": view.state(),
        "states": [engine.view(viewer, seq).state() for seq in seqs[: view.last]],
        "why": [
            or_refusal(explain, engine, str(ref), viewer) for ref in (*seqs[: view.last], 999, "x")
        ],
        "report": report([compose(engine.replay, bytes(32), viewer)], "text"),
        "page": replay_page(engine, viewer=viewer, lasting=False).decode(),
    }
    return msgspec.to_builtins(found)


def assert_alike(one, other, viewer):
    first, second = shown(one, viewer), shown(other, viewer)
    for what in first:
        assert first[what] == second[what], what


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("case", NOTES | JOINS | FOES)
def test_what_does_not_stand_or_is_a_foes_is_not_shown(game, case):
    lines = (NOTES | JOINS | FOES)[case]
    one, other = played(game, lines), played(game, lines, "Wyvern", 2)
    assert whole_log(one.view(REFEREE)) != whole_log(other.view(REFEREE))
    assert_alike(one, other, Viewer((FIGHTS[game][1],)))
    if game == "sky-and-sea":
        assert_alike(one, other, SPECTATOR)
    if case not in FOES:
        assert replay_page(one, lasting=False) == replay_page(other, lasting=False)


@pytest.mark.parametrize("game", GAMES)
def test_a_player_sees_that_something_was_taken_back_and_their_own_undone_play(game):
    _, me, foe, _, own = FIGHTS[game]
    engine = played(game, ["{own}", JOIN, "hurt {me} 2", "hurt {foe} 1", "undo 4"])
    *_, action, join, hurt, foes, undo = engine.view(me).log(everything=True)
    assert (action.line, join.line, foes.line) == (own, "…", f"hurt {foe} …")
    assert hurt.text[0] == f"{me} is hurt for 2."
    assert {action.fate, join.fate, hurt.fate} == {"undone"}
    assert f"Taken back: #{join.seq} (not shown)" in undo.text
    assert f"Taken back: #{action.seq} {' '.join(action.text)}" in undo.text
    assert explain(engine, str(hurt.seq), me).steps[0].reasons


@pytest.mark.parametrize("game", GAMES)
def test_a_player_is_told_of_a_foes_ruling_and_the_reason_for_their_own(game):
    me = FIGHTS[game][1]
    engine = played(game, ['hurt {foe} 1 ruling="Theirs"', 'hurt {me} 1 ruling="Mine"'])
    seen = shown(engine, Viewer((me,)))
    assert "The referee makes a ruling." in seen["log"][-2]["text"]
    assert seen["report"].count("the referee made a ruling") == 2
    for what in ("log", "why", "report", "page"):
        assert "Mine" in str(seen[what]) and "Theirs" not in str(seen[what])


def test_a_ruling_on_the_clock_is_a_foes_if_it_names_one():
    table = play(f'{GATE_IN_COMBAT}next ruling="Oren lurks"\nnext ruling="Dusk falls"')
    assert "lurks" not in table.report(who="Sentry") and "Dusk" in table.report(who="Sentry")
    assert "lurks" in table.report(who="Mira")


@pytest.mark.parametrize("line", ["undo", "switch 5", "house span-penalty=2", "undo\nredo"])
def test_so_is_a_ruling_on_a_move_of_the_head_or_on_house_rules(line):
    table = play(f'{GATE_IN_COMBAT}next\n{line} ruling="Oren lurks"')
    seen = {who: list(table.engine.view(who).log(True)) for who in ("Sentry", "Mira")}
    assert "lurks" not in str(seen["Sentry"]) and "lurks" in str(seen["Mira"])


def test_a_side_that_was_amended_away_shows_no_foes_numbers():
    def fight(hp):
        table = play(f"{PIT}join Cur side=party hp={hp}\nhurt Cur 1")
        correction = AmendmentRequest("6", f"join Cur side=wild hp={hp}")
        keep_amendment(table.engine, correction, partial=False)
        return table.engine

    assert_alike(fight(17), fight(19), Viewer(("Admago",)))


def test_a_title_that_was_amended_away_is_not_shown():
    def fight(title):
        table = play(PIT.replace("Pit", title))
        correction = AmendmentRequest("1", 'fight "Pit" rules=dying-sun dice=table')
        keep_amendment(table.engine, correction, partial=False)
        return table.engine

    assert_alike(fight("The dragon"), fight("The wyvern"), Viewer(("Admago",)))


def test_a_seats_log_drops_a_note_that_it_has_read_once_that_is_retracted():
    table = play(f'{PIT}note "Dragon"\njoin Wyvern like=Wildman')
    logs = SeatLogs(lambda: table.engine)
    assert "Dragon" in str(logs.page(table.engine.view("Admago"), 99))
    table.play("retract 6\nundo")
    assert not re.search("Dragon|Wyvern", str(logs.page(table.engine.view("Admago"), 99)))


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_a_viewers_replay_page_tells_no_more_than_their_log_and_states(game):
    rng, compared = random.Random(2), set()
    lines, who, foes = fight_of(game, rng)
    real = play("\n".join(lines)).engine
    side = tuple(each for each in real.replay.fight.roster if each not in foes)
    viewers = {Viewer((who,)), Viewer(side), SPECTATOR}

    def known(engine, viewer):
        states = [engine.view(viewer, seq).state() for seq in engine.replay.history.line]
        return list(engine.view(viewer).log()), states

    facts = {viewer: known(real, viewer) for viewer in viewers}
    pages = {viewer: replay_page(real, viewer=viewer, lasting=False) for viewer in viewers}
    for _ in range(8):
        with suppress(SandlogError):
            other = play("\n".join(changed := nudged(lines, foes, rng))).engine
            for viewer in viewers:
                if changed != lines and known(other, viewer) == facts[viewer]:
                    compared.add(viewer)
                    page = replay_page(other, viewer=viewer, lasting=False)
                    assert page == pages[viewer], set(changed) ^ set(lines)
    assert compared == viewers


SEARCH = """
fight "Search" rules=sky-and-sea dice={dice} seed=s
terrain 0 cover
terrain 1 cover
join Mira side=heroes hero awareness=4 intellect=2 agility=2 guard=4 maneuver=d8 span={span}
join Sentry side=foes awareness=1 intellect=0 agility=1 guard=4
hide Mira roll=8
search Sentry
"""


@pytest.mark.parametrize(
    ("dice", "after"),
    [
        ("table", ""),
        ("table", "roll Mira 8"),
        ("table", 'roll Mira 8 label=close ruling="Cocked die"'),
        ("table", "roll Mira 8\nundo"),
        ("table", "roll Mira 8\nundo\nredo"),
        ("engine", ""),
    ],
)
def test_a_searcher_is_not_shown_whether_a_hider_had_to_roll(dice, after):
    there = play(SEARCH.format(dice=dice, span=0) + after)
    elsewhere = play(SEARCH.format(dice=dice, span=1))
    assert there.state()["combatants"]["Mira"]["hidden-from"] == ["Sentry"]
    assert [len(each.events("maneuver-declared")) for each in (there, elsewhere)] == [2, 1]
    for viewer in (Viewer(("Sentry",)), SPECTATOR):
        assert_alike(there.engine, elsewhere.engine, viewer)


@pytest.mark.parametrize("dice", ["table", "engine"])
def test_the_last_maneuver_is_not_a_hiders_unseen_roll(dice):
    script = SEARCH.replace("hide Mira roll=8", 'set Mira hidden-from=Sentry ruling="In wait"')
    there = play(script.format(dice=dice, span=0) + ("roll Mira 8" if dice == "table" else ""))
    assert there.state()["last"]["maneuver"] == "success"
    assert_alike(there.engine, play(script.format(dice=dice, span=1)).engine, Viewer(("Sentry",)))


def test_earlier_states_do_not_place_someone_who_is_hiding_now():
    def ambush(span):
        opening = SEARCH.format(dice="table", span=span).partition("hide Mira")[0]
        return play(f"{opening}initiative\nroll Mira 8\nnext\nnext\nhide Mira roll=8")

    there, elsewhere = ambush(0), ambush(1)
    for viewer in (Viewer(("Sentry",)), SPECTATOR):
        assert_alike(there.engine, elsewhere.engine, viewer)
        assert explain(elsewhere.engine, "Mira.span", viewer).steps == []
    assert elsewhere.engine.view("Mira", 5).state()["combatants"]["Mira"]["span"] == 1
    elsewhere.do("undo")
    assert elsewhere.engine.view("Sentry", 5).state()["combatants"]["Mira"]["span"] == 1


def test_later_entries_show_only_a_gap_in_the_numbers():
    later = 'note "Quiet"\nhurt Sentry 1'
    there = play(SEARCH.format(dice="table", span=0) + f"roll Mira 8\n{later}")
    assert [(e["seq"], e["parent"]) for e in there.log("Sentry")[-3:]] == [(7, 6), (9, 7), (10, 7)]
    assert "Quiet" in there.narration("Sentry")


def test_every_face_counts_only_the_entries_that_the_searcher_may_know_of(tmp_path):
    def outputs(name, script):
        (tmp_path / name).mkdir()
        sandlog = Inside(tmp_path / name)
        sandlog.script(script)
        asked = [["state"], ["log"], ["log", "--all"], ["log", "--who", "Mira"], ["why", "7"]]
        asked += [["why", "8"], ["why", "head.x"], ["why", "close"], ["state", "--at", "8"]]
        asked += [[*each, "--json"] for each in asked]
        done = [sandlog.run(*each, "--as", "Sentry") for each in (*asked, ["report"])]
        done.append(sandlog.run("play", stdin="state Sentry\n"))
        book = Logbook(sandlog.db)
        told = [book.state("Sentry"), book.log("Sentry", all=True), book.why(7, "Sentry")]
        fingerprint = Logbook(sandlog.db).report(viewer="Sentry").split()[-1]
        texts = [f"{each.returncode} {each.stdout} {each.stderr}" for each in done]
        return [re.sub("fingerprint .*", "", text) for text in texts], json.dumps(told), fingerprint

    start = SEARCH.format(dice="table", span=0)
    there = outputs("there", f"{start}roll Mira 8 label=close")
    assert there[:2] == outputs("elsewhere", SEARCH.format(dice="table", span=1))[:2]
    assert "The entries run from 1 to 7" in there[0][5]
    assert there[2] != Logbook(tmp_path / "there" / "sandlog.db").report().split()[-1]


def test_no_hint_names_an_undone_combatant(sandlog):
    sandlog.script(f"{PIT}join Dragon like=Wildman label=dragon\nundo")
    for words in (["--at", "6", "--as", "Zed"], ["--at", "drag", "--as", "Admago"]):
        assert "ragon" not in sandlog.fails(1, "state", *words)
    assert "ragon" not in sandlog("state", "--at", "6", "--as", "Admago")
    assert "Dragon" in sandlog("state", "--at", "6", "--as", "Dragon")
    assert "Dragon" in sandlog("state", "--at", "6")
