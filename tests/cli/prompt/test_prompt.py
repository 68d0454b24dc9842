"""`sandlog play`, on a real pseudo-terminal."""

import signal
import sqlite3
import termios

import pytest

from support.openings import DUEL, PIT
from support.terminal import CTRL_C, CTRL_D, CTRL_U, ENTER, TAB, UP

WHY = "Why? Players can read this (Enter to give no reason):"
ATTACKED = f"{DUEL}attack Laran Teldra\n"


def lines(sandlog):
    return [entry["line"] for entry in sandlog.json("log")]


def test_a_whole_fight_from_an_empty_folder(sandlog, sit):
    prompt = sit().at("Game:")
    assert "dying-sun" in prompt.text
    prompt.press(f"chess{ENTER}").shows("Error:").at("Game:")
    prompt.press(f"dy{ENTER}").at("Title:")
    prompt.enter("The pit", "join NAME")
    prompt.enter("join Ana side=party hp=7 attack=2", "Ana joins")
    prompt.enter("join Wolf side=wild npc hp=4", "Wolf joins")
    prompt.enter("eq a sword si=m", "Ana has a sword")
    prompt.press(f"at a w{ENTER}").ready("Round 1, Melee · #5 · Ana owes 2d6")
    prompt.press(f"6 6{ENTER}").ready("Ana owes a choice")
    prompt.press(f"extra{ENTER}").ready("nothing owed")
    prompt.press(f"end{ENTER}").at("End the fight? [y/N]").enter("", "The fight goes on.")
    prompt.press(f"end{ENTER}").at("End the fight? [y/N]").press(f"y{ENTER}").ready("ended")
    assert prompt.press(CTRL_D).finish() == 0
    assert lines(sandlog) == [
        'fight "The pit" rules=dying-sun dice=table',
        "join Ana side=party hp=7 attack=2",
        "join Wolf side=wild npc hp=4",
        "equip Ana sword size=medium",
        "attack Ana Wolf",
        "roll Ana 6,6",
        "choose Ana extra-damage",
        "end",
    ]


def test_an_ordinary_attack_takes_under_fifteen_keys(sandlog, sit):
    prompt = sit(PIT).ready("nothing owed")
    prompt.enter("at a w", "Waiting for Admago").enter("4,5", "a hit")
    assert prompt.keys <= 15
    assert sandlog.json("state")["combatants"]["Wildman"]["hp"] == 38


def test_completion_offers_what_fits_now(sit):
    prompt = sit(PIT).ready("nothing owed")
    prompt.press(TAB).until(lambda: any(row.startswith("attack ") for row in prompt.below))
    assert not any(row.startswith(("shoot ", "roll ", "redo ")) for row in prompt.below)
    prompt.offers("attack ", "Admago", "Wildman")
    prompt.offers("attack Admago ", "Wildman")
    prompt.offers("at a w with=", "none", "sword")
    prompt.offers("odds ", "attack")
    prompt.offers("why ", "armed")
    prompt.press(f"att{TAB}").at("> attack").press(f"W{TAB}").at("> attack Wildman")
    prompt.press(f"a 12{ENTER}").ready("Wildman owes a choice")
    prompt.offers("kn", "knock-down", "knock-back")


def test_ctrl_c_drops_only_the_line_being_typed(sandlog, sit):
    prompt = sit(PIT).ready("#5").enter("at a w", "Waiting for Admago")
    prompt.press("11").at("> 11").press(CTRL_C).shows("Ctrl-D or `quit` leaves")
    prompt.ready("Admago owes 2d6").enter("3", "a miss")
    assert prompt.press(f"quit{ENTER}").finish() == 0
    assert lines(sandlog)[-2:] == ["attack Admago Wildman", "roll Admago 3"]
    assert prompt.process.getecho()


@pytest.mark.parametrize("ignore_sighup", [False, True])
def test_a_closed_terminal_loses_nothing(sandlog, sit, ignore_sighup):
    prompt = sit(PIT, ignore_sighup=ignore_sighup).ready("#5").enter("at a w", "Waiting for Admago")
    prompt.process.ptyproc.fileobj.close()
    prompt.process.wait()
    assert prompt.process.signalstatus in (None, signal.SIGHUP)
    sit().ready("Admago owes 2d6").enter("9", "a hit")
    assert sandlog.json("verify")["ok"]


