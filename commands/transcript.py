"""The live line as a script, with its dice written in. It keeps the state, not the fingerprint."""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any

from msgspec.structs import replace

from sandlog.commands.command import Command
from sandlog.commands.engine import Engine
from sandlog.commands.game import Origin
from sandlog.commands.notation.lexer import tokens
from sandlog.commands.notation.syntax import fields_of
from sandlog.commands.verbs.answers import Answering, PickOption, RollDice
from sandlog.commands.verbs.fight import Open
from sandlog.commands.verbs.notes import Note, Unseal
from sandlog.commands.verbs.roster import Join
from sandlog.events.asks import Ask, Picked, PickLost, Rolled, Slot
from sandlog.events.chain import Secret
from sandlog.events.core import Joined, Noted, NoteSealed, NoteUnsealed
from sandlog.events.entry import Entry
from sandlog.projections.model import Moment
from sandlog.projections.parts import Answer


def transcript(engine: Engine, with_secrets: bool) -> str:
    secrets = engine.replay.ledger.revealed | (dict(engine.secrets) if with_secrets else {})
    return "".join(f"{line}\n" for line in _Scribe(engine, secrets).lines())


class _Scribe:
    def __init__(self, engine: Engine, secrets: Mapping[str, Secret]) -> None:
        self._engine = engine
        self._replay = replay = engine.replay
        lost = {
            dict(replay.at(entry.parent).sealed_picks())[event.slot].commitment
            for entry in replay.history.live()
            for event in entry.events
            if isinstance(event, PickLost)
        }
        self._secrets = {key: secret for key, secret in secrets.items() if key not in lost}
        self._count = 0
        """The number that the last line written will have when the script is run."""
        self._asked_at: dict[Slot, int] = {}

    def lines(self) -> Iterator[str]:
        notes = self._replay.history.notes()
        for entry in self._replay.history.live():
            for command in chain(self._commands(entry), self._notes(notes.get(entry.seq, []))):
                yield command if isinstance(command, str) else self._engine.grammar.line(command)

    def _commands(self, entry: Entry) -> Iterator[Command | str]:
        command = self._engine.grammar.parse(tokens(entry.line))
        moments = list(self._replay.moments(entry))
        answers = [moment for moment in moments if isinstance(moment.event, Answer)]
        on_the_line = isinstance(command, Answering) + bool(command.typed())
        if isinstance(command, Open):
            yield self._written(replace(command, dice="table"))
        elif isinstance(command, Join) and command.from_:
            yield from map(self._written, self._carried(command, entry))
        elif isinstance(command, Answering):
            yield self._answer(command, answers[0])
        else:
            yield self._written(command)
        for moment in moments:
            event = moment.event
            if isinstance(event, Ask):
                self._asked_at[event.slot] = self._count
            elif isinstance(event, Rolled) and any(moment is m for m in answers[on_the_line:]):
                yield self._answer(RollDice(event.slot.who), moment)

    def _answer(self, command: Answering, moment: Moment[Any]) -> Command | str:
        answer = moment.event
        assert isinstance(answer, Answer)
        owed = [each.ask for each in moment.before.owed_by(command.who)]
        kind = next(type(ask) for ask in owed if ask.slot == answer.slot)
        oldest = next(ask.slot for ask in owed if type(ask) is kind) == answer.slot
        command = replace(command, for_=None if oldest else str(self._asked_at[answer.slot]))
        if isinstance(command, RollDice) and isinstance(answer, Rolled):
            command = command.written_with(answer)
        if isinstance(command, PickOption) and isinstance(answer, Picked):
            if not (secret := self._secrets.get(answer.commitment)):
                return f"# {command.who}'s pick is still sealed, and is left out."
            command = replace(command, option=secret.value)
        return self._written(command)

    def _carried(self, command: Join, entry: Entry) -> Iterator[Command]:
        """Write a `from=` out in full, so that the script needs no other fight."""
        sheets, state = self._engine.game.sheets, self._replay.at(entry.seq).game
        for event in (event for event in entry.events if isinstance(event, Joined)):
            sheet = sheets.template(Origin(state, event.who, carried=False))
            values = {
                field.key: value
                for field in fields_of(sheets.sheet, sheets.forms)
                if (value := getattr(sheet, field.name)) != field.default
            }
            yield replace(
                command,
                names=(event.who,),
                side=event.side,
                name=event.name,
                from_=None,
                values=values,
            )
            yield from sheets.outfit(state, event.who)
            command = replace(command, label=None)

    def _notes(self, notes: list[Entry]) -> Iterator[Command | str]:
        written: dict[int, int] = {}
        for note in notes:
            for event in note.events:
                if isinstance(event, Noted):
                    yield self._written(Note(event.text, label=note.label))
                elif isinstance(event, NoteUnsealed):
                    yield self._written(Unseal(str(written[event.on]), label=note.label))
                elif isinstance(event, NoteSealed) and (
                    secret := self._secrets.get(event.commitment)
                ):
                    yield self._written(Note(secret.value, sealed=True, label=note.label))
                    written[note.seq] = self._count
                elif isinstance(event, NoteSealed):
                    yield "# A note is still sealed, and is left out."

    def _written(self, command: Command) -> Command:
        self._count += 1
        return command
