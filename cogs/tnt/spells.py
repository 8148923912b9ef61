"""`/cast` and `/use`, and the taps that do the same in a battle and between fights."""

from contextlib import suppress

from discord import app_commands

from bot.battle.resolving import Move
from bot.campaign import access, camp
from bot.games.tnt import moves
from bot.games.tnt.moves import real_roll
from bot.text.controls import item_at
from bot.text.markup import shorten
from cogs.kit import forms
from cogs.kit.commands import BaseCog, command
from cogs.kit.ctx import Ctx
from cogs.kit.forms import narration
from cogs.kit.here import party_here, play_anywhere, running_battle
from cogs.party import autocomplete as party_autocomplete
from cogs.tnt import autocomplete as tnt_autocomplete
from cogs.tnt.fighter import OwnFighter, own_fighter, publish_and_show_panel, show_panel, tapped_fighter, tnt_battle
from cogs.tnt.powers import Power, find_power, powers_panel, strengths, target_panel, targets_of
from cogs.tnt.turn import panel_after_a_change
from cogs.ui.components import ComponentId, choices, lasting_id, on_component, this_round
from cogs.ui.posts import Post
from rules.errors import Illegal, Invalid
from rules.tnt.effects.casting_and_using import may_use_ability
from rules.tnt.effects.items import item_key
from rules.tnt.effects.spells import listed_spells
from rules.tnt.field import Field
from rules.tnt.sheet import FIEND


