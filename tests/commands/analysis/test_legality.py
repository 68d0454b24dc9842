"""`why` opens with the answer and the checks, and judges lines that were not played."""

import pytest

from sandlog import InputError, Refusal
from sandlog.commands.analysis.explain import ask_why
from support import play
from support.openings import CHASE_IN_BATTLE, DUEL, GATE_IN_COMBAT

FIELD = """
fight "Field" rules=dying-sun dice=table
join Ana side=left hp=20 at=0
join Orc side=right hp=20 at=37 move=45
join Far side=right hp=20 at=60 move=45
join Spy side=right hp=20 at=3 unseen
"""
CHARGED = f"{FIELD}attack Orc Ana charge roll=3\n"


def checks(table, subject, who=None, at=None):
    legality = ask_why(table.engine, subject, who, at).legality
    return legality.allowed, [(each.passed, each.text) for each in legality.checks]


def test_why_opens_with_the_answer_and_then_the_distance_the_move_and_the_rule(sandlog):
    sandlog.script(CHARGED)
    first, second, third, *rest = sandlog("why", "6").splitlines()
    assert first.startswith("Orc charges Ana") and second == "It was allowed, and broke no rule."
    assert "Ana is 37 feet away, out of reach but within a move of 45." in third
    assert "within the charger's move" in " ".join(" ".join(rest).split())
    seen = sandlog("why", "6", "--as", "Ana") + sandlog("why", "6", "--as", "Ana", "--json")
    assert "37 feet away" in seen and "45" not in seen


@pytest.mark.parametrize(
    ("script", "figures"),
    [
        (
            f"{FIELD}next movement\nmove Orc to=17",
            "20 feet, within the 45 that are left of a move of 45",
        ),
        (f"{FIELD}track Ana fury=5\ndodge Ana cost=fury:2", "It takes 2 from fury, and leaves 3."),
        (
            f"{CHASE_IN_BATTLE}close Ana Bo",
            "Bo is at Close from Ana. Nobody holds Ana in Melee.",
        ),
        (
            f"{CHASE_IN_BATTLE}range Ana Bo melee ruling=So\nattack Ana Bo",
            "within reach of the blade",
        ),
        (f"{GATE_IN_COMBAT}attack Mira Sentry", "Mira and Sentry are in span 0."),
        (f"{GATE_IN_COMBAT}run Mira to=1", "That is 1 span, within a run of"),
        (f"{DUEL}attack Laran Teldra", "Laran has an action left in exchange 1."),
    ],
)
def test_each_game_gives_its_figures(script, figures):
    table = play(script)
    allowed, found = checks(table, str(table.state()["head"]))
    assert allowed and all(passed for passed, _ in found)
    assert figures in " ".join(text for _, text in found)


def test_a_waived_rule_is_shown_with_its_figures_but_not_to_the_foe():
    table = play(f'{FIELD}attack Far Ana charge roll=3 ruling="Downhill"')
    assert checks(table, "6")[1][0] == (False, "Ana is 60 feet from Far, whose move is 45.")
    assert ask_why(table.engine, "6").legality.text == "It was allowed only by a ruling."
    assert checks(table, "6", "Ana") == (True, [])


def test_a_line_is_judged_after_the_entry_that_is_named_and_nothing_is_stored(sandlog):
    sandlog.script(CHARGED.replace("dice=table", "dice=engine"))
    before = sandlog("export")
    told = sandlog("why", "attack orc ana charge", "--at", "5")
    assert told.startswith("Yes. After #5 (Round 1, Melee)") and "roll" not in told.lower()
    assert "has charged this round" in sandlog("why", "attack", "Orc", "Ana", "charge")
    told = sandlog("why", "attack Far Ana charge", "--at", "5")
    assert told.startswith("No.") and "60 feet from Far, whose move is 45" in told
    assert "There is no combatant Far" in sandlog("why", "dodge Far", "--at", "3")
    assert sandlog.json("why", "next", "--at", "5")["legality"]["allowed"]
    assert sandlog("export") == before


@pytest.mark.parametrize(("subject", "at"), [("6", "5"), ("undo 2", "5"), ("atack Ana Orc", None)])
def test_what_is_no_line_of_play_is_refused(subject, at):
    with pytest.raises(InputError):
        ask_why(play(CHARGED).engine, subject, at=at)


def test_a_player_can_try_only_their_own_lines_and_learns_of_nobody_unseen():
    table = play(CHARGED)
    assert checks(table, "attack Ana Orc charge", "Ana", "4")[0]
    for line in ("attack Orc Ana charge", "attack Far Ana charge", "attack Ana Orc charge roll=9"):
        assert checks(table, line, "Ana", "4") == (None, [])
    refusals = []
    for target in ("Spy", "Spa"):
        with pytest.raises(Refusal) as caught:
            ask_why(table.engine, f"attack Ana {target}", "Ana", "4")
        refusals.append(str(caught.value).replace(target, "X"))
    assert refusals[0] == refusals[1]


def test_a_player_is_not_told_where_a_hider_was():
    table = play(f"{GATE_IN_COMBAT}attack Mira Sentry roll=1")
    attack = str(table.state()["head"])
    assert "span 0" in checks(table, attack, "Sentry")[1][0][1]
    table.do('hide Mira roll=8 ruling="She slips away"')
    assert checks(table, attack, "Sentry") == (True, [])
    assert checks(table, "attack Sentry Mira", "Sentry", attack) == (None, [])


def test_a_player_is_answered_as_if_the_unseen_and_what_is_defined_were_not_there():
    table = play(f"{DUEL}join Zork side=crooks dodge=1 unseen area=attic\ndefine venom hurt=3")
    assert (
        checks(table, "move Laran to=att", "Laran")[0] and not checks(table, "move Laran to=att")[0]
    )
    assert checks(table, "attack Laran Teldra inflicts=venom", "Laran") == (None, [])
    assert checks(table, "next")[0]
