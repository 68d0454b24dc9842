"""A table of what is said about each event: its sentence, brief form, beat and disclosure."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from string import Formatter
from typing import Any, Generic, NamedTuple, Required, TypedDict, Unpack

from typing_extensions import TypeVar

from sandlog.events.base import Event, Name, Tally
from sandlog.projections.state.fight import Moment, S
from sandlog.projections.state.fold import Fold
from .beats import Beat, Blow, Deed, People
from .disclosure import Disclosure, by_owner, to_own_side
from .presenter import Because

E = TypeVar("E", bound=Event, default=Any)
T = TypeVar("T")

Sentence = str | Callable[[Moment[S], E], str | None]
"""In a string, `{who}` is that field of the event. A combatant is given their full name."""
BeatMaker = Callable[[Moment[S], E, Sequence[Moment[S]]], Beat | Iterable[Beat] | None]
"""It is also given all the moments of the event's action."""
Discloser = Callable[[Moment[S], E], Mapping[str, Disclosure]]

_MISSING: Any = object()


class _Row(NamedTuple):
    sentence: Any = None
    brief: Any = None
    beat: Any = None
    disclose: Any = None
    explain: Any = None


_BLANK = _Row()


class OtherWords(TypedDict, Generic[S, E], total=False):
    beat: Required[BeatMaker[S, E] | None]
    brief: Sentence[S, E] | None
    disclose: Discloser[S, E] | None
    explain: Callable[[Moment[S], E], Because | None] | None


class Hooks(TypedDict, Generic[S]):
    tell: Callable[[Moment[S]], str | None]
    brief: Callable[[Moment[S]], str | None]
    beats: Callable[[Sequence[Moment[S]]], Iterable[Beat]]
    disclose: Callable[[Moment[S]], Mapping[str, Disclosure]]
    explain: Callable[[Moment[S]], Because | None]


class Words(Generic[S]):
    def __init__(self, fold: Fold[S], unseen: Callable[[Moment[S]], bool] | None = None) -> None:
        """A viewer gets no sentence and no sum for a moment that is `unseen`."""
        self._fold = fold
        self._unseen = unseen
        self._rows: dict[type[Event], _Row] = {}

    def add(
        self,
        kind: type[E],
        sentence: Sentence[S, E] | None,
        *,
        beat: BeatMaker[S, E] | None,
        brief: Sentence[S, E] | None = None,
        disclose: Discloser[S, E] | None = _MISSING,
        explain: Callable[[Moment[S], E], Because | None] | None = None,
    ) -> None:
        """Give an event its words. A core event keeps the core's sentence where this gives None.

        `beat=None` leaves it out of the story, and `disclose=None` hides its tallies from players.
        Without a `brief` form, the write-up has its sentence.
        """
        if kind in self._rows:
            raise TypeError(f"{kind.__name__} is given words twice")
        if disclose is _MISSING:
            if any(hint in (Tally, Tally | None) for hint in kind.__annotations__.values()):
                raise TypeError(f"{kind.__name__} holds a Tally, so its words need disclose=")
            disclose = None
        if disclose in (by_owner, to_own_side) and "who" not in kind.__struct_fields__:
            raise TypeError(f"{kind.__name__} has no who, so it needs a disclosure of its own")
        for template in (each for each in (sentence, brief) if isinstance(each, str)):
            _check_template(kind, template)
        self._rows[kind] = _Row(sentence, brief, beat, disclose, explain)

    def on(self, kind: type[E], **words: Unpack[OtherWords[S, E]]) -> Callable[[T], T]:
        """Do as `add` does, with the decorated function as the sentence."""

        def register(sentence: Any) -> Any:
            self.add(kind, sentence, **words)
            return sentence

        return register

    def ignore(self, *kinds: type[Event]) -> None:
        """Declare events that are only book-keeping: nothing is told or shown of them."""
        for kind in kinds:
            self.add(kind, "", beat=None, disclose=None)

    def hooks(self) -> Hooks[S]:
        """Give five fields of a `Presenter`, once every event of the fold has its words."""
        if missing := [kind.__name__ for kind in self._fold.events() if kind not in self._rows]:
            raise TypeError(f"there are no words for {', '.join(missing)}")
        return Hooks(
            tell=self._tell,
            brief=self._brief,
            beats=self._beats,
            disclose=self._disclose,
            explain=self._explain,
        )

    def _row(self, moment: Moment[S]) -> _Row:
        return self._rows.get(type(moment.event), _BLANK)

    def _tell(self, moment: Moment[S]) -> str | None:
        return self._said(self._row(moment).sentence, moment)

    def _brief(self, moment: Moment[S]) -> str | None:
        return self._said(self._row(moment).brief, moment)

    def _said(self, words: Sentence[S, Any] | None, moment: Moment[S]) -> str | None:
        if self._unseen and self._unseen(moment):
            return ""
        if not words or callable(words):
            return words and words(moment, moment.event)
        event, hints = moment.event, type(moment.event).__annotations__
        fields = {name: getattr(event, name) for name in event.__struct_fields__}
        names = {f: moment.name(who) for f, who in fields.items() if hints.get(f) == Name}
        return words.format_map(fields | names)

    def _beats(self, action: Sequence[Moment[S]]) -> Iterator[Beat]:
        for moment in action:
            if (beat := self._row(moment).beat) and (made := beat(moment, moment.event, action)):
                yield from [made] if isinstance(made, Deed | Blow) else made

    def _disclose(self, moment: Moment[S]) -> Mapping[str, Disclosure]:
        disclose: Discloser[S, Any] | None = self._row(moment).disclose
        hidden = self._unseen and self._unseen(moment)
        return disclose(moment, moment.event) if disclose and not hidden else {}

    def _explain(self, moment: Moment[S]) -> Because | None:
        explain = self._row(moment).explain
        return explain(moment, moment.event) if explain else None


def _check_template(kind: type[Event], template: str) -> None:
    """A template is the same for every viewer, so it may not hold a tally."""
    for _, name, _, _ in Formatter().parse(template):
        is_tally = kind.__annotations__.get(name or "") in (Tally, Tally | None)
        if name is not None and (is_tally or name not in kind.__struct_fields__):
            raise TypeError(f"the words of {kind.__name__} need a function to tell {{{name}}}")


def deed(
    *ways: str,
    minor: bool = False,
    wary: bool = False,
    when: Callable[[Moment, Any], object] | None = None,
) -> BeatMaker[Any, Any]:
    """Make a beat from templates like "{a trips} {t:him}", for an event's `who` and `target`.

    With `when`, there is a beat only if that holds for the moment and the event.
    """
    fields = set(re.findall(r"\{(\w+)", "".join(ways)))
    if strays := fields - {"a", "t"}:
        raise TypeError(f"a deed has {{a}} for who and {{t}} for target, but no {{{min(strays)}}}")

    def beat(moment: Moment, event: Any, _: object) -> Deed | None:
        if when and not when(moment, event):
            return None
        others: dict[str, Any] = {"t": People(event.target)} if "t" in fields else {}
        return Deed.by(event.who, moment, ways, minor=minor, wary=wary, **others)

    return beat
