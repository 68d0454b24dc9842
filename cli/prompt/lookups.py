"""The prompt's read-only commands, and its preview of a pending choice's options."""

from collections.abc import Sequence

import typer

from sandlog.cli.render.entries import show_line, show_waiting
from sandlog.cli.render.odds import show_odds
from sandlog.cli.render.output import say, write
from sandlog.cli.render.settings import show_settings
from sandlog.cli.render.state_table import show_state
from sandlog.cli.render.why import show_explanation
from sandlog.cli.shell.command_group import COMMAND_NAMES, COMMANDS
from sandlog.cli.shell.options import house_line
from sandlog.commands.analysis.explain import ask_why, explain
from sandlog.commands.analysis.odds import odds
from sandlog.commands.assist.legal_moves import LegalMoves
from sandlog.commands.assist.preview import option_outcomes
from sandlog.commands.assist.shorthand import by_prefix, use_expanded, verb_meant
from sandlog.commands.engine.engine import Engine
from sandlog.commands.engine.verbs.house import House
from sandlog.commands.engine.verbs.roster import Join
from sandlog.commands.notation.lexer import Token, text_of
from sandlog.commands.notation.syntax import Syntax
from sandlog.commands.repository.fights import FightRepository
from sandlog.commands.repository.series import predecessor
from sandlog.commands.rules.typed_rolls import example
from sandlog.events.asks import Choice, Slot
from sandlog.events.errors import InputError
from sandlog.projections.text.english import listed
from sandlog.projections.text.spelling import suggestion

LOOKUPS = {
    "state": "Show where the fight stands, or what one combatant sees: state [WHO]",
    "log": "Show the last 10 live entries, or the last N, or all: log [N|all]",
    "why": "Explain an entry or a field, or try a line: why [REF|NAME.FIELD|LINE [--at REF]]",
    "odds": 'Give the chances of an action: odds [--house "SETTINGS"] LINE',
    "help": "List what can be typed, or explain one verb: help [VERB]",
}
_RECENT = 10
_MOST_CHOICES = 3
_WIDEST_COLUMN = 16


def look_up(
    repo: FightRepository, context: typer.Context, command: str, words: Sequence[Token]
) -> None:
    engine = repo.head()
    if command == "odds":
        house, action = _split_house(words)
        show_odds(use_expanded(engine, action, lambda line: odds(engine, text_of(line), house)))
        return
    if command == "why" and words and (words[1:] or " " in words[0].value):
        show_explanation(ask_why(engine, words[0].value if not words[1:] else text_of(words)))
        return
    if len(words) > 1:
        raise InputError(f"{command} takes one word at most.", LOOKUPS[command])
    word, roster = words[0].value if words else None, engine.replay.fight.roster
    if command == "state":
        view = engine.view(word and (by_prefix(word, roster) or word))
        show_state(view, predecessor(repo, engine))
        show_waiting(view)
    elif command == "log":
        _log(engine, word or str(_RECENT))
    elif command == "why":
        who, dot, field = (word or str(engine.replay.history.head)).partition(".")
        show_explanation(explain(engine, f"{(dot and by_prefix(who, roster)) or who}{dot}{field}"))
    elif word:
        _help_with(engine, word, context)
    else:
        _help(engine)


def _split_house(words: Sequence[Token]) -> tuple[str | None, list[Token]]:
    """Take `--house` and its settings out of a line, wherever they stand in it."""
    settings, action, rest = [], [], iter(words)
    for word in rest:
        if word.key == "--house":
            settings.append(word.value)
        elif word == Token("--house"):
            given = next(rest, Token(""))
            settings.append(given.value if given.key is None else text_of([given]))
        else:
            action.append(word)
    return house_line(settings), action


def _log(engine: Engine, count: str) -> None:
    if count != "all" and not (count.isascii() and count.isdigit() and len(count) < 7):
        raise InputError(f'"{count}" is not a number of entries.', LOOKUPS["log"])
    history, view = engine.replay.history, engine.view()
    live = [seq for seq in range(1, len(history) + 1) if history.is_live(seq)]
    for seq in live if count == "all" else live[max(0, len(live) - int(count)) :]:
        show_line(view.line(history[seq]))


def _help(engine: Engine) -> None:
    legal = [syntax.verb for syntax in LegalMoves(engine).verbs()]
    say(", ".join(legal), "Now:    ")
    say(", ".join(s.verb for s in engine.grammar if s.verb not in (*legal, "fight")), "Later:  ")
    say(", ".join([*LOOKUPS, "quit"]), "Always: ")
    say("")
    if not engine.replay.fight.roster:
        show_start(engine)
        say("")
    say("Tab completes, and `help VERB` explains. Any clear prefix of a verb or a name will do.")
    owed = next(engine.current_state().rolls_owed(), None)
    like = f", like {example(owed)}" if owed else ""
    say(f"Answer with just the dice or the option{like}, after a name if several owe one.")
    say("`roll` has the engine roll, `pick` asks unseen, and `n` is `next`.")
    say('For the next fight, with the same rules and one side: fight "TITLE" keep=SIDE')
    say("sandlog's commands work here too, such as amend, audit, report, branches and fights.")


def show_start(engine: Engine) -> None:
    say("Start by bringing everyone in:")
    _show_usage(engine.grammar.syntax(Join))


def _help_with(engine: Engine, word: str, context: typer.Context) -> None:
    verbs = {syntax.verb: syntax for syntax in engine.grammar}
    verb = verb_meant([Token(word)], engine.grammar, LOOKUPS, COMMAND_NAMES)
    if verb in LOOKUPS:
        say(LOOKUPS[verb])
    elif verb in verbs:
        _show_usage(verbs[verb])
        if verbs[verb].command is House:
            show_settings(engine.game, engine.replay.fight)
    elif verb in COMMAND_NAMES:
        command = COMMANDS[verb]
        write(f"{command.get_help(typer.Context(command, context.parent, verb))}\n")
    else:
        hint = engine.grammar.hint_for(word) or suggestion(word, [*verbs, *LOOKUPS], "verbs")
        raise InputError(f"There is no verb {word}.", hint)


def _show_usage(syntax: Syntax) -> None:
    say(syntax.usage(), "  ")
    say(syntax.help, "    ")


class ChoicePreview:
    """Shows what each option of a pending choice would do, once, or again if that changes."""

    def __init__(self) -> None:
        self._shown: dict[Slot, dict[str, list[str]]] = {}

    def show(self, engine: Engine, *, again: bool = False) -> None:
        asks = [each.ask for each in engine.replay.fight.questions if isinstance(each.ask, Choice)]
        earlier = {} if again else self._shown
        self._shown = {ask.slot: option_outcomes(engine, ask) for ask in asks[:_MOST_CHOICES]}
        for slot, grouped in self._shown.items():
            if grouped and grouped != earlier.get(slot):
                _show_outcomes(slot.who, grouped)


def _show_outcomes(who: str, grouped: dict[str, list[str]]) -> None:
    say(f"If {who} chooses now:")
    rows = {listed(options, "or"): text for text, options in grouped.items()}
    column = max(map(len, rows))
    for options, text in rows.items():
        if column > _WIDEST_COLUMN:
            say(f"{options}: {text}", "  ")
        else:
            say(text, f"  {options:<{column}}  ")
