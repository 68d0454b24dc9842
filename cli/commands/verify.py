"""`verify`: check a log's hashes, reveals and engine rolls."""

import typer

from sandlog.cli.render.output import say, warn, write_json
from sandlog.cli.shell.options import FILE, JSON, open_repo, option
from sandlog.commands.notation.source import read_source
from sandlog.commands.transfer.importing import CHANGED, load, read_export
from sandlog.commands.verify import verify as verifying
from sandlog.events.errors import CheckFailed, InputError
from sandlog.events.storage.store import SAVE_THE_REST
from sandlog.projections.text.english import counted, listed

_MOST_NAMED = 5
_NO_CHAIN = "A script has no hashes, so nothing can show whether it was changed."


def verify(
    context: typer.Context,
    file: str | None = FILE,
    fingerprint: str | None = option(
        "--fingerprint HEX", "A fingerprint that was noted down, short or whole."
    ),
    json: bool = JSON,
) -> None:
    """Check the hash chain, every reveal, and every engine roll.

    It runs no rules, and so needs no game. `sandlog audit` checks the play itself.

    \b
    sandlog verify
    sandlog verify ambush.jsonl --fingerprint 5f0c1d2e8a7b3c49
    """
    repo, script = open_repo(context, file), False
    if file is None:
        verdict = verifying.verify_stored(repo, fingerprint)
    else:
        source = read_source(file)
        warn(filter(None, [source.warning]))
        if source.is_export:
            links, _, fault = read_export(source)
            verdict = verifying.verify(links, fingerprint, str(fault or ""))
        elif fingerprint is None:
            verdict, script = verifying.verify(load(source, repo.other_fight).engine.links), True
            warn([f"{_NO_CHAIN} Its lines are legal, and that is all that this shows."])
        else:
            raise InputError(_NO_CHAIN, "Ask for the JSONL that `sandlog export` writes.")
    if json:
        write_json(verdict)
    if not verdict.ok:
        found = [f"#{problem.seq} {problem.text}." for problem in verdict.problems[:10]]
        raise CheckFailed("\n".join(found), _hint(verdict.problems[0], stored=file is None))
    if not (json or script):
        _show(verdict)


def _hint(first: verifying.Problem, *, stored: bool) -> str:
    if isinstance(first, verifying.UnknownFingerprint):
        return "Check the digits. If they are right, this is not the log that they came from."
    return SAVE_THE_REST if stored and isinstance(first, verifying.BrokenLink) else CHANGED


def _show(verdict: verifying.Verification) -> None:
    entries = counted(verdict.entries, "entry", "entries")
    reveals = counted(verdict.reveals, "reveal")
    say(f"Verified: {entries}, {reveals} and {counted(verdict.rolls_checked, 'engine roll')}.")
    if verdict.rolls_unchecked:
        say(_unchecked(verdict))
    say("No rules were run. To check that the entries keep to them: sandlog audit")
    say(f"Fingerprint: {verdict.fingerprint}")
    if verdict.follows is not None:
        following = counted(verdict.follows, "entry follows", "entries follow")
        seq = verdict.entries - verdict.follows
        say(f"The fingerprint given is that of #{seq}, and {following} it.")


def _unchecked(verdict: verifying.Verification) -> str:
    rolls, seqs = counted(verdict.rolls_unchecked, "engine roll"), verdict.unchecked
    where = [f"#{seq}" for seq in seqs[:_MOST_NAMED]]
    if len(seqs) > _MOST_NAMED:
        where.append(counted(len(seqs) - _MOST_NAMED, "later entry", "later entries"))
    return (
        f"Not verified: {rolls} cannot be checked, in {listed(where)}. The seed is of an older "
        "kind, which proves nothing until `end` reveals it in the file that began it."
    )
