"""What can be done in a T&T battle. Names are as typed; the rules look them up."""

from dataclasses import dataclass
from typing import Literal

from rules.dice import Faces
from rules.tnt.effects import Attribute, Effect
from rules.tnt.model import Call, Deed, Fighter, Handful
from rules.tnt.sheet import Item, Sheet, Spell, Weapon

Stat = Literal["life", "max_life", "armor", "shield", "ca", "adds", "level", "wiz", "ap", Attribute]


@dataclass(frozen=True, slots=True)
class Adds:
    """A split as it was given. What is None comes from the standing split, or is 0 in a script."""

    attack: int | None = None
    damage: int | None = None
    defence: int | None = None  # shared evenly among the foes faced
    against: tuple[tuple[str, int], ...] = ()  # (foe, adds), in place of `defence`


@dataclass(frozen=True, slots=True)
class Order:
    """In live play, "attack" may come to a shot or a pursuit: see `engagement.attack_kind`."""

    who: str
    deed: Deed = "hold"
    target: str | None = None
    adds: Adds = Adds()
    weapon: str | None = None  # the name of one of the fighter's two, or "melee" or "missile"
    wielding: Weapon | None = None  # a weapon that is not on the sheet
    spell: str = ""
    cost: int | None = None
    stunt: str = ""
    attribute: str = ""
    level: int | None = None
    hand: Handful = Handful()
    say: str = ""
    other_targets: tuple[str, ...] = ()
    points: int | None = None  # for a spell that is paid by the point; None is as many as are of use
    item: str = ""  # or a monster's ability
    definition: Spell | None = None  # of a spell that the sheet does not list


@dataclass(frozen=True, slots=True)
class Act:
    order: Order
    kind: Literal["tnt.act"] = "tnt.act"


@dataclass(frozen=True, slots=True)
class Fight:
    """Standard combat: each of these joins the melee, or else shoots or pursues the weakest foe in the front."""

    who: tuple[str, ...]
    say: str = ""
    kind: Literal["tnt.fight"] = "tnt.fight"


@dataclass(frozen=True, slots=True)
class PlayScript:
    """A whole turn: only these act, in this order, with all their defence in force from the start."""

    orders: tuple[Order, ...]
    flee: str | None = None
    kind: Literal["tnt.play_script"] = "tnt.play_script"


@dataclass(frozen=True, slots=True)
class CloseTurn:
    faces: Faces | None = None  # real dice for every roll that closing makes, in order
    kind: Literal["tnt.close_turn"] = "tnt.close_turn"


@dataclass(frozen=True, slots=True)
class FightToEnd:
    kind: Literal["tnt.fight_to_end"] = "tnt.fight_to_end"


@dataclass(frozen=True, slots=True)
class SplitAdds:
    who: str
    adds: Adds = Adds()
    hold: bool | None = None
    kind: Literal["tnt.split_adds"] = "tnt.split_adds"
    auto: bool = False  # go back to Auto, in place of `adds`
    magic: bool | None = None


@dataclass(frozen=True, slots=True)
class ProposeStunt:
    who: str
    stunt: str
    attribute: str
    kind: Literal["tnt.propose_stunt"] = "tnt.propose_stunt"


@dataclass(frozen=True, slots=True)
class Rule:
    """The GM says what came of a stunt or a spell."""

    ruling: str
    kind: Literal["tnt.rule"] = "tnt.rule"
    who: str | None = None  # whose; needed only when several rulings are due
    effect: Effect | None = None
    targets: tuple[str, ...] = ()  # of the effect


@dataclass(frozen=True, slots=True)
class RollSave:
    """A saving roll that is not the turn's action. If the GM has called for just that roll, it is the answer."""

    who: str
    attribute: str
    level: int
    faces: Faces | None = None
    say: str = ""
    kind: Literal["tnt.roll_save"] = "tnt.roll_save"
    earns_ap: bool = True


@dataclass(frozen=True, slots=True)
class CallSaves:
    """The GM asks these for a saving roll. A monster's is rolled at once."""

    who: tuple[str, ...]
    call: Call
    kind: Literal["tnt.call_saves"] = "tnt.call_saves"


@dataclass(frozen=True, slots=True)
class AnswerCalls:
    """These make the rolls that they owe."""

    who: tuple[str, ...]
    say: str = ""
    kind: Literal["tnt.answer_calls"] = "tnt.answer_calls"


