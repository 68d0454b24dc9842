"""Each combatant's pronouns and epithets, from `describe` lines and from earlier fights."""

from collections import defaultdict
from functools import reduce

from sandlog.events.core import Described, Description, Joined
from .fates import earlier_numbers
from .renames import renames, versions
from .replay import Replay

UNDESCRIBED = Description()


def descriptions(replay: Replay) -> dict[str, Description]:
    """A `like=` copy takes the description that its model had when the copy joined."""
    history, roster, given = replay.history, replay.fight.roster, defaultdict(list)
    joins, names = dict.fromkeys(member.entry for member in roster.values()), dict[str, str]()
    for seq in joins:
        names |= renames(history, versions(history, seq)[1:], [seq])
    for aside in history.notes().get(1, ()):
        for said in aside.every(Described):
            who = said.who if said.who in roster else names.get(said.who)
            given[who].append((aside.seq, said.description))
    brought: dict[str, Description] = {}

    def described(who: str, before: int) -> Description:
        since = (description for seq, description in given[who] if seq < before)
        return reduce(revised, since, brought.get(who, UNDESCRIBED))

    for seq in joins:
        for event in history[seq].every(Joined):
            if event.like:
                first_joined = min((seq, *earlier_numbers(history, seq)))
                brought[event.who] = described(event.like, first_joined)
            elif event.description:
                brought[event.who] = event.description
    now = ((who, described(who, len(history) + 1)) for who in roster)
    return {who: description for who, description in now if description != UNDESCRIBED}


def revised(old: Description, new: Description) -> Description:
    epithets = tuple(dict.fromkeys((*old.epithets, *new.epithets)))
    short, plural = new.short or old.short, new.plural or old.plural
    return Description(new.pronouns or old.pronouns, short, epithets, plural)