class Spells(BaseCog):
    @command()
    @app_commands.autocomplete(
        spell=tnt_autocomplete.spells, target=party_autocomplete.anyone, character=tnt_autocomplete.users
    )
    async def cast(
        self,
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
        move = Move(
            moves.cast, character, spell, target, level=level, points=points, cost=cost, say=say, hand=real_roll(roll)
        )
        await play_anywhere(ctx, "spell", move)

    @command()
    @app_commands.autocomplete(
        item=tnt_autocomplete.items, target=party_autocomplete.anyone, character=tnt_autocomplete.users
    )
    async def use(
        self, ctx: Ctx, item: str, target: str | None = None, character: str | None = None, say: str = ""
    ) -> None:
        """T&T: use an item, draw a weapon, or put on armour. The GM can name a monster and its ability.

        Args:
            item: Like: healing potion
            target: On whom; left out, yourself
            character: Who uses it, if you run several
            say: Your own narration
        """
        if not (target or say) and (armor := await self._armor_named(ctx, character, item)):
            await ctx.write(camp.put_on_armor, character, armor)
        else:
            await play_anywhere(ctx, "item", Move(moves.use, character, item, target, say))

    @on_component("spells")
    async def show_powers(self, ctx: Ctx, component: ComponentId) -> None:
        if own := await tapped_fighter(ctx, component):
            await show_panel(ctx, powers_panel, own)

    @on_component("abilities")
    async def show_abilities(self, ctx: Ctx, component: ComponentId) -> None:
        record = await ctx.look_as_gm(component.ref)
        field = Field(tnt_battle(record))
        able = may_use_ability(field)
        if not able:
            raise Illegal(
                "No monster has an ability left to use this turn. Give one like breath (damage 6D, all foes)."
            )
        if len(able) == 1:
            await show_panel(ctx, powers_panel, own_fighter(record, ctx.actor, able[0]))
        else:
            options = [(shorten(field.fighters[who].name, 24), str(who)) for who in able]
            controls = choices("Pick a monster", this_round(record, "spells"), options, 0)
            await ctx.reply.panel(Post(content="Whose ability?", controls=controls))

    @on_component("power")
    async def pick_power(self, ctx: Ctx, component: ComponentId) -> None:
        own = await self._own(ctx, component)
        await self._ask_or_act(ctx, component, own, find_power(own, component.word))

    @on_component("power-at")
    async def pick_strength(self, ctx: Ctx, component: ComponentId) -> None:
        own = await self._own(ctx, component)
        power = find_power(own, item_at(component.parts, 1))
        await show_panel(ctx, target_panel, own, power, item_at(component.numbers_from(2), 0))

    @on_component("aim")
    async def pick_targets(self, ctx: Ctx, component: ComponentId) -> None:
        own = await self._own(ctx, component)
        power = find_power(own, item_at(component.parts, 1))
        numbers = component.numbers_from(2)
        move = _move_for(own, power, item_at(numbers, 0), numbers[1:], narration(ctx))
        await ctx.act(move)

    async def _armor_named(self, ctx: Ctx, character: str | None, item: str) -> str | None:
        """Between fights, the armour of that name that the character carries, if it does."""
        if await running_battle(ctx):
            return None
        with suppress(Invalid):
            saved = await ctx.read(access.find, character)
            armor = await ctx.read(camp.armor_of, saved.character)
            return next((name for name in armor if item_key(name) == item_key(item)), None)
        return None

    async def _own(self, ctx: Ctx, component: ComponentId) -> OwnFighter:
        record = await ctx.look(component.ref)
        return own_fighter(record, ctx.actor, component.numbers(1)[0])

    async def _ask_or_act(self, ctx: Ctx, component: ComponentId, own: OwnFighter, power: Power) -> None:
        """Ask for the target and the power only where there is a choice."""
        targets = targets_of(own, power)
        helps_another = power.effect is not None and power.effect.is_helpful and targets not in ([], [own.who])
        if power.is_free:  # the turn is still to come, so its panel and its narration stay
            committed = await ctx.bot.battles.act(ctx.actor, Move(moves.use, own.who, power.name), component.ref)
            await publish_and_show_panel(ctx, committed, panel_after_a_change, own.who)
        elif len(targets) > 1 or helps_another or len(strengths(own, power)) > 1:
            await show_panel(ctx, target_panel, own, power, strength=0)
        else:
            await ctx.act(_move_for(own, power, 0, targets, narration(ctx)))


def _move_for(own: OwnFighter, power: Power, strength: int, targets: list[int], say: str) -> Move:
    """A strength of 0 is the usual one."""
    if power.spell is None:
        return Move(moves.use, own.who, power.name, tuple(targets), say)
    if power.effect and power.effect.is_paid_by_the_point:
        return Move(moves.cast, own.who, power.name, tuple(targets), points=strength or None, say=say)
    return Move(moves.cast, own.who, power.name, tuple(targets), level=strength or None, say=say)


_CAST = "Cast "
_USE = "Use "


class CampPowers(BaseCog):
    @on_component("camp-powers")
    async def ask_what(self, ctx: Ctx, component: ComponentId) -> None:
        saved = await ctx.read(access.find, component.numbers(1)[0])
        sheet = saved.character.sheet
        offered = [_CAST + spell.name for spell in listed_spells(sheet)] if sheet else []
        offered += [_USE + item.name for item in saved.character.items] if sheet else []
        if not offered:
            raise Illegal(
                f"{saved.name} has no spells or items. Tap Edit on the sheet, and add items: potion (heal 2D)"
            )
        party = await party_here(ctx)
        members = [member.name for member in party.members] if party else [saved.name]
        choices = {"what": [what for what in dict.fromkeys(offered) if len(what) <= 100], "target": members}
        await forms.show(ctx, lasting_id("camp-powers-form", saved.id), choices=choices)

    @on_component("camp-powers-form")
    async def act_from_form(self, ctx: Ctx, component: ComponentId) -> None:
        async with forms.keeping_text(ctx, component):
            saved = await ctx.read(access.find, component.numbers(1)[0])
            what = component.typed("what")
            target = component.typed("target") or None
            if what.startswith(_CAST):
                await play_anywhere(ctx, "spell", Move(moves.cast, saved.name, what.removeprefix(_CAST), target))
            else:
                await play_anywhere(ctx, "item", Move(moves.use, saved.name, what.removeprefix(_USE), target))
