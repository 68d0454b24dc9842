"""One fight in memory: commands go in, and entries come out. It never touches a file."""

from collections import ChainMap
from collections.abc import MutableMapping, Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from sandlog.commands.notation.lexer import Token
from sandlog.commands.notation.syntax import Syntax
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.game import Game
from sandlog.events import jsonl, limits
from sandlog.events.chain import GENESIS, Batch, Link, Secret, link
from sandlog.events.entry import REFEREE_NAME, Codec, Entry, encode
from sandlog.events.errors import InputError
from sandlog.events.storage.lazy_list import LazyEntries, LazyLinks
from sandlog.projections.history.descriptions import descriptions
from sandlog.projections.history.doubts import doubts
from sandlog.projections.history.replay import Replay
from sandlog.projections.history.tree import History
from sandlog.projections.state.fight import REFEREE, Fight, Viewer
from sandlog.projections.state.fold import in_edition
from sandlog.projections.state.unseen import as_known_to
from sandlog.projections.text.value_type import COMBATANT
from sandlog.projections.views.view import View
from .draft import Draft, OtherFight, OtherFights, find_entry
from .judge import clarified, judge
from .names import check_comment, find_combatant, known_words
from .resolve import ask_lost_picks_again
from .script_writer import check_writable
from .sources import AnswerSource, EngineDice, TableDice
from .verbs import grammar_of

_SOURCES = {"table": TableDice, "engine": EngineDice}


class Played(NamedTuple):
    entry: Entry
    warnings: list[str]


def no_other_fights(wanted: str) -> OtherFight:
    raise InputError(
        f"There is no fight {wanted} to take from.", "from= and after= need a database."
    )


@cache
def codec_of(game: Game) -> Codec:
    return Codec(game.model.events)


