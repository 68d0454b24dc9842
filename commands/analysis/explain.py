"""`why`, with the parts that need the rules: their texts, the checks, and a result's chance."""

from contextlib import suppress
from functools import cache, lru_cache, partial

from msgspec.structs import replace

from sandlog.commands.engine.draft import find_entry
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.names import with_short_name
from sandlog.commands.notation.lexer import text_of, tokens
from sandlog.commands.rules.core_rules import CORE_RULES, UNKNOWN_NAME, unknown
from sandlog.commands.rules.game import Game
from sandlog.commands.rules.rule import Refusal, Rule
from sandlog.events.entry import encode
from sandlog.events.errors import InputError, option
from sandlog.projections.state.fight import REFEREE, Viewer
from sandlog.projections.state.settings import Settings
from sandlog.projections.text.english import percent
from sandlog.projections.text.spelling import folded
from sandlog.projections.views.view import View
from sandlog.projections.views.why import Explanation, RuleText, Why
from sandlog.projections.writeup.brief import in_brief
from .legality import as_played, if_played
from .odds import likelihood


def explainer(engine: Engine, who: str | Viewer | View | None = None) -> Why:
    view = who if isinstance(who, View) else engine.view(who)
    return Why(view, partial(_find_rule, engine.game), engine.game.rules.owner_of)


def _find_rule(game: Game, name: str, house: Settings) -> RuleText | None:
    texts = _texts_under(game, encode(house))
    if name not in texts and (rule := _rules_of(game).get(name)):
        rule = game.rules.in_force(rule, house)
        entries = sorted(set(house.source(*game.rules.changed_in(rule, house))))
        texts[name] = RuleText(rule.id, rule.standing, rule.text, tuple(entries))
    return texts.get(name)


@lru_cache(16)
def _texts_under(_game: Game, _settings: bytes) -> dict[str, RuleText]:
    """Give the cache of rules for some settings. Those hold a map, so their encoding is the key."""
    return {}


@cache
def _rules_of(game: Game) -> dict[str, Rule]:
    return {rule.id: rule for rule in (*CORE_RULES, *game.rules)}


def find_as(view: View, reference: str) -> int:
    """Find an entry for a viewer. A refusal reveals no hidden entry and no hidden label."""
    history, number = view.replay.history, reference.removeprefix("#")
    if view.viewer == REFEREE:
        return find_entry(history, reference)
    with suppress(Refusal):
        seq = find_entry(history, reference)
        if not view.visibility.hides(seq) and (
            number.isdigit() or not view.visibility.withholds(seq)
        ):
            return seq
    if number.isascii() and number.isdigit():
        hint = f"The entries run from 1 to {view.last}: the log lists those that you may see."
        raise UNKNOWN_NAME.refusal(f"There is no entry #{number}.", hint)
    labelled = filter(None, map(history.labelled, history.labels()))
    labels = filter(None, (view.told(history[seq]).label for seq in labelled))
    raise Refusal([unknown("label", number, list(labels))])


def explain(engine: Engine, subject: str, who: str | Viewer | None = None) -> Explanation:
    """`subject` is an entry's number or label, or a path of the state."""
    why = explainer(engine, view := engine.view(who))
    if "." in subject:
        return why.field(with_short_name(engine.replay.fight, subject))
    explanation = with_answer(engine, view, why, why.entry(find_as(view, subject)))
    # Only the referee is told, because the odds would give away an opponent's numbers.
    return with_chance(engine, explanation) if who is None else explanation


def ask_why(
    engine: Engine, subject: str, who: str | Viewer | None = None, at: str | None = None
) -> Explanation:
    """Explain an entry or a field, or say whether a line would have been allowed after `at`."""
    verb, _, rest = subject.strip().partition(" ")
    is_a_verb = engine.grammar.named(folded(verb)) is not None
    is_a_path = "." in subject and engine.replay.fight.called(subject.partition(".")[0])
    is_a_line = (is_a_verb or "." not in rest) if rest else is_a_verb
    if at is None and (is_a_path or engine.replay.history.labelled(subject) or not is_a_line):
        return explain(engine, subject, who)
    if not (line := tokens(subject)) or not (rest or is_a_verb):
        hint = f'Put it in quotes, like this: why "attack WHO TARGET" {option("at", "REF")}'
        raise InputError(f"{option('at')} goes with a line that was not played.", hint)
    view, history = engine.view(who), engine.replay.history
    seq = history.head if at is None else history.node(find_as(view, at))
    legality = if_played(engine, view, line, view.visibility.stand_in(seq))
    explanation = Explanation(text_of(line), [], [], [], legality=legality)
    return _with_rules(engine, explanation, engine.replay.at(seq).settings)


def with_answer(engine: Engine, view: View, why: Why, explanation: Explanation) -> Explanation:
    """Put first what an action came to, and whether the rules allowed it."""
    entries = [engine.replay.history[step.seq] for step in explanation.steps]
    if not (entries and (legality := as_played(engine, view, entries[0]))):
        return explanation
    answer = in_brief(view.model, [moment for each in entries for moment in why.moments(each.seq)])
    explanation = replace(explanation, answer=answer or None, legality=legality)
    return _with_rules(engine, explanation, engine.replay.at(entries[0].parent).settings)


def _with_rules(engine: Engine, explanation: Explanation, house: Settings) -> Explanation:
    checks = explanation.legality.checks if explanation.legality else ()
    failed = [each for each in checks if not each.passed]
    cited = filter(None, (_find_rule(engine.game, each.rule, house) for each in failed or checks))
    return replace(explanation, rules=list(dict.fromkeys([*cited, *explanation.rules])))


def with_chance(engine: Engine, explanation: Explanation) -> Explanation:
    if found := likelihood(engine, [step.seq for step in explanation.steps]):
        result, chance = found
        return replace(explanation, result=result, chance=str(chance), percent=percent(chance))
    return explanation
