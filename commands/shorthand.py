"""The short ways of typing a line at a prompt. The log only ever sees the full line."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from sandlog.commands.engine import Engine
from sandlog.commands.notation.forms import COMBATANT, FLAG, Form
from sandlog.commands.notation.grammar import ASSERTIONS
from sandlog.commands.notation.lexer import Token
from sandlog.commands.notation.syntax import Syntax
from sandlog.events.asks import Ask, Choice, Pick, Roll
from sandlog.events.errors import InputError
from sandlog.projections.english import listed
from sandlog.projections.fight import Fight, Question
from sandlog.projections.spelling import folded, match

_DICE = re.compile(r"[-+−–]?[0-9][-+−–0-9,]*")


def by_prefix(word: str, known: Iterable[str], *, strict: bool = True) -> str | None:
    """Give the one known word that starts so. If several do, that is an error unless not strict."""
    known = list(dict.fromkeys(known))
    if exact := match(word, known):
        return exact
    fitting = [each for each in known if word and folded(each).startswith(folded(word))]
    if len(fitting) > 1 and strict:
        raise InputError(f"{word} could be {listed(fitting[:12], 'or')}.", "Type more of it.")
    return fitting[0] if len(fitting) == 1 else None


def bare_answer(fight: Fight[Any], line: Sequence[Token]) -> tuple[Question, list[Token]] | None:
    """Read `9`, `4,5`, `total=11` or `extra` as the answer that is owed, or `Ana 9` as Ana's."""
    questions = fight.questions
    if len(line) == 2 and line[0].key is None:
        who = match(line[0].value, fight.roster)
        questions, line = tuple(fight.owed_by(who or "")), line[1:]
    if len(line) != 1 or line[0].quoted:
        return None
    oldest: dict[str, Question] = {}
    for question in questions:
        if _as_answer(question.ask, line[0]):
            oldest.setdefault(question.ask.slot.who, question)
    if len(oldest) > 1:
        first = next(iter(oldest.values())).ask
        example = f"{first.verb} {first.slot.who}" + f" {line[0].value}" * (
            not isinstance(first, Pick)
        )
        raise InputError(
            f"{listed(oldest)} each owe such an answer.", f"Say whose it is: {example}"
        )
    for who, question in oldest.items():
        answer = _as_answer(question.ask, line[0])
        assert answer
        return question, [Token(question.ask.verb), Token(who), answer]
    return None


def _as_answer(ask: Ask, token: Token) -> Token | None:
    if isinstance(ask, Roll):
        typed = _DICE.fullmatch(token.value) and folded(token.key or "") in (
            "",
            "total",
            "successes",
        )
        return token if typed else None
    options = [*ask.options, *["random"] * isinstance(ask, Pick)]
    option = None if token.key else by_prefix(token.value, options, strict=isinstance(ask, Choice))
    return Token(option) if option else None


def expanded(engine: Engine, line: Sequence[Token], *, words: bool = False) -> list[Token]:
    """Write out each prefix of a verb, a combatant, a key or a fixed word.

    With `words`, do so too for names such as a weapon's. That is a last resort: on a line that
    brings in a new name, a prefix of an old one is meant as it stands.
    """
    verbs = {syntax.verb: syntax for syntax in engine.grammar}
    verb = None if line[0].key else by_prefix(line[0].value, [*verbs, *ASSERTIONS])
    if verb not in verbs:
        return [Token(verb) if verb else line[0], *line[1:]]
    return [Token(verb), *_Expander(engine, verbs[verb], words).rest(line[1:])]


class _Expander:
    def __init__(self, engine: Engine, syntax: Syntax, words: bool) -> None:
        self._engine = engine
        self._fight = engine.replay.fight
        self._syntax = syntax
        self._words = words

    def rest(self, line: Sequence[Token]) -> list[Token]:
        forms, done = self._syntax.forms(), list[Token]()
        flags = [key for key, form in forms.items() if form is FLAG]
        for position, token in enumerate(line):
            field = self._syntax.words[position] if position < len(self._syntax.words) else None
            if token.key is not None:
                # Where any word can be a key, as a skill's name can, no key is a prefix.
                free = any(key.isupper() for key in forms)
                key = (not free and by_prefix(token.key, forms, strict=False)) or token.key
                done.append(self._value(token._replace(key=key), forms.get(key)))
            elif field and field.name == "option":
                done.append(self._option(token, done[0].value))
            elif field:
                done.append(self._value(token, field.form))
            else:
                done.append(
                    token._replace(value=by_prefix(token.value, flags, strict=False) or token.value)
                )
        return done

    def _option(self, token: Token, who: str) -> Token:
        asks = (each.ask for each in self._fight.owed_by(who) if each.ask.verb == self._syntax.verb)
        return next(filter(None, (_as_answer(ask, token) for ask in asks)), token)

    def _value(self, token: Token, form: Form | None) -> Token:
        if form is None or token.quoted:
            return token
        known: Iterable[str] = form.choices
        if form.kind == COMBATANT:
            known = self._fight.roster
        elif form.kind and self._words:
            known = self._engine.game.vocabulary(self._fight.game, form.kind)
        known = list(known)
        return token._replace(
            value=",".join(by_prefix(p, known) or p for p in token.value.split(","))
        )
