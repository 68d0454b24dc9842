"""A mistake in a game gets an error that names it."""

import pytest

DUEL = """
fight "Main Street" rules=quickdraw dice=table
join Kid side=town grit=2 aim=1
join Gun side=hired grit=1
"""
SHOT = "shoot Kid Gun roll=6\npick Kid left\npick Gun left\n"
DREW = 'WORDS.add(Drew, "{who} draws on {target}.", beat=None)'
GUNHAND = "gunhand, house = "

SHOOT = 'ducks left or right."""'
MISTAKES = [
    ("shot.target, shot.result,", 'shot.target, "critical",', 'cannot have the result "critical"'),
    (
        SHOOT,
        f"{SHOOT}\n    dice: kit.Dice | None = None",
        "kit.DICE",
    ),
    ("    speed: int = 0", "    speed: float = 0", "speed, which has the type float"),
    (SHOOT, f'{SHOOT}\n    words = ("who", "foe")', "name foe, which is no field"),
    ('tag="shoot"', 'tag="house"', "house is a verb of every game"),
    (DREW, "", "there are no words for Drew, at quickdraw.py:"),
    (DREW, DREW.replace(", beat=None", ""), "'beat'"),
    (", disclose=kit.by_owner", "", "Fired holds a Tally, so its words need disclose="),
    ("beat=None", 'beat=kit.deed("{a draws} on {b}")', "but no {b}"),
    ("{who} draws on {target}", "{who} draws on {foe}", "need a function to tell {foe}"),
    ("Fired, tell_shot", 'Fired, "{who} rolls {total}."', "need a function to tell {total}"),
    ('"quickdraw.fired"', '"quickdraw.drew"', "two events have the tag quickdraw.drew"),
    ("replace(state, drawn=None)", "state", "The steps of that action never end"),
    ("replace(state, drawn=drew)", 'state.change(drew.who, status="feld")', "no status feld"),
    ('source("aim")', 'source("ami")', "no field ami to cite"),
    (SHOOT, f'{SHOOT}\n    words = "who"', "must be a tuple"),
    ("    aim: int = 0", "    aim: int = 0\n    side: int = 0", "every combatant has a side"),
    ("    who: kit.Name", "    who: str", "Drew.who needs the type kit.Name"),
    ('owner="actor"', 'owner="attacker"', "the rule shot has a standing or an owner"),
    ('"grit", role="health"', '"hp", role="health"', 'a field of Sheet with role="health"'),
    ('kit.Stat("speed"', 'kit.Stat("sped"', "sped is no field"),
    ('"duck": "where to duck", ', "", "The purpose duck has no words"),
    (GUNHAND, f'fight.thrown(replace(roll, dice="2d4"))\n        {GUNHAND}', "the purpose shot"),
    (
        GUNHAND,
        f"fight.decided(replace(picks[0], options=()))\n        {GUNHAND}",
        "purpose aim",
    ),
    ("yield kit.Reveal(picks)", "yield drew", "A step cannot be a Drew"),
    ('source("to-hit")', 'source("to_hit")', "There is no setting to_hit"),
    ("**WORDS", "summary=lambda fight: [], **WORDS", "summary must take 2 arguments"),
    ("purposes=PURPOSES,", "purposes=PURPOSES, narrate=None,", "see sandlog's changelog"),
]


@pytest.mark.parametrize(("old", "new", "words"), MISTAKES, ids=[each[2] for each in MISTAKES])
def test_it_is_named(sandlog, old, new, words):
    sandlog.edit(old, new)
    error = sandlog.fails(2, "report", "-", stdin=f"{DUEL}expect Kid.grit=2\n{SHOT}")
    assert words in error and "a fault in the game" in error


def _roll_again_in_the_same_slot(sandlog):
    sandlog.edit(GUNHAND, f'fight.thrown(replace(roll, dice="2d4"))\n        {GUNHAND}')


@pytest.mark.parametrize("command", [("odds", "shoot Kid Gun"), ("simulate", "--fights", "1")])
def test_no_figures_come_of_two_rolls_in_one_slot(sandlog, command):
    _roll_again_in_the_same_slot(sandlog)
    sandlog.script(DUEL)
    assert "Two different questions" in sandlog.fails(2, *command)


def test_a_log_that_was_stored_with_two_rolls_in_one_slot_stays_sound(sandlog):
    sandlog.script(DUEL + SHOT)
    _roll_again_in_the_same_slot(sandlog)
    assert sandlog.json("audit")["verdict"] == "sound"


def test_a_set_may_change_the_dice_of_a_roll_that_is_in(sandlog):
    sandlog.edit('"1d6")', 'f"1d{6 + fight.game.fighters[drew.who].sheet.speed}")')
    sandlog.script(DUEL + SHOT.replace("pick Gun", 'set Kid speed=2 ruling="Haste"\npick Gun'))
    assert sandlog.json("state")["combatants"]["Gun"]["grit"] == 0


def test_a_result_that_is_not_listed_is_not_left_out_of_the_odds(sandlog):
    sandlog.edit('results=("hit", "miss")', 'results=("hit",)')
    sandlog.script(DUEL)
    assert "miss is not among the results" in sandlog.fails(2, "odds", "shoot Kid Gun")


def test_the_odds_go_on_past_an_outcome_that_has_no_damage_yet(sandlog):
    sandlog.script(DUEL)
    right = sandlog.json("odds", "shoot Kid Gun")
    sandlog.edit("for shot in shots), None)", 'for shot in shots), kit.Outcome("hit"))')
    assert sandlog.json("odds", "shoot Kid Gun") == right


def test_any_other_failure_gives_its_line_in_the_game(sandlog):
    sandlog.edit("gunhand.sheet.aim", "gunhand.sheet.ami")
    line = sandlog.game.read_text().partition("sheet.ami")[0].count("\n") + 1
    error = sandlog.fails(2, "run", "-", stdin=DUEL + SHOT, env={"SANDLOG_TRACEBACK": ""})
    assert f"at quickdraw.py:{line}" in error and not sandlog.db.exists()
