"""What one viewer may see of a fight. Every display of state or of the log starts here."""

from collections.abc import Container, Iterator, Mapping
from functools import cached_property
from typing import Any

import msgspec
from msgspec.structs import astuple, replace

from sandlog.events.asks import Ask, Choice, Pick, Picked, Roll
from sandlog.events.base import Data, Event, tag_of
from sandlog.events.chain import Secret
from sandlog.events.core import HeadMoved, SeedRevealed
from sandlog.events.effects import Defined
from sandlog.events.entry import Entry
from sandlog.projections.history.fates import Provenance, corrected_by, fate_of, marks_of
from sandlog.projections.history.replay import Replay, spelled_line
from sandlog.projections.model.defaults import Row, When
from sandlog.projections.model.picture import Picture, plain_picture
from sandlog.projections.state.effects import effects_of
from sandlog.projections.state.fight import REFEREE, Fight, Question, Viewer
from sandlog.projections.state.unseen import as_known_to, mentions
from .doubt_words import told_of_dice
from .effect_words import counters_seen, effects_seen, unit_of, with_badges
from .sentences import amendment_text, demand, events_told, passed_note_text, route_text, sentences
from .visibility import Visibility

_WITHHELD = "This was taken back, and is not shown."
_SCALARS = {str, int, float, bool, type(None)}


class JsonObject(dict[str, Any]):
    """A JSON object whose keys are fixed, unlike a map, where a missing key is merely `none`."""


class Owed(Data, frozen=True):
    who: str
    asked: str
    options: list[str]
    entry: int
    text: str


class Combatant(Data, frozen=True):
    name: str
    side: str
    asked: str | None
    options: list[str]
    picked: str | None
    unseen: bool
    effects: list[str]
    effect_terms: dict[str, str]
    """What each effect does, and what is left of it, in words. An opponent is given none."""
    counters: dict[str, int]
    card: Data


class Line(Provenance, frozen=True):
    """An entry as the log shows it."""

    seq: int
    parent: int | None
    label: str | None
    line: str
    by: str
    live: bool
    events: list[Any]
    text: list[str]


