"""The output of `why`: an outcome's derivation, or the history of one field."""

from fractions import Fraction

from sandlog.projections.text.english import number, percent, shown, signed
from sandlog.projections.views.why import Explanation, FieldChange, Legality, Part, Reason
from .entries import INDENT, show_heading
from .odds import is_short
from .output import say, section


def show_explanation(explanation: Explanation) -> None:
    if explanation.copy:
        say(f"{explanation.subject} was played again as #{explanation.copy}.")
        say("")
    if explanation.legality:
        _show_answer(explanation, explanation.legality)
    elif not explanation.steps:
        say(explanation.hidden or f"{explanation.subject} has been none all along.")
    for step in explanation.steps:
        show_heading(step.seq, step.line, step, *([] if step.live or step.fate else ["not live"]))
        if isinstance(step, FieldChange):
            say(f"{explanation.subject}: {shown(step.before)} → {shown(step.after)}", INDENT)
        for reason in step.reasons:
            _show_reason(reason)
    if explanation.chance:
        say("")
        say(_likelihood(explanation.result or "", Fraction(explanation.chance)))
    for source in section("That goes back to:", explanation.sources):
        show_heading(source.seq, source.line, source)
        for text in source.text:
            say(text, INDENT)
    for rule in section("By these rules:", explanation.rules):
        set_in = f", as set in {_entries(rule.entries)}" if rule.entries else ""
        say(f"{rule.id} ({rule.standing}{set_in})", INDENT)
        say(rule.text, INDENT + "  ")


def _show_answer(explanation: Explanation, legality: Legality) -> None:
    if explanation.answer:
        say(explanation.answer)
    say(legality.text)
    for check in legality.checks:
        say(
            f"{check.text}  ({check.rule})",
            "  ok   " if check.passed else "  no   ",
        )
    if explanation.steps:
        say("")


def _likelihood(result: str, chance: Fraction) -> str:
    if chance == 1:
        return f"That result, {result}, was certain."
    exact = f"{chance}, or " if is_short(chance) else ""
    return f"The chance of that result, {result}, was {exact}{percent(chance)}."


def _show_reason(reason: Reason) -> None:
    say(reason.text, INDENT)
    for each in reason.sums:
        known = each.total is not None
        if known:
            say(f"{each.name} {number(each.total or 0)}", INDENT + "  ")
        else:
            say(f"{each.name}, {'in part' if each.terms else 'hidden'}", INDENT + "  ")
        for index, term in enumerate(each.terms):
            amount = signed(term.amount or 0) if index or not known else number(term.amount or 0)
            _show_part(f"{amount:>6} {term.what}", term)
        if each.hidden:
            say(each.hidden, INDENT + " " * 9)
    for cause in reason.causes:
        _show_part(cause.what or "by rule", cause)


def _entries(seqs: tuple[int, ...]) -> str:
    return ", ".join(f"#{seq}" for seq in seqs)


def _show_part(words: str, part: Part) -> None:
    entries = f" ({_entries(part.entries)})" if part.entries else ""
    say(f"{part.rule} ({part.standing})", f"{INDENT}  {words}{entries} ".ljust(40))
