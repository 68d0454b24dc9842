"""Expanding prefixes and bare answers into full lines. Only the full line is stored."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.names import known_words
from sandlog.commands.engine.script import options_in, with_defaults
from sandlog.commands.engine.verbs.roster import Join
from sandlog.commands.notation.grammar import ASSERTIONS, Grammar, verb_of
from sandlog.commands.notation.lexer import Token, as_pasted, text_of, tokens, with_last_roll
from sandlog.commands.notation.syntax import SHORTHANDS, Syntax, split_sign, with_signs_joined
from sandlog.commands.rules.core_rules import UNKNOWN_NAME
from sandlog.commands.rules.pasted_rolls import is_a_roll
from sandlog.commands.rules.rule import Refusal
from sandlog.commands.rules.value_types import FLAG
from sandlog.events.asks import Ask, Choice, Phrase, Pick, Roll
from sandlog.events.dice import Dice
from sandlog.events.entry import Entry
from sandlog.events.errors import InputError
from sandlog.projections.state.fight import Fight, Question
from sandlog.projections.text.english import listed
from sandlog.projections.text.spelling import folded, match
from sandlog.projections.text.value_type import COMBATANT, ValueType

T = TypeVar("T")

_FUDGE = re.compile(r"[-+−–]?[01]?([, ][-+−–]?[01]?){2,}|[-+−–0]{3,}")
# The verbs that a number, or else a word, can follow while an answer is owed.
_TAKE_NUMBERS = ("roll", "undo", "redo", "switch", "unseal", "log", "why")
_TAKE_WORDS = ("choose", "pick", "state", "help")


def with_prefix(word: str, known: Iterable[str]) -> list[str]:
    return [each for each in known if word and folded(each).startswith(folded(word))]


def by_prefix(word: str, known: Iterable[str], *, strict: bool = True) -> str | None:
    """Give the one known word with this prefix. Ambiguity is an error, if `strict`."""
    known = list(dict.fromkeys(known))
    if exact := match(word, known):
        return exact
    fitting = with_prefix(word, known)
    if len(fitting) > 1 and strict:
        raise InputError(f"{word} could be {listed(fitting[:12], 'or')}.", "Type more of it.")
    return fitting[0] if len(fitting) == 1 else None


def verbs_for(
    line: Sequence[Token], grammar: Grammar, first: Collection[str] = (), last: Collection[str] = ()
) -> list[str]:
    """List the verbs that a line's first word can mean, with the caller's `first` and `last`.

    A lower rank counts only if nothing in a higher one fits. So `h` stays `help` however many
    verbs are added that begin with it, and `do` may be short for a game's verb.
    """
    word = verb_of(line)
    ranks = (
        [*(each.verb for each in grammar if not each.command.yields_prefix), *ASSERTIONS, *first],
        [each.verb for each in grammar if each.command.yields_prefix == 1],
        last,
        [each.verb for each in grammar if each.command.yields_prefix > 1],
    )
    if word == "n":
        meant = "note" if line[1:] and line[1].quoted else "next"
        word = meant if meant in ranks[0] else word
    if word in ranks[0] or word in ranks[1] or word in ranks[3]:
        return [word]
    fitting = ([verb for verb in rank if word and verb.startswith(word)] for rank in ranks)
    found: list[str] = next(filter(None, fitting), [])
    return [word] if word in found else found


def verb_meant(
    line: Sequence[Token], grammar: Grammar, first: Collection[str] = (), last: Collection[str] = ()
) -> str | None:
    verbs = verbs_for(line, grammar, first, last)
    return verbs[0] if len(verbs) == 1 else by_prefix(line[0].value, verbs)


def bare_answer(fight: Fight, line: Sequence[Token]) -> tuple[Question, list[Token]] | None:
    """Read `9`, `4 5`, `total=11` or `extra` as the answer that is owed, or `Ana 9` as Ana's.

    With `for=4` after it, it answers what that entry asked.
    """
    questions: Sequence[Question] = fight.questions
    if line[1:] and folded(line[-1].key or "") == "for":
        asker = line[-1].value.removeprefix("#")
        named = tuple(each for each in questions if str(each.entry) == asker)
        found = bare_answer(replace(fight, questions=named), line[:-1])
        return found and (found[0], [*found[1], line[-1]])
    has_name = bool(fight.called(line[0].value))
    pasted = as_pasted(line[1:]) if has_name else None
    line = [line[0], pasted] if pasted else with_last_roll(line, int(has_name))
    if len(line) == 2 and line[0].key is None:
        questions, line = _addressed(fight, *line), line[1:]
    if len(line) != 1 or line[0].quoted:
        return None
    oldest: dict[str, Question] = {}
    for question in questions:
        if _as_answer(question.ask, line[0]):
            oldest.setdefault(question.ask.slot.who, question)
    if len(oldest) > 1:
        who, question = next(iter(oldest.items()))
        example = f"pick {who}" if isinstance(question.ask, Pick) else text_of([Token(who), *line])
        raise InputError(
            f"{listed(oldest)} each owe such an answer.", f"Say whose it is: {example}"
        )
    for who, question in oldest.items():
        answer = _as_answer(question.ask, line[0])
        assert answer
        return question, [Token(question.ask.verb), Token(who), answer]
    return None


def whole_paste(engine: Engine, fight: Fight, line: Sequence[Token]) -> Token | None:
    """Take a line for a dice bot's, unless it begins like a verb and a combatant."""
    verbs = verbs_for(line, engine.grammar)
    is_a_command = verbs and (
        verb_of(line) in verbs or any(with_prefix(each.value, fight.roster) for each in line[1:2])
    )
    return None if is_a_command else as_pasted(line)


