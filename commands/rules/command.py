"""A command is declared once, as a struct. Parsing, printing and help all follow from that."""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Any, ClassVar, Generic, Self

from msgspec import Struct
from msgspec.structs import replace

from sandlog.events.base import Event
from sandlog.events.effects import Fitted
from sandlog.projections.state.fight import Fight, S
from sandlog.projections.text.value_type import ValueType
from .rule import Breach, Check
from .terms import Cost, EffectNames, Guard
from .typed_rolls import TypedFaces, TypedRoll
from .value_types import LABEL, Text, Who


def _key(field: str) -> str:
    return field.rstrip("_").replace("_", "-")


class Command(Struct, frozen=True, kw_only=True, rename=_key, tag_field="verb"):
    """The struct's tag is the verb, and the first line of its docstring is the help.

    The fields named in `words` follow the verb in that order. The others are `key=value` options,
    or bare flags if they are booleans. A field named `values` collects the options whose keys are
    in `pairs`, where a part in capitals, as in `weapons.WEAPON`, stands for any word of that kind.
    """

    words: ClassVar[tuple[str, ...]] = ()
    pairs: ClassVar[Mapping[str, ValueType]] = {}
    aside: ClassVar[bool] = False
    """It is not a move in the tree of play, and is allowed after the fight has ended."""
    interrupts: ClassVar[bool] = False
    """It is allowed while an answer is owed."""
    always_waits: ClassVar[bool] = False
    """It is never allowed while an answer is owed."""
    needs_ruling: ClassVar[bool] = False
    may_need_ruling: ClassVar[bool] = False
    """Its own `breaches` say when it needs one. With one, it counts as a decree."""
    secretive: ClassVar[bool] = False
    """Its line may hold a secret, so no error repeats what was typed."""
    relative: ClassVar[bool] = False
    """Its `pairs` that are numbers or lists of words also take `+=` and `-=`."""
    yields_prefix: ClassVar[int] = False
    """A shared prefix goes to the other verbs, so that adding it changes no short form.

    With 2, it goes even to the verbs that yield, and to the prompt's own commands.
    """
    takes_terms: ClassVar[bool] = False
    """Its `values` are the terms of the effect `name`."""
    for_groups: ClassVar[bool] = False
    """Its `who` or `names` may be a list, a range or a side, as for any action of the referee's."""
    spares_the_gone: ClassVar[bool] = False
    """A side stands only for those of it who are neither dead nor fled."""
    setup: ClassVar[bool] = False
    """It prepares a fight, as `equip` does, and so is the referee's."""
    introduced: ClassVar[bool] = False
    """It is set-up that the write-up's list of combatants covers, and so is not told again."""
    referee_only: ClassVar[bool] = False
    """It names a combatant, but no player's seat may give it."""
    rolls: ClassVar[bool] = False
    """Its line can carry its dice, so that `attack Ana Bo 9` means `roll=9` at the prompt."""
    has_odds: ClassVar[bool] = False
    labels: ClassVar[Mapping[str, str]] = {}
    """What a form calls the keys that do not explain themselves."""
    usual: ClassVar[Collection[str]] = ()
    """The optional keys that a form does not fold away."""
    also_tried: ClassVar[Mapping[str, Any]] = {}
    """Values of fields with which it is offered, if they make it legal when it otherwise is not."""
    hints: ClassVar[Mapping[str, str]] = {}
    """By the word that other games have for it, what to tell someone who types that."""

    roll: TypedFaces | None = None
    total: int | None = None
    successes: int | None = None
    salt: Text | None = None
    label: Annotated[str, LABEL] | None = None
    ruling: Text | None = None

    @classmethod
    def verb(cls) -> str:
        return str(cls.__struct_config__.tag)

    @property
    def actor(self) -> str | None:
        """The combatant whose roll `roll=` answers."""
        return getattr(self, "who", None)

    def typed(self) -> TypedRoll | None:
        """Give the answer that the command carries to a roll that it is about to ask for."""
        return TypedRoll.one(self.roll, self.total, self.successes)

    def foreign(self) -> Collection[str]:
        """Name the fields that refer to another fight, and so are not checked against this one."""
        return ()

    @classmethod
    def is_decree(cls) -> bool:
        return cls.needs_ruling or cls.may_need_ruling

    def concerns(self, fight: Fight, who: str) -> bool:
        """Say whether a line that names someone's side applies to them."""
        return True

    def for_member(self, who: str, first: str) -> Self:
        """Give a group's line as it applies to one member. `first` is the group's first."""
        return replace(self, who=who)

    def recorded(self) -> "Command":
        """Give the command as the log may keep it: without its secrets."""
        return self


class Action(Command, Generic[S], frozen=True, kw_only=True):
    """A game's command: two pure functions of the fight as it stands."""

    modifies: ClassVar[str] = "attack"
    """The number to which the named parts of its field `mod` add."""

    cost: Cost = ()

    @property
    def plain_mod(self) -> int:
        """Its `mod`, unless that has names and so counts among the action's `bonuses`."""
        mod = getattr(self, "mod", 0)
        return mod if isinstance(mod, int) else 0

    def counts_as(self) -> Iterable[str]:
        """Name any other verbs that it amounts to, so that what bars them bars it too."""
        return ()

    def clarified(self, fight: Fight[S]) -> Command:
        """Give the command to judge and store in place of one that has just been typed.

        It may raise an `InputError` or a `Refusal`. No stored line comes through here again.
        """
        return self

    def breaches(self, fight: Fight[S]) -> Iterable[Breach]:
        """Name every rule that the command breaks.

        A player at a seat is told only the first. So say that a foe is hidden before anything that
        depends on where it is.
        """
        return ()

    def checks(self, fight: Fight[S]) -> Iterable[Check]:
        """Give the figures by which it keeps to the rules, for `why`. They decide nothing.

        One is shown only if `breaches` does not name its rule.
        """
        return ()

    def events(self, fight: Fight[S]) -> Iterable[Event]:
        """Say what happens. It must still make sense when a ruling has waived the breaches."""
        raise NotImplementedError

    def caption(self, fight: Fight[S]) -> str | None:
        """Give the words on its button. None leaves its verb and its words."""
        return None


class CombatantAction(Action[S], frozen=True):
    """An action whose line begins with a combatant's name."""

    words: ClassVar[tuple[str, ...]] = ("who",)

    who: Who


class TargetedAction(CombatantAction[S], frozen=True):
    words: ClassVar[tuple[str, ...]] = ("who", "target")

    target: Who


class Attacking(CombatantAction[S], frozen=True, kw_only=True):
    """One attack or several, which take `defense=` and `inflicts=`, and pay for their weapon."""

    rolls = has_odds = True

    defense: Guard = 0
    inflicts: EffectNames = ()

    @property
    def attacks(self) -> int:
        return 1

    def weapon_used(self, fight: Fight[S]) -> str | None:
        return None


class AttackAction(Attacking[S], frozen=True):
    words: ClassVar[tuple[str, ...]] = ("who", "target")

    target: Who


class Equipment(CombatantAction[S], frozen=True, kw_only=True):
    """A line whose second word is a weapon. It takes `grants=`, `inflicts=` and `cost=`."""

    setup = introduced = True

    grants: EffectNames = ()
    inflicts: EffectNames = ()

    def fitted(self, weapon: str) -> list[Event]:
        """Give the events that go with the game's own."""
        fitted = Fitted(self.who, weapon, self.grants, self.inflicts, self.cost)
        return [] if fitted == Fitted(self.who, weapon) else [fitted]
