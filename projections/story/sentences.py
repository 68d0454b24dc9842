"""From clauses to sentences and paragraphs that stay with one subject.

Most clauses can be told from either party's side. Each takes the subject of the clause before if
it can, and else the one whom the next clause favours. Neighbours then share a sentence.
"""

import re
from collections.abc import Container, Mapping, Sequence
from itertools import pairwise, starmap
from typing import Literal, NamedTuple

from .naming import Roles
from .referring import MARK, Mention, Party, people_in
from .templates import Templates

_MOST_WORDS, _SHORTEST_PARAGRAPH, _LONGEST_PARAGRAPH = 18, 2, 5
_COMPOUND = re.compile(r"[,:;(“]| but | and ")
_PASSIVE = re.compile("\x02(?:is|takes)\x1f")

Link = Literal["free", "apart", "at-once", "result"]
"""How a clause stands to the one before. A `result` tells what that one did to its target."""


class Clause(NamedTuple):
    """Its `text` is one of the `ways`, which are by template. A user's words have no `roles`."""

    text: str
    entries: tuple[int, ...]
    link: Link = "apart"
    ways: Mapping[str, str] = {}
    cast: frozenset[str] = frozenset()
    favours: Party = ()
    opening: str = ""
    roles: Roles | None = None
    gone: frozenset[str] = frozenset()

    @property
    def subject(self) -> Party:
        found = MARK.match(self.text)
        if not found or self.text.startswith((" and ", "'s"), found.end()):
            return ()
        form, who = Mention.read(found[1])
        return who if form in ("", "he") else ()


Paragraph = list[list[Clause]]


def paragraphs_of(
    clauses: Sequence[Clause], templates: Templates, heroes: Container[str], noted: Container[int]
) -> list[Paragraph]:
    """A clause about a `noted` entry ends its sentence, since the note will follow."""
    paragraphs, present = [Paragraph()], frozenset[str]()
    last = nothing = Clause("", ())
    for index, clause in enumerate(clauses):
        ahead = clauses[index + 1 : index + 3]
        following = next((each for each in ahead if each.link != "result"), nothing)
        room = _LONGEST_PARAGRAPH if clause.cast & present else _SHORTEST_PARAGRAPH
        if len(paragraphs[-1]) >= room and ahead[1:] and not clause.cast <= last.cast:
            paragraphs.append([])
        present = clause.cast | present if paragraphs[-1] and last.entries else clause.cast
        note_follows = last.entries != clause.entries and any(s in noted for s in last.entries)
        if note_follows or not paragraphs[-1]:
            last = nothing
        if ways := {way: clause._replace(text=text) for way, text in clause.ways.items()}:
            around = last, following, heroes
            stale = {way: recency for recency, way in enumerate(templates.stale, 1)}
            faults = {way: _faults(ways[way], *around, stale.get(way, 0)) for way in ways}
            templates.stale.append(way := templates.choose(ways, faults.__getitem__))
            first = last if last is nothing else paragraphs[-1][-1][0]
            again = first.ways.get(way) == first.text and not (clause.opening or first.opening)
            clause = ways[way]._replace(opening="then ") if again else ways[way]
        if last is nothing or not _joins(paragraphs[-1][-1], clause, following):
            paragraphs[-1].append([])
        paragraphs[-1][-1].append(last := clause)
    return [each for each in paragraphs if each]


def _faults(
    new: Clause, last: Clause, following: Clause, heroes: Container[str], staleness: int
) -> tuple[int, ...]:
    """List what may be wrong with one way of saying a clause, worst first."""
    subject, left_out = new.subject, new.cast.difference(people_in(new.text))
    is_hero, stays = any(who in heroes for who in subject), subject == last.subject != ()
    # A way may leave someone out only if the clause before has shown who that is.
    is_understood = new.cast == last.cast or (new.cast < last.cast and left_out == {*last.subject})
    is_passive = subject and new.favours not in ((), subject) and _PASSIVE.search(new.text)
    return (
        bool(left_out) and not is_understood,
        bool(is_passive) and not (stays and is_hero),
        staleness,
        not (stays and (is_hero or following.favours in ((), subject))),
        not subject or subject != following.favours,
        not stays,
        not is_hero,
        not left_out,
    )


def _joins(sentence: Sequence[Clause], new: Clause, following: Clause) -> bool:
    last, is_same_action = sentence[-1], new.entries == sentence[0].entries
    stays = bool(new.subject) and all(new.subject == each.subject for each in sentence)
    if new.link == "result":
        return _ends_with(last, new.subject) or new.subject == last.subject or not sentence[1:]
    if new.opening or new.link == "apart" or last.link in ("apart", "result"):
        return False
    texts = [each.text for each in (*sentence, new)]
    is_simple = not any(map(_COMPOUND.search, texts))
    if " ".join(texts).count(" but ") + sum(starmap(_turns, pairwise([*sentence, new]))) > 1:
        return False
    if is_same_action or new.link == "at-once":
        return len(texts) <= 2 + (is_simple and new.subject == last.subject)
    # A clause that the next goes on from is better kept for that one.
    leads_on = following.entries == new.entries or (not stays and following.favours == new.subject)
    is_short = len(texts) == 2 and len(MARK.sub("_", " ".join(texts)).split()) <= _MOST_WORDS
    return (stays or new.cast == last.cast) and is_simple and is_short and not leads_on


def _ends_with(clause: Clause, who: Party) -> bool:
    return clause.text.endswith((str(Mention("", who)), str(Mention("him", who))))


def joined(sentence: Sequence[Clause]) -> str:
    text = sentence[0].opening + sentence[0].text
    for index, new in enumerate(sentence[1:]):
        last, predicate = sentence[index], MARK.sub("", new.text, count=1)
        word = "but" if _turns(last, new) else "and"
        word += " in the same instant" if new.link == "at-once" else ""
        if new.subject and new.subject == last.subject:
            more = sentence[index + 2 : index + 3]
            listing = any(each.subject == new.subject and not _turns(new, each) for each in more)
            comma = "," * (word != "and" or bool(_COMPOUND.search(last.text + new.text)))
            text += ("," if listing and word == "and" else f"{comma} {word}") + predicate
        elif new.link == "result" and _ends_with(last, new.subject):
            # "Him, who falls" will not do, so that mention loses its form.
            text = text[: text.rindex("\x02")] + str(Mention("", new.subject))
            text += f", {Mention('who', new.subject)}{predicate}"
        else:
            text += f", {word} {new.text}"
    return text


def _turns(last: Clause, new: Clause) -> bool:
    is_related = bool(last.favours and new.favours and last.cast & new.cast)
    return is_related and {*last.favours}.isdisjoint(new.favours)
