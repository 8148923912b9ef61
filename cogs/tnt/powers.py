"""Spells, items, spare weapons and abilities: `/cast`, `/use`, and the panel that asks at whom and how strongly."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

from discord import app_commands

from bot.battle.resolving import MoveCall
from bot.campaign import access, camp
from bot.games.tnt import moves
from bot.games.tnt.moves import real_roll
from bot.games.tnt.text.effects import condition_list, health
from bot.text.markup import DISCORD, TERMINAL, facts, shorten
from bot.text.phrases import percent
from cogs.kit import autocomplete
from cogs.kit.commands import command
from cogs.kit.ctx import Ctx
from cogs.kit.forms import Box, Form, narration
from cogs.kit.here import party_here, play_anywhere
from cogs.kit.taps import tap
from cogs.tnt import autocomplete as tnt_autocomplete
from cogs.tnt.fighter import OwnFighter, back_button, show_panel, tapped_fighter
from cogs.ui.components import MOST_OPTIONS, Components, Style, button, choices, menu, name_mark
from cogs.ui.posts import Post
from rules import limits, names
from rules.errors import Illegal, Invalid
from rules.tnt.effects import Effect
from rules.tnt.effects.casting import abilities, cost_of, known_spells, listed_spells, usual_points
from rules.tnt.effects.items import item_key, items_left, spare_weapons
from rules.tnt.sheet import FIEND, Spell
from rules.tnt.tactics import advice
from rules.tnt.turn.engagement import likely_targets, needs
from rules.tnt.turn.orders import check_free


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


@command()
@app_commands.autocomplete(
    spell=tnt_autocomplete.spells, target=autocomplete.anyone_or_party, character=tnt_autocomplete.users
)
async def cast(
    ctx: Ctx,
    spell: str = FIEND,
    target: str | None = None,
    level: int | None = None,
    cost: int | None = None,
    points: int | None = None,
    character: str | None = None,
    say: str = "",
    roll: str | None = None,
) -> None:
    """T&T: cast a spell. The GM rules on one that has no effect defined.

    Args:
        spell: Left out, Take That You Fiend
        target: At whom: a name, a group or a list
        level: The spell's level
        cost: Its WIZ, if your sheet does not say
        points: How much a spell like Poor Baby heals
        character: Who casts, if you run several
        say: Your own narration
        roll: GM: real dice, like 4 4 5 6
    """
    move = MoveCall(
        moves.cast, character, spell, target, level=level, points=points, cost=cost, say=say, hand=real_roll(roll)
    )
    await play_anywhere(ctx, "spell", move)


@command()
@app_commands.autocomplete(
    item=tnt_autocomplete.items, target=autocomplete.anyone_or_party, character=tnt_autocomplete.users
)
async def use(ctx: Ctx, item: str, target: str | None = None, character: str | None = None, say: str = "") -> None:
    """T&T: use an item, draw a weapon, or put on armour. The GM can name a monster and its ability.

    Args:
        item: Like: healing potion
        target: On whom; left out, yourself
        character: Who uses it, if you run several
        say: Your own narration
    """
    if not (target or say) and (armor := await _armor_named(ctx, character, item)):
        await ctx.write(camp.put_on_armor, character, armor)
    else:
        await play_anywhere(ctx, "item", MoveCall(moves.use, character, item, target, say))


async def _armor_named(ctx: Ctx, character: str | None, item: str) -> str | None:
    """Between fights, the item that is meant, by its name or a part of it, if that is armour."""
    if await ctx.running_battle():
        return None
    with suppress(Invalid):
        saved = await ctx.read(access.find, character)
        armor = await ctx.read(camp.armor_of, saved.character)
        carried = list(dict.fromkeys(one.name for one in saved.character.items))
        whole = [name for name in carried if item_key(name) == item_key(item)]
        name = whole[0] if whole else carried[names.find(item, carried, "item")]
        return name if name in armor else None
    return None


async def aim_or_use(ctx: Ctx, own: OwnFighter, power: Power) -> None:
    """Ask for the target and the strength only where there is a choice."""
    targets = _targets(own, power)
    helps_another = power.effect is not None and power.effect.is_helpful and targets not in ([], [own.who])
    if len(targets) > 1 or helps_another or len(_strengths(own, power)) > 1:
        await show_panel(ctx, partial(_target_panel, power=power, strength=0), own)
    else:
        await _use(ctx, own.who, power, 0, tuple(targets))


@tap("power-at")
async def pick_strength(ctx: Ctx, who: int, mark: str, strength: int) -> None:
    own = await tapped_fighter(ctx, who)
    await show_panel(ctx, partial(_target_panel, power=find_power(own, mark), strength=strength), own)


@tap("aim")
async def pick_targets(ctx: Ctx, who: int, mark: str, strength: int, *targets: int) -> None:
    await _use(ctx, who, find_power(await tapped_fighter(ctx, who), mark), strength, targets)


async def _use(ctx: Ctx, who: int, power: Power, strength: int, targets: tuple[int, ...]) -> None:
    """A strength of 0 is the usual one."""
    say = narration(ctx)
    if power.spell is None:
        await ctx.play(moves.use, who, power.name, targets, say)
    elif power.effect and power.effect.is_paid_by_the_point:
        await ctx.play(moves.cast, who, power.name, targets, points=strength or None, say=say)
    else:
        await ctx.play(moves.cast, who, power.name, targets, level=strength or None, say=say)


@tap("camp-powers")
async def ask_between_fights(ctx: Ctx, sheet_id: int) -> None:
    saved = await ctx.read(access.find, sheet_id)
    sheet = saved.character.sheet
    offered = [f"Cast {spell.name}" for spell in listed_spells(sheet)] if sheet else []
    offered += [f"Use {item.name}" for item in saved.character.items] if sheet else []
    if not offered:
        raise Illegal(f"{saved.name} has no spells or items. Tap Edit on the sheet, and add items: potion (heal 2D)")
    party = await party_here(ctx)
    members = [member.name for member in party.members] if party else [saved.name]
    await CastOrUse(sheet_id=sheet_id).open(ctx, what=[what for what in offered if len(what) <= 100], target=members)


class CastOrUse(Form, verb="camp-powers-form", title="Cast or use"):
    sheet_id: int
    what: Annotated[str, Box("What?", "Cast Poor Baby, or Use healing potion")] = ""
    target: Annotated[str, Box("On whom?", "Empty is yourself", required=False)] = ""

    async def submit(self, ctx: Ctx) -> None:
        who = (await ctx.read(access.find, self.sheet_id)).name
        target = self.target or None
        if self.what.startswith("Cast "):
            await play_anywhere(ctx, "spell", MoveCall(moves.cast, who, self.what.removeprefix("Cast "), target))
        else:
            await play_anywhere(ctx, "item", MoveCall(moves.use, who, self.what.removeprefix("Use "), target))


# What a panel offers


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


def find_power(own: OwnFighter, mark: str) -> Power:
    """Refuses one that cannot be used now."""
    power = next((power for power in powers_of(own) if power.mark == mark), None)
    if power is None:
        raise Illegal(f"{own.fighter.name} has none of that left, so nothing was done.")
    if power.why_not:
        raise Illegal(f"Not {power.name}: {power.why_not}. Your turn is still yours.")
    return power


def _strengths(own: OwnFighter, power: Power) -> list[tuple[str, int]]:
    """The levels or points that the caster can pay for, where the spell has a choice."""
    spell = power.spell
    if spell is None or power.effect is None:
        return []
    if power.effect.doubles:
        levels = [level for level in range(1, limits.SPELL_LEVEL + 1) if cost_of(spell, level, 1) <= own.fighter.wiz]
        return [(facts(f"Level {level}", *_price(own, spell, level, 1)), level) for level in levels]
    if power.effect.is_paid_by_the_point:
        paid = [
            points for points in range(1, MOST_OPTIONS + 1) if cost_of(spell, spell.level, points) <= own.fighter.wiz
        ]
        return [(f"{points} for {cost_of(spell, spell.level, points)} WIZ", points) for points in paid]
    return []


def _targets(own: OwnFighter, power: Power) -> list[int]:
    """Healing and cures are offered only for those who need them."""
    effect = power.effect
    if effect is None:
        return []
    likely = likely_targets(own.field, own.who, effect)
    return [who for who in likely if own.fighter.monster or needs(own.field.fighters[who], effect)]


def _target_panel(own: OwnFighter, power: Power, strength: int) -> Post:
    """A strength of 0 is the usual one. Tapping a target does it."""
    check_free(own.field, own.who)
    aim = partial(pick_targets.this_round, own.record, own.who, power.mark, strength)
    targets = [(_target_label(own, power, strength, who), aim(who)) for who in _targets(own, power)]
    most = power.effect.targets if power.effect else 1
    if not targets:
        controls: Components = [button("Cast", aim(), Style.success, row=0)]
    elif most > 1 and len(targets) > 1:
        controls = menu(f"Pick up to {most}", targets, row=0, most=most)
    else:
        controls = choices("At whom?", targets)
    if len(offered := _strengths(own, power)) > 1:
        options = [(label, pick_strength.this_round(own.record, own.who, power.mark, one)) for label, one in offered]
        controls += menu("Change the power…", options, row=1)
    controls.append(back_button(own, row=2))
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
