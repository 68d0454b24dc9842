"""The stock phrases that all games share. `{a}` acts, on `{t}`, with the weapon `{w}`.

A way that leaves someone out is used only after a clause about the same two.
None has a pronoun of its own, and only those that tell a death have a word for it.
"""

Ways = dict[str, tuple[str, ...]]

OPENS = ("{a faces} {t}", "{a stands} against {t}")
ALREADY = {
    "dead": ("{a is} dead from the start",),
    "down": ("{a is} down from the start",),
    "out": ("{a is} in no state to fight",),
    "fled": ("{a is} gone before the fighting starts",),
}
LULL = ("for a moment nobody strikes", "a breath passes without a blow", "everyone waits")
ENDS = (
    ("nobody is left to fight on", "the fight is over, for want of anyone to go on"),
    ("the field is left to {a}", "the fight is over, and {a holds} the field"),
    ("there the fighting stops", "with that, the fight is over"),
)
"""By how many sides are left."""
STILL_DOWN = ("{a is} still down",)
HOLDS_THE_FIELD = ("nobody is left to stand against {a}", "the field is left to {a}")
ONE_AGAINST_MANY = ("{a stands} alone against {many}", "that leaves {a} alone against {many}")
ONE_AGAINST_ONE = ("now it is between {a} and {t}", "only {a} and {t} are left")
OUTNUMBERED = ("the odds are now {many} to {few} against {a}",)
MOTIVES = {
    "hurt": ("badly hurt", "in no state to take another blow", "hurt and tiring"),
    "wounded": ("smarting from a wound", "already wounded"),
    "alone": ("with no ally left standing", "alone now"),
}
MEANWHILE = ("meanwhile", "across the field", "at the same time")

THOUGH = {
    "down": ("though {a} is down",),
    "out": ("though {a} is out of the fight",),
    "dead": ("though {a} has been slain",),
    "fled": ("though {a} has left the field",),
}
MISHAP = "in a mishap"

JOINS: Ways = {
    "ally": ("{a joins} the fight on {ally}'s side", "{a arrives} to help {ally}"),
    "alone": ("{a enters} the fight", "{a arrives} on the field"),
}
TURNS: Ways = {"ally": ("{a goes} over to {ally:his} side",), "alone": ("{a changes} sides",)}
RENAMED = ("from now on, {old} goes by the name of {new}",)

# Clauses for blows. `{tries}` is the weapon's attempt, which ends with the target.
IN_ORDER = {
    "": ("the {w}", ""),
    "led": ("{a:his} {w}", ""),
    "answer": ("the answering {noun}", " in return"),
    "repeat": ("the next {noun}", " with the next {noun}"),
}
"""`{it}` and `{back}`, by what a blow is to the one before."""
MISSES = {
    "miss": (
        "{tries} and {a:misses}",
        "{a misses}{back}",
        "{a misses} with {a:own} {w}",
        "{t twists} away from {a:his} {w}",
        "{t steps} clear of {a:his} {w}",
        "{t steps} clear of {it}",
    ),
    "near": (
        "{a misses} {t:him} by a hair",
        "{a:he} only just {a:misses}{back}",
        "{t feels} only the wind of {a:his} {w}",
        "{t escapes} {it} by an inch",
    ),
    "wide": (
        "{tries} and {a:misses} badly",
        "{a misses} badly with {a:own} {w}",
        "{t avoids} {a:his} {w} with time to spare",
        "{t avoids} {it} with ease",
    ),
    "dodged": ("{t ducks} under {a:his} {w}", "{t weaves} past {a:his} {w}", "{t dodges} {it}"),
    "blocked": (
        "{t turns} {a:his} {w} aside",
        "{t blocks} {a:his} {w}",
        "{t blocks} {it}",
        "{a finds} no way through {t:his} guard",
    ),
    "fumble": ("{a botches} a {noun} at {t:him}", "{a fumbles} with {a:own} {w}"),
    "unsettled": ("{tries}, with the outcome still to come",),
}
HITS = {
    "scratch": ("{t is} grazed{where} by {a:his} {w}",),
    "firm": ("{t is} caught{where} by {a:his} {w}", "{t is} hit by {it}", "{a strikes} home"),
    "mighty": ("{t takes} the full force of {a:his} {w}{where}", "{a lands} a terrible {noun}"),
}
"""For any weapon, besides its own."""
REPEATED = ("{a hits} {mark}{times}", "{a strikes} home{times}", "{a:his} {w finds} {mark}{times}")
AT_THE_FALLEN = {
    (True, False): "{a:his} {w finds} {mark}",
    (False, False): "{a:his} {w misses} {t}, {t:who} is already down",
    (True, True): "{a:his} {w strikes} {t:his} lifeless body",
    (False, True): "{a:his} {w misses} {t:his} lifeless body",
}
"""By whether it hits, and whether they are dead."""
COSTLY_FUMBLE = ("{a:he} {cost} with a wild {noun} at {t:him}", "{a:he} {cost} in a botched {noun}")
HITS_SELF = ("{a is} struck by a blow of {a:his} own",)
MISSES_SELF = ("{a tries} and {a:fails} to land a self-inflicted blow",)
HARMLESS = (
    "{a hits} {mark}{times} to no effect",
    "{a connects}{times} without doing any harm",
    "{t shrugs} off {a:his} {w}",
)

# What becomes of the target. These run on from "who", or from a subject.
FALLS = {
    "dead": ("{t:falls} dead", "{t:dies} on the spot", "{t:is} killed outright"),
    "down": ("{t:falls} bleeding", "{t:goes} down in a spreading pool of blood"),
    "out": ("{t:goes} down and out of the fight", "{t:drops} out of the fight"),
}
ALREADY_DOWN = ("{t:is} already down",)
FINISHED = ("{t:dies} without rising again", "{t:is} killed there")
FAILING = ("{t:is} left barely standing", "nearly {t:falls}", "cannot take much more")
BADLY_HURT = ("{t:is} badly hurt", "{t:takes} a serious wound")

# Several misses.
TRADE = (
    "{a} and {t} trade blows, and neither lands one",
    "{a finds} no opening, and {a:gives} none",
    "{a} and {t} go at each other in vain",
    "neither {a} nor {t} can find an opening",
    "{a} and {t} circle and strike, to no effect",
)
TRADE_ARMED = ("{a} and {t} trade blows, {w} against {v}, and neither lands one", *TRADE[1:])
ALL_MISS = (
    "{a goes} for {t:him}{times} in vain",
    "{a misses} {t:him}{times}",
    "{a misses}{times}",
    "{t keeps} {a:him} at bay",
)
HOLDS_OFF = ("{a holds} {t:him} off but {a:lands} nothing", "{a trades} blows with {t:him} in vain")
NOBODY_HITS = (
    "blow after blow goes wide",
    "many blows fly in vain",
    "one attack after another fails",
)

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
