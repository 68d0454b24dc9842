"""Whether a line was allowed, or would have been, with the figures of each check that it met."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from sandlog.commands.engine.actions import breaches_of, checks_of, named_effects
from sandlog.commands.engine.draft import Draft
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.judge import clarified, judge
from sandlog.commands.engine.names import find_combatant
from sandlog.commands.engine.sources import AnswerSource
from sandlog.commands.notation.lexer import Token
from sandlog.commands.rules.command import Action, Command
from sandlog.commands.rules.core_rules import WAITING
from sandlog.commands.rules.rule import Breach, Refusal, Rule, spoken
from sandlog.events.entry import Entry
from sandlog.events.errors import InputError, SandlogError
from sandlog.projections.state.fight import REFEREE, Fight, Viewer
from sandlog.projections.state.fold import in_edition
from sandlog.projections.state.stats import attribute, stats_of
from sandlog.projections.state.unseen import as_known_to, hidden_from, mentions, names_of
from sandlog.projections.views.view import View
from sandlog.projections.views.why import Checked, Legality

_NOT_FOR_PLAYERS = (
    "Ask the referee. A player can try only an action of their own side, "
    "with no dice, no defined effect and nobody who is hiding."
)


def as_played(engine: Engine, view: View, entry: Entry) -> Legality | None:
    """Judge an action again from the state that it met. Other entries have no checks to show."""
    seen, said = view.visibility, engine.replay.declaration(entry)
    if entry.aside or said.setup or len(said.actors) != 1 or seen.names_unseen(entry):
        return None
    if seen.withholds(entry.seq) or seen.hides(entry.seq):
        return None
    command = engine.grammar.parse_stored(entry.line)
    if not (isinstance(command, Action) and engine.game.is_for_players(type(command))):
        return None
    fight = engine.draft(AnswerSource(), instead_of=entry).fight
    is_own = seen.knows(entry.seq, said.actors[0])
    if entry.ruling and not is_own:
        return Legality(True, "The referee made a ruling on it.")
    breaches = list(breaches_of(engine.game, fight, command))
    checks = list(_checked(engine, view, fight, command, breaches, is_own=is_own))
    if not breaches:
        return Legality(True, "It was allowed, and broke no rule.", checks)
    if all(each.is_excused(fight) for each in breaches):
        return Legality(True, "It was allowed because a rule was switched off.", checks)
    if entry.ruling and all(each.waivable for each in breaches):
        return Legality(True, "It was allowed only by a ruling.", checks)
    return Legality(False, "The rules refuse it. `sandlog audit` says more.", checks)


def if_played(engine: Engine, view: View, line: Sequence[Token], seq: int) -> Legality:
    """Judge a line as if it had come after an entry. It rolls nothing, and stores nothing."""
    command = replace(engine.read(line), label=None)
    if command.aside:
        raise InputError("That is no line of play.", "Give an action, such as an attack.")
    then = engine.replay.at(seq)
    fight = in_edition(replace(then, head=len(engine.links) + 1), then.edition)
    if view.viewer != REFEREE and not _is_theirs_to_ask(engine, view, fight, command):
        return Legality(None, _NOT_FOR_PLAYERS)
    fight = as_known_to(view.viewer, fight)
    source = AnswerSource(engine.secrets, engine.replay.ledger.revealed)
    draft, breaches = Draft(engine.game, engine.replay, fight, source, engine.others), []
    try:
        command = judge(draft, clarified(draft, command))
    except Refusal as refusal:
        breaches = refusal.breaches
        with suppress(SandlogError):
            command = engine.grammar.parse_stored(refusal.line) if refusal.line else command
    checks = list(_checked(engine, view, fight, command, breaches, is_own=True))
    when = f"After #{view.visibility.known(seq)} ({view.model.presenter.when(then).brief})"
    if not breaches:
        by_ruling = ", with its ruling" if command.ruling else ""
        return Legality(True, f"Yes. {when}, that would have been allowed{by_ruling}.", checks)
    waivable = view.viewer == REFEREE and all(each.waivable for each in breaches)
    unless = ", but for a ruling" if waivable else ""
    return Legality(False, f"No. {when}, that would have been refused{unless}.", checks)


def _is_theirs_to_ask(engine: Engine, view: View, fight: Fight, command: Command) -> bool:
    """A yes or a no about a foe's line would let a player feel for the foe's numbers."""
    if not (isinstance(command, Action) and engine.game.is_for_players(type(command))):
        return False
    known, said = as_known_to(view.viewer, fight), engine.grammar.syntax(type(command))
    named = [find_combatant(known, name) for name in sorted(said.declaration(command).named)]
    actor = find_combatant(known, command.actor or "")
    is_own = all(
        view.viewer.knows(f, actor) for f in (fight, view.replay.fight) if actor in f.roster
    )
    is_plain = not (command.typed() or any(named_effects(command)))
    return is_own and is_plain and not _names_a_hider(view, fight, named)


def _names_a_hider(view: View, fight: Fight, named: Sequence[str]) -> bool:
    """Say whether a line names someone whose place the viewer's cards leave out."""
    if view.viewer == REFEREE:
        return False
    card, keys = view.model.presenter.card, stats_of(fight.game).keys("place")

    def place(who: str, viewer: Viewer) -> list[object]:
        return [getattr(card(fight, who, viewer), attribute(key), None) for key in keys]

    here = (who for who in named if who in fight.roster)
    return any(place(who, view.looking_back) != place(who, REFEREE) for who in here)


def _checked(
    engine: Engine,
    view: View,
    fight: Fight,
    command: Command,
    breaches: Sequence[Breach],
    *,
    is_own: bool,
) -> Iterator[Checked]:
    """A player is told only the first breach, as at a seat, and none of a foe's numbers."""
    unseen = names_of(fight, hidden_from(view.viewer, fight))
    named = sorted(engine.grammar.syntax(type(command)).declaration(command).named)
    is_private = _names_a_hider(view, fight, named)

    def checked(rule: Rule, text: str, *, passed: bool) -> Checked:
        rule = engine.game.rules.in_force(rule, fight.settings)
        if is_private or mentions([text], unseen) or (rule is WAITING and view.viewer != REFEREE):
            text = ""
        return Checked(passed, text or rule.text, rule.id, rule.standing)

    for breach in breaches if view.viewer == REFEREE else breaches[:1]:
        yield checked(breach.rule, spoken(breach.message) if is_own else "", passed=False)
    if isinstance(command, Action) and all(each.waivable for each in breaches) and not is_private:
        broken = {breach.rule.id for breach in breaches}
        for rule, public, own in checks_of(engine.game, fight, command):
            if rule.id not in broken and (text := (is_own and own) or public):
                yield checked(rule, text, passed=True)
