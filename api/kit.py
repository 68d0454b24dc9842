"""All that a game imports, the built-in ones too. docs/writing-a-game.md shows it in use."""

from sandlog.commands.engine.basics import Basics, Next
from sandlog.commands.engine.verbs.counters import payment
from sandlog.commands.engine.verbs.decree import Set
from sandlog.commands.engine.verbs.effects import Define, GiveEffect, Lift
from sandlog.commands.engine.verbs.house import House
from sandlog.commands.engine.verbs.roster import Join
from sandlog.commands.rules.bonuses import Bonuses, bonuses, own_bonuses
from sandlog.commands.rules.command import (
    Action,
    AttackAction,
    Attacking,
    CombatantAction,
    Command,
    Equipment,
    TargetedAction,
)
from sandlog.commands.rules.controls import Controls, Stride
from sandlog.commands.rules.core_rules import (
    DUPLICATE_NAME,
    HEAL,
    HURT,
    NEEDS_RULING,
    WAITING,
    unknown,
)
from sandlog.commands.rules.game import (
    Chances,
    Changes,
    DicePool,
    Game,
    Origin,
    Outcome,
    Reveal,
    Sheets,
    Step,
)
from sandlog.commands.rules.newcomers import namesakes, unused_name
from sandlog.commands.rules.rule import Breach, Check, Hint, Refusal, Remedy, Rule, Standing
from sandlog.commands.rules.rulebook import Conflict, Preset, Rulebook, Setting
from sandlog.commands.rules.tactics import Damage, Playout, Tactics, Vitality
from sandlog.commands.rules.terms import Mod
from sandlog.commands.rules.typed_rolls import FACES
from sandlog.commands.rules.value_types import (
    DICE,
    FLAG,
    INTEGER,
    NUMBER,
    SIGNED,
    WHO,
    Signed,
    Text,
    Who,
    integer,
    list_of,
    one_of,
    or_none,
    word,
    word_or_none,
)
from sandlog.events.asks import Choice, Chosen, Pick, PickRevealed, Roll, Rolled, Slot
from sandlog.events.base import (
    Cause,
    Data,
    Event,
    Name,
    Number,
    Tally,
    Term,
    events_in,
    tally,
    tidy,
)
from sandlog.events.core import Adjusted, Ended, Healed, HealthRolled, Hurt, Joined
from sandlog.events.dice import MOST_DICE, Dice
from sandlog.events.effects import Effect, EffectEnded, EffectGiven
from sandlog.events.entry import Entry
from sandlog.events.errors import InputError
from sandlog.projections.model.basics import BasicState
from sandlog.projections.model.beats import (
    Arm,
    Beat,
    Blow,
    Deed,
    Harm,
    People,
    Result,
    Thing,
    Wording,
)
from sandlog.projections.model.defaults import Instant, Row, Tone, When
from sandlog.projections.model.disclosure import Disclosure, by_owner, to_own_side
from sandlog.projections.model.picture import (
    Badge,
    Dependence,
    Gap,
    Health,
    Looks,
    MapLink,
    Picture,
    Scale,
    Tokens,
    TrackStop,
    Zone,
    condition_badges,
    zones_of,
)
from sandlog.projections.model.presenter import Because, Model, Presenter, Purpose
from sandlog.projections.model.words import Words, deed
from sandlog.projections.state.fight import REFEREE, Decided, Fight, Moment, Owner, Thrown, Viewer
from sandlog.projections.state.fighters import BaseFighter, BaseState, Footing
from sandlog.projections.state.fold import Fold
from sandlog.projections.state.records import Index, patched, without
from sandlog.projections.state.settings import Cited, Settings
from sandlog.projections.state.stats import Stat, Stats
from sandlog.projections.story.effects import onset
from sandlog.projections.story.fitting import infinitive, predicate
from sandlog.projections.text.english import (
    Amount,
    addition,
    article,
    counted,
    figure,
    from_sum,
    full_stop,
    listed,
    modifiers,
    number,
    signed,
    spaced,
    unsigned,
)
from sandlog.projections.text.spelling import folded, match, nearest
from sandlog.projections.text.value_type import ValueType
from sandlog.projections.views.effect_words import tell_effect

joined = str.join

# fmt: off
__all__ = [  # noqa: RUF022
    # A game, and its manifest
    "Chances", "Changes", "Game", "Model", "Origin", "Outcome", "DicePool", "Presenter", "Purpose",
    "Reveal", "Sheets", "Step",
    # Events
    "Adjusted", "Cause", "Choice", "Chosen", "Data", "Ended", "Entry", "Event", "Healed", "Hurt",
    "Joined", "Name", "Number", "Pick", "PickRevealed", "Roll", "Rolled", "Slot", "Tally", "Term",
    "events_in", "tally", "tidy",
    # State
    "BaseFighter", "BaseState", "Decided", "Fight", "Fold", "Index", "Thrown", "patched", "without",
    "Stat", "Stats",
    # Health, turns and rounds
    "BasicState", "Basics", "Next",
    # Rules and commands
    "Action", "Breach", "Check", "Command", "DUPLICATE_NAME", "Dice", "InputError", "Join",
    "MOST_DICE", "Hint", "Remedy",
    "HEAL", "HURT", "House", "Refusal", "Rule", "Rulebook", "Set", "Standing", "Owner",
    "CombatantAction", "TargetedAction", "unknown",
    "NEEDS_RULING", "WAITING",
    # Effects
    "AttackAction", "Attacking", "Bonuses", "Define", "Effect", "EffectEnded", "EffectGiven",
    "Equipment", "GiveEffect", "HealthRolled", "Lift", "Mod", "bonuses", "namesakes", "own_bonuses",
    "payment", "onset", "tell_effect", "unused_name",
    # Simulation
    "Damage", "Playout", "Tactics", "Vitality",
    # The served pages
    "Controls", "Stride",
    # House rules
    "Cited", "Conflict", "Preset", "Setting", "Settings",
    # Value types, and spellings
    "DICE", "FACES", "FLAG", "INTEGER", "NUMBER", "SIGNED", "WHO", "Signed", "Text", "ValueType",
    "Who", "integer", "list_of", "one_of", "or_none", "word", "word_or_none", "folded", "match",
    "nearest",
    # Views
    "Because", "Disclosure", "Instant", "Moment", "REFEREE", "Row", "Tone", "Viewer", "When",
    # An event's words
    "Words", "by_owner", "deed", "to_own_side",
    # Text
    "Amount", "addition", "article", "counted", "figure", "from_sum", "full_stop", "joined",
    "listed", "modifiers", "number", "signed", "spaced", "unsigned",
    # The story
    "Arm", "Beat", "Blow", "Deed", "Footing", "Harm", "People", "Result", "Thing", "Wording",
    "infinitive", "predicate",
    # The picture of the field
    "Badge", "Dependence", "Gap", "Health", "Looks", "MapLink", "Picture", "Scale", "Tokens",
    "TrackStop", "Zone", "condition_badges", "zones_of",
]
