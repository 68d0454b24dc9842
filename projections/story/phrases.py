"""The stock phrases that all games share. `{a}` acts, on `{t}`, with the weapon `{w}`.

None has a pronoun of its own, and only those that tell a death have a word for it.
"""

Ways = dict[str, tuple[str, ...]]

OPENS = ("{a faces} {t}", "{a stands} against {t}")
OPENS_THREE_WAYS = ("the sides are drawn: {sides}",)
ALREADY = {
    "dead": ("{a is} dead from the start",),
    "down": ("{a is} down from the start",),
    "out": ("{a is} in no state to fight",),
    "fled": ("{a is} gone before the fighting starts",),
}
LULL = (
    "for a moment nobody strikes",
    "a long breath passes without a blow",
    "everyone waits, and watches",
)
ENDS = ("then the fight is over", "and there the fighting stops", "with that, the fight is done")
ENDS_EMPTY = ("nobody is left to fight on", "the fight is over, for want of anyone to go on")
ENDS_WITH_FALLEN = (
    "in the quiet that follows, {a does} not get up",
    "the fight is over, and still {a does} not get up",
)
MEANWHILE = ("meanwhile", "in those same seconds", "at the same time", "all the while")

WHILE_FALLING = ("in the very instant that {a} is struck down", "even as {a} goes over")
THOUGH = {
    "down": ("though {a} is down",),
    "out": ("though {a} is out of the fight",),
    "dead": ("though {a} has been slain",),
    "fled": ("though {a} has left the field",),
}
MISHAP = "in a mishap"

JOINS: Ways = {
    "ally": (
        "{a joins} the fight on {ally}'s side",
        "{a arrives} to help {ally}",
        "{a comes} running to fight beside {ally}",
    ),
    "alone": ("{a enters} the fight", "{a arrives} on the field"),
}
TURNS: Ways = {
    "ally": ("{a goes} over to {ally:his} side", "{a changes} sides to stand with {ally:him}"),
    "alone": ("{a changes} sides",),
}
RENAMED = ("{old} goes by a new name from now on: {new}",)

# Clauses for blows. `{tries}` is the attempt, which ends with the target.
MISSES = {
    "miss": (
        "{tries} and {a:misses}",
        "{t twists} away from {a:his} {w}",
        "{a:his} {w falls} short of {t:him}",
        "{tries} in vain",
        "{t steps} clear of {a:his} {w}",
    ),
    "near": (
        "{a:his} {w misses} {t:him} by a hair",
        "{t feels} only the wind of {a:his} {w}",
        "{tries} and only just {a:misses}",
        "{a:his} {w passes} within an inch of {t:him}",
    ),
    "wide": (
        "{a:his} {w goes} nowhere near {t:him}",
        "{tries} and {a:misses} badly",
        "{t avoids} {a:his} {w} with time to spare",
    ),
    "dodged": (
        "{t ducks} under {a:his} {w}",
        "{t weaves} out of the way of {a:his} {w}",
        "{t slips} aside from {a:his} {w}",
    ),
    "blocked": (
        "{t turns} {a:his} {w} aside",
        "{a:his} {w jars} against {t:his} guard",
        "{t blocks} {a:his} {w}",
        "{t fends} off {a:his} {w}",
    ),
    "fumble": (
        "{a botches} a {noun} at {t:him}",
        "{a fumbles} a {noun} meant for {t:him}",
        "{a misses} {t:him} with a wild {noun}",
    ),
    "unsettled": ("{tries}, with the outcome still to come",),
}
AT_THE_FALLEN = {
    True: ("{a:his} {w strikes} {mark}", "{a:his} {w finds} {mark}"),
    False: ("{a:his} {w misses} {t}, {t:who} is already down",),
}
AT_THE_BODY = {
    True: ("{a:his} {w strikes} {t:his} lifeless body",),
    False: ("{a:his} {w misses} {t:his} lifeless body",),
}
COSTLY_FUMBLE = (
    "{a:he} {cost} with a wild {noun} at {t:him}",
    "{a:he} {cost} in a botched {noun} at {t:him}",
)
HITS_SELF = ("{a is} struck by a blow of {a:his} own",)
MISSES_SELF = ("{a tries} and {a:fails} to land a self-inflicted blow",)
HARMLESS = (
    "{a:his} {w glances} harmlessly off {mark}",
    "{a:his} {w lands} without harming {mark}",
    "{a:his} {w connects} but {w:fails} to hurt {mark}",
)
GLANCING = (
    "{a:his} {w} just {w:catches} {mark}",
    "{a manages} to get {a:own} {w} through to {mark}",
    "{a:his} {w}, poorly aimed, still {w:finds} {mark}",
)
AFTER_MISSING = ("at the {nth} try, {blow}", "on the {nth} attempt, {blow}")
WITH_THE_OTHER = ("{a misses} with {a:own} {first}, but {blow}",)
AFTER_HITTING = ("after {hits}, {blow}", "on top of {hits}, {blow}")
LEADS = {True: ("{lead}, and {blow}",), False: ("{lead}, but {blow}",)}

