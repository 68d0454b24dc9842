"""Which verbs a short form can stand for."""

from collections.abc import Collection, Sequence

from sandlog.commands.notation.grammar import ASSERTIONS, Grammar, verb_of
from sandlog.commands.notation.lexer import Token


def verbs_for(
    line: Sequence[Token], grammar: Grammar, first: Collection[str] = (), last: Collection[str] = ()
) -> list[str]:
    """List the verbs that a line's first word can mean, and those of the caller's own.

    They come in ranks, and a lower rank counts only if no higher one fits. So `h` stays `help`
    however many verbs are added that begin with it, and `do` may be short for a game's verb.
    """
    word = verb_of(line)
    ranks = (
        [*(each.verb for each in grammar if not each.command.yields_prefix), *ASSERTIONS, *first],
        [each.verb for each in grammar if each.command.yields_prefix],
        last,
    )
    if word == "n":
        meant = "note" if line[1:] and line[1].quoted else "next"
        word = meant if meant in ranks[0] else word
    if word in ranks[0] or word in ranks[1]:
        return [word]
    fitting = ([verb for verb in rank if word and verb.startswith(word)] for rank in ranks)
    found: list[str] = next(filter(None, fitting), [])
    return [word] if word in found else found
