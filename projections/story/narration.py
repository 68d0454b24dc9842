"""A chapter's text: its clauses as the narrator gives them, and the notes woven in among them."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from sandlog.projections.model.beats import People, Wording
from sandlog.projections.text.english import full_stop
from .naming import Roles
from .referring import Referrer, people_in
from .sentences import Clause, Link, Paragraph, joined, paragraphs_of
from .templates import Field, Templates, filled


class Sentence(NamedTuple):
    text: str
    entries: tuple[int, ...]


class Narration:
    def __init__(self, title: str) -> None:
        self._templates, self._referrer = Templates(title), Referrer()
        self._opening, self._clauses, self._mentioned = "", list[Clause](), set[object]()
        self.roles: Roles | None = None
        self.gone: frozenset[str] = frozenset()
        """Those whom the story has taken out of the fight so far."""
        self.heroes: Container[str] = ()
        """Those from whose side it is told, where nothing else decides."""

    def say(
        self, wording: Wording, entries: Iterable[int], link: Link = "free", /, **known: Field
    ) -> None:
        """Add a clause about those entries. Its templates may also use the `known` fields."""
        fields = self._templates.flattened({**known, **wording.fields})
        ways = {way: filled(way, fields) for way in wording.ways}
        cast, gainer = frozenset(people_in(" ".join(ways.values()))), fields.get(wording.favours)
        how = gainer if isinstance(gainer, People) else (), self._opening, self.roles, self.gone
        self._clauses.append(Clause("", (*sorted({*entries}),), link, ways, cast, *how))
        self._opening = ""

    def sentence(self, ways: Sequence[str], entries: Iterable[int], **fields: Field) -> None:
        self.say(Wording(ways, fields), entries, "apart")

    def quote(self, text: str, entries: Iterable[int]) -> None:
        """Add a user's own words, as they are."""
        self._opening = ""
        self._clauses.append(Clause(text, tuple(entries)))

    def bridge(self, words: Sequence[str], **fields: People) -> None:
        """Open the next sentence with one of these, such as "meanwhile"."""
        self._opening = f"{self._templates.phrase(words, fields)}, "

    def first_mention(self, thing: object) -> bool:
        """Say whether the story meets this for the first time, and so should describe it."""
        first = thing not in self._mentioned
        self._mentioned.add(thing)
        return first

    def close(self, notes: Mapping[int, Sequence[str]]) -> list[list[Sentence]]:
        """End a chapter and give its paragraphs, with the notes on its entries woven in."""
        paragraphs = paragraphs_of(self._clauses, self._templates, self.heroes, notes)
        self._clauses, self._opening = [], ""
        _weave(paragraphs, notes)
        return [list(self._finished(paragraph)) for paragraph in paragraphs]

    def _finished(self, paragraph: Paragraph) -> Iterator[Sentence]:
        for index, sentence in enumerate(paragraph):
            text, roles = joined(sentence), sentence[-1].roles
            if not (index and roles):
                self._referrer.forget()
            words = self._referrer.resolve(text, roles, sentence[0].gone) if roles else text
            entries = sorted({seq for clause in sentence for seq in clause.entries})
            yield Sentence(full_stop(words), tuple(entries))


def _weave(paragraphs: list[Paragraph], notes: Mapping[int, Sequence[str]]) -> None:
    places = {
        seq: (number, position)
        for number, paragraph in enumerate(paragraphs)
        for position, sentence in enumerate(paragraph, 1)
        for clause in sentence
        for seq in clause.entries
    }

    def place(seq: int) -> tuple[int, int]:
        if seq in places:
            return places[seq]
        number, position = max((at for e, at in places.items() if e < seq), default=(0, 0))
        # With no sentence of its own to follow, it leads into what comes next.
        if number + 1 < len(paragraphs) and position == len(paragraphs[number]):
            return number + 1, 0
        return number, position

    if notes and not paragraphs:
        paragraphs.append([])
    for (number, position), seq in sorted(((place(seq), seq) for seq in notes), reverse=True):
        paragraphs[number][position:position] = [[Clause(note, (seq,))] for note in notes[seq]]
