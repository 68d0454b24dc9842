"""`roll`, `choose`, `pick` and `open`, which answer open questions."""

from collections.abc import Iterable
from random import SystemRandom
from typing import Annotated, TypeVar

from msgspec.structs import replace

from sandlog.commands.engine.draft import CoreVerb, Draft, find_entry
from sandlog.commands.engine.typed_dice import answer_with
from sandlog.commands.notation.syntax import Syntax
from sandlog.commands.rules.command import Command
from sandlog.commands.rules.core_rules import NOT_AN_OPTION, NOT_ASKED
from sandlog.commands.rules.game import Game
from sandlog.commands.rules.rule import Remedy
from sandlog.commands.rules.typed_rolls import TypedFaces, TypedRoll, example, written_in
from sandlog.commands.rules.value_types import Reference, Text, Who, quoted, spelled_out
from sandlog.events.asks import (
    Ask,
    Choice,
    Chosen,
    Phrase,
    PhraseGiven,
    Pick,
    Picked,
    PickWithdrawn,
    Roll,
    Rolled,
)
from sandlog.events.chain import SHORT, is_digest
from sandlog.events.errors import InputError
from sandlog.events.phrases import nearly, opens, option_in
from sandlog.projections.history.renames import Renamed
from sandlog.projections.history.tree import History
from sandlog.projections.state.fight import Fight, Question
from sandlog.projections.text.english import listed
from sandlog.projections.text.spelling import folded, match, nearest
from sandlog.projections.text.value_type import ValueType
from sandlog.projections.views.sentences import purpose
from .hurt_heal_throw import HealCombatant, HurtCombatant, ThrowDice

A = TypeVar("A", Roll, Choice, Pick, Phrase)
_NEW_PHRASE = "Ask for the hash of a new phrase: the option, and then several words more."


def _read_hash(text: str) -> str:
    if not is_digest(digits := "".join(text.lower().removesuffix("-").split())):
        hint = "Give all 64 digits, from 0 to 9 and a to f. `sandlog seal OPTION` makes one."
        raise InputError("That is not a SHA-256 hash.", hint)
    return digits


class _Answer(CoreVerb, frozen=True):
    interrupts = True

    who: Who


class RollDice(_Answer, frozen=True, tag="roll"):
    """Answer the oldest open roll with its faces or their sum. With neither, the engine rolls."""

    words = ("who", "dice")

    dice: TypedFaces | None = None
    for_: Reference | None = None

    def clarified(self, draft: Draft) -> Command:
        candidates = ambiguous_rolls(draft.game, draft.history, draft.fight, self.who)
        if self.for_ or not candidates:
            return self
        model, syntax = draft.game.model, Syntax(RollDice, shorthands=draft.game.shorthands)
        hints = [
            Remedy(f"For {purpose(model, draft.fight, it.ask.slot)} in #{it.entry}", line)
            for it in candidates[:5]
            if (line := syntax.line(replace(self, for_=str(it.entry))))
        ]
        message = f"{self.who} owes several rolls, and this could be any of them."
        raise NOT_ASKED.refusal(message, hints)

    def own_dice(self) -> TypedRoll | None:
        return TypedRoll.one(self.dice, self.total, self.successes)

    def written_with(self, roll: Rolled) -> "RollDice":
        return replace(self, **written_in(roll, "dice"))

    def typed(self) -> TypedRoll | None:
        # Here `total=` and `successes=` answer the open roll, not the one that may follow it.
        return TypedRoll.one(self.roll, None, None)

    def apply(self, draft: Draft) -> None:
        ask = _open_question(draft, Roll, self.who, self.for_)
        if typed := self.own_dice():
            answer_with(draft, ask, typed)
        else:
            draft.emit(draft.source.roll(ask))


class ChooseOption(_Answer, frozen=True, tag="choose"):
    """Answer the oldest open choice."""

    words = ("who", "option")

    option: str
    for_: Reference | None = None

    def apply(self, draft: Draft) -> None:
        ask = _open_question(draft, Choice, self.who, self.for_)
        if not (option := match(self.option, ask.options)):
            meant = nearest(self.option, ask.options) or ask.options[0]
            message = f"{self.who} may choose {listed(ask.options, 'or')}, but not {self.option}."
            raise NOT_AN_OPTION.refusal(message, Remedy("Try", f"choose {self.who} {meant}"))
        draft.emit(Chosen(ask.slot, option))


