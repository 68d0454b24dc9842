"""What a page must not show to those who tap, and the texts that it does show."""

import re

_NOTATION = {
    "a key and its value": r"[A-Za-z][+-]?=",
    "a backtick": "`",
    "an option of the terminal": r"\s--\w|\bsandlog [a-z]+ [\d-]",
    "a placeholder": r"\b(WHY|WHO|TEXT|TERMS|WEAPON|OPTION|REF|LINE)\b",
    "a rule's id or a path": r"\b[^\W\d][\w-]+\.[a-z][\w-]+",
}
_STUMP = re.compile(
    r"^(If|To|For|In|Or|When|Once|Try|Open with)\b[^,.]*\.$|\b(enter|as in|like this|like|with)\.$"
)


def notation_in(text):
    """Name the kinds of notation in a text. A sum such as 7+2=9 is none."""
    return [kind for kind, pattern in _NOTATION.items() if re.search(pattern, text)]


def quotes_a_line(text, verbs):
    """Say whether a verb follows a colon or an entry's number, and a name follows that."""
    return bool(re.search(rf"(:|#\d+) ({'|'.join(verbs)})( [A-Z…]|$)", text))


def is_whole(sentence):
    return sentence.endswith((".", "?")) and not _STUMP.search(sentence)


def labelled(message):
    """Put a form's label for a key that a message names, as notices.js does."""
    return re.sub(r"([\w.-]+)=(?=[:,.]?(\s|$))", "“Label”", message)


def texts_of_why(why):
    """Yield the sentences that why.js draws from the data of `api/why`."""
    if legality := why["legality"]:
        yield from (why["answer"] or "", legality["text"])
        yield from (check["text"] for check in legality["checks"])
    for step in why["steps"]:
        yield from step["marks"]
        for reason in step["reasons"]:
            yield reason["text"]
            for each in reason["sums"]:
                yield from (each["name"], each["hidden"] or "")
                yield from (term["what"] for term in each["terms"])
            yield from (cause["what"] for cause in reason["causes"])
    yield from (text for source in why["sources"] for text in source["text"])
    yield from (rule["text"] for rule in why["rules"])


def figures_of(who, card):
    """Yield the paths that sheet.js lets a player tap."""
    for key, value in card.items():
        if isinstance(value, dict):
            yield from (f"{who}.{key}.{each}" for each in value)
        elif value not in (None, []) and key not in ("name", "side", "asked", "options", "picked"):
            yield f"{who}.{key}"