# What becomes of the target. These run on from "who", or from a subject.
FALLS = {
    "dead": (
        "{t:falls} dead",
        "{t:dies} on the spot",
        "{t:is} killed outright",
        "{t:drops} dead",
    ),
    "down": (
        "{t:falls} bleeding",
        "{t:goes} down in a spreading pool of blood",
        "{t:collapses}, bleeding",
    ),
    "out": (
        "{t:goes} down and out of the fight",
        "{t:drops} out of the fight",
        "{t:collapses}, out of the fight",
    ),
}
ALREADY_DOWN = ("{t:is} already down",)
FINISHED = ("{t:dies} without rising again", "{t:is} killed there")
FAILING = (
    "{t:is} left barely standing",
    "{t:reels} and nearly {t:falls}",
    "{t:stays} upright by will alone",
    "cannot take much more",
)
BADLY_HURT = ("{t:is} badly hurt", "{t:takes} a serious wound")
UNTROUBLED = ("hardly {t:notices}", "{t:is} little the worse")

# Whole sentences.
AT_ONCE = (
    "{x}, even as {y}",
    "{x}; in the same instant {y}",
    "just as {x}, {y}",
    "{x}, while {y}",
)
IN_TURN = {
    True: ("{x}, and in return {y}", "{x}; then {y}", "{x}, and a moment later {y}"),
    False: ("{x}, and in answer {y}", "{x}; in reply, {y}", "{x}, and then {y}"),
}
AND = ("{x}, and {y}",)
AND_THEN = ("{x}, then {y}",)
TRADE = (
    "{a} and {t} trade blows, and neither lands one",
    "{a} and {t} go at each other, but nothing gets through",
    "neither {a} nor {t} can land a blow on the other",
    "blows pass between {a} and {t}, all in vain",
)
TRADE_ARMED = (
    "{a} exchanges blows with {t}, {w} against {v}, and both miss",
    "{a} trades blows with {t}, {w} against {v}, and neither lands one",
)
ALL_MISS = (
    "{a goes} for {t:him}{times} in vain",
    "{a attacks} {t:him}{times} to no effect",
    "{a tries}{times} to hit {t:him} and {a:fails}",
)
MISSES_ONE = ("{a misses} {t}",)
MISSES_LISTED = ("blows go astray: {misses}", "there is a flurry of misses: {misses}")
MANY_MISS = (
    "blows from {a:him} all fail to land",
    "{a attacks} in a flurry, and nobody is hit",
)
TOLLS = {
    "dead": ("{t dies} of {a:his} {noun}", "{a:his} {noun} kills {t:him}"),
    "down": ("{a:his} {noun} leaves {t:him} down and bleeding",),
    "out": ("{a:his} {noun} puts {t:him} out of the fight",),
}
BOTH_FALL = ("both fall: {a is} {a_fate}, and {t is} {t_fate}",)
BOTH_FALL_ALIKE = ("{a} and {t} fall together, both {a_fate}",)
FATES = {"dead": "dead", "down": "down and bleeding", "out": "out of the fight"}

# `{by}` is " by the fire" or nothing, and `{why}` is a reason in brackets or nothing.
HURTS: Ways = {
    "": ("{a is} hurt{by}{why}", "{a is} injured{by}{why}"),
    "dead": ("{a is} hurt{by}{why} and {a:dies}", "{a is} injured{by}{why} and {a:falls} dead"),
    "down": ("{a is} hurt{by}{why} and {a:falls} bleeding",),
    "out": ("{a is} hurt{by}{why} and {a:drops} out of the fight",),
}
HEALS: Ways = {
    "": ("{a is} healed{by}{why}",),
    "active": ("{a is} healed{by}{why} and {a:comes} back into the fight",),
    "down": ("{a is} healed{by}{why} and {a:breathes} again, though still down",),
}
DECREES: Ways = {
    "active": ("{a is} back in the fight{why}", "{a returns} to the fight{why}"),
    "down": ("{a goes} down{why}",),
    "out": ("{a drops} out of the fight{why}", "{a is} put out of the fight{why}"),
    "dead": ("{a dies}{why}",),
    "fled": ("{a flees} the field{why}",),
}
APPEARS = ("{a comes} out of hiding", "{a bursts} into view", "{a springs} from hiding")
STIRS = ("{a is} alive after all, though still down{why}",)
