"""Logs that were changed and hashed again, which `verify` must fail without running a rule."""

import copy
import random
from contextlib import suppress
from functools import cache

import pytest

from sandlog import InputError
from sandlog.events.dice import Dice
from support import FIXTURES, play
from support.amending import amend
from support.duels import ENGINE_DUEL
from support.forgery import entries_of
from support.seeds import exported, imported, problems, unchained

HASH = "0" * 64
ATTACKS = "attack Ana Bo mod=-20\nattack Bo Ana mod=-20\nnext round\nattack Ana Bo mod=-20\n"
PICKING = """
fight "Picks" rules=virtual-illusions dice=table
join Ana side=left dodge=10
join Bo side=right dodge=10
initiative Ana,Bo
attack Ana Bo
pick Ana probe
"""


@cache
def amended():
    """Rolls 1 to 3 are in #6, #7 and #9, and #10 is a note on #9.

    #11 amends #7, which gives #12 and the copies #13 to #15. #16 has roll 4, and #18 a typed one.
    """
    table = play(f'{ENGINE_DUEL}{ATTACKS}note "Close" sealed')
    amend(table.engine, "7", "attack Bo Ana mod=-21")
    return exported(table.play("attack Bo Ana mod=-20\nnext round\nattack Ana Bo mod=-20 roll=3,4"))


class Log(dict):
    """Entries by number, to be changed at will."""

    def __init__(self, export):
        super().__init__(enumerate(entries_of(export), 1))

    def event(self, seq, tag="rolled"):
        return next(e for e in self[seq]["events"] if e["type"] == f"core.{tag}")

    def add(self, seq, tag, **fields):
        self[seq]["events"].append({"type": tag, **fields})

    def reuse(self, old, new):
        """Give one entry the roll of another."""
        self.event(new).update(self.event(old), slot=self.event(new)["slot"])

    def relink(self, seq, link):
        faces = Dice.parse("2d6").roll(link, self.event(seq)["number"])
        self.event(seq).update(link=link, faces=faces, sum=sum(faces))

    def turn_a_die(self, seq):
        first, second = self.event(seq)["faces"]
        self.event(seq).update(faces=[first % 6 + 1, second], sum=first % 6 + 1 + second)

    def problems(self):
        return problems(list(self.values()))


FORGERIES = {
    "#6 holds engine roll 1, whose link gives other": lambda log: log.turn_a_die(6),
    "#6 holds engine roll 1, whose link does not hash": lambda log: log.relink(6, HASH),
    "#16 holds engine roll 4, whose link does not hash": lambda log: log.relink(
        16, log.event(16)["link"].upper()
    ),
    "#6 holds engine roll 1 without the link": lambda log: log.event(6).pop("link"),
    "#6 holds engine roll 1, which begins a new": lambda log: log.event(6).update(
        {"next-chain": HASH}
    ),
    "#6 holds engine roll 1 with a link": lambda log: log.event(1, "seed-committed").pop("chain"),
    "#1 commits to a chain of dice whose end": lambda log: log[1]["events"][1].update(chain=""),
    "#1 opens a fight without a dice seed": lambda log: log[1]["events"].pop(),
    "#6 holds an engine roll from a seed that is not the latest": lambda log: log.add(
        5, "core.seed-committed", seed=2, commitment=HASH
    ),
    "#8 commits to a chain of dice that this log": lambda log: log.add(
        8, "core.seed-committed", seed=2, commitment=HASH, chain=log.event(6)["link"]
    ),
    "#18 holds a typed roll with": lambda log: log.event(18).update(link=HASH),
    "#6 holds a typed roll with": lambda log: log.event(6).update(source="typed", link=None),
    "#18 holds a roll with no result": lambda log: log.event(18).update(faces=[], sum=None),
    "#6 is not a proper entry": lambda log: log.event(6, "roll-asked").update(dice="9999d6"),
    "#6 holds a question or an answer for": lambda log: log.event(6)["slot"].update(action=7),
    "#9 holds engine roll 1 where number 3": lambda log: log.reuse(6, 9),
    "#9 is marked as part of an amendment": lambda log: (log.reuse(6, 9), log[9].update(copies=6)),
    "#17 is marked as part of an amendment": lambda log: log[17].update(added=11),
    "#11 begins an amendment, but": lambda log: log[11].update(line="amend 8"),
    "#12 is marked as part of an amendment": lambda log: log[11].update(line="switch 6"),
    "#12 is not the new line": lambda log: log[12].update(amends=9),
    "#12 has more than one": lambda log: log[12].update(copies=7),
    "#13 has a mark that the amendment": lambda log: log[13].update(copies=None, amends=8),
    "#14 has a mark that the amendment": lambda log: log[14].update(copies=None, added=10),
    "#14 copies #6, which is not on the line": lambda log: log[14].update(copies=6),
    "#14 copies #7, out of order": lambda log: log[14].update(copies=7),
    "#16 copies #9, out of order or for a second": lambda log: log[16].update(copies=9),
    "#13 copies #9, which is another kind": lambda log: log[13].update(copies=9),
    "#14 copies engine roll 3 with other": lambda log: log.turn_a_die(14),
    "#14 uses engine roll 1 again, though": lambda log: log.reuse(6, 14),
    "#14 uses engine roll 2 again, though": lambda log: log.reuse(7, 14),
    "#12 uses engine roll 3 again, for another combatant": lambda log: log.reuse(9, 12),
    "#14 uses engine roll 3 again, for another question": lambda log: log.event(14)["slot"].update(
        action=12
    ),
    "#14 plays a line again, but makes a new": lambda log: log.reuse(16, 14),
    "#1 is in format 1, which does not have chains": lambda log: log[1].update(format=1),
    "#3 is in format 1, after": lambda log: log[3].update(format=1),
    "#4 names edition 1, after": lambda log: log[3].update(edition=2),
    "#1 names edition 0": lambda log: log[1].update(edition=0),
    "#1 does not open a fight": lambda log: log[1]["events"].pop(0),
    "#2 opens a fight that is open": lambda log: log[2]["events"].append(log[1]["events"][0]),
    "#2 corrects the opening": lambda log: log.add(2, "core.reopened", title="T", dice="table"),
    "#2 is an entry of play, which cannot": lambda log: log.add(2, "core.noted", on=1, text="x"),
    "#10 is an aside, which cannot hold core": lambda log: log.add(10, "core.ended"),
    "#10 is an aside, which cannot hold a game": lambda log: log.add(10, "dying-sun.wounded"),
    "#10 is not a proper entry": lambda log: log.event(10, "note-sealed").update(on=10**30),
    "#15 is not a proper entry": lambda log: log.add(15, "core.retracted", on=9),
    "#10 seals a secret with the commitment of another": lambda log: log.event(
        10, "note-sealed"
    ).update(commitment=log.event(1, "seed-committed")["commitment"]),
}


