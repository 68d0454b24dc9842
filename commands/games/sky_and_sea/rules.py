"""The rules of When Sky and Sea Were Not Named in our words, each with where it comes from."""

from sandlog.kit import Preset, Rulebook
from sandlog.projections.games.sky_and_sea.settings import HouseRules
from . import wordings

_PUBLISHED = Preset(
    "derived",
    "Shots as the game's public pages have them.",
    {"range-penalty": "spans", "ranged-block": "shield"},
)

RULES = Rulebook("sky-and-sea", HouseRules, presets={"published": _PUBLISHED})
add, define = RULES.add, RULES.define

ROLL = define(
    "roll",
    "derived",
    "A roll is one die plus any modifier. It beats a number only by exceeding it.",
)
OPPOSED = define(
    "opposed",
    "source",
    "Above the foe's Awareness a maneuver succeeds. "
    "Short of that it is a struggle when above the foe's Intellect, and otherwise fails.",
)
STRUGGLE = define("struggle", "source", wordings.struggle)
INITIATIVE = define(
    "initiative",
    "source",
    "Each hero rolls Maneuver against the best Awareness on the sides with no hero, "
    "to act before the foes on a success and after them otherwise.",
)
IN_COMBAT = add("in-combat", "source", "Initiative starts combat, and only once.", waivable=False)
INITIATIVE_FIRST = add("initiative-first", "source", wordings.initiative_first)
TURN_ORDER = add("turn-order", "house", wordings.turn_order)
ONE_ACTION = add("one-action", "house", wordings.one_action)
NO_FREEDOM = add(
    "no-freedom",
    "source",
    "Someone who is restrained cannot evade, outflank or hide, "
    "nor, by our own ruling, run or flee.",
)
UNABLE = add(
    "unable",
    "house",
    "At 0 Life a combatant is out, and Life above 0 revives. "
    "The out and the fled no longer act, evade, hide or observe.",
)
NO_TARGET = add(
    "no-target",
    "house",
    "A roll needs someone else to be made against, who is not out and has not fled.",
    waivable=False,
)
TOO_FAR = add("too-far", "house", wordings.too_far)
NO_SUCH_TERRAIN = add(
    "no-such-terrain", "house", "A run can end in a threshold only where the span has one."
)
FLEE = define(
    "flee",
    "house",
    "Fleeing is an action, which takes a combatant off the field from any span, with no roll. "
    "Only the referee can bring them back.",
)
RECOVER = define("recover", "derived", wordings.recover)
OUT_OF_RANGE = add(
    "out-of-range", "derived", "A melee attack or an outflank reaches only within the span."
)
RANGE_PENALTY = define("range-penalty", "derived", wordings.range_penalty)
ATTACK = define("attack", "derived", wordings.attack)
RANGED_BLOCK = define("ranged-block", "derived", wordings.ranged_block)
UNBLOCKED = define(
    "unblocked", "house", "A shot that beats Agility hits a target who cannot block it."
)
HARM = define("harm", "house", wordings.harm)
MARGIN = define("margin", "house", wordings.margin)
MOST_LIFE = define("most-life", "house", wordings.most_life)
FLOOR = define("floor", "house", "Life, Guard and Awareness never go below 0.")
NO_OPENING = add(
    "no-opening",
    "house",
    "A melee attack that does not hit, unless it is a counter, lets its target counter for free "
    "until the next action, counter, initiative or band.",
    waivable=False,
)
EVADE = define(
    "evade",
    "source",
    "Until an evader's band next begins, "
    "the evader's Maneuver roll comes off the total of each attack on them.",
)
EVADING = add("evading", "source", "An evader cannot counter.")
THRESHOLD = add(
    "threshold", "source", "Whoever occupies a threshold can neither evade nor be outflanked."
)
NO_AWARENESS = add("no-awareness", "source", wordings.no_awareness)
OUTFLANK = define(
    "outflank",
    "source",
    "An outflank that succeeds opens a free melee attack with Agility added. "
    "One that fails hands the foe a free melee attack instead.",
)
NEEDS_COVER = add("needs-cover", "source", "Nobody hides in a span without cover.")
HIDE = define(
    "hide",
    "source",
    "The sharpest observer opposes a Hide roll for all of them. "
    "A success hides from exactly those observers, and a failure from nobody.",
)
HIDDEN = add("hidden", "source", "Those who are unaware of a combatant cannot target them.")
UNAWARE = define("unaware", "source", wordings.unaware)
ADVANTAGE = define(
    "advantage",
    "derived",
    "An attack from hiding on an unaware foe rolls the attack die and the Maneuver die, "
    "and keeps the higher.",
)
EXPOSED = define(
    "exposed",
    "source",
    "An action or a free attack ends hiding as it is declared, but keeps its own benefit.",
)
RUN_AND_HIDE = define(
    "run-and-hide",
    "source",
    "A run into cover may include a Hide roll against every active opponent. "
    "The unaware stay so unless it fails.",
)
SEARCH = define(
    "search",
    "house",
    "A search makes everyone in the span who is hidden from the searcher roll Hide again, "
    "in joining order, against all who are unaware of them.",
)
