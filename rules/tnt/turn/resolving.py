"""Rolling a locked move, and applying what comes of it."""

from dataclasses import replace
from functools import lru_cache
from typing import assert_never

from rules.dice import Dice, Faces
from rules.tnt import damage, saves
from rules.tnt.effects.applying import announce, apply_effect, fire_special, fired_specials, reached, result_for
from rules.tnt.effects.casting import resolve_use, use_of
from rules.tnt.events import Affected, Declared, Held, Purpose, Result, SaveRolled, Shares
from rules.tnt.field import Field, rating, rating_or_none
from rules.tnt.fighters import combat_ability, level_bonus
from rules.tnt.model import Deed, Fighter, Move, Ruling, Split
from rules.tnt.turn import melee
from rules.tnt.turn.engagement import link, must_chase

CHASE_LEVEL = 1  # of the saving roll that a pursuer makes to catch up
_attack_roll = lru_cache(maxsize=20_000)(saves.save)  # odds make the same rolls again and again


def level_to_hit(field: Field, deed: Deed, target: int) -> int:
    """The target's level: for a shot the range's if that is higher, and in pursuit one easier.

    A shot in standard combat is at the range's level alone.
    """
    level = field.fighters[target].level
    if deed == "shoot":
        return field.distance if field.house.standard_combat else max(level, field.distance)
    return max(0, level - 1) if deed == "pursue" else level


def attack_rating(field: Field, who: int) -> tuple[str, int]:
    """What a roll to hit is made on: CA. In standard combat only shots are rolled, on DEX if the shooter has one."""
    if field.house.standard_combat and rating_or_none(field, who, "DEX") is not None:
        return rating(field, who, "DEX")
    return "CA", combat_ability(field.fighters[who], field.house)


def chase_attribute(fighter: Fighter) -> str:
    """A pursuer rolls on SPD, or on CA if it has none. A 5th-edition character rolls on DEX."""
    if fighter.sheet and fighter.sheet.fifth_edition:
        return "DEX"
    return "SPD" if fighter.sheet and fighter.sheet.spd else "CA"


def defence_against(field: Field, who: int, deed: Deed, target: int) -> int:
    """In melee everyone's defence against a foe adds up. Against a missile only the target's own counts."""
    total = 0
    for move in field.moves.values():
        for foe, points in move.split.defence:
            if foe == who and (deed != "shoot" or move.who == target) and field.can_move(move.who):
                total += points
    return total


def needed_to_hit(field: Field, who: int, deed: Deed, target: int) -> int:
    """What the dice must show, before the attacker's adds."""
    skill = attack_rating(field, who)[1] + level_bonus(field.fighters[who])
    return saves.target_number(level_to_hit(field, deed, target)) - skill + defence_against(field, who, deed, target)


def engage(field: Field, move: Move) -> None:
    """Attacking in melee engages the two, and takes the attacker out of the rear."""
    if move.deed != "attack":
        return
    if move.target is not None:
        field.engaged.add(link(move.who, move.target))
    if field.fighters[move.who].rear:
        field.change(move.who, rear=False)


def resolve(field: Field, move: Move, dice: Dice) -> None:
    match move.deed:
        case "attack" if field.house.standard_combat:
            melee.roll(field, move, dice)
        case "attack" if move.target is not None and field.runs(move.target):
            resolve(field, replace(move, deed="pursue"), dice)
        case "attack" | "shoot":
            _strike(field, move, dice)
        case "hold":
            fighter = field.fighters[move.who]
            held = Held(fighter.name, _shares(field, move), move.say, move.standing, reserved=fighter.reserved)
            field.events.append(held)
        case "flee":
            field.events.append(Declared(field.fighters[move.who].name, "flee", "", move.say))
        case "cast":
            _cast(field, move, dice)
        case "use":
            results = resolve_use(field, move, dice)
            if field.fighters[move.who].monster:  # an ability counts as a spell does, and an item does not
                melee.count_direct(field, move.who, move.item, melee.harm_to_foes(field, move.who, results))
        case "stunt":
            made = roll_save(field, move.who, move.attribute, move.level or 0, move.hand.roll, dice)
            if made.success:
                field.rulings.append(Ruling(move.who, move.stunt))
            record(field, move, "stunt", made, move.stunt)
        case "pursue":
            if _catches_up(field, move, dice):
                (_run_down if field.house.standard_combat else _strike)(field, move, dice)
        case _:
            assert_never(move.deed)


def roll_save(field: Field, who: int, attribute: str, level: int, faces: Faces | None, dice: Dice) -> saves.Save:
    """A saving roll on an attribute or talent. Characters add their level; monsters do not."""
    fighter = field.fighters[who]
    label, value = rating(field, who, attribute)
    return saves.save(faces or saves.roll_faces(dice), label, value, level, level_bonus(fighter))


