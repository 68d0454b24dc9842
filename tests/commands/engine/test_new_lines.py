"""What only newly typed lines pass through, and how stored ones keep their meaning."""

import tracemalloc
from dataclasses import replace

import pytest

from sandlog import InputError, kit
from sandlog.commands.analysis.odds import odds
from sandlog.commands.assist.legal_moves import LegalMoves
from sandlog.commands.audit.audit import audit
from sandlog.commands.engine import engine as engine_module
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.script_writer import ScriptWriter
from sandlog.commands.notation.lexer import tokens
from sandlog.commands.transfer.exporting import export_script
from support import Table, play
from support.amending import amend
from support.openings import CHASE, DUEL, PIT

WHY = 'ruling="Why not"'


def stored_as_typed(monkeypatch, script):
    with monkeypatch.context() as patch:
        patch.setattr(engine_module, "clarified", lambda _draft, command, _viewer: command)
        return play(script)


def under(script, **changes):
    """Play a script in its game with another manifest."""
    engine = Engine(replace(play(script).engine.game, **changes))
    for words in filter(None, map(tokens, script.splitlines())):
        engine.play(engine.read(words))
    return Table(engine)


@pytest.mark.parametrize(
    "lines",
    [
        f"set Wildman hp=0 {WHY}",
        f"set Admago hp=-3 {WHY}",
        "join Rat1-3 side=x hp=1",
        'join Rat1-3 name="Rats" side=x hp=1',
        "join Cy side=x hp=9 max-hp=4",
        "join Cy side=x hp=4 move=40 dodge=2\nhouse default-move=9 default-dodge=9",
        "house default-move=9\njoin Cy side=x hp=4 move=40\nhouse default-move=40\n"
        "join Di like=Cy\nhouse default-move=9",
        'hurt Wildman 40\nintend Wildman "rest"\nthrow Wildman d6 roll=1',
        "attack Admago Wildman\nthrow Admago d20\nroll Admago 9\nroll Admago 17",
        "wound-row 1,1 dead\nhurt Admago 8\nroll Admago 1,1",
    ],
)
def test_a_stored_line_keeps_its_meaning_and_can_be_typed_again(monkeypatch, lines):
    old = stored_as_typed(monkeypatch, PIT + lines)
    engine, before = old.engine, old.state()["combatants"]
    assert audit(engine).verdict == "sound"
    assert play(export_script(engine, with_secrets=False)).state()["combatants"] == before
    assert amend(engine, "5", "equip Wildman spear size=medium material=bronze").stopped is None
    assert old.state()["combatants"] == before


def test_a_games_refusal_reaches_every_use_of_a_new_line():
    rule = play(PIT).engine.game.rule_named("unable")

    def clarify(_fight, command):
        if getattr(command, "target", None) == "Wildman":
            raise kit.Refusal([rule.broken("Not him.")])
        return command

    table = under(PIT, clarify=clarify)
    engine, line = table.engine, "attack admago wildman"
    assert 'attack Admago Wildman ruling="WHY"' in table.refusal(line).hint
    table.play(f"reject unable {line}")
    assert not LegalMoves(engine).permits(engine.read(tokens("attack Admago Wildman")))
    for use in (lambda: odds(engine, line), lambda: amend(engine, "5", line)):
        with pytest.raises(kit.Refusal, match="Not him"):
            use()
    table.play(f"{line} roll=3 {WHY}\nundo\nhouse off=unable\n{line} roll=3")


def test_a_game_can_have_a_throw_counted():
    pool = kit.DicePool(10, lambda _, faces: sum(f > 6 for f in faces), lambda _, f: set(f) == {1})
    table = under(PIT, pool=pool)
    for dice in ("3d10 roll=7,9,2", "2d10 roll=1,1", "2d10 count=sum roll=9", "2d10+1 roll=7,7"):
        table.do(f"throw Admago {dice}")
    settled = [
        (e["sum"], e.get("successes"), e.get("botch")) for e in table.events("throw-settled")
    ]
    assert [each[:2] for each in settled] == [(18, 2), (2, 0), (9, None), (15, None)]
    assert [bool(each[2]) for each in settled] == [False, True, False, False]
    assert "core.impossible-roll" in table.refusal("throw Admago 3d10 roll=20").rules
    with pytest.raises(InputError, match="no pool"):
        table.do("throw Admago 2d6 count=successes")


@pytest.mark.parametrize(
    ("script", "line"),
    [
        (f"{PIT}join Cy side=x hp=3", "equip Cy w{} size=small"),
        (f"{PIT}join Cy side=x hp=3", "scar Cy w{} dex=-1 str=-1"),
        (f"{DUEL}join Cy side=x dodge=3", "skill Cy s{}=3"),
        (f"{DUEL}join Cy side=x dodge=3", "equip Cy t{}"),
        (CHASE.replace("battle", "join Cy side=x"), "learn Cy c{} reach=close"),
    ],
)
def test_gear_has_a_limit(script, line):
    table = play("\n".join([script, *map(line.format, range(50)), "join Di like=Cy"]))
    with pytest.raises(InputError, match="50 pieces of gear"):
        table.do(line.format(50))


def test_long_names_do_not_get_round_it():
    table = play(f"{PIT}equip Admago {'a' * 6000} size=small")
    with pytest.raises(InputError, match="10,000 characters in the lines"):
        table.do(f"equip Admago {'b' * 6000} size=small")


def test_a_stored_log_past_the_limit_is_sound_and_goes_on_but_is_not_copied(monkeypatch):
    gear = "".join(f"equip Admago w{n} size=small\n" for n in range(60))
    table = stored_as_typed(monkeypatch, f"{PIT}{gear}join Cy like=Admago")
    assert audit(table.engine).verdict == "sound"
    table.play("attack Cy Wildman with=w59 roll=3")
    with pytest.raises(InputError, match="50 pieces of gear"):
        table.do("join Di2..499 like=Admago")
    play('fight "Next" after=1 keep=Admago\nexpect Admago.weapons.w59=ready', table.as_other)


@pytest.mark.parametrize("old", [False, True])
def test_a_copy_of_a_carried_model_is_exported_as_it_was_made(monkeypatch, old):
    earlier = play(f"{PIT}set Admago hp=2 weapons.sword=broken {WHY}\nscar Admago rib hp=-1 {WHY}")
    table = play('fight "Next" after=1 keep=party', earlier.as_other)
    with monkeypatch.context() as patch:
        if old:
            patch.setattr(engine_module, "clarified", lambda _draft, command, _viewer: command)
        table.play("join Cy like=Admago\njoin Di like=Cy")
    table.play("expect Di.hp=2 Di.weapons.sword=broken" if old else "expect Di.hp=7")
    again = play(export_script(table.engine, with_secrets=False))
    assert again.state()["combatants"] == table.state()["combatants"]


def test_a_large_join_is_written_out_without_keeping_every_state():
    gear = "".join(f"equip Admago w{n} size=small\n" for n in range(20))
    table = play(f"{PIT}{gear}join Orc1..300 like=Admago")
    tracemalloc.start()
    try:
        lines = ScriptWriter(table.engine.game, table.engine.replay, {}).lines
        assert list(lines(table.engine.replay.history[26])) == [
            'join Orc1..300 name="Admago" like=Admago'
        ]
        assert tracemalloc.get_traced_memory()[1] < 10 * 2**20
    finally:
        tracemalloc.stop()
