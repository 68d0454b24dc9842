"""English words and their forms, from pyrealb."""

from functools import cache
from typing import Any, Literal

VerbForm = Literal["base", "third"]


@cache
def _pyrealb() -> Any:
    """It takes longer to load than a line takes to play, so only a story that needs it waits."""
    import pyrealb

    pyrealb.loadEn()
    return pyrealb


def parts_of_speech(word: str) -> dict[str, Any]:
    """Give what is known of a dictionary form, under N, V, A, P and the like."""
    return dict(_pyrealb().getLexicon("en").get(word, {}))


@cache
def third_person(verb: str) -> str:
    return str(_pyrealb().V(verb).realize())


@cache
def verb_in(word: str) -> tuple[str, VerbForm] | None:
    """Give the verb of which a word is a present form, and say which form."""
    for verb in (*_stems(word), {"has": "have", "is": "be"}.get(word, "")):
        if "V" in parts_of_speech(verb) and third_person(verb) == word:
            return verb, "third"
    return (word, "base") if "V" in parts_of_speech(word) else None


@cache
def plural_verb(third: str) -> str:
    """Turn "flies" into "fly", and "is" into "are"."""
    found = verb_in(third)
    return str(_pyrealb().V(found[0]).n("p").realize()) if found else third.removesuffix("s")


@cache
def plural(noun: str) -> str:
    """Turn "Wild Man" into "Wild Men", and "Knight of Ash" into "Knights of Ash"."""
    phrase, of, rest = noun.partition(" of ")
    head = phrase.split()[-1]
    if "N" in parts_of_speech(head.lower()):
        many = str(_pyrealb().N(head.lower()).n("p").realize())
    else:
        many = head + ("es" if head.endswith(("s", "x", "sh", "ch")) else "s")
    return phrase.removesuffix(head) + head[0] + many[1:] + of + rest


@cache
def is_plural(noun: str) -> bool:
    """Tell "jaws" and "teeth" from "cutlass" and "cestus"."""
    head = noun.lower().partition(" of ")[0].split()[-1]
    if not head.endswith("s"):
        return head in ("teeth", "feet", "men")
    if any("N" in parts_of_speech(stem) and plural(stem) == head for stem in _stems(head)):
        return True
    return not head.endswith(("ss", "us", "is", "os")) and not parts_of_speech(head)


def with_article(noun: str) -> str:
    """Choose "a" or "an" by sound, as in "an hour" and "a unicorn"."""
    realiser = _pyrealb()
    first = noun.split()[0]
    return f"{realiser.NP(realiser.D('a'), realiser.Q(first)).realize().split()[0]} {noun}"


@cache
def ordinal(number: int) -> str:
    return str(_pyrealb().NO(number).dOpt({"ord": True}).realize())


@cache
def cardinal(number: int) -> str:
    return str(_pyrealb().NO(number).dOpt({"nat": True}).realize())


def _stems(word: str) -> list[str]:
    if not word.endswith("s"):
        return []
    return [word[:-1], word[:-2], f"{word[:-3]}y", f"{word[:-3]}f", f"{word[:-3]}fe"]