class View:
    """A fight as one viewer may see it.

    A secret shows only to its owner, so the referee's view holds none. A combatant's view holds no
    number of an opponent's: the game leaves them out of its cards and its sentences, and the log
    gives those sentences in place of the events. `visibility` says which entries it leaves out.
    """

    def __init__(
        self,
        replay: Replay,
        fight: Fight,
        secrets: Mapping[str, Secret],
        viewer: Viewer = REFEREE,
        visibility: Visibility | None = None,
    ) -> None:
        self.visibility = visibility or Visibility(replay, viewer)
        replay, fight = self.visibility.replay, as_known_to(viewer, fight)
        # One whose own join was undone may ask for the state that they were in.
        gone = (w in fight.roster and w not in replay.fight.roster for w in viewer.eyes or ())
        stand_in = self.visibility.stand_in(fight.head)
        if stand_in != fight.head and (visibility or not any(gone)):
            fight = replay.at(stand_in)
        self.replay = replay
        self._fight = fight
        self._secrets = secrets
        self.viewer = viewer
        self.model = replay.model
        self.title = fight.title
        self.ended = fight.ended
        self._drawn: dict[str, Data] = {}

    @cached_property
    def head(self) -> int:
        return self.visibility.known(self._fight.head)

    @cached_property
    def last(self) -> int:
        """The newest entry that is not hidden from the viewer."""
        newest_first = range(len(self.replay.history), 0, -1)
        return next(seq for seq in newest_first if not self.visibility.hides(seq))

    @cached_property
    def looking_back(self) -> Viewer:
        """The viewer, with the latest state, which an earlier card must not give away."""
        return REFEREE if self.viewer == REFEREE else replace(self.viewer, latest=self.replay.fight)

    @property
    def when(self) -> When:
        return self.model.presenter.when(self._fight)

    @cached_property
    def shown(self) -> frozenset[str]:
        """The commitments of the open picks that an undone reveal has shown.

        At an earlier moment they were still secret, so only a view of the head has any.
        """
        if self._fight.head != self.replay.history.head:
            return frozenset()
        sealed = (pick.commitment for _, pick in self._fight.sealed_picks())
        return frozenset(each for each in sealed if each in self.replay.ledger.revealed)

    def shown_picks(self) -> dict[str, str]:
        """Give the option of each `shown` pick. The state lacks them, since undo restores it."""
        revealed = self.replay.ledger.revealed
        return {
            slot.who: revealed[pick.commitment].value
            for slot, pick in self._fight.sealed_picks()
            if pick.commitment in self.shown
        }

    def renamed(self) -> dict[str, str]:
        """Give the full names that are no longer those with which their bearers joined."""
        roster = self._fight.roster
        return {who: each.name for who, each in roster.items() if each.name != each.first_name}

    def at(self, fight: Fight) -> "View":
        return View(self.replay, fight, self._secrets, self.viewer, self.visibility)

    def waiting(self) -> list[Owed]:
        """A question that a restored pick leads to is in no entry yet, and so cites the head."""
        stored = len(self.replay.history)
        return [
            Owed(
                each.ask.slot.who,
                self._asked(each.ask),
                _options(each.ask),
                self.visibility.known(each.entry) if each.entry <= stored else self.head,
                demand(self.model, self._fight, each.ask, self.viewer),
            )
            for each in self.questions()
        ]

    def combatants(self, only: Container[str] | None = None) -> dict[str, Combatant]:
        fight = self._fight
        oldest = {each.ask.slot.who: each.ask for each in reversed(self.questions())}
        picks = {slot.who: pick.commitment for slot, pick in fight.sealed_picks()}
        return {
            who: Combatant(
                member.name,
                member.side,
                self._asked(oldest[who]) if who in oldest else None,
                _options(oldest[who]) if who in oldest else [],
                (self._own(who, picks[who]) or "sealed") if who in picks else None,
                who in fight.unseen,
                list(effects := self.effects(who)),
                {name: told for name, told in effects.items() if told},
                self._counters(who),
                self.model.presenter.card(fight, who, self.looking_back),
            )
            for who, member in fight.roster.items()
            if only is None or who in only
        }

    def effects(self, who: str) -> dict[str, str]:
        if who not in effects_of(self._fight.game).borne:
            return {}
        return effects_seen(self._fight, who, self.viewer, unit_of(self.model, self._fight))

    def counters(self, who: str) -> list[str]:
        return counters_seen(self._fight, who, self.viewer)

    def _counters(self, who: str) -> dict[str, int]:
        held = effects_of(self._fight.game).counters.get(who, {}) if self.counters(who) else {}
        return {name: each.left for name, each in held.items()}

    def state(self, only: Container[str] | None = None) -> JsonObject:
        """Give the data of `state --json`, which is also what `expect` compares with."""
        combatants = {who: _plain(each) for who, each in self.combatants(only).items()}
        for combatant in combatants.values():
            combatant.update(combatant.pop("card"))
        house = self._fight.settings.by_key()
        return JsonObject(
            title=self.title,
            rules=self.model.name,
            head=self.head,
            ended=self.ended,
            clock=_plain(self.model.presenter.clock(self._fight)),
            combatants=combatants,
            waiting=_plain(self.waiting()),
            last=_plain(self.model.presenter.last(self._fight, self.viewer)),
            house=JsonObject(_plain(house), off=sorted(self._fight.off)),
        )

    def picture(self, earlier: "View | None" = None) -> Picture:
        """Draw the field from the viewer's cards, and so with nothing that they leave out.

        Given the referee's view of another moment, it keeps those of its cards that still hold.
        """
        presenter, fight = self.model.presenter, self._fight
        card, kept = presenter.picture_card or presenter.card, {}
        if earlier and earlier.viewer == self.viewer == REFEREE:
            altered = presenter.dependence.altered(earlier._fight, fight)
            kept = {who: each for who, each in earlier._drawn.items() if who not in altered}
        cards = self._drawn = {
            who: kept[who] if who in kept else card(fight, who, self.looking_back)
            for who in fight.roster
        }
        if presenter.picture:
            picture = presenter.picture(fight, cards)
        else:
            rows = {who: presenter.row(each) for who, each in cards.items()}
            for who, row in rows.items():
                rows[who] = row if presenter.is_active(fight, who) else Row(row.cells, "out")
            picture = plain_picture(fight, rows, self.viewer)
        if (table := effects_of(fight.game)).borne or table.counters or fight.unseen:
            unit = unit_of(self.model, fight)
            tokens = [with_badges(each, fight, self.viewer, unit) for each in picture.tokens]
            picture = replace(picture, tokens=tokens)
        return picture

    def log(self, everything: bool = False) -> Iterator[Line]:
        history = self.replay.history
        entries = (each for each in history.entries if everything or history.is_live(each.seq))
        return (self.line(each) for each in entries if not self.visibility.hides(each.seq))

    def line(self, entry: Entry) -> Line:
        return self.placed(self.told(entry))

    def told(self, entry: Entry) -> Line:
        """Give a log line without its fate, so that it can be cached until `shown` changes."""
        history, withheld = self.replay.history, self.visibility.withholds(entry.seq)
        told = [
            (event, "" if withheld else self._with_secret(entry, event, text))
            for event, text in events_told(self.model, self.visibility.moments(entry))
        ]
        events = msgspec.to_builtins(entry.events)
        if self.viewer != REFEREE or withheld:
            events = [{"type": tag_of(event), "text": text} for event, text in told if text]
        line, by = self._line_and_author(entry)
        replaced = corrected_by(history, entry.seq)
        return Line(
            entry.seq,
            entry.parent and self.visibility.known(entry.parent),
            entry.label if line == entry.line else None,
            line,
            by,
            history.is_live(entry.seq),
            events,
            [_WITHHELD] if withheld else self._with_history(entry, [t for _, t in told if t]),
            was=entry.original,
            was_line=self.version(replaced) if replaced else None,
        )

    def placed(self, line: Line) -> Line:
        """Add to a log line its fate: whether it was later undone, amended or retracted."""
        history = self.replay.history
        fate = fate_of(history, line.seq)
        now = fate.now if fate else None
        return replace(
            line,
            live=history.is_live(line.seq),
            fate=fate.kind if fate else None,
            now=now,
            now_line=self.version(now) if now and history[now].amends else None,
            marks=marks_of(history, line.seq),
        )

    def outcome(self, entry: Entry, before: Fight | None = None) -> list[str]:
        """Give an entry's sentences for comparing with a replayed copy, so without seed reveals."""
        if self.visibility.withholds(entry.seq):
            return []
        moments = self.visibility.moments(entry, before)
        kept = (m for m in moments if not isinstance(m.event, SeedRevealed))
        return list(filter(None, sentences(self.model, kept)))

    def questions(self) -> tuple[Question, ...]:
        fight, conceals = self._fight, self.visibility.conceals
        return tuple(each for each in fight.questions if not conceals(fight, each.ask.slot))

    def _line_and_author(self, entry: Entry) -> tuple[str, str]:
        if self.visibility.withholds(entry.seq) or self.visibility.hides(entry.seq):
            return (f"{entry.verb} …" if entry.aside else "…"), entry.by
        if self.viewer == REFEREE:
            return entry.line, entry.by
        if self.visibility.betrays(entry):
            return f"{entry.verb} …", "…"
        if self.visibility.names_unseen(entry):
            actors = ",".join(self.replay.declaration(entry).actors)
            by = (
                "referee" if mentions([entry.by], self.visibility.unseen_names(entry)) else entry.by
            )
            return " ".join(filter(None, [entry.verb, actors, "…"])), by
        fight = self.replay.at(entry.parent if entry.aside else entry.seq)
        return self._veiled(entry, fight), entry.by

    def _line_of(self, seq: int) -> str:
        return self._line_and_author(self.replay.history[seq])[0]

    def _quote(self, seq: int) -> str:
        if self.viewer == REFEREE:
            return self._line_of(seq)
        told = [] if self.visibility.hides(seq) else self.outcome(self.replay.history[seq])
        return " ".join([*told[:2], "…"] if told[2:] else told) or "(not shown)"

    def version(self, seq: int) -> str:
        """Give an entry's line with any revealed pick, to tell it from an amended version."""
        line = self._line_of(seq)
        return spelled_line(self.replay, seq) if line == self.replay.history[seq].line else line

    def _with_history(self, entry: Entry, told: list[str]) -> list[str]:
        """Add to an entry's sentences what it took back, and which dice it made again."""
        if amendment := amendment_text(entry, self._quote):
            return amendment + told[:-1]
        if self.replay.history.outline.latest_child:
            told += told_of_dice(self.visibility, entry)
        history = self.replay.history
        for move in entry.every(HeadMoved) if entry.aside else ():
            told += route_text(history, entry, move.to, self._quote, self.visibility.hides)
            if self.viewer == REFEREE:
                told += passed_note_text(history, entry, move.to)
        return told

    def _veiled(self, entry: Entry, fight: Fight) -> str:
        """Cut a line that an opponent gives, or that is about one, to its verb and that name."""
        said, shown = self.replay.declaration(entry), entry.line
        if actors := [who for who in said.actors if who in fight.roster]:
            if not self.viewer.knows(fight, *actors):
                shown = f"{said.verb} {','.join(said.actors)}"
        elif entry.first(Defined) and not entry.house_rule and not entry.is_opening:
            shown = said.verb
        elif self.visibility.as_seen(entry) is not entry or not (
            entry.aside or entry.is_opening or entry.house_rule
        ):
            shown = said.without_options
        return shown if shown == entry.line else f"{shown} …"

    def _with_secret(self, entry: Entry, event: Event, text: str) -> str:
        if not isinstance(event, Picked):
            return text
        who = event.slot.who
        if text and event.commitment in self.shown:
            value = self.replay.ledger.revealed[event.commitment].value
            name = self.replay.at(entry.seq).name(who)
            return f"{name} picks {value}, as an undone reveal has shown."
        own = self._own(who, event.commitment)
        return f"{text.removesuffix('.')}: {own}." if own else text

    def _asked(self, ask: Ask) -> str:
        if isinstance(ask, Roll):
            return ask.dice if self.viewer.knows(self._fight, ask.slot.who) else "roll"
        return "choice" if isinstance(ask, Choice) else ask.verb

    def _own(self, who: str, commitment: str) -> str | None:
        secret = self._secrets.get(commitment) if self.viewer.plays(who) else None
        return secret.value if secret else None


def _options(ask: Ask) -> list[str]:
    return list(ask.options) if isinstance(ask, Choice | Pick) else []


def _plain(value: Any) -> Any:
    if type(value) in _SCALARS:
        return value
    if isinstance(value, msgspec.Struct):
        keys = value.__struct_encode_fields__
        return JsonObject(zip(keys, map(_plain, astuple(value)), strict=True))
    if isinstance(value, dict):
        if _SCALARS.issuperset(map(type, value.values())):
            return dict(value)  # A map may name every combatant, on every combatant's card.
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    return value
