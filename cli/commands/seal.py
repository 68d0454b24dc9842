"""`seal`: a player's own commitment to a pick, for playing by post."""

from sandlog.cli.render.output import say, write, write_json
from sandlog.cli.shell.options import JSON, argument
from sandlog.commands.rules.value_types import word
from sandlog.events import phrases
from sandlog.events.errors import InputError


def seal(option: str = argument("OPTION", "What you pick."), json: bool = JSON) -> None:
    """Seal a pick to post it: make a phrase that nobody can guess, and give its hash.

    Nothing is stored, so keep the phrase.

    \b
    sandlog seal feint
    """
    if " " in option.strip():
        raise InputError(
            "Give only the option. The rest is made up for you.", "Try: sandlog seal feint"
        )
    sealed = phrases.seal(word("option").read(option))
    if json:
        write_json(sealed)
        return
    say("Post this now:")
    write(f"  sha256={sealed.sha256}\n")
    say("Keep this phrase to yourself until the referee asks for it:")
    write(f"  {sealed.phrase}\n")
