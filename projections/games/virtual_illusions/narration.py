"""An exchange as a story, in the order in which it was played."""

from collections.abc import Sequence
from functools import partial

from sandlog.events.games import virtual_illusions as e
from sandlog.kit import Adjusted, Healed, Hurt, Moment, Narration, listed, spaced
from . import deeds
from .attacks import means, tell_attack
from .bands import closeness, firmness
from .phrases import UNFINISHED
from .state import State
from .words import place, plight, the


def narrate(moments: Sequence[Moment[State]], story: Narration) -> None:
    for index, moment in enumerate(moments):
        if isinstance(moment.event, e.ManeuversCompared):
            rest = moments[index + 1 : index + len(moment.entry.events)]
            tell_attack(story, moment.event, [m for m in rest if m.entry is moment.entry])
        else:
            _blocking(moment, story)
            _effects(moment, story)
            _comings_and_goings(moment, story)
    fight = moments[-1].after
    underway = fight.game.underway
    if underway and isinstance(attack := underway.declared, e.AttackDeclared) and not fight.ended:
        attacker, target = fight.name(attack.attacker), fight.name(attack.target)
        story.say(UNFINISHED, [underway.action], a=attacker, t=target, w=means(attack))


def _blocking(moment: Moment[State], story: Narration) -> None:
    say, name = partial(story.say, entries=[moment.entry.seq]), moment.name
    house = moment.before.game.house
    match moment.event:
        case e.BlockRaised(who, block, skill, _, guard, strength):
            story.paragraph(after=4)
            say(
                deeds.BRACES if guard == who else deeds.GUARDS if guard else deeds.BLOCKS,
                a=name(who),
                t=name(guard or who),
                x=the(block),
                w="" if skill == "close-combat" else f" with {spaced(skill)}",
                firmly=story.phrase(deeds.FIRMLY[firmness(house, strength.total)]),
            )
        case e.BlockResolved(_, who, block, _, "failure"):
            say(deeds.NO_BLOCK, a=name(who), x=the(block))
        case e.BlockExtended(who):
            say(deeds.EXTENDS, a=name(who))
        case e.BlockEnded(who, block, ending) if ending not in ("replaced", "out"):
            guard = moment.before.game.blocks[who, block].guard
            ends = deeds.UNBRACES if guard == who else deeds.UNGUARDS if guard else deeds.UNBLOCKS
            say(ends, a=name(who), t=name(guard or who), x=the(block))
        case e.TryUnhindered(_, who, deed):
            say(deeds.UNHINDERED, a=name(who), x=the(deed))
        case e.TryResolved() as tried:
            foes = listed(dict.fromkeys(name(who) for who in (tried.against, tried.blocker) if who))
            say(
                deeds.TRIES,
                a=name(tried.who),
                x=the(tried.name),
                despite=f" in the face of {foes}" if foes else "",
                verdict=deeds.VERDICTS[tried.result][closeness(house, tried.outcome.total)],
            )


def _effects(moment: Moment[State], story: Narration) -> None:
    say, name = partial(story.say, entries=[moment.entry.seq]), moment.name
    match moment.event:
        case e.RecoveryAdvanced(who, tool):
            say(deeds.RECOVERING, a=name(who), x=the(tool))
        case e.ToolRecovered(who, tool):
            say(deeds.RECOVERS, a=name(who), x=the(tool))
        case e.TagGiven(who, to) if who != to:
            say(deeds.GIVES, a=name(who), t=name(to))
        case e.AspectEnded(bearer, aspect, _, ending) if ending != "tagged":
            if any(each.name == aspect for each in moment.after.game.aspects_on(bearer)):
                if ending == "shaken":
                    say(deeds.LOOSENS, a=name(bearer), x=plight(aspect))
            else:
                templates = deeds.SHAKES if ending == "shaken" else deeds.FREED
                say(templates, a=name(bearer), x=plight(aspect))


def _comings_and_goings(moment: Moment[State], story: Narration) -> None:
    say, name = partial(story.say, entries=[moment.entry.seq]), moment.name
    before, after = moment.before.game.fighters, moment.after.game.fighters
    match moment.event:
        case e.Entered(who):
            deeds.INTERLUDES.tell_arrival(story, moment.entry.seq, name(who))
        case Hurt(who) | Healed(who) as mishap:
            deeds.INTERLUDES.tell_mishap(story, moment.entry.seq, mishap, name(who))
        case e.Passed(who):
            say(deeds.PASSES, a=name(who))
        case e.Moved(who) | Adjusted(who) | e.StatusChanged(who):
            now = after[who]
            if now.area != before[who].area:
                say(deeds.MOVES if now.active else deeds.LIMPS, a=name(who), x=place(now.area))
            # A fall under an attack is told with the blow.
            if now.status != before[who].status and moment.entry.verb in ("set", "hurt", "heal"):
                say(deeds.STATUS[now.status], a=name(who))
