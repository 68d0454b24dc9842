"""Tallies with a floor or a ceiling, and tallies that feed others."""

from sandlog.commands.rules.rule import Rule
from sandlog.events.base import Tally, tally


def at_least(least: int, raw: Tally, rule: Rule) -> Tally:
    return tally(*raw.terms, rule.term(max(0, least - raw.total), f"to make it {least}"))


def at_most(most: int, raw: Tally, rule: Rule) -> Tally:
    return tally(*raw.terms, rule.term(min(0, most - raw.total), f"to make it {most}"))


def entries_of(*tallies: Tally) -> tuple[int, ...]:
    return tuple(entry for each in tallies for term in each.terms for entry in term.entries)
