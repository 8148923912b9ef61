"""Setting a battle up, and the checks that every position must pass."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from rules import limits, names
from rules.d6.effects import CLASSES
from rules.d6.lookup import front_name
from rules.d6.model import Battle, Front, Hero, Side, Troop
from rules.errors import Ambiguous, Illegal, Invalid, Offer, quoted


def set_up(battle: Battle) -> Battle:
    """A battle that is fit to start."""
    check(battle)
    for front in battle.fronts:
        for side, enemy in (front.sides, front.sides[::-1]):
            may_wait = side.for_players and not enemy.awaits_players
            if not (side.troops or side.heroes or may_wait or side.defeated) and battle.round == 1:
                raise Invalid(f"There is nobody on the side {quoted(side.name)}. Give it troops, like 12 orcs.")
    check_undecided(battle)
    return with_bands_noted(battle)


def with_bands_noted(battle: Battle) -> Battle:
    """The first to come shows which side is the party's: its own, or if it is hostile the other."""
    come = [
        (troop.band, side)
        for side in (0, 1)
        for group in battle.groups(side)
        for troop in group.troops
        if troop.band and troop.band not in battle.bands
    ]
    if not come:
        return battle
    first, side = come[0]
    party_side = battle.party_side if battle.bands else 1 - side if first.hostile else side
    return replace(battle, bands=(*battle.bands, *dict.fromkeys(band for band, _ in come)), party_side=party_side)


def party_side(battle: Battle) -> int:
    """The side with a player's hero; failing that, the one that its bands show; or with a hero who is not reserved."""
    heroes = [(side, hero) for side in (0, 1) for group in battle.groups(side) for hero in group.heroes]
    played = [side for side, hero in heroes if hero.player is not None]
    by_bands = [battle.party_side] if battle.bands else []
    unreserved = [side for side, hero in heroes if not hero.reserved]
    return (played or by_bands or unreserved or [0])[0]


def with_stand_ins(battle: Battle) -> Battle:
    """The bands among the party's foes are sent home, and troops that are no band's take their places."""
    enemy = 1 - party_side(battle)
    for index, side in enumerate(battle.groups(enemy)):
        if at_home := [troop for troop in side.troops if troop.band]:
            side = replace(side, troops=merged(replace(troop, band=None) for troop in side.troops))
            battle = replace(battle.with_side(index, enemy, side), sent_home=(*battle.sent_home, *at_home))
    return battle


def check_both_sides_came(battle: Battle) -> None:
    if side := battle.empty_side:
        raise Illegal(f"Nobody fights for {side.name} yet. Players tap Join, or the GM brings troops with /battle add.")


def check_undecided(battle: Battle) -> None:
    if battle.over:
        raise Invalid("That battle is already decided: each side needs troops or a hero who stands.")


def check(battle: Battle) -> None:
    """Refuse a position that is impossible, or past a limit."""
    limits.check(len(battle.fronts), limits.FRONTS, "fronts")
    check_pace(battle.divisor, battle.multiplier)
    names.check_distinct(hero.name for hero in battle.heroes)
    names.check_distinct(front_name(battle, i) for i in range(len(battle.fronts)))
    for front in battle.fronts:
        names.check_distinct(side.name for side in front.sides)
        for side in front.sides:
            _check_side(side)


def check_pace(divisor: int | None, multiplier: int | None) -> None:
    for what, value in (("divisor", divisor), ("multiplier", multiplier)):
        if value is not None and not 1 <= value <= limits.NUMBER:
            raise Invalid(f"The {what} must be from 1 to {limits.NUMBER:,}, like 2.")


def check_hero(hero: Hero) -> None:
    if not all(role in CLASSES for role in hero.role.split("/")):
        raise Invalid(f"There is no class called {quoted(hero.role)}. Choose from {', '.join(CLASSES)}.")
    if not 1 <= hero.level <= limits.LEVEL:
        raise Invalid(f"{hero.name}'s level must be from 1 to {limits.LEVEL}, like 3.")
    if hero.hp > hero.max_hp:
        raise Invalid(f"{hero.name} cannot have {hero.hp} hit points out of {hero.max_hp}. Like 9/14.")
    if hero.hp < 0 or not 1 <= hero.max_hp <= limits.NUMBER:
        raise Invalid(f"{hero.name} needs from 1 to {limits.NUMBER:,} hit points at full health, like 14.")