def test_it_shows_what_another_process_appends_and_stays_on_its_fight(sandlog, sit):
    prompt = sit(PIT).ready("#5").press("sta").at("> sta")
    sandlog("do", "attack Wildman Admago")
    prompt.shows("attack Wildman Admago  (from elsewhere)").at("> sta")
    sandlog.script(DUEL)
    prompt.press(CTRL_U).ready("Wildman owes 2d6").enter("4", "a miss")
    assert sandlog.json("log", "--fight", 1)[-1]["line"] == "roll Wildman 4"
    assert sandlog.json("state")["head"] == 3


def test_pasted_lines_are_played_in_turn(sandlog, sit):
    prompt = sit(PIT).ready("#5")
    prompt.press(f"\x1b[200~at a w\n9\nat w a 3\n\x1b[201~{ENTER}").ready("#8")
    assert lines(sandlog)[-2:] == ["roll Admago 9", "attack Wildman Admago roll=3"]


def picked(sandlog, who):
    return sandlog.json("state", "--as", who)["combatants"][who]["picked"]


def test_a_pick_is_asked_unseen_and_can_be_given_up(sandlog, sit):
    prompt = sit(ATTACKED).ready("Laran owes a pick; Teldra owes a pick")
    question = "Teldra, pick probe, feint or smash (unseen):"
    prompt.press(f"pick t{ENTER}").at(question).press(f"feint{CTRL_C}").ready("#4")
    prompt.press(f"pick t{ENTER}").at(question).enter("sMAs", "Teldra picks in secret")
    assert "sMA" not in prompt.output and "MAs" not in prompt.output
    assert prompt.text.count(f"{question}\n") == 2
    assert picked(sandlog, "Teldra") == "smash"


def test_a_pick_on_the_line_is_veiled_and_stays_out_of_the_history(sandlog, sit):
    prompt = sit(ATTACKED).ready("#4")
    for typed, seen in [("pick Laran SMASH", "> pick Laran •"), ("t FEYNT", "> t •")]:
        prompt.press(typed).at(seen).press(ENTER).ready("#5")
    prompt.shows("It is not repeated").press("FEINT").at("> •").press(ENTER).ready("#6")
    prompt.enter('note "A TRAITOR" sealed', "A sealed note")
    assert "TRAITOR" not in prompt.text
    for remembered in ('> note "…" sealed', "> pick Teldra", "> pick Laran"):
        prompt.press(UP).at(remembered)
    prompt.press(f"{UP}{UP}!").at("> pick Laran!")
    assert not any(part in prompt.output for part in ("SM", "ASH", "FE", "NT"))
    assert (picked(sandlog, "Laran"), picked(sandlog, "Teldra")) == ("smash", "feint")


def test_keys_pressed_while_a_line_is_being_stored_are_not_echoed(sandlog, sit):
    prompt = sit(ATTACKED).ready("#4")
    lock = sqlite3.connect(sandlog.db, isolation_level=None)
    lock.execute("BEGIN IMMEDIATE")
    prompt.press(f"pick l{ENTER}").until(lambda: "> pick l" in prompt.text and not prompt.row)
    while not termios.tcgetattr(prompt.process.child_fd)[3] & termios.ICANON:
        assert prompt.process.isalive()
    prompt.press(f"SMASH{ENTER}")
    lock.close()
    prompt.ready("#5")
    assert "SMASH" not in prompt.output
    assert picked(sandlog, "Laran") == "smash"


def test_a_dumb_terminal_still_hides_a_pick(sandlog, sit):
    prompt = sit(ATTACKED, env={"TERM": "dumb"}).at(">")
    prompt.press(f"pick{ENTER}").at("Laran, pick probe, feint or smash (unseen):")
    prompt.press(f"SMASH{ENTER}").shows("Laran picks in secret").at(">")
    assert prompt.press(CTRL_D).finish() == 0
    assert "SMASH" not in prompt.output
    assert picked(sandlog, "Laran") == "smash"


def test_it_asks_for_a_reason_when_one_falls_due_and_not_before(sandlog, sit):
    prompt = sit(f"{PIT}attack Admago Wildman roll=3")
    prompt.enter("undo", "Taken back").enter("attack Admago Wildman mod=1 roll=3", "a miss")
    prompt.enter("undo", "Taken back: #8").press(f"attack Admago Wildman roll=5{ENTER}")
    prompt.at(WHY).shows("3 at #8, and then 5").enter("A slip of the finger", "by a ruling")
    prompt.press(f"amend 10 4 --keep{ENTER}").at(WHY).press(ENTER).ready("nothing owed")
    assert prompt.press(CTRL_D).finish() == 0
    audit = sandlog.json("audit")
    assert [each["ruling"] for each in audit["rerolls"]] == ["A slip of the finger", None]
    assert [each["seq"] for each in audit["concerns"]] == [13]
