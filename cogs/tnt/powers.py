"""The panels for spells, items, weapons and abilities: first which, and then at whom and how strongly."""

from dataclasses import dataclass, replace

from bot.games.tnt.text.effects import condition_list, health
from bot.text.markup import DISCORD, TERMINAL, facts, shorten
from bot.text.phrases import percent
from cogs.tnt.fighter import OwnFighter
from cogs.ui.components import Components, Style, button, choices, menu, name_mark, this_round
from cogs.ui.posts import Post
from rules import limits
from rules.errors import Illegal
from rules.tnt.effects import Effect
from rules.tnt.effects.casting_and_using import abilities, usual_points
from rules.tnt.effects.items import items_left, spare_weapons
from rules.tnt.effects.spells import cost_of, known_spells
from rules.tnt.sheet import Spell
from rules.tnt.tactics import advice
from rules.tnt.turn.orders import check_free
from rules.tnt.turn.targets import likely_targets, needs

_BUTTONS = 10  # past this many, menus
_MENU = 25


@dataclass(frozen=True, slots=True)
class Power:
    """A spell, item, spare weapon or ability, as a panel offers it."""

    name: str
    label: str
    effect: Effect | None = None
    spell: Spell | None = None
    why_not: str = ""  # it cannot be used now
    is_free: bool = False  # it does not take the turn

    @property
    def mark(self) -> str:
        return name_mark(f"{'spell' if self.spell else 'thing'} {self.name}")


def powers_of(own: OwnFighter) -> list[Power]:
    fighter = own.fighter
    found = [Power(spell.name, _spell_label(own, spell), spell.effect, spell) for spell in known_spells(fighter)]
    found += [Power(one.name, f"Use {shorten(one.name)}", one.effect) for one in abilities(fighter)]
    usable = [item for item in items_left(fighter) if item.effect]
    found += [
        Power(item.name, facts(f"Use {shorten(item.name)}", f"{item.count} left"), item.effect) for item in usable
    ]
    found += [
        Power(w.name or w.rating, facts(f"Draw {shorten(w.name)}", w.rating), is_free=True)
        for w in spare_weapons(fighter)
    ]
    distinct = list({power.mark: power for power in reversed(found)}.values())[::-1]
    return [_with_why_not(own, power) for power in distinct]


def offered_powers(own: OwnFighter) -> list[tuple[str, str]]:
    """Each label with its value. What cannot be used comes last."""
    return [(power.label, power.mark) for power in sorted(powers_of(own), key=lambda power: bool(power.why_not))]


def find_power(own: OwnFighter, mark: str) -> Power:
    """Refuses one that cannot be used now."""
    power = next((power for power in powers_of(own) if power.mark == mark), None)
    if power is None:
        raise Illegal(f"{own.fighter.name} has none of that left, so nothing was done.")
    if power.why_not:
        raise Illegal(f"Not {power.name}: {power.why_not}. Your turn is still yours.")
    return power


def powers_panel(own: OwnFighter) -> Post:
    check_free(own.field, own.who)
    options = offered_powers(own)
    pick = this_round(own.record, "power", own.who)
    controls: Components = []
    if len(options) <= _BUTTONS:
        for row, start in enumerate(range(0, len(options), 2)):
            controls += choices("", pick, options[start : start + 2], row)
    else:
        for row, start in enumerate(range(0, min(len(options), 5 * _MENU), _MENU)):
            page = this_round(own.record, "power", own.who, f"page{row}")
            controls.append(menu("Cast, use or draw…", page, options[start : start + _MENU], row))
    words = f"You have {own.fighter.wiz} WIZ." if known_spells(own.fighter) else "Using an item is your action."
    if not options:
        words = "You have no spells or items. Add one, like /character edit changes: items: potion (heal 2D)"
    return Post(content=words, controls=controls)


