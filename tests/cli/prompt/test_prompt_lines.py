"""What lines mean at the prompt, and the prompt on a pipe."""

import dataclasses
import subprocess

import pytest

from sandlog import InputError
from sandlog.cli.prompt.parsing import is_sealed_note, parse_line, secret_start
from sandlog.commands.assist.completion import suggestions
from sandlog.commands.assist.shorthand import expanded
from sandlog.commands.notation.grammar import ASSERTIONS
from sandlog.commands.notation.lexer import Token, text_of, tokens
from support import FIXTURES, play
from support.openings import CHASE, CHASE_IN_BATTLE, DUEL, GATE, GATE_IN_COMBAT, PIT
from support.process import COMMAND

ROLLING = f"{PIT}attack Admago Wildman"
CHOOSING = f"{ROLLING} roll=12"
PICKING = f"{DUEL}attack Laran Teldra\n"
INITIATIVE = f"{GATE}initiative"


def written_out(script, typed):
    engine = play(script).engine
    meant = parse_line(engine, typed)
    return text_of(expanded(engine, [Token(meant.verb), *meant.words]))


@pytest.mark.parametrize(
    ("script", "typed", "line"),
    [
        (PIT, "AT ad wi ch", "attack Admago Wildman charge"),
        (PIT, "at a w 4 5", "attack Admago Wildman roll=4,5"),
        (PIT, "join Ad side=party hp=1", "join Ad side=party hp=1"),
        (PIT, "why #3", "why 3"),
        (PIT, "? attack", "help attack"),
        (ROLLING, "9", "roll Admago 9"),
        (ROLLING, "4, 5", "roll Admago 4,5"),
        (ROLLING, "roll 4 5", "roll Admago 4,5"),
        (ROLLING, "roll a 4 5", "roll Admago 4,5"),
        (ROLLING, "roll", "roll Admago"),
        (ROLLING, "undo 2", "undo 2"),
        (CHOOSING, "ex", "choose Admago extra-damage"),
        (CHOOSING, "choose st", "choose Admago stun"),
        (CHOOSING, "ch a st", "choose Admago stun"),
        (CHOOSING, "state", "state"),
        (INITIATIVE, "o 4", "roll Oren 4"),
        (CHASE, "a 3", "roll Ana successes=3"),
        (CHASE, "roll b 3", "roll Bo successes=3"),
        (CHASE, "b s=3", "roll Bo successes=3"),
        (CHASE, "b 7 7 1 10", "roll Bo 7,7,1,10"),
        (PICKING, "t f", "pick Teldra feint"),
        (PICKING, "pi l r", "pick Laran random"),
        (PICKING, "pick", "pick Laran"),
        (f"{PICKING}pick Laran probe", "s", "pick Teldra smash"),
    ],
)
def test_short_forms(script, typed, line):
    assert written_out(script, typed) == line


@pytest.mark.parametrize(
    ("script", "typed", "complaint"),
    [
        (PIT, "s", "s could be set, switch"),
        (GATE, "j Cy li=2", "li= could be like= or life="),
        (PIT, "9", "Nobody owes a roll"),
        (PIT, "none", "Nobody owes a choice"),
        (PIT, "hlep", "Did you mean help"),
        (CHOOSING, "knock", "knock-down or knock-back"),
        (CHOOSING, "9", "choose Admago extra-damage"),
        (INITIATIVE, "5", "Say whose it is: Mira 5"),
        (f"{PIT}attack Wildman Admago", "w 3", "w could be Wildman or why"),
        (DUEL, "pick L = x", "Declare an action first"),
    ],
)
def test_what_is_unclear_is_never_guessed(script, typed, complaint):
    with pytest.raises(InputError) as caught:
        written_out(script, typed)
    assert complaint in f"{caught.value.message} {caught.value.hint}"


@pytest.mark.parametrize("lead", ["", "Laran ", "te ", "pick ", "pick Laran ", "p t "])
def test_every_pick_looks_the_same_after_every_key(lead):
    engine = play(PICKING).engine
    for option in ("probe", "feint", "SMASH", "smsah", "prbe "):
        for length in range(1, len(option) + 1):
            assert secret_start(engine, lead + option[:length]) == len(lead)


def test_other_lines_are_not_veiled():
    engine = play(PICKING).engine
    for line in ("state Laran", "undo", "pick Laran", "Laran", "why 3", 'note "probe"'):
        assert secret_start(engine, line) is None
    assert is_sealed_note('note "x" sealed on=3') and is_sealed_note('no "x" sea')
    assert not is_sealed_note('note "The door is sealed"') and not is_sealed_note("next sorcery")


@pytest.mark.parametrize(
    ("script", "typed", "offered"),
    [
        (PIT, "attack Wildman Admago with=", ["none", "spear"]),
        (GATE_IN_COMBAT, "outflank ", ["Mira", "Oren"]),
        (GATE_IN_COMBAT, "outflank Mira ", ["Sentry", "Oren"]),
        (CHASE, "roll ", ["Ana", "Bo"]),
        (CHASE_IN_BATTLE, "close Ana Bo using=", ["wits", "dexterity"]),
        (PICKING, "pick Laran ", []),
        (PIT, 'note "unfinished ', []),
    ],
)
def test_suggestions(script, typed, offered):
    assert [each.text for each in suggestions(play(script).engine, typed)] == offered