def merged(troops: Iterable[Troop]) -> tuple[Troop, ...]:
    """The troops, with those that are alike counted together."""
    kinds: dict[tuple[object, ...], Troop] = {}
    for troop in troops:
        kind = names.key(troop.name), troop.halves, troop.wounds, troop.undead, troop.labels, troop.band
        known = kinds.get(kind)
        if known:
            notes = tuple(dict.fromkeys(known.notes + troop.notes))
            troop = replace(known, count=known.count + troop.count, out=known.out + troop.out, notes=notes)
        kinds[kind] = troop
    return tuple(kinds.values())


def with_hit_dice(battle: Battle, halves: Mapping[str, int]) -> Battle:
    """Troops of these names have those hit dice in place of the ones that were assumed."""

    def changed(troop: Troop) -> Troop:
        wanted = halves.get(troop.label, troop.halves) if troop.assumed else troop.halves
        return troop if wanted == troop.halves else replace(troop, halves=wanted, wounds=0, like="")

    return battle.with_each_side(lambda side: replace(side, troops=tuple(map(changed, side.troops))))


def survivors(battle: Battle, side: int | None = None) -> Side:
    """Who can fight on after a battle. With no side given: the winners, or the only side with anyone left."""
    if side is None:
        side = side_to_fight_on(battle)
    groups = _still_free(battle, side)
    troops = merged(replace(troop, out=0) for group in groups for troop in group.troops)
    heroes = tuple(
        replace(hero, joined_hp=hero.hp, granted=(), late=False, earlier=0)
        for group in groups
        for hero in group.heroes
        if hero.hp > 0
    )
    if not troops and not heroes:
        raise Illegal(
            "Nobody is left to fight on. Start afresh, like /battle start fight: 12 orcs vs 6 kobolds.",
            offer=Offer.NEW_FIGHT,
        )
    name = next(group.name for group in groups if group.troops or group.levels)
    non_combatants = sum(group.non_combatants for group in groups)
    return Side(name, troops, heroes, morale=groups[0].morale, non_combatants=non_combatants)


def fight_on(battle: Battle, ours: Side, enemy: Side) -> Battle:
    """The next battle: the last one's survivors against a new enemy, at the same pace."""
    if names.key(enemy.name) == names.key(ours.name):
        enemy = replace(enemy, name=f"{enemy.name} II")
    return set_up(Battle((Front((ours, enemy)),), multiplier=battle.multiplier))


def _still_free(battle: Battle, side: int) -> list[Side]:
    return [group for group in battle.groups(side) if group.left != "surrendered"]


def side_to_fight_on(battle: Battle) -> int:
    if battle.winning_side is not None:
        return battle.winning_side
    left = [side for side in (0, 1) if any(group.troops or group.levels for group in _still_free(battle, side))]
    if len(left) > 1:
        raise Ambiguous(
            f"Nobody won, so who fights on: {battle.allies(0)} or {battle.allies(1)}? "
            f"Name the side, like /battle next enemy: 6 orcs side: {battle.fronts[0].sides[0].name}."
        )
    return left[0] if left else 0


def _check_side(side: Side) -> None:
    limits.check(side.standing, limits.TROOPS, "troops a side")
    limits.check(sum(1 for troop in side.troops if not troop.wounds), limits.KINDS, "groups of troops a side")
    limits.check(len(side.troops), 2 * limits.KINDS, "groups of troops a side, counting the wounded")
    limits.check(len(side.heroes), limits.HEROES, "heroes a side")
    for troop in side.troops:
        if troop.count < 1 or troop.halves < 1:
            raise Invalid(f"{quoted(troop.name)} needs a count and at least ½ HD, like 6 kobolds HD 1/2.")
        limits.check(troop.halves // 2, limits.HIT_DICE, "hit dice a creature")
    for hero in side.heroes:
        check_hero(hero)
    limits.check(side.non_combatants, limits.NUMBER, "non-combatants a side")
    if side.morale is not None and not 2 <= side.morale <= 12:
        raise Invalid("A morale score runs from 2 to 12, like 7.")
