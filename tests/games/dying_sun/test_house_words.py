"""Sentences, hints, narration and pictures follow the settings in force."""

import re

import msgspec
import pytest
from games.dying_sun.arena import DUEL

from sandlog.projections.games.dying_sun.views import row
from sandlog.projections.state.fight import REFEREE
from support import play

NEAR = "hair|inch|wind of|only just"
WIDE = "badly|time to spare|with ease"
SPECIAL = "attack Hero Brute roll=12\nchoose Hero"
DOWNED = "attack Brute Hero mod=+9 roll=11\nroll Hero 1,1\nroll Hero 1\n"


@pytest.mark.parametrize(
    ("settings", "lines", "sentence"),
    [
        ("critical=total-15", "attack Hero Brute mod=+3 roll=12", "12+3=15, a critical hit."),
        ("critical=total-15", "attack Hero Brute roll=12", "12+0=12, a hit."),
        ("critical=natural-10", "attack Hero Brute roll=11", "a natural 11 and a critical hit."),
        ("fumble=4", "attack Hero Brute roll=3", "a natural 3 and a fumble."),
        ("automatic-hit=9", "attack Hero Brute roll=10", "a natural 10 and an automatic hit."),
        ("ladder=1,1,1.75,2,3", "attack Hero Brute roll=11", "1×1¾=1¾ damage, rounded up to 2."),
        ("charge-steps=0", "attack Hero Brute charge roll=11", "It does 1×2=2 damage."),
        ("stun-rounds=3", f"{SPECIAL} stun\nroll Brute 3", "loses rounds 2 to 4."),
        ("knock-back=0", f"{SPECIAL} knock-back", "gives no ground."),
        ("bleed=3", f"{DOWNED}next round", "Hero bleeds from 0 to −3 hit points."),
    ],
)
def test_a_sentence_is_true_to_the_settings_of_its_time(settings, lines, sentence):
    table = play(f"{DUEL}house {settings}\n{lines}")
    if not table.state()["waiting"]:
        table.do("house critical=natural-2 knock-back=5")
    assert sentence in " ".join(text for line in table.log() for text in line["text"])


def test_an_opponent_is_told_of_bleeding_but_not_of_hit_points():
    table = play(f"{DUEL}house bleed=3\n{DOWNED}next round")
    assert table.log("Brute")[-1]["text"][0] == "Hero loses 3 hit points by bleeding."


@pytest.mark.parametrize(
    ("roll", "near", "wide"), [(11, True, False), (10, False, False), (7, False, True)]
)
def test_a_miss_is_near_or_wide_by_the_to_hit_of_its_time(roll, near, wide):
    story = play(
        f"{DUEL}house to-hit=12\nattack Hero Brute roll={roll}\nhouse to-hit=9"
    ).narration()
    assert (bool(re.search(NEAR, story)), bool(re.search(WIDE, story))) == (near, wide)


@pytest.mark.parametrize(
    ("settings", "lines", "words"),
    [
        ("knock-back=30", f"{SPECIAL} knock-back", "30 feet"),
        ("knock-back=0", f"{SPECIAL} knock-back", "no ground"),
        ("bleed=1 dead-at=-1", f"{DOWNED}next round", "to death|dies from loss of blood"),
        (
            "dead-at=-1",
            f"{DOWNED}next round\nattack Brute Hero roll=11",
            "already down and (dies without rising|is killed there)",
        ),
        (
            "npc-dead-at=-30",
            "attack Hero Brute mod=+24 roll=11",
            "Brute, who (falls dead|dies|is killed|drops dead)",
        ),
        (
            "bleed=0",
            f"wound-row 1,1 heart dead\n{SPECIAL} wound\nroll Brute 1,1",
            "heart proves mortal, and Brute dies",
        ),
    ],
)
def test_the_narration_tells_what_the_settings_did(settings, lines, words):
    assert re.search(words, play(f"{DUEL}house {settings}\n{lines}").narration())


def test_a_refusal_holds_the_numbers_in_force():
    table = play(f"""{DUEL}house reach=1 default-move=2
        set Hero at=0 ruling="Here"
        set Brute at=3 ruling="There"
    """)
    assert "reaches 1 foot" in table.refusal("attack Hero Brute").message
    assert "whose move is 2" in table.refusal("attack Hero Brute charge").message
    assert "move Hero to=2" in table.play("next movement").refusal("move Hero to=3").hint


def test_the_table_and_the_picture_follow_the_settings():
    table = play(f"{DUEL}house half-moves=3 bleed=1 dead-at=-1\n{DOWNED}next round\nnext movement")
    presenter = table.engine.game.model.presenter
    brute = presenter.card(table.engine.replay.fight, "Brute", REFEREE)
    assert row(brute).cells["Moves"] == "3 halves"
    picture = msgspec.json.encode(table.engine.view().picture()).decode()
    assert "−1/20" in picture and "dead" in picture
