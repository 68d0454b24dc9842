"""The rules of every game. A ruling waives only `effect`."""

from collections.abc import Collection

from sandlog.projections.text.spelling import suggestion
from .rule import Breach, Rule
from .rulebook import Rulebook

CORE_RULES = Rulebook("core")


def _rule(name: str, text: str) -> Rule:
    return CORE_RULES.add(name, "house", text, waivable=False)


UNKNOWN_NAME = _rule("unknown-name", "A command can name only what exists in the fight.")
DUPLICATE_NAME = _rule("duplicate-name", "A name or a label that is taken cannot be given again.")
NOT_ASKED = _rule("not-asked", "A roll, a choice or a pick must answer an open question.")
NOT_AN_OPTION = _rule("not-an-option", "A choice or a pick must be one of those offered.")
IMPOSSIBLE_ROLL = _rule("impossible-roll", "A typed roll must be one that those dice can show.")
WAITING = _rule("waiting", "Play does not go on while an answer is owed.")
NEEDS_RULING = _rule("needs-ruling", "The referee changes things by decree only with a reason.")
ENDED = _rule("ended", "After the end, only notes and the history commands are taken.")
NOTHING_TO_UNDO = _rule("nothing-to-undo", "Undo goes back no further than the fight's opening.")
NOTHING_TO_REDO = _rule("nothing-to-redo", "Redo goes forward only over what was undone.")
CONFLICT = _rule("conflict", "Settings that make no sense together are not taken.")
NOT_AMENDABLE = _rule(
    "not-amendable",
    "Only a live entry of play can be amended, and of the opening only its title and dice.",
)
NOT_RETRACTABLE = _rule(
    "not-retractable", "Only a note, a describe or a narrate can be retracted, and only once."
)
HURT = _rule("hurt", "Harm that comes of no attack has the same consequences as a blow's.")
HEAL = _rule("heal", "Healing goes no further than full health, and revives whom it can.")
EFFECT = CORE_RULES.add(
    "effect", "house", "An effect's numbers count for its bearer, who cannot do what it bars."
)
COST = _rule("cost", "No more is spent of a counter than is left.")


def unknown(kind: str, word: str, known: Collection[str], owner: str = "") -> Breach:
    """Refuse a word that names no thing of its kind, or none of its owner's."""
    message = f"{owner} has no {kind} {word}." if owner else f"There is no {kind} {word}."
    return UNKNOWN_NAME.broken(message, lambda: suggestion(word, known, f"{kind}s"))