def record(
    field: Field,
    move: Move,
    purpose: Purpose,
    made: saves.Save,
    what: str = "",
    blow: damage.Blow | None = None,
    *,
    earns_ap: bool = True,
) -> None:
    """Give a roll's adventure points, and add its event."""
    if field.silent:
        return
    fighter = field.fighters[move.who]
    ap = saves.adventure_points(made) if earns_ap and not fighter.monster else 0
    if ap:
        field.change(move.who, ap=fighter.ap + ap)
    target = None if move.target is None else field.fighters[move.target]
    hand = move.hand
    said_already = purpose == "pursue" and move.target is not None and must_chase(field, move.target)
    field.events.append(
        SaveRolled(
            who=fighter.name,
            monster=fighter.monster,
            purpose=purpose,
            save=made,
            ap=ap,
            target=target.name if target else None,
            target_monster=target is not None and target.monster,
            what=what,
            blow=blow,
            defence=_shares(field, move),
            cost=(move.spell.cost or 0) if move.spell else 0,
            wiz=fighter.wiz,
            say="" if said_already else move.say,
            standing=move.standing,
            reserved=fighter.reserved,
            target_reserved=target is not None and target.reserved,
            other_targets=tuple(field.fighters[other].name for other in move.other_targets),
            auto=_auto_adds(move.split) if purpose != "speed" else None,
            fallen=fighter.life <= 0 and purpose != "save",
            by_hand=bool(hand.speed if purpose == "speed" else hand.roll or (blow and hand.damage)),
        )
    )


def _catches_up(field: Field, move: Move, dice: Dice) -> bool:
    """A pursuer must first make a level 1 saving roll on SPD, unless its quarry is held."""
    if move.target is not None and not must_chase(field, move.target):
        return True
    attribute = chase_attribute(field.fighters[move.who])
    made = roll_save(field, move.who, attribute, CHASE_LEVEL, move.hand.speed, dice)
    record(field, move, "speed", made)
    return made.success


def _strike(field: Field, move: Move, dice: Dice) -> None:
    assert move.target is not None and move.weapon is not None and move.deed in ("attack", "shoot", "pursue")
    fighter = field.fighters[move.who]
    weapon = move.weapon
    attribute, skill = attack_rating(field, move.who)
    made = _attack_roll(
        faces=tuple(move.hand.roll or saves.roll_faces(dice)),
        attribute=attribute,
        rating=skill,
        level=level_to_hit(field, move.deed, move.target) if move.level is None else move.level,
        bonus=level_bonus(fighter),
        adds=move.split.attack,
        defence=defence_against(field, move.who, move.deed, move.target),
    )
    blow = _land_blow(field, move, dice) if made.success else None
    record(field, move, move.deed, made, weapon.name, blow)
    if blow:
        melee.count_direct(field, move.who, weapon.name or "shot", blow.damage)
        _fire_specials(field, move, blow, dice)


def _run_down(field: Field, move: Move, dice: Dice) -> None:
    """In standard combat a pursuer who catches up deals its dice and adds, less armour, with no roll to hit."""
    assert move.target is not None and move.weapon is not None
    fighter = field.fighters[move.who]
    say = "" if must_chase(field, move.target) else move.say
    blow = _land_blow(field, move, dice)
    result = result_for(
        field, move.target, "damage", faces=blow.faces, amount=blow.damage, armor=blow.armor, change=blow.taken
    )
    field.events.append(Affected(fighter.name, fighter.secret, "pursuit", move.weapon.name, (result,), say))
    _fire_specials(field, move, blow, dice)


def _land_blow(field: Field, move: Move, dice: Dice) -> damage.Blow:
    assert move.target is not None and move.weapon is not None
    faces = move.hand.damage or dice.roll(move.weapon.dice)
    fighter = field.fighters[move.who]
    target = field.fighters[move.target]
    fleeing = move.deed == "pursue"
    blow = damage.weapon_blow(fighter, move.weapon, faces, move.split.damage, target, field.house, fleeing=fleeing)
    if blow.taken or blow.worn:
        field.wound(move.target, blow.life, blow.armor_left)
    return blow


def _fire_specials(field: Field, move: Move, blow: damage.Blow, dice: Dice) -> None:
    fighter = field.fighters[move.who]
    if fighter.specials and move.target is not None:
        for special in fired_specials(fighter, blow.faces):
            fire_special(field, move.who, special, move.target, dice)


def _cast(field: Field, move: Move, dice: Dice) -> None:
    """A saving roll on INT at the spell's level. A failed casting still costs. With no effect, the GM rules."""
    spell = move.spell
    assert spell is not None
    field.change(move.who, wiz=max(0, field.fighters[move.who].wiz - (spell.cost or 0)))
    made = roll_save(field, move.who, "INT", spell.level, move.hand.roll, dice)
    use = use_of(move)
    if not made.success or use is None:
        if made.success:
            field.rulings.append(Ruling(move.who, spell.name))
        record(field, move, "cast", made, spell.name)
        return
    results = apply_effect(field, use, reached(field, use, move.targets), dice)
    melee.count_direct(field, move.who, spell.name, melee.harm_to_foes(field, move.who, results))
    is_one_blow = move.target is not None and [result.what for result in results] == ["damage"]
    record(field, move, "cast", made, spell.name, _as_blow(field, move, results[0]) if is_one_blow else None)
    if not is_one_blow:
        announce(field, use, "spell", results)


def _as_blow(field: Field, move: Move, result: Result) -> damage.Blow:
    """A spell that only harms one target is told as any other hit is."""
    assert move.target is not None
    return damage.Blow(
        faces=result.faces,
        plus=0,
        adds=result.amount - sum(result.faces) if result.faces else 0,
        damage=result.amount,
        armor=result.armor,
        spite=0,
        taken=result.change,
        worn=False,
        life=result.life,
        max_life=result.max_life,
        armor_left=field.fighters[move.target].armor,
    )


def _auto_adds(split: Split) -> tuple[int, int, int] | None:
    return (split.attack, split.damage, sum(points for _, points in split.defence)) if split.auto else None


def _shares(field: Field, move: Move) -> Shares:
    return tuple((field.fighters[foe].name, points) for foe, points in move.split.defence)