class PickOption(_Answer, frozen=True, tag="pick"):
    """Answer in secret, or leave it to chance with `random`. With no option, it is asked unseen."""

    words = ("who", "option")
    secretive = True

    option: Annotated[str, ValueType("OPTION", str, spelled_out)] | None = None
    for_: Reference | None = None
    sha256: Annotated[str, ValueType("HEX", _read_hash)] | None = None

    def clarified(self, draft: Draft) -> Command:
        """A phrase that has been opened is good again only for the pick that was taken back."""
        ledger, is_amendment = draft.replay.ledger, draft.seq <= len(draft.history)
        undone = (each.answer for some in ledger.takebacks.waiting.values() for each in some)
        if self.sha256 in ledger.revealed and not (
            is_amendment or any(getattr(each, "commitment", None) == self.sha256 for each in undone)
        ):
            raise NOT_AN_OPTION.refusal("That hash has been opened before.", _NEW_PHRASE)
        return self

    def recorded(self) -> Command:
        return replace(self, option=None)

    def apply(self, draft: Draft) -> None:
        self._withdraw_shown_pick(draft)
        ask = _open_question(draft, Pick, self.who, self.for_)
        if self.sha256:
            self._post(draft, ask, self.sha256)
            return
        if self.option is None:
            raise PickNeeded(self, ask, draft)
        option = match(self.option, ask.options)
        if option is None and folded(self.option) == "random":
            option = SystemRandom().choice(ask.options)
        if option is None:
            # Even a mistyped pick would give the secret away, so it is not repeated.
            message = f"{self.who} may pick {listed([*ask.options, 'random'], 'or')}."
            how = " sha256=HEX" if is_digest(self.option.lower()) else ""
            raise NOT_AN_OPTION.refusal(message, Remedy("Try", f"pick {self.who}{how}"))
        draft.emit(Picked(ask.slot, draft.source.seal(option)))

    def _post(self, draft: Draft, ask: Pick, commitment: str) -> None:
        """Take a player's own commitment. A copy of someone else's would mirror their pick."""
        if self.option is not None:
            raise InputError("pick takes an option or sha256=, not both.", "Keep one of them.")
        ledger = draft.replay.ledger
        is_a_seeds = any(seed.commitment == commitment for seed in ledger.seeds.values())
        owner = ledger.commitments.get(commitment, self.who)
        if is_a_seeds or not Renamed(draft.history).could_be_one(owner, self.who):
            raise NOT_AN_OPTION.refusal(
                "That hash seals another secret of this fight.", _NEW_PHRASE
            )
        if any(each.verb() == Phrase.verb for each in draft.game.commands):
            raise InputError("This game has its own verb `open`.", f"Try: pick {self.who}")
        if any(opens(guess, commitment) for guess in ("", *ask.options)):
            raise NOT_AN_OPTION.refusal("Anyone could guess the phrase of that hash.", _NEW_PHRASE)
        draft.emit(Picked(ask.slot, commitment, posted=True))

    def _withdraw_shown_pick(self, draft: Draft) -> None:
        """Withdraw a pick that an undone reveal has shown, unless an open pick is owed first."""
        questions = draft.fight.answerable(draft.replay.ledger.revealed)
        ask = _oldest(questions, Pick, self.who, _asker(draft, self.for_))
        if ask and draft.fight.decided(ask):
            draft.emit(PickWithdrawn(ask.slot))


class OpenPick(_Answer, frozen=True, tag="open"):
    """Give the phrase behind a pick's sha256=. With a ruling, an option alone will do."""

    words = ("who", "phrase")
    yields_prefix = 2

    phrase: Text
    for_: Reference | None = None

    def apply(self, draft: Draft) -> None:
        ask = _open_question(draft, Phrase, self.who, self.for_)
        fits, option = opens(self.phrase, ask.commitment), option_in(self.phrase, ask.options)
        if option and (fits or self.ruling):
            draft.emit(PhraseGiven(ask.slot, ask.commitment, option, self.phrase if fits else ""))
            return
        line = f'open {self.who} OPTION ruling="WHY"'
        settle = Remedy("To settle it without the phrase", line, ("phrase", "ruling"))
        if fits or self.ruling:
            message = f"Its first word is not {listed(ask.options, 'or')}."
            raise NOT_AN_OPTION.refusal(message, settle)
        message = f"That is not the phrase behind {self.who}'s hash, {ask.commitment[:SHORT]}…"
        exactly: str | Remedy = "Every capital, space and mark must be as it was hashed."
        if meant := nearly(self.phrase, ask.commitment):
            exactly = Remedy(f"The phrase “{meant}” fits.", f"open {self.who} {quoted(meant)}")
        raise NOT_AN_OPTION.refusal(message, (exactly, settle))


