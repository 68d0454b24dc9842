import random
import re

import pytest
from games.sky_and_sea.gate import COMBAT, GATE

from support import FIXTURES, play
from support.players import random_fight

AMBUSH = FIXTURES / "sky-and-sea-ambush.fight"


def test_the_example_is_written_up_with_its_arithmetic():
    report = play(AMBUSH.read_text()).report()
    assert "Mira gets a free attack on Sentry: 3+2=5 against Guard 4" in report
    assert "Sentry attacks Mira: 6−3=3 against" in report
    assert "Mira attacks Porter, with advantage: 7 against" in report


def test_the_state_table_fits_a_terminal(sandlog):
    sandlog("run", AMBUSH)
    sandlog("do", 'set Porter evading=yes hidden-from=Mira ruling="Smoke"')
    board = sandlog("state")
    assert max(map(len, board.splitlines())) <= 80
    assert "Porter is hidden from Mira." in board


def test_an_outflank_and_its_free_attack_are_one_sentence_with_full_names():
    table = play(f"""{COMBAT}
        set Cur name="the Old Cur" ruling="Recognised"
        next
        next
        next
        outflank Ana Cur roll=3
        choose Cur pay
        roll Cur 6
    """)
    sentence = table.narration().split(". ")[-1]
    assert "he Old Cur" in sentence
    assert re.match("Ana (tries|makes) .*, but ", sentence)


@pytest.mark.parametrize("seed", range(8))
def test_the_narration_assumes_nobodys_gender(seed):
    narration = random_fight("sky-and-sea", random.Random(seed), steps=120).narration()
    assert narration
    assert not re.search(r"\b(he|she|him|his|her|hers)\b", narration, re.IGNORECASE)


def test_a_fight_is_played_to_its_end_with_engine_dice_alone():
    table = play(GATE.replace("dice=table", "seed=gate") + "initiative")
    for _ in range(300):
        state = table.state()
        active = {w: c for w, c in state["combatants"].items() if c["status"] == "active"}
        if len({card["side"] for card in active.values()}) == 1:
            break
        who = next((w for w, card in active.items() if card["to-act"]), None)
        if state["waiting"]:
            table.do(f"choose {state['waiting'][0]['who']} pay")
        elif who:
            foe = next(w for w, card in active.items() if card["side"] != active[who]["side"])
            table.do(f"{'outflank' if active[who]['awareness'] else 'attack'} {who} {foe}")
        else:
            table.do("next")
    table.do("end")
    assert "the field is left to" in table.report()
    assert {roll["source"] for roll in table.events("rolled")} == {"engine"}


@pytest.mark.parametrize(
    ("die", "told"),
    [
        (8, "stays out of Cur's sight|keeps still"),
        (1, "careless noise|uncovers"),
    ],
)
def test_someone_hidden_already_is_not_told_as_going_into_hiding(die, told):
    story = play(f"{GATE}hide Ana roll=8\nrun Ana to=1 hide roll={die}").narration()
    assert re.search(told, story.split(". ")[-1], re.IGNORECASE)


def test_a_stat_above_its_start_is_not_a_part_of_it():
    report = play(f'{GATE}set Ana guard=6 life=3 ruling="A heavy shield"').report()
    assert "Ana has Life 3 of 4 and Guard 6 (up from 4)." in report


def test_bands_are_named_as_in_the_headings():
    table = play(f"{COMBAT}join Elk like=Cur")
    assert "Elk acts in the foes' band." in table.report()
    (breach,) = table.refusal("evade Bo").breaches
    assert breach.message == "Bo acts in the last band, and this is the first band."
