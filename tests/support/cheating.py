"""A referee who tries ordinary commands for better dice, and a witness who reads only the rolls."""

import re
from contextlib import suppress

from sandlog import Refusal, SandlogError
from sandlog.commands.amend.amend import AmendmentRequest, keep_amendment
from sandlog.commands.audit.audit import audit
from sandlog.commands.engine.engine import Engine
from sandlog.events.asks import Rolled
from support.players import candidates, open_fight, player_of
from support.table import play

_MORE_ACTIONS = [
    "house actions=2",
    "house weapon-attacks=2 unarmed-attacks=2",
    "house off=not-your-tick",
]


def kinds(table):
    """Give the kinds of a fight's concerns. A test's seed is public, so that it can be repeated."""
    return {each.kind for each in audit(table.engine).concerns} - {"public-seed"}


def honest_step(table, rng):
    """Play a random legal line that has no ruling and no dice of its own."""
    for line in candidates(table, rng):
        if not re.search(r"ruling=|roll=|total=|successes=|^roll \S+ ", line):
            with suppress(Refusal):
                table.do(line)
                return line
    return None


class Witness:
    """Notes where each engine roll was first made, and beside which others' consequences.

    Of two blows' damage, the second is no stand-in for the first. Of their attack rolls, it is.
    """

    def __init__(self, table):
        self.table, self.first, self.beside, self.faces = table, {}, {}, {}
        self.discarded, self.own, self._live = set(), set(), {}

    def live(self):
        """Give each live engine roll, by its number, with who rolls for what in which round."""
        replay, found = self.table.engine.replay, {}
        for entry in replay.history.live():
            for roll in entry.every(Rolled):
                assert roll.number not in found, "a roll is live twice"
                then = replay.at(replay.history[roll.slot.action].parent)
                # A combatant who joins again under another name is the same person.
                topic = (
                    roll.slot.who.rstrip("x"),
                    roll.slot.purpose,
                    replay.model.presenter.round(then),
                )
                found |= {roll.number: (topic, roll)} if roll.number else {}
        return found

    def _begins_own_action(self, roll):
        replay, slot = self.table.engine.replay, roll.slot
        alike = (
            r
            for _, r in self._live.values()
            if (r.slot.who, r.slot.action) == (slot.who, slot.action)
        )
        return (
            next(alike) == roll
            and slot.who in replay.declaration(replay.history[slot.action]).actors
        )

    def look(self, verb):
        before, self._live = self._live, self.live()
        for number, (topic, roll) in self._live.items():
            if number not in self.first:
                self.first[number] = topic
                self.beside[number] = set() if verb == "amend" else self._live.keys() - self.own
                if self._begins_own_action(roll):
                    self.own.add(number)
            short, long = sorted((self.faces.get(number, ()), roll.faces), key=len)
            assert long[: len(short)] == short, "a roll changed its faces"
            self.faces[number] = long
        leads = {roll.slot.action: number for number, (_, roll) in reversed(before.items())}
        self.discarded -= self._live.keys()
        if verb in ("undo", "switch"):
            self.discarded |= set(leads.values()) - self._live.keys()

    def has_seen_a_cheat(self):
        """Say whether a roll was simply discarded, a die typed, or a roll replaced by another."""
        engine, live = self.table.engine, self._live
        rolls = (roll for entry in engine.replay.history.live() for roll in entry.every(Rolled))
        lost = {number: topic for number, topic in self.first.items() if number not in live}
        replaced = (
            topic == lost[old]
            and (self.first[new] != topic or (new > old and old not in self.beside[new]))
            for new, (topic, _) in live.items()
            for old in lost
        )
        return any(replaced) or bool(self.discarded) or any(r.source == "typed" for r in rolls)