Answering = RollDice | ChooseOption | PickOption | OpenPick
ANSWERS = {Roll.verb: Rolled, Choice.verb: Chosen, Pick.verb: Picked, Phrase.verb: PhraseGiven}
"""The verbs that answer a question, each with the event that records its answer."""


class PickNeeded(InputError):
    """A `pick` gave no option. An interactive caller can prompt for it, and try again."""

    def __init__(self, command: PickOption, ask: Pick, draft: Draft) -> None:
        who = ask.slot.who
        super().__init__(
            f"{who}'s pick is missing, and there is nobody to ask for it here.",
            f"Give it on the line: pick {who} {'|'.join([*ask.options, 'random'])}",
        )
        self.ask = ask
        # Naming the question keeps a slow answer from landing on a later one.
        asker = next(each.entry for each in draft.fight.questions if each.ask == ask)
        self._command = replace(command, for_=str(asker))

    def line_with(self, option: str) -> str:
        return Syntax(PickOption).line(replace(self._command, option=option))


def ambiguous_rolls(game: Game, history: History, fight: Fight, who: str) -> list[Question]:
    """Give the open rolls that a bare `roll` could mean, if the oldest is not a safe guess.

    A throw that interrupts an attack is likely to be rolled first, though it was asked second.
    """
    firsts: dict[int, Question] = {}
    for question in fight.owed_by(who):
        if isinstance(question.ask, Roll):
            firsts.setdefault(question.entry, question)
    verbs: tuple[type[Command], ...] = (HurtCombatant, HealCombatant, ThrowDice, *game.commands)
    interrupting = {each.verb() for each in verbs if each.interrupts}
    later = (history[seq].verb for seq in list(firsts)[1:] if seq <= len(history))
    return [] if interrupting.isdisjoint(later) else list(firsts.values())


def answer_line(ask: Ask) -> str:
    """Give a line that would answer a question."""
    if isinstance(ask, Pick):
        return f"pick {ask.slot.who}"
    if isinstance(ask, Phrase):
        return f'open {ask.slot.who} "PHRASE"'
    return f"{ask.verb} {ask.slot.who} {example(ask) if isinstance(ask, Roll) else ask.options[0]}"


def first_answer(game: Game, history: History, fight: Fight) -> str:
    """Give an unambiguous example answer to the oldest question."""
    ask, entry = fight.questions[0].ask, fight.questions[0].entry
    is_ambiguous = isinstance(ask, Roll) and ambiguous_rolls(game, history, fight, ask.slot.who)
    return answer_line(ask) + (f" for={entry}" if is_ambiguous else "")


def overrides_engine_dice(fight: Fight, command: Command) -> bool:
    """Say whether a line gives its own dice in a fight where the engine rolls."""
    typed = command.own_dice() if isinstance(command, RollDice) else command.typed()
    return bool(typed) and fight.dice == "engine"


def _open_question(draft: Draft, kind: type[A], who: str, reference: str | None) -> A:
    """Find the oldest open question of a kind. `reference` limits it to one entry's questions."""
    asker, owed = _asker(draft, reference), list(draft.fight.owed_by(who))
    if ask := _oldest(owed, kind, who, asker):
        return ask
    since = f" for #{asker}" if asker else ""
    message = f"Nobody is waiting for {who} to {kind.verb}{since}."
    if questions := owed or draft.fight.questions:
        lead = f"#{questions[0].entry} is waiting for a line like"
        raise NOT_ASKED.refusal(message, Remedy(lead, answer_line(questions[0].ask)))
    raise NOT_ASKED.refusal(message, "Nothing is owed. Declare an action first.")


def _asker(draft: Draft, reference: str | None) -> int | None:
    # A restored pick lets its action go on, so this very entry may have asked the question.
    if reference == str(draft.seq) and any(q.entry == draft.seq for q in draft.fight.questions):
        return draft.seq
    return find_entry(draft.history, reference) if reference else None


def _oldest(questions: Iterable[Question], kind: type[A], who: str, asker: int | None) -> A | None:
    asks = (each.ask for each in questions if asker in (None, each.entry))
    return next((ask for ask in asks if isinstance(ask, kind) and ask.slot.who == who), None)
