"""The stock phrases for attacks.

`{a}` attacks `{t}`, and `{w}` is the means (" with the knife") or nothing. `{it}` is the attack as
a noun. Nobody's gender is known, so no phrase has a pronoun for a combatant.
"""

from sandlog.events.games.virtual_illusions import Maneuver

MANEUVERS: dict[tuple[Maneuver, Maneuver], tuple[str, ...]] = {
    ("probe", "feint"): (
        "{a} probes{w}, too patient to be drawn by {t}'s feint",
        "a feint from {t} does not fool {a}, who keeps probing{w}",
        "probing{w}, {a} sees straight through {t}'s feint",
    ),
    ("probe", "smash"): (
        "{a} probes for an opening{w}, and {t} answers with a smash",
        "a careful probe from {a}{w} runs into {t}'s smashing defense",
        "while {a} is still probing{w}, {t} smashes forward",
    ),
    ("probe", "probe"): (
        "{a} probes{w}, and {t} probes back just as warily",
        "each probing for a weakness, {a} and {t} circle until {a} commits{w}",
        "probe meets probe as {a} tests {t}{w}",
    ),
    ("feint", "smash"): (
        "{a} feints{w}, and {t} smashes at empty air",
        "a feint from {a}{w} draws {t} into a wasted smash",
        "just as {t} commits to a smash, {a}'s feint{w} changes its line",
    ),
    ("feint", "probe"): (
        "{a} feints{w}, but {t} is probing and reads the trick",
        "a feint from {a}{w} is wasted on {t}'s probing guard",
        "probing calmly, {t} ignores {a}'s feint{w}",
    ),
    ("feint", "feint"): (
        "{a} feints{w}, {t} feints back, and neither is fooled",
        "feint answers feint as {a} goes for {t}{w}",
        "neither takes the bait when {a} feints{w} and {t} does the same",
    ),
    ("smash", "probe"): (
        "{a} smashes{w} through {t}'s probing guard",
        "a smash from {a}{w} catches {t} still probing",
        "before {t} can finish probing, {a} comes smashing in{w}",
    ),
    ("smash", "feint"): (
        "{a} smashes in{w}, taken in by {t}'s feint",
        "a feint from {t} draws {a}'s smash{w} off its line",
        "lured by {t}'s feint, {a} commits to a smash{w}",
    ),
    ("smash", "smash"): (
        "{a} smashes in{w}, and {t} meets force with force",
        "smash meets smash as {a} drives at {t}{w}",
        "neither gives an inch when {a} smashes in{w} and {t} smashes back",
    ),
}

TAGS = (
    "with {t} still {plight}, {a} sees a chance",
    "{t} is {plight}, and {a} makes the most of it",
    "the moment to strike is now, while {t} is {plight}",
)
TAGS_SPENT = (
    "by the end of it {t} is no longer {plight}",
    "at least {t} is not {plight} any more",
    "the struggle leaves {t} {plight} no longer",
)

BLOW = ("{a}'s blow", "{a}'s attack", "{a}'s strike")
FOR_TOOL = ("{a}'s try for {tool}", "{a}'s attempt on {tool}")
FOR_ASPECT = ("{a}'s attempt to leave {t} {plight}", "{a}'s bid to have {t} {plight}")

RESULTS = {
    "blocked": (
        "{b} is there to stop {it}",
        "{it} gets no further than {b}",
        "only {b}'s guard keeps {it} from landing",
    ),
    "wide": (
        "{it} goes nowhere near",
        "there is never any danger in {it}",
        "{t} avoids {it} with time to spare",
    ),
    "miss": ("{it} falls short", "{t} turns {it} aside", "nothing comes of {it}"),
    "near": (
        "{it} fails by a hair",
        "{t} escapes {it}, but only just",
        "another inch, and {it} would have told",
    ),
    "harmless": (
        "{it} touches {t} and does no harm",
        "{t} feels {it}, but is none the worse",
        "for all that, {it} barely brushes {t}",
    ),
    "light": ("{it} grazes {t}", "{t} comes away with a scratch", "some of {it} gets through"),
    "solid": (
        "{it} lands squarely",
        "{t} takes a solid hit",
        "there is real weight behind {it}, and {t} feels it",
    ),
    "heavy": (
        "{it} lands with terrible force",
        "{t} reels under {it}",
        "nothing softens {it}, and {t} staggers",
    ),
    "out": (
        "{it} lands, and {t} goes down",
        "{t} crumples under {it}, out of the fight",
        "that is one blow too many, and {t} falls",
    ),
}
PAST_GUARD = (
    "not even {b} can get in the way",
    "{b} moves to shield {t}, too late",
    "the guard that {b} has set is not enough",
)
DENIED = (
    "{a} gets through{how}, and {t} loses the use of {tool}",
    "{t} is{just} too slow, and must do without {tool}",
    "{a}'s attempt succeeds{how}, depriving {t} of {tool}",
)
PLACED = (
    "{a} gets through{how}, and {t} is {plight}",
    "{t} is{just} too slow, and ends up {plight}",
    "{a}'s attempt succeeds{how}, leaving {t} {plight}",
)
DRIVEN = (
    "the upper hand that {a} won earlier drives it deeper",
    "all of {a}'s momentum is behind it",
    "it hurts the more for the ground that {a} has already gained",
)
STREAK = (
    "more and more, {a} sets the pace",
    "{a} has outguessed the enemy again",
    "the upper hand is firmly {a}'s now",
)
EDGE_LOST = (
    "the edge that {a} had built is gone",
    "with that, {a} can count on momentum no longer",
    "for {a}, the upper hand has slipped away",
)
UNFINISHED = (
    "{a} closes on {t}{w}, and there the story waits",
    "the last we see is {a} going for {t}{w}",
)