@dataclass(frozen=True, slots=True)
class Enlist:
    fighters: tuple[Fighter, ...]
    kind: Literal["tnt.enlist"] = "tnt.enlist"


@dataclass(frozen=True, slots=True)
class Claim:
    """Give a character to a player, or with None back to the GM."""

    who: str
    player: int | None
    kind: Literal["tnt.claim"] = "tnt.claim"
    sheet_id: int | None = None  # the saved character that it is from now on


@dataclass(frozen=True, slots=True)
class Pair:
    """These fighters leave their foes, and face this one."""

    who: tuple[str, ...]
    foe: str
    kind: Literal["tnt.pair"] = "tnt.pair"


@dataclass(frozen=True, slots=True)
class Aim:
    """These monsters attack this foe until it falls, whoever else they face."""

    who: tuple[str, ...]
    foe: str
    kind: Literal["tnt.aim"] = "tnt.aim"


@dataclass(frozen=True, slots=True)
class SetRange:
    distance: int
    turns: int  # 0 is melee
    kind: Literal["tnt.set_range"] = "tnt.set_range"


@dataclass(frozen=True, slots=True)
class SetRank:
    who: str
    rear: bool
    kind: Literal["tnt.set_rank"] = "tnt.set_rank"


@dataclass(frozen=True, slots=True)
class CallFlight:
    side: str
    kind: Literal["tnt.call_flight"] = "tnt.call_flight"


@dataclass(frozen=True, slots=True)
class Surrender:
    """The side gives up at once, with no parting blows."""

    side: str
    kind: Literal["tnt.surrender"] = "tnt.surrender"


@dataclass(frozen=True, slots=True)
class Edit:
    who: str
    stat: Stat
    value: int
    relative: bool = False
    kind: Literal["tnt.edit"] = "tnt.edit"


@dataclass(frozen=True, slots=True)
class UpdateSheet:
    """Put a changed sheet into the fight, for a character on the field or removed from it."""

    who: str
    sheet: Sheet
    changes: tuple[str, ...] = ()  # in words, for the history
    sheet_id: int | None = None  # tells apart two characters that have borne one name
    gold: int = 0
    items: tuple[Item, ...] = ()
    kind: Literal["tnt.update_sheet"] = "tnt.update_sheet"


@dataclass(frozen=True, slots=True)
class Affect:
    """The GM puts an effect, or a plain label, on fighters."""

    who: tuple[str, ...]
    effect: Effect
    kind: Literal["tnt.affect"] = "tnt.affect"


@dataclass(frozen=True, slots=True)
class Lift:
    """The GM takes a condition off."""

    who: tuple[str, ...]
    condition: str
    kind: Literal["tnt.lift"] = "tnt.lift"


@dataclass(frozen=True, slots=True)
class ChangeSide:
    who: str
    kind: Literal["tnt.change_side"] = "tnt.change_side"


@dataclass(frozen=True, slots=True)
class DrawWeapon:
    """Take another of the sheet's weapons in hand."""

    who: str
    weapon: Weapon
    missile: bool = False
    kind: Literal["tnt.draw_weapon"] = "tnt.draw_weapon"


@dataclass(frozen=True, slots=True)
class Rearm:
    who: str
    weapon: Weapon
    missile: bool = False
    kind: Literal["tnt.rearm"] = "tnt.rearm"


@dataclass(frozen=True, slots=True)
class Rename:
    who: str
    name: str
    kind: Literal["tnt.rename"] = "tnt.rename"


@dataclass(frozen=True, slots=True)
class Remove:
    who: str
    kind: Literal["tnt.remove"] = "tnt.remove"


@dataclass(frozen=True, slots=True)
class End:
    kind: Literal["tnt.end"] = "tnt.end"


Action = (
    Act
    | Fight
    | PlayScript
    | CloseTurn
    | FightToEnd
    | SplitAdds
    | ProposeStunt
    | Rule
    | RollSave
    | CallSaves
    | AnswerCalls
    | Enlist
    | Claim
    | Pair
    | Aim
    | SetRange
    | SetRank
    | CallFlight
    | Surrender
    | Edit
    | UpdateSheet
    | Affect
    | Lift
    | ChangeSide
    | DrawWeapon
    | Rearm
    | Rename
    | Remove
    | End
)
