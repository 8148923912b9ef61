"""What a T&T battle means for a campaign: who fought, who is left, and what the beaten were worth."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from bot.games.tnt.characters import as_character
from bot.games.tnt.text.position import kind_of
from rules import limits
from rules.campaign.awards import Award
from rules.campaign.bands import People, Troop
from rules.campaign.goods import counted, weapon_as_item
from rules.party import Entrant
from rules.plurals import plural, singular
from rules.tnt import Battle, Fighter, Sheet
from rules.tnt.armory import ARMOR, WEAPONS
from rules.tnt.effects.items import item_key, items_left
from rules.tnt.field import Field
from rules.tnt.fighters import natural_weapon
from rules.tnt.rewards import is_beaten, standard_awards
from rules.tnt.sheet import UNARMED, Item

_WEAPON_NOUNS = {item_key(weapon.name).rpartition(" ")[2] for weapon in WEAPONS.values()} | {"knife", "sling", "staff"}


def party_side(state: Battle) -> int:
    """The side with a player's character; failing that, with any character who is no villain; or else the first."""
    characters = sorted((f for f in state.fighters if not f.secret), key=lambda fighter: fighter.player is None)
    return characters[0].side if characters else 0


def characters_in(state: Battle) -> list[Entrant]:
    return [
        Entrant(as_character(state, fighter.name), fighter.sheet_id, fighter.player, state, fought_as=fighter.name)
        for fighter in state.fighters
        if not fighter.secret and (fighter.fled or not fighter.gone)
    ]


def survivors(state: Battle, side: int) -> People:
    """The monsters and villains who are alive, as d6 troops. Each has its level as its hit dice, and at least 1."""
    alive = [f for f in state.fighters if f.side == side and f.secret and f.life > 0 and (f.fled or not f.gone)]
    kinds = Counter((kind_of(fighter), max(1, min(limits.HIT_DICE, fighter.level))) for fighter in alive)
    troops = (Troop(plural(one), count, 2 * hit_dice, single=one) for (one, hit_dice), count in kinds.items())
    return People(tuple(troops))


def experience(state: Battle, side: int) -> Award:
    """The beaten monsters' MR, unless standard combat has paid that already, and the gear of those who are left."""
    awards = () if state.house.standard_combat else standard_awards(Field(state))
    field = Field(state)
    foes = [foe for foe in state.fighters if foe.side != side and foe.secret and not foe.gone]
    left = [foe for foe in foes if foe.life <= 0 or (is_beaten(field, foe) and state.fleeing is None)]
    gear = Counter(item for foe in left for item in _gear_of(foe))
    return Award(
        ap=sum(award.total for award in awards if award.side == state.sides[side]),
        gold=sum(foe.gold for foe in left),
        items=tuple(counted(item, item.count * number) for item, number in gear.items()),
    )


def _gear_of(foe: Fighter) -> list[Item]:
    """A foe with no shield, and no weapon that a smith would know, has only claws and hide."""
    arms = [arm for arm in (foe.weapon, foe.missile) if arm and arm not in (UNARMED, natural_weapon(foe.max_life))]
    made = [arm for arm in arms if item_key(arm.name).rpartition(" ")[2] in _WEAPON_NOUNS]
    if not (made or foe.shield or foe.sheet):
        return []
    shield, body = (foe.sheet.shield, foe.sheet.body_armor) if foe.sheet else (foe.shield, foe.full_armor - foe.shield)
    weapons = [arm for arm in arms if arm in made or foe.sheet or not arm.name]
    return [
        *(weapon_as_item(replace(arm, name=singular(arm.name) or "weapon")) for arm in weapons),
        *(_piece(hits, shield=is_shield) for hits, is_shield in ((shield, True), (body, False)) if hits),
        *(replace(item, effect=None) for item in items_left(foe)),
    ]


def _piece(hits: int, *, shield: bool) -> Item:
    """A fighter keeps only its armour's hits, so it goes by the name of any that has as many."""
    alike = (known.name for known in ARMOR.values() if (known.hits, known.shield) == (hits, shield))
    return Item(next(alike, f"{'shield' if shield else 'armour'} {hits}"))


def as_on_cards(state: Battle, sheet_ids: Collection[int]) -> Battle:
    return replace(state, fighters=tuple(_as_on_a_card(f) if f.sheet_id in sheet_ids else f for f in state.fighters))


def _as_on_a_card(fighter: Fighter) -> Fighter:
    """Only the figures that a battle's posts show. It can still fight, but has no spells, items or attributes."""
    whole = fighter.sheet
    if whole is None:
        return fighter
    shown = ("type", "level", "con", "weapon", "missile", "body_armor", "shield", "doubled_armor", "wounds", "wear")
    sheet = Sheet(whole.name, wiz=whole.spell_pool, wiz_spent=whole.wiz_spent, set_ca=whole.ca, set_adds=whole.adds)
    sheet = replace(sheet, **{name: getattr(whole, name) for name in shown})
    return replace(fighter, sheet=sheet, powers=None, gold=0, items=(), used=(), attribute_edits=(), notes=())
