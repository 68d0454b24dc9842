"""The game's own phrases for the story. `{a}` acts, on `{t}`."""

# How a blow came about. `{a}` strikes it.
SPRINGS = ("{a bursts} from hiding", "{a breaks} cover without warning")
FLANKS = (
    "{a darts} round to {t:his} blind side",
    "{a slips} behind {t:him}",
    "{a circles} to {t:his} flank",
)
FLANKS_UNSEEN = ("{a steals} out of hiding behind {t:him}", "{t} never sees {a} slip out of cover")
PROVOKED = {
    True: ("{t tries} to slip behind {a:him}", "{t makes} a clumsy try for {a:his} flank"),
    False: (
        "{t is} caught trying to circle {a:him}",
        "{t leaves} an opening while circling {a:him}",
    ),
}
"""By whether the free attack hits."""
COUNTERS = {
    True: ("{a lands} a counterstroke on {mark}", "{a:his} counterstroke catches {mark}"),
    False: ("{a:his} counterstroke fails to reach {t:him}", "{t is} ready for {a:his} riposte"),
}
SHIELDED = ("{t catches} {a:his} shot on a shield", "{a:his} shot thuds into {t:his} shield")
UNSHIELDED = ("{t has} no shield to raise",)

CUT_OFF = (
    "{t wheels} in time to stop {a:him} slipping past",
    "{t heads} off {a:his} flanking move",
)
FLANKED = ("{a gets} round {t:his} flank",)
HIDES = (
    "{a melts} into cover, unseen by {t:him}",
    "{a slips} out of {t:his} sight",
    "{a hides} from {t:him}",
)
SPOTTED = (
    "{a tries} in vain to hide from {t:him}",
    "{a ducks} for cover but {a:fails} to fool {t:him}",
    "{t spots} {a:him} trying to hide",
)
STAYS_HIDDEN = ("{a stays} out of {t:his} sight", "{a keeps} still and {a:escapes} {t:his} notice")
FOUND = ("{t uncovers} {a:his} hiding place", "a careless noise gives {a:him} away to {t}")
SEARCHES = ("{a searches} the surroundings", "{a combs} the ground", "{a casts} about")
FINDS_NOBODY = ("{a searches} and {a:finds} nobody hiding", "{a looks} around in vain")
RUNS = ("{a runs} {where}", "{a dashes} {where}", "{a hurries} {where}")
BREAKS_COVER = (
    "{a comes} out of hiding and {a:runs} {where}",
    "{a sprints} out of hiding, {where}",
)
FLEES = ("{a turns} and {a:flees}", "{a breaks} off and {a:flees}", "{a flees} the field")
BOLTS = ("{a bolts} from hiding and {a:flees}", "{a gives} up hiding and {a:flees}")
EVADES = ("{a starts} ducking and weaving", "{a keeps} moving, ready to dodge")
RECOVERS = {
    "guard": ("{a settles} back into a fighting stance", "{a finds} firmer footing"),
    "awareness": ("{a takes} a breath and {a:looks} around", "{a pauses} to watch and listen"),
}
HELD = ("{a is} held fast", "{a is} pinned in place")
FREED = ("{a breaks} free", "{a is} free to move again")

OPENS = ("then the fight is on in earnest", "all at once, battle is joined")
QUICK = ("as battle is joined, {a is} first to move", "the fight begins with {a} a step ahead")
SLOW = ("battle is joined before {a is} ready", "the fight begins with {a} a step behind")