def _addressed(fight: Fight, first: Token, answer: Token) -> list[Question]:
    """Give the questions that `Ana 9`, `a 9` or `roll 9` could be meant for."""
    if names := fight.called(first.value):
        return [question for who in names for question in fight.owed_by(who)]
    questions = [each for each in fight.questions if _as_answer(each.ask, answer, strict=False)]
    names = [each.ask.slot.who for each in questions]
    if by_prefix(first.value, names):
        rivals = _TAKE_NUMBERS if is_a_roll(answer.value) else _TAKE_WORDS
        meant = by_prefix(first.value, [*names, *rivals])
        if meant in names:
            return [each for each in questions if each.ask.slot.who == meant]
    if answer.key is None and with_prefix(answer.value, fight.roster):
        return []
    return [each for each in questions if with_prefix(first.value, [each.ask.verb])]


def _as_answer(ask: Ask, token: Token, *, strict: bool = True) -> Token | None:
    if isinstance(ask, Roll):
        return _as_roll(ask, token) if is_a_roll(token.value) else None
    if isinstance(ask, Phrase):
        return None
    options = (*ask.options, "random") if isinstance(ask, Pick) else ask.options
    # An error for an ambiguous prefix would repeat it, and so reveal a pick.
    strict = strict and isinstance(ask, Choice)
    option = None if token.key else by_prefix(token.value, options, strict=strict)
    return token._replace(value=option, quoted=False) if option else None


def _as_roll(ask: Roll, token: Token) -> Token | None:
    if token.key:
        key = by_prefix(token.key, SHORTHANDS)
        return token._replace(key=key) if key else None
    if ask.most_successes is None or not re.fullmatch(r"[-+−–]?[0-9]+", token.value):
        return token
    # One number cannot be the faces of a pool, so it is the count of successes.
    if len(Dice.parse(ask.dice).dice) > 1:
        return token._replace(key="successes")
    if token.value == "0":
        hint = "Type 10 for the face, or successes=0."
        raise InputError(f"On {ask.dice}, 0 could be a ten or no successes.", hint)
    return token


def expanded(
    engine: Engine, line: Sequence[Token], *, words: bool = False, then: Fight | None = None
) -> list[Token]:
    """Expand each prefix of a verb, a combatant, a key or a choice, and put `roll=` on bare dice.

    With `words`, also expand names such as a weapon's. That is a last resort, because a new name
    may be a prefix of an old one. `then` is the state to expand against, if not the head.
    """
    verb = verb_meant(line, engine.grammar)
    if not (syntax := engine.grammar.named(verb or "")):
        return [Token(verb) if verb else line[0], *line[1:]]
    expander = _Expander(engine, then or engine.current_state(), syntax, words)
    return [Token(syntax.verb), *expander.rest(line[1:])]


def use_expanded(engine: Engine, line: Sequence[Token], use: Callable[[list[Token]], T]) -> T:
    """Call `use` on the expanded line. If a name is unknown, retry with `words` expanded too."""
    first = expanded(engine, line) if line else []
    try:
        return use(first)
    except Refusal as refusal:
        longer = expanded(engine, line, words=True) if UNKNOWN_NAME.id in refusal.rules else first
        if longer == first:
            raise
        return use(longer)


def expanded_amendment(engine: Engine, reference: str, text: str, *, insert: bool) -> str:
    """Expand an amendment's line, which may be a bare answer, or just new dice for the old line."""
    history, seq = engine.replay.history, engine.find(reference)
    old = history[history.live_version(seq) or seq]
    if not (line := tokens(text)):
        return text
    then = engine.replay.at(old.parent)
    if not then.called(line[0].value) and (pasted := whole_paste(engine, then, line)):
        line = [pasted]
    roll, *rest = with_last_roll(line, 0)
    if not (rest or roll.key or insert) and is_a_roll(roll.value) and old.verb != Roll.verb:
        return _with_other_dice(old, roll)
    answer = bare_answer(then, line)
    return text_of(expanded(engine, answer[1] if answer else line, then=then))


