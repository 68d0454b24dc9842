"""The game's own phrases for the story. `{a}` acts, `{t}` is the target, and `{o}` opposes."""

FIRST = ("{a is} quickest off the mark", "the first move falls to {a:him}")
TOGETHER = ("everyone moves at once", "nobody gets the jump on anybody")
SLOW = ("{a is} slow to see the danger", "surprise costs {a:him} a long moment")
GUARDS = ("{a waits} on guard", "{a stays} on the defensive", "{a gives} nothing away")
AIMS = ("{a takes} careful aim at {t:him}", "{a studies} {t:him} for an opening")
DOES = ("{a} {deed}",)
USES = ("{a calls} on {deed}", "{a unleashes} {deed}")
ACTS = ("{a acts}: “{deed}”",)
ROAMS = ("{a is} on the move: “{deed}”",)
PLACED = ("a turn of events leaves {a} {where} {t}",)
WHERE = {
    "melee": "toe to toe with",
    "close": "a few paces from",
    "moderate": "a stone's throw from",
    "distant": "a long bowshot from",
    "horizon": "almost out of sight of",
}

# How a blow came about.
EMPOWERED = ("{a calls} on {charm}", "{a unleashes} {charm}")
AIMED = ("the moment comes that {a} has been waiting for", "{a has} the mark at last")
SPOILED = (
    "{t:his} better position spoils {a:his} {noun}",
    "a bad angle spoils {a:his} {noun} at {t}",
)

# A move is its attempt, and then how that came out.
SETS_OFF = {
    "close": ("{a makes} for {t:him}", "{a advances} on {t:him}", "{a starts} towards {t:him}"),
    "withdraw": ("{a starts} to back away from {t:him}", "{a begins} to edge away from {t:him}"),
    "reposition": ("{a starts} circling for position", "{a begins} working round to the flank"),
}
ATTEMPTS = {
    "close": ("{a tries} to close with {t:him}", "{a tries} to reach {t:him}"),
    "withdraw": ("{a tries} to get away from {t:him}", "{a tries} to shake {t:him} off"),
    "reposition": ("{a tries} for a better position", "{a hunts} for a better angle"),
}
INTERCEPTED = ("{tries}, but {o bars} the way", "{tries}, but {o cuts} across the path")
CUT_OFF = {
    "close": ("{t cuts} {a:his} advance short",),
    "withdraw": ("{t cuts} off {a:his} retreat",),
}
"""When the one who intercepts a move is its target."""
THWARTED = ("{tries}, but {o gets} in the way", "{tries}, but {o prevents} that")
FOILED = {
    "close": ("{t keeps} out of {a:his} reach", "{a gains} no ground on {t:him}"),
    "withdraw": ("{a fails} to shake {t:him} off", "{t matches} {a:his} retreat step for step"),
    "reposition": (
        "{o turns} to match {a:his} circling",
        "{a circles} but {a:gains} no edge over {o:him}",
    ),
}
ARRIVES = {
    "melee": ("{a closes} toe to toe with {t:him}", "{a comes} within arm's reach of {t:him}"),
    "close": ("{a closes} to a few paces from {t:him}", "{a gets} within a few strides of {t:him}"),
    "moderate": ("{a closes} to a stone's throw from {t:him}", "{a comes} within hail of {t:him}"),
    "distant": ("{a closes} to a long bowshot from {t:him}",),
}
DEPARTS = {
    "close": ("{a breaks} a few paces clear of {t:him}", "{a backs} out of {t:his} reach"),
    "moderate": ("{a retreats} to a stone's throw from {t:him}",),
    "distant": ("{a retreats} to a long bowshot from {t:him}",),
    "horizon": ("{a leaves} {t:him} far behind, at the edge of sight",),
}
SLIPS_PAST = ("{a fails} to head {t:him} off", "{t slips} past {a:his} attempt to bar the way")
ESCAPES = ("{a outruns} {t:him} and {a:flees} the field", "{a flees} from {t:him} for good")
OUTFLANKS = (
    "{a works} round to {o:his} blind side",
    "{a outflanks} {o:him}",
    "{a wins} the better ground from {o:him}",
)
CIRCLES = ("{a circles} to no advantage", "{a shifts} ground")
