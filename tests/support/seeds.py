"""Fights with a seed of the older kind, which has no chain, and copies of fights."""

from sandlog.commands.notation.source import SourceFile
from sandlog.commands.transfer.importing import import_fight, read_export
from sandlog.commands.verify.verify import verify
from sandlog.events import jsonl
from support.forgery import entries_of, event_in, rehashed
from support.table import Table, play


def exported(table):
    return b"".join(jsonl.write(table.engine.links)).decode()


def imported(export, secrets=()):
    table = Table(import_fight(read_export(SourceFile("log.jsonl", export))))
    table.engine.secrets.update(secrets)
    return table


def unchained(opening):
    """Open a fight as format 1 did. The lines must make no engine roll."""
    table = play(opening)
    entries = entries_of(exported(table))
    del event_in(entries, "core.seed-committed")[0]["chain"]
    return imported(rehashed([entry | {"format": 1} for entry in entries]), table.engine.secrets)


def problems(entries):
    """Hash some entries, and give what `verify` says of them."""
    links = read_export(SourceFile("log.jsonl", rehashed(entries))).links
    return [f"#{each.seq} {each.text}" for each in verify(links).problems]