class Engine:
    def __init__(
        self, game: Game, others: OtherFights = no_other_fights, links: LazyLinks | None = None
    ) -> None:
        self.game = game
        self.grammar = grammar_of(game)
        self.links: list[Link] | LazyLinks = [] if links is None else links
        entries = LazyEntries(self.links, codec_of(game).decode)
        self.replay: Replay = Replay(game.model, History(entries), self.grammar.declaration)
        self.secrets: MutableMapping[str, Secret] = {}
        self.others = others
        self.fingerprint = GENESIS
        self.size = 0
        """The total size of the entries, in bytes."""
        self.bounded = True
        """Whether the size limits apply. They need not, to a fight that is never stored."""

    @property
    def edition(self) -> int:
        """The edition of the next entry: the fight's own, if the game can still play that."""
        history = self.replay.history
        if history and self.game.plays(last := history[len(history)].edition):
            return last
        return self.game.edition

    def take(self, stored: Link) -> None:
        """Append and fold an entry that was made elsewhere. The caller has checked its hash."""
        self.links.append(stored)
        self.follow(Batch([stored.body], [stored.hash]))

    def follow(self, batch: Batch) -> None:
        """Fold the next entries, which `links` holds already."""
        seq, add = len(self.replay.history) + 1, self.replay.add
        try:
            for entry in codec_of(self.game).decode_all(batch.bodies):
                add(entry)
                seq += 1
        except InputError as error:
            error.message = f"#{seq}: {error.message}"
            raise
        self.fingerprint = batch.hashes[-1]
        self.size += sum(map(len, batch.bodies))

    def draft(self, source: AnswerSource | None = None, instead_of: Entry | None = None) -> Draft:
        """Draft the next entry, or redraft an old one. By default, dice come as in normal play."""
        if instead_of:
            fight = replace(self.replay.at(instead_of.parent), head=instead_of.seq)
        else:
            fight = replace(self.replay.fight, head=len(self.links) + 1, is_new=source is None)
        fight = in_edition(fight, instead_of.edition if instead_of else self.edition)
        source = source or _SOURCES[fight.dice](self.replay, self.secrets)
        return Draft(self.game, self.replay, fight, source, self.others)

    def read(self, line: Sequence[Token]) -> Command:
        """Parse a line that has just been typed."""
        self.check_comment(line)
        self.grammar.check_signs(line)
        return self.grammar.parse(line)

    def takes_dice(self, syntax: Syntax) -> bool:
        """Say whether a verb's line can include the result of the roll that it asks for."""
        return syntax.command.rolls or syntax.verb in self.game.rolling_verbs

    def check_comment(self, line: Sequence[Token]) -> None:
        if line[-1].comment:
            fight = self.replay.fight
            kinds = {COMBATANT, *self.grammar.kinds_named(line[0].value)}
            words = [word for kind in kinds for word in known_words(self.game, fight, kind)]
            check_comment(line, [*words, *(member.name for member in fight.roster.values())])

    def play(self, command: Command, by: str = REFEREE_NAME, viewer: Viewer = REFEREE) -> Played:
        """Judge a command and append its entry. If it is refused, nothing has changed."""
        draft = self.draft()
        line = self.grammar.line(judge(draft, clarified(draft, command, viewer)))
        entry = self.append(draft, line, by=by, label=command.label, aside=command.aside)
        return Played(entry, draft.warnings)

    def append(self, draft: Draft, line: str, by: str = REFEREE_NAME, **marks: Any) -> Entry:
        """Make an entry of a finished draft. `marks` are the entry's optional fields."""
        self.check_edition()
        now = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        entry = draft.entry(line, at=now, by=by, **marks)
        stored = link(self.fingerprint, encode(entry))
        limits.LINE.check(len(line))
        size = self.size + len(stored.body)
        if self.bounded:
            limits.ENTRIES.check(draft.seq)
            limits.FILE.check(jsonl.size_of(draft.seq, size))
        entry = self._read_back(stored.body)
        sealed = draft.source.sealed
        # An entry's script lines are at most a few times its size, so only large ones need this.
        bulk = len(stored.body) + sum(len(secret.value) for secret in sealed.values())
        if bulk > limits.LINE.most // 3:
            check_writable(self.game, self.replay, entry, sealed)
        self.links.append(stored)
        self.replay.add(entry)
        self.fingerprint, self.size = stored.hash, size
        self.secrets.update(sealed)
        return entry

    def check_edition(self) -> None:
        """Refuse to judge a fight that has been played under a later edition than ours."""
        game, history = self.game, self.replay.history
        if self.links and (played := history[len(history)].edition) > game.edition:
            raise InputError(
                f"This fight was last played under edition {played} of {game.name}, "
                f"and this sandlog has edition {game.edition}.",
                "Upgrade sandlog, or the package of the fight's game.",
            )

    def _read_back(self, body: bytes) -> Entry:
        """Decode a new entry, so that the state in memory is what any later reader will get."""
        try:
            jsonl.check_body(body)
            return codec_of(self.game).decode(body)
        except InputError as error:
            raise InputError(
                f"That would make an entry that cannot be read, so nothing is stored.\n{error}",
                f"This is a fault in the game {self.game.name}. Each event must be listed in its "
                "Model, and each field must hold its declared type.",
            ) from error

    def current_state(self) -> Fight:
        """Give the state for the next command, in which picks with lost secrets are owed again."""
        fight = self.replay.fight
        if not fight.answers:
            return fight
        ask_lost_picks_again(draft := self.draft())
        return replace(draft.fight, head=fight.head)

    def view(self, who: str | Viewer | None = None, at: int | None = None) -> View:
        """Show the fight to the referee or to another viewer, as it stands or after an entry."""
        fight = self.current_state() if at is None else self.replay.at(self.replay.history.node(at))
        viewer = Viewer((self.combatant(who, fight),)) if isinstance(who, str) else who or REFEREE
        return View(self.replay, fight, ChainMap(self.secrets, self.replay.ledger.revealed), viewer)

    def known_to(self, viewer: Viewer, who: str) -> str:
        """Resolve a name to a combatant whom a viewer has seen."""
        return find_combatant(as_known_to(viewer, self.replay.fight), who)

    def combatant(self, who: str, then: Fight | None = None) -> str:
        """Resolve a name to a combatant in the state `then`, or else in the current state."""
        fight = self.replay.fight
        # A hint must not name someone whose joining was undone.
        return find_combatant(then if then and then.called(who) else fight, who)

    def as_other(self) -> OtherFight:
        opening = self.replay.history[1].line
        other = OtherFight(self.replay.fight, len(self.links), self.fingerprint.hex(), opening)
        lost = (each for each in doubts(self.replay) if each.first and not each.again)
        thrown_away = sum(not each.ruling for each in lost)
        return other._replace(descriptions=descriptions(self.replay), thrown_away=thrown_away)

    def find(self, reference: str) -> int:
        return find_entry(self.replay.history, reference)

    def unrevealed(self) -> list[Secret]:
        revealed = self.replay.ledger.revealed
        return [secret for key, secret in sorted(self.secrets.items()) if key not in revealed]