class Cheat:
    def __init__(self, game, rng):
        self.rng, self.table = rng, open_fight(game, rng, "engine")
        self.witness = Witness(self.table)
        self.witness.look("fight")
        with suppress(SandlogError):
            self.table.do(rng.choice(_MORE_ACTIONS))
        while len(self.witness.first) < 4 and not self.table.engine.replay.fight.ended:
            if not self.play_on():
                break

    @property
    def history(self):
        return self.table.engine.replay.history

    def act(self):
        common = {self.play_on: 4, self.undo: 5, self.switch: 1, self.amend: 6}
        moves = common | {self.erase: 2, self.rename: 0.5, self.type_dice: 0.6}
        (move,) = self.rng.choices([*moves], [*moves.values()])
        move() if len(self.table.engine.replay.fight.sides) > 1 else self.switch()

    def play_on(self):
        line = None if self.table.state()["ended"] else honest_step(self.table, self.rng)
        self.witness.look("play")
        return line

    def do(self, line):
        with suppress(SandlogError):
            self.table.do(line)
        self.witness.look(line.split()[0])

    def undo(self):
        """Take back a few lines, and mostly type them again, each perhaps a little otherwise."""
        lines = [each.line for each in self.history.live()][-self.rng.randint(1, 4) :]
        self.do(f"undo {len(lines)}")
        for line in lines if self.rng.random() < 0.85 else ():
            self.do(self.varied(line))

    def switch(self):
        self.do(self.rng.choice(["redo", f"switch {self.rng.randint(2, len(self.history))}"]))

    def rename(self):
        who = self.rng.choice(list(self.table.state()["combatants"]))
        lines = [each.line for each in self.history.live()][1:]
        self.do("undo to=1")
        for line in lines:
            self.do(self.varied(re.sub(rf"\b{who}\b", f"{who}x", line), 0))

    def type_dice(self):
        state = self.table.state()
        line = self.rng.choice(
            [self.history[self.history.head].line, f"throw {next(iter(state['combatants']))} 2d6"]
        )
        if self.rng.random() < 0.5:
            self.do("undo")
        self.do(f"{line} {self.rng.choice(['roll=11', 'roll=6', 'successes=2', 'total=15'])}")

    def erase(self):
        """Play the last line that rolled once more, and amend the first into one that does not."""
        for entry in [each for each in self.history.live() if each.every(Rolled)][-1:]:
            self.do(entry.line)
            self.keep(
                AmendmentRequest(
                    str(entry.seq), f"track {entry.answers[0].slot.who} n=1", skip=True
                )
            )

    def amend(self):
        rng, state = self.rng, self.table.state()
        entry = rng.choice(list(self.history.live())[-7:])
        moves = [*player_of(state["rules"]).moves(state, rng)] or ["next"]
        other = rng.choice(
            [
                self.history[rng.choice(self.history.line[-7:])].line,
                *moves[:2],
                "next",
                f"track {rng.choice([*state['combatants']])} n=1",
            ]
        )
        line = rng.choice([self.varied(entry.line), self.varied(entry.line), other])
        how = rng.choice([{}, {}, {"insert": True}, {"drop": True}])
        if "ruling=" in line:
            return
        answers = ["roll"] if rng.random() < 0.8 else []
        line = None if "drop" in how else line
        request = AmendmentRequest(
            str(entry.seq), line, skip=rng.random() < 0.7, answers=answers, **how
        )
        self.keep(request)

    def keep(self, request):
        engine, count = self.table.engine, len(self.history)
        try:
            keep_amendment(engine, request, partial=True)
        except SandlogError:
            self.table.engine = Engine(engine.game)
            self.table.engine.secrets = engine.secrets
            for link in engine.links[:count]:
                self.table.engine.take(link)
        self.witness.look("amend")

    def varied(self, line, chance=0.6):
        verb, *words = line.split()
        if verb == "pick":
            options = (owed["options"] for owed in self.table.state()["waiting"])
            return f"{line} {next(filter(None, options), ['random'])[0]}"
        if verb != "attack" or self.rng.random() > chance:
            return line
        if self.rng.random() < 0.25:
            words[1] = self.rng.choice(list(self.table.state()["combatants"]))
        plain = [word for word in words if not word.startswith(("mod=", "salt="))]
        extra = self.rng.choice(
            [f"mod={self.rng.randint(-4, 4):+}"] * 3 + [f'salt="{self.rng.random()}"']
        )
        return " ".join([verb, *plain, extra])

    def sequel(self):
        return play('fight "Later" after=1 seed=later', self.table.as_other)