def _with_other_dice(entry: Entry, roll: Token) -> str:
    line = tokens(entry.line)
    if not any(token.key == "roll" for token in line):
        hint = f"Name the entry that holds the roll, or give a whole line: amend {entry.seq} LINE"
        raise InputError(f"#{entry.seq} has no roll= to correct: {entry.line}", hint)
    return text_of(roll._replace(key="roll") if each.key == "roll" else each for each in line)


def with_fight_defaults(line: Sequence[Token], engine: Engine, fight: str) -> list[Token]:
    """Default a `fight` line's game and dice to the current fight's. A seed implies engine dice."""
    if "rules" not in options_in(line):
        line = expanded(engine, line)
    given = options_in(line)
    if "after" in given or "keep" in given:
        return with_defaults(line, {"after": fight})
    dice = {} if "seed" in given else {"dice": engine.replay.fight.dice}
    return with_defaults(line, {"rules": engine.game.name, **dice})


class _Expander:
    def __init__(self, engine: Engine, fight: Fight, syntax: Syntax, words: bool) -> None:
        self._engine = engine
        self._fight = fight
        self._syntax = syntax
        self._words = words

    def rest(self, line: Sequence[Token]) -> list[Token]:
        syntax, done = self._syntax, list[Token]()
        types, needed = syntax.value_types(), sum(field.required for field in syntax.words)
        flags = [key for key, value_type in types.items() if value_type is FLAG]
        rolls = self._engine.takes_dice(syntax)
        if rolls or syntax.verb == Roll.verb:
            line = with_last_roll(line, needed)
        is_short_roll = syntax.verb == Roll.verb and not line[2:]
        for position, token in enumerate(with_signs_joined(line)):
            field = syntax.words[position] if position < len(syntax.words) else None
            if token.key is not None:
                done.append(token._replace(key=self._key(token.key)))
            elif rolls and position >= needed and not token.quoted and _are_loose_dice(token.value):
                done.append(token._replace(key="roll"))
            elif field and position and (field.name == "option" or is_short_roll):
                done.append(self._option(token, done[0].value))
            elif field:
                done.append(self._value(token, field.type))
            else:
                flag = by_prefix(token.value, flags, strict=False)
                done.append(token._replace(value=flag or token.value))
        source = self._source(done)
        return [
            self._value(token, types.get(token.key or ""), source if token.key == "like" else None)
            for token in done
        ]

    def _key(self, typed: str) -> str:
        """Expand a key's prefix, unless any word can be a key, as a skill's name can."""
        types = self._syntax.value_types()
        start, sign = split_sign(typed)
        firm = (key for key, value_type in types.items() if not value_type.yields_prefix)
        keys = [start] if start in types else with_prefix(start, firm) or with_prefix(start, types)
        if any(key.isupper() for key in types) or not keys:
            return typed
        # Prefer a key that is a prefix of all the others: `t=` is `to=`, not `toward=`.
        shortest = min(keys, key=len)
        if len(with_prefix(shortest, keys)) < len(keys):
            choices = listed((f"{key}=" for key in keys[:12]), "or")
            raise InputError(f"{start}= could be {choices}.", "Type more of it.")
        return shortest + sign

    def _source(self, line: Sequence[Token]) -> Fight:
        """Give the fight in which `like=` is looked up."""
        options = options_in(line)
        if self._syntax.command is Join and "like" in options and "from" in options:
            return self._engine.others(options["from"]).state
        return self._fight

    def _option(self, token: Token, who: str) -> Token:
        questions = self._fight.answerable(self._engine.replay.ledger.revealed)
        asks = (
            q.ask for q in questions if (q.ask.verb, q.ask.slot.who) == (self._syntax.verb, who)
        )
        return next(filter(None, (_as_answer(ask, token) for ask in asks)), token)

    def _value(
        self, token: Token, value_type: ValueType | None, source: Fight | None = None
    ) -> Token:
        if value_type is None or token.quoted or _is_a_place(token, value_type):
            return token
        known: Collection[str] = value_type.choices
        if value_type.kind == COMBATANT:
            known = (source or self._fight).roster
        elif value_type.kind and self._words:
            known = (*known, *known_words(self._engine.game, self._fight, value_type.kind))
        elif value_type.kind:
            known = ()
        sides = self._fight.sides if self._syntax.group and value_type.kind == COMBATANT else ()
        parts = (
            by_prefix(part, known, strict=not match(part, sides)) or part
            for part in token.value.split(",")
        )
        return token._replace(value=",".join(parts))


def _are_loose_dice(text: str) -> bool:
    """On an action's line, +2 is more likely a modifier that lacks its key than a face."""
    return is_a_roll(text) and (not text.startswith("+") or bool(_FUDGE.fullmatch(text)))


def _is_a_place(token: Token, value_type: ValueType) -> bool:
    """`to=5` is a place, even where someone's name begins with a 5."""
    return value_type.shape.endswith("|NAME") and not any(map(str.isalpha, token.value))