def strengths(own: OwnFighter, power: Power) -> list[tuple[str, int]]:
    """The levels or points that the caster can pay for, where the spell has a choice."""
    spell = power.spell
    if spell is None or power.effect is None:
        return []
    if power.effect.doubles:
        levels = [level for level in range(1, limits.SPELL_LEVEL + 1) if cost_of(spell, level, 1) <= own.fighter.wiz]
        return [(facts(f"Level {level}", *_price(own, spell, level, 1)), level) for level in levels]
    if power.effect.is_paid_by_the_point:
        paid = [points for points in range(1, _MENU + 1) if cost_of(spell, spell.level, points) <= own.fighter.wiz]
        return [(f"{points} for {cost_of(spell, spell.level, points)} WIZ", points) for points in paid]
    return []


def targets_of(own: OwnFighter, power: Power) -> list[int]:
    """Healing and cures are offered only for those who need them."""
    effect = power.effect
    if effect is None:
        return []
    likely = likely_targets(own.field, own.who, effect)
    return [who for who in likely if own.fighter.monster or needs(own.field.fighters[who], effect)]


def target_panel(own: OwnFighter, power: Power, strength: int) -> Post:
    """A strength of 0 is the usual one. Tapping a target does it."""
    check_free(own.field, own.who)
    aim = this_round(own.record, "aim", own.who, power.mark, strength)
    targets = [(_target_label(own, power, strength, who), str(who)) for who in targets_of(own, power)]
    most = power.effect.targets if power.effect else 1
    if not targets:
        controls: Components = [button("Cast", aim, Style.success, row=0)]
    elif most > 1 and len(targets) > 1:
        controls = [menu(f"Pick up to {most}", aim, targets, row=0, most=most)]
    else:
        controls = choices("At whom?", aim, targets, 0)
    if len(offered := strengths(own, power)) > 1:
        options = [(label, str(value)) for label, value in offered]
        controls.append(menu("Change the power…", this_round(own.record, "power-at", own.who, power.mark), options, 1))
    chosen = next((label for label, value in offered if value == strength), "")
    heading = facts(DISCORD.name(power.name), chosen) if chosen else DISCORD.text(power.label)
    does = DISCORD.text(power.effect.text) if power.effect else ""
    return Post(content=f"{DISCORD.bold(heading)}\n{does}", controls=controls)


def _with_why_not(own: OwnFighter, power: Power) -> Power:
    why_not = _why_not(own, power)
    return replace(power, label=facts(f"✕ {shorten(power.name)}", why_not), why_not=why_not) if why_not else power


def _why_not(own: OwnFighter, power: Power) -> str:
    if power.spell and (cost := cost_of(power.spell, power.spell.level, 1)) > own.fighter.wiz:
        return f"it costs {cost} WIZ, and you have {own.fighter.wiz}"
    effect = power.effect
    if effect is None or not effect.is_helpful or own.fighter.monster:
        return ""
    if effect.reach == "self":
        return "" if needs(own.fighter, effect) else "you do not need it"
    friends = (friend for friend in own.field.fighters if friend.side == own.fighter.side and not friend.gone)
    return "" if any(needs(friend, effect) for friend in friends) else "nobody needs it"


def _spell_label(own: OwnFighter, spell: Spell) -> str:
    if spell.cost is None:
        return facts(shorten(spell.name), "cost unknown")
    cost, chance = _price(own, spell, spell.level, 1)
    each = " a point" if spell.effect and spell.effect.is_paid_by_the_point else ""
    return facts(shorten(spell.name), cost + each, chance)


def _price(own: OwnFighter, spell: Spell, level: int, points: int) -> tuple[str, str]:
    return f"{cost_of(spell, level, points)} WIZ", percent(advice.spell_chance(own.field, own.who, level))


def _target_label(own: OwnFighter, power: Power, strength: int, who: int) -> str:
    target = own.field.fighters[who]
    parts = [shorten(target.name, 24)]
    if power.effect and power.effect.does("heal", "damage", "flees"):
        parts.append(health(target.life, target.max_life, monster=target.monster))
    if power.effect and power.effect.does("cure"):
        parts.append(condition_list(target.conditions, TERMINAL))
    if power.spell and power.effect and power.effect.is_paid_by_the_point and not strength:
        points = usual_points(own.field, own.who, power.spell, (who,))
        parts.append(f"{points} for {cost_of(power.spell, power.spell.level, points)} WIZ")
    return facts(*parts)