@pytest.mark.parametrize("script", sorted(FIXTURES.glob("*.fight")), ids=lambda path: path.stem)
def test_whatever_was_played_without_a_ruling_was_on_offer(script):
    opening, *lines = filter(None, map(tokens, script.read_text().splitlines()))
    table = play(text_of(opening))
    for line in (line for line in lines if line[0].value not in ASSERTIONS):
        verb, roster = line[0].value, table.engine.replay.fight.roster
        if not any(token.key == "ruling" for token in line):
            assert verb in [each.text for each in suggestions(table.engine, "")]
            if line[1:] and line[1].value in roster:
                offered = suggestions(table.engine, f"{verb} ")
                assert line[1].value in [each.text for each in offered], line
        table.do(text_of(line))


def test_what_the_fight_needs_is_suggested_first():
    for script, verb in ((PIT.splitlines()[1], "join"), (ROLLING, "roll"), (PICKING, "pick")):
        assert suggestions(play(script).engine, "")[0].text == verb


@pytest.mark.parametrize(
    "name", ["blood-on-the-sand", "sashira-and-teldra", "sky-and-sea-ambush", "acme-ranges"]
)
def test_a_piped_script_opens_a_fight_of_its_own_and_means_the_same(sandlog, name):
    script = (FIXTURES / f"{name}.fight").read_text()
    sandlog.script(PIT)
    done = sandlog.run("play", stdin=script)
    assert (done.returncode, "Error" in done.stderr) == (0, False), done.stderr
    assert [e["line"] for e in sandlog.json("log")] == [e["line"] for e in play(script).log()]


def test_lookups_and_history_work_in_place(sandlog):
    sandlog.script(PIT)
    typed = "odds at a w with=sw\nat a w 9\nwhy\nwhy w.hp\nundo\nredo\nstate\nlog 1\nhelp at\nhelp"
    printed = sandlog("play", stdin=typed)
    for words in (
        "25/36",
        "The chance of that result, hit, was 1/4",
        "Wildman.hp: 40 → 38",
        "Taken back: #6",
        "Restored: #6",
        "38/40",
        "attack WHO TARGET",
        "Always: state",
    ):
        assert words in printed
        printed = printed.partition(words)[2]
    assert len(sandlog.json("log", "--all")) == 8


def test_a_pipe_answers_questions_and_goes_on_after_an_error(sandlog):
    typed = "virt\nDuel\njoin Al,Bo side=x dodge=0\nwat\nat a b\npick a\nSMASH\nb FEYNT\nb FEINT\n"
    done = sandlog.run("play", "--keep-going", stdin="\ufeff" + typed.replace("\n", "\r\n"))
    assert done.returncode == 0
    assert 'Error: line 4: "wat" is not a verb' in done.stderr and "line 8: " in done.stderr
    assert not any(word in done.stdout + done.stderr for word in ("SMASH", "FEYNT", "FEINT"))
    assert [each["asked"] for each in sandlog.json("state")["waiting"]] == ["1d6-1d6"]


def test_a_late_answer_does_not_land_on_another_question(sandlog):
    sandlog.script(PIT)
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [COMMAND, "play"], cwd=sandlog.folder, env=sandlog.env, text=True, **pipes
    ) as prompt:
        print("at a w", file=prompt.stdin, flush=True)
        assert any(line.startswith("Waiting") for line in prompt.stdout)
        sandlog("run", "-", "--append", stdin="undo\nattack Admago Wildman mod=5")
        _, errors = prompt.communicate("9\n")
    assert "Nobody is waiting for Admago to roll for #6" in errors
    assert sandlog.json("state")["combatants"]["Admago"]["asked"] == "2d6"


def test_leaving_before_a_fight_is_opened_makes_no_file(sandlog):
    assert "There is no fight yet" in sandlog("play", stdin="quit\n")
    assert not sandlog.db.exists()


def test_no_part_of_a_piped_line_that_is_too_long_is_played(sandlog):
    sandlog.script(PIT)
    before = len(sandlog.json("log"))
    done = sandlog.run("play", "--keep-going", stdin=f'{" " * 120_000}end\nnote "Still here."\n')
    assert "10,000 characters" in done.stderr
    assert [each["line"] for each in sandlog.json("log")[before:]] == ['note "Still here."']


LABELLED = (
    PIT
    + """
note "Secret" sealed label=Hidden
equip Admago knife size=small label=Knifed
equip Admago club size=small label=gone
undo
attack Admago Wildman label=swing
"""
)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("switch ", ["armed", "Hidden", "Knifed", "gone", "swing"]),
        ("switch kn", ["Knifed"]),
        ("undo to=", ["armed", "Hidden", "Knifed"]),
        ("unseal ", ["Hidden"]),
        ("roll Admago 9 for=", ["swing"]),
        ('note "Hm" on=g', ["gone"]),
    ],
)
def test_a_verb_is_offered_the_labels_that_it_can_take(typed, offered):
    assert [each.text for each in suggestions(play(LABELLED).engine, typed)] == offered


def test_short_forms_do_not_depend_on_the_odds():
    engine = play(PIT).engine
    engine.game = dataclasses.replace(engine.game, chances=None)
    assert text_of(expanded(engine, tokens("at a w 9"))) == "attack Admago Wildman roll=9"