@pytest.mark.parametrize("expected", FORGERIES)
def test_a_forgery_is_named_at_its_entry(expected):
    log = Log(amended())
    assert log.problems() == []
    FORGERIES[expected](log)
    assert log.problems()[0].startswith(expected)


@pytest.mark.parametrize(
    ("lacks", "forge"),
    [
        ("core.house-ruled", lambda log: log.add(2, "core.house-ruled")),
        ("editions", lambda log: log[2].update(edition=2)),
        ("the mark added", lambda log: log[2].update(added=1)),
        ("Fudge", lambda log: log.event(5, "roll-asked").update(dice="4dF")),
        ("chains", lambda log: log.event(5).update(link=HASH)),
        ("that kind of amendment", lambda log: log[6].update(line="amend 5 --drop")),
    ],
    ids=range(6),
)
def test_an_entry_of_format_1_holds_nothing_of_format_2(lacks, forge):
    log = Log((FIXTURES / "engine-dice.jsonl").read_text())
    forge(log)
    assert f"is in format 1, which does not have {lacks}" in log.problems()[0]


def test_an_older_seed_is_held_to_its_reveal():
    export = exported(unchained(ENGINE_DUEL).play("attack Ana Bo mod=-20\nend"))
    (log := Log(export)).turn_a_die(6)
    assert log.problems() == ["#6 holds engine roll 1, which its seed does not give"]
    (log := Log(export)).event(7, "seed-revealed").update(value=HASH)
    assert log.problems() == ["#7 reveals something other than what was committed"]


def test_a_pick_is_restored_only_if_it_was_lost_and_given_up_only_if_it_is_sealed():
    table = play(PICKING)
    abroad = imported(exported(table)).play("pick Ana smash")
    export = exported(imported(exported(abroad), table.engine.secrets).play("pick Bo probe"))
    last = len(log := Log(export))
    assert log.problems() == []
    log.event(last, "pick-restored").update(
        log.event(last - 1, "picked"), type="core.pick-restored"
    )
    assert "restores a pick that was not lost" in log.problems()[0]
    (log := Log(export)).add(
        2, "core.pick-withdrawn", slot={"who": "A", "action": 2, "purpose": ""}
    )
    assert log.problems() == ["#2 gives up a pick that is not sealed"]


def places(value):
    """Yield each container and key in some JSON."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def test_no_value_in_any_place_makes_it_crash():
    absurd = [None, -1, 0, 1, 7, 11, 10**40, 0.5, True, "", "é", "0d0", "1d1!", [], [[]], {}]
    rng, honest, failed = random.Random(1), entries_of(amended()), 0
    for _ in range(300):
        entries = copy.deepcopy(honest)
        entry = rng.choice(entries)
        holder, key = rng.choice([*places(entry), (entry, "copies"), (entry, "amends")])
        holder[key] = rng.choice(absurd)
        with suppress(InputError):  # A format that is newer is refused by name.
            failed += bool(problems(entries))
    assert failed > 100


def test_only_a_copy_may_repeat_a_commitment():
    table = play(PICKING)
    amend(table.engine, "6", "pick Ana smash")
    log = Log(exported(table))
    assert log.problems() == []
    log.event(8, "picked").update(commitment=log.event(6, "picked")["commitment"])
    assert log.problems() == ["#8 seals a secret with the commitment of another"]
