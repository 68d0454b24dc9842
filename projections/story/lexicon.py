"""English words and their forms, from the word list and the tables that come with pyrealb.

pyrealb itself is never imported. Its language and its lexicon are globals, which a host program may
have set, and it prints a complaint about any word that it cannot inflect.
"""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal

from msgspec import json

VerbForm = Literal["base", "third"]

MODALS = frozenset({"can", "may", "must", "ought", "shall", "will"})
_OWN_PLURALS = {"dwarf": "dwarves", "undead": "undead", "vermin": "vermin"}
_UNCHANGING = ("folk", "people", "spawn", "born")
_AFTER_THE_HEAD = re.compile(r"(?<=\w)([ -])(?:of|at|in|from|with|the)\1")
_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = {"one": "first", "two": "second", "three": "third", "five": "fifth"} | {
    "eight": "eighth", "nine": "ninth", "twelve": "twelfth"
}  # fmt: skip


@cache
def _data(name: str) -> Any:
    """Load a data file on first use, since that takes longer than playing a line."""
    spec = find_spec("pyrealb")
    assert spec and spec.origin
    return json.decode((Path(spec.origin).parent / "data" / f"{name}-en.json").read_bytes())


def parts_of_speech(word: str) -> dict[str, Any]:
    """Give what is known of a dictionary form, under N, V, A, P and the like."""
    return dict(_data("lexicon").get(word, {}))


def third_person(verb: str) -> str:
    table = _data("rules")["conjugation"][parts_of_speech(verb)["V"]["tab"]]
    persons = table["t"].get("p")
    if isinstance(persons, list) and persons[2].endswith("s"):
        return str(verb.removesuffix(table["ending"]) + persons[2])
    return verb if verb in MODALS else _with_s(verb)


@cache
def verb_in(word: str) -> tuple[str, VerbForm] | None:
    """Give the verb of which a word is a present form, and say which form."""
    for verb in (*_stems(word), {"has": "have", "is": "be"}.get(word, "")):
        if "V" in parts_of_speech(verb) and third_person(verb) == word:
            return verb, "third"
    return (word, "base") if "V" in parts_of_speech(word) else None


@cache
def irregular_participles() -> frozenset[str]:
    """Give "held" and "frozen", but not "cut" or "cast", which could be anything."""
    tables, words = _data("rules")["conjugation"], _data("lexicon")
    verbs = ((verb, tables[kinds["V"]["tab"]]) for verb, kinds in words.items() if "V" in kinds)
    forms = (
        (v, v.removesuffix(table["ending"]) + (table["t"].get("pp") or "")) for v, table in verbs
    )
    return frozenset(form for verb, form in forms if form not in verb and form[-2:] != "ed")


def plural_verb(third: str) -> str:
    """Turn "flies" into "fly", and "is" into "are"."""
    found = verb_in(third)
    return "are" if third == "is" else found[0] if found else third.removesuffix("s")


@cache
def plural(noun: str) -> str:
    """Turn "Wild Man" into "Wild Men", and "Knight of Ash" into "Knights of Ash"."""
    before, head, after = _around_head(noun)
    if is_plural(noun) or head.lower().endswith(_UNCHANGING):
        return noun
    # "Lizardman" and "Half-Elf" go as their last part does.
    parts = (
        head[at:]
        for at in range(len(head) - 2)
        if not head[:at][-1:].isalpha()
        or (at > 3 and head[at:].lower() == "man")
        or (at > 2 and parts_of_speech(head[:at].lower()))
    )
    one = next((w for part in (head, *parts) for w in (part.lower(), part) if _plural_of(w)), head)
    many = _plural_of(one) or _with_s(one)
    kept = next(at for at in range(len(one), -1, -1) if many.startswith(one[:at]))
    ending = many[kept:].upper() if head.isupper() and kept < len(one) else many[kept:]
    return before + head[: len(head) - len(one) + kept] + ending + after


@cache
def is_plural(noun: str) -> bool:
    """Tell "jaws" and "teeth" from "cutlass" and "cestus"."""
    head = _around_head(noun)[1].lower()
    if not head.endswith("s"):
        return head in ("teeth", "feet", "men", "women", "mice", "geese", "children")
    if _plural_of(head) == head or any(_plural_of(stem) == head for stem in _stems(head)):
        return True
    return not head.endswith(("ss", "us", "is", "os")) and not parts_of_speech(head)


def cardinal(number: int) -> str:
    if number < 20:
        return _UNITS.split()[number]
    if number < 100:
        size, round_part, joint = 10, _TENS.split()[number // 10 - 2], "-"
    else:
        size, unit, joint = (100, "hundred", " and ") if number < 1000 else (1000, "thousand", " ")
        round_part = f"{cardinal(number // size)} {unit}"
    return round_part + (joint + cardinal(number % size) if number % size else "")


def ordinal(number: int) -> str:
    *first, last = re.split(r"(?<=\W)", cardinal(number))
    return "".join(first) + _ORDINALS.get(last, re.sub("y$", "ie", last) + "th")


def _around_head(noun: str) -> tuple[str, str, str]:
    """Cut a phrase before and after the word that takes the plural."""
    link = None if _plural_of(noun.lower()) else _AFTER_THE_HEAD.search(noun)
    phrase = noun[: link.start()] if link else noun.rstrip()
    before, space, head = phrase.rpartition(" ")
    return before + space, head, noun[len(phrase) :]


def _plural_of(word: str) -> str | None:
    """Give it for a noun in the word list. Even "ooze" has one, where several bear the name."""
    if word in _OWN_PLURALS or not (noun := parts_of_speech(word).get("N")):
        return _OWN_PLURALS.get(word)
    table = _data("rules")["declension"][noun["tab"]]
    forms = (form["val"] for form in table["declension"] if form["n"] == "p")
    regular = _with_s(re.sub("(?<=[^aeiou])y$", "ie", word))
    return next((word.removesuffix(table["ending"]) + form for form in forms), regular)


def _with_s(word: str) -> str:
    word += "z" if word.endswith("iz") else ""
    return word + ("es" if word.lower().endswith(("s", "x", "z", "sh", "ch")) else "s")


def _stems(word: str) -> list[str]:
    if not word.endswith("s"):
        return []
    return [word[:-1], word[:-2], f"{word[:-3]}y", f"{word[:-3]}f", f"{word[:-3]}fe"]
