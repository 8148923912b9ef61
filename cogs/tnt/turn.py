"""A T&T character's turn: its commands, and its private panels in both kinds of combat."""

from dataclasses import replace
from typing import Literal, get_args

from discord import app_commands

from bot.battle.model import BattleRef
from bot.battle.resolving import Move
from bot.games.tnt import moves, seats
from bot.games.tnt.moves import PRESETS, real_roll
from bot.games.tnt.text.advice import split_passage, target_words, turn_passage
from bot.games.tnt.text.effects import health
from bot.games.tnt.text.melee import options_passage
from bot.text.markup import DISCORD, facts, shorten
from cogs.kit import autocomplete, forms
from cogs.kit.commands import BaseCog, command
from cogs.kit.ctx import Ctx
from cogs.kit.forms import narration, with_narration
from cogs.tnt import autocomplete as tnt_autocomplete
from cogs.tnt.fighter import (
    OwnFighter,
    drawn,
    own_fighter,
    publish_and_show_panel,
    show_panel,
    tapped_fighter,
    tnt_battle,
)
from cogs.tnt.powers import offered_powers
from cogs.ui.components import ComponentId, Components, Style, any_round, button, menu, on_component, this_round
from cogs.ui.posts import Post, post_of
from rules.errors import Ambiguous
from rules.notation.options import read_change, read_faces
from rules.tnt.effects.items import items_left
from rules.tnt.effects.spells import known_spells
from rules.tnt.field import Field
from rules.tnt.model import Handful
from rules.tnt.tactics import advice
from rules.tnt.tactics.standing_orders import can_fight
from rules.tnt.turn.engagement import facings, within_reach
from rules.tnt.turn.orders import check_free
from rules.tnt.turn.splits import Preset


class Attacks(BaseCog):
    @command()
    @app_commands.autocomplete(
        target=tnt_autocomplete.targets, character=autocomplete.mine, weapon=tnt_autocomplete.weapons
    )
    async def attack(
        self,
        ctx: Ctx,
        target: str | None = None,
        character: str | None = None,
        attack: int | None = None,
        damage: int | None = None,
        defend: str | None = None,
        weapon: str | None = None,
        say: str = "",
        level: int | None = None,
        roll: str | None = None,
        damage_roll: str | None = None,
        speed_roll: str | None = None,
    ) -> None:
        """T&T: attack, shoot or pursue. Adds that you leave out come from your standing split.

        Args:
            target: Left out, you get a panel of targets; in standard combat, you just fight
            character: Who attacks, if you run several
            attack: Adds on the roll to hit
            damage: Adds on damage
            defend: Adds on defence, like 6, or Sergeant 3, Soldier 2 2
            weapon: Your melee or missile weapon, or another, like flail 3D+4
            say: Your own narration
            level: GM: the level of the roll
            roll: GM: real dice to hit, like 4 4 5 6
            damage_roll: GM: real dice for damage
            speed_roll: GM: real dice to catch a foe in flight
        """
        hand = Handful(*(read_faces(faces) if faces else None for faces in (roll, damage_roll, speed_roll)))
        no_options_given = {target, attack, damage, defend, weapon, level} == {None} and not say and hand == Handful()
        if no_options_given:
            own = own_fighter(await ctx.look(), ctx.actor, character)
            if not (own.field.house.standard_combat and can_fight(own.field, own.who)):
                await show_panel(ctx, attack_panel, own)
                return
        await ctx.play(
            moves.attack,
            character,
            target,
            attack=attack,
            damage=damage,
            defend=defend,
            weapon=weapon,
            say=say,
            level=level,
            hand=hand,
        )

    @on_component("turn")
    async def show_targets(self, ctx: Ctx, component: ComponentId) -> None:
        if own := await tapped_fighter(ctx, component):
            await show_panel(ctx, own_panel, own)

    @on_component("say")
    async def ask_for_narration(self, ctx: Ctx, component: ComponentId) -> None:
        if await tapped_fighter(ctx, component):
            await forms.show(ctx, replace(component, verb="say-form"), {"words": narration(ctx)})

    @on_component("say-form")
    async def keep_narration(self, ctx: Ctx, component: ComponentId) -> None:
        async with forms.keeping_text(ctx, component):
            if own := await tapped_fighter(ctx, component):
                await ctx.reply.panel(with_narration(await drawn(ctx, attack_panel, own), component.typed("words")))

    @on_component("strike")
    async def strike(self, ctx: Ctx, component: ComponentId) -> None:
        who, foe = component.numbers(2)
        await ctx.play(moves.attack, who, foe, say=narration(ctx))

    @command()
    @app_commands.autocomplete(character=autocomplete.mine)
    async def hold(self, ctx: Ctx, defend: str | None = None, character: str | None = None, say: str = "") -> None:
        """T&T: make no attack this turn, and defend.

        Args:
            defend: Adds on defence, like 6, or Sergeant 3, Soldier 2 2
            character: Who holds, if you run several
            say: Your own narration
        """
        await ctx.play(moves.hold, character, defend, say)

    @on_component("hold")
    async def press_hold(self, ctx: Ctx, component: ComponentId) -> None:
        if own := await tapped_fighter(ctx, component):
            await ctx.play(moves.hold, own.who, say=narration(ctx))

    @command()
    @app_commands.autocomplete(character=autocomplete.mine)
    async def rank(self, ctx: Ctx, rank: Literal["front", "rear"], character: str | None = None) -> None:
        """T&T: step to the rear, where melee cannot reach while an ally holds the front, or back.

        Args:
            rank: Where to stand
            character: Who moves, if you run several
        """
        await ctx.play(moves.change_rank, character, rear=rank == "rear")

    @on_component("rank")
    async def press_rank(self, ctx: Ctx, component: ComponentId) -> None:
        who, rear = component.numbers(2)
        move = Move(moves.change_rank, who, rear=bool(rear))
        if narration(ctx):  # it is for the action that is still to come, so the panel must keep it
            committed = await ctx.bot.battles.act(ctx.actor, move, component.ref)
            await publish_and_show_panel(ctx, committed, panel_after_a_change, who)
        else:
            await ctx.act(move)


class StandardCombat(BaseCog):
    @on_component("melee")
    async def press_fight(self, ctx: Ctx, component: ComponentId) -> None:
        """On a public post it is for every character that the user runs. With none able to fight, it opens a panel."""
        if component.argument:
            able = component.numbers(1)
        else:
            record = await ctx.look(component.ref)
            battle = tnt_battle(record)
            field = Field(battle)
            own = seats.own_fighters(battle, record.caller(ctx.actor), to_act=True)
            able = [who for who in own if can_fight(field, who)]
        if able:
            await ctx.play(moves.fight, tuple(able), narration(ctx))
        elif unable := await tapped_fighter(ctx, component):
            await show_panel(ctx, own_panel, unable)

    @on_component("shoot-at")
    async def pick_shot(self, ctx: Ctx, component: ComponentId) -> None:
        who, foe = component.numbers(2)
        await ctx.play(moves.attack, who, foe, weapon="missile", say=narration(ctx))


class Adds(BaseCog):
    @command()
    @app_commands.autocomplete(character=autocomplete.mine)
    async def adds(
        self,
        ctx: Ctx,
        character: str | None = None,
        attack: int | None = None,
        damage: int | None = None,
        defend: str | None = None,
        preset: Literal["auto", "all-out", "balanced", "guard", "most damage", "least risk"] | None = None,
        if_late: Literal["attack", "hold"] | None = None,
        magic: bool | None = None,
    ) -> None:
        """T&T: set your standing split of adds. With no numbers, opens your private panel.

        Args:
            character: Whose, if you run several
            attack: Adds on the roll to hit
            damage: Adds on damage
            defend: Adds on defence, like 6, or Sergeant 3, Soldier 2 2
            preset: A ready split, or the best one for an aim
            if_late: What you do if the turn closes before you act
            magic: Whether you may then cast spells and drink potions
        """
        own = own_fighter(await ctx.look(), ctx.actor, character, to_act=False)
        numbers_given = any(number is not None for number in (attack, damage, defend))
        if preset and numbers_given:
            raise Ambiguous("Give a preset or numbers, not both. Like /adds attack: 6 defend: 6.")
        if not (preset or numbers_given or if_late or magic is not None):
            await show_panel(ctx, adds_panel, own)
            return
        hold = None if if_late is None else if_late == "hold"
        move = Move(
            moves.set_split, own.who, preset, attack=attack, damage=damage, defend=defend, hold=hold, magic=magic
        )
        await self._split(ctx, own.who, move, BattleRef(own.record.id))

    @on_component("adds")
    async def show_adds(self, ctx: Ctx, component: ComponentId) -> None:
        if own := await tapped_fighter(ctx, component, to_act=False):
            await show_panel(ctx, adds_panel, own)

    @on_component("adds-split", "turn-split")
    async def press_split(self, ctx: Ctx, component: ComponentId) -> None:
        [who] = component.numbers(1)
        word = component.word
        if word in ("attack", "hold"):
            move = Move(moves.set_split, who, hold=word == "hold")
        elif word in ("magic", "no-magic"):
            move = Move(moves.set_split, who, magic=word == "magic")
        elif word == "evenly":
            move = Move(moves.move_defence, who, None)
        elif word in PRESETS:
            move = Move(moves.set_split, who, preset=word)
        else:
            move = Move(moves.move_defence, who, component.numbers(2)[1])
        await self._split(ctx, who, move, component.ref, attacking=component.verb == "turn-split")

    @on_component("split")
    async def ask_for_split(self, ctx: Ctx, component: ComponentId) -> None:
        if own := await tapped_fighter(ctx, component):
            values = {"attack": str(own.fighter.stance.attack), "defend": _written_defence(own)}
            await forms.show(ctx, any_round(own.record, "split-form", own.who), values)

    @on_component("split-form")
    async def split_from_form(self, ctx: Ctx, component: ComponentId) -> None:
        [who] = component.numbers(1)
        async with forms.keeping_text(ctx, component):
            attack, _ = read_change(component.typed("attack") or "0")
            move = Move(moves.set_split, who, attack=attack, defend=component.typed("defend") or "0")
            await self._split(ctx, who, move, component.ref)

    async def _split(self, ctx: Ctx, who: int, move: Move, ref: BattleRef, *, attacking: bool = False) -> None:
        """Set the split, and draw the panel that it was set from again."""
        committed = await ctx.bot.battles.act(ctx.actor, move, ref)
        panel = panel_after_a_change if attacking else adds_panel
        await publish_and_show_panel(ctx, committed, panel, who)


def _written_defence(own: OwnFighter) -> str:
    """The standing defence as it would be typed. It is shared evenly again once one of its foes is out."""
    stance = own.fighter.stance
    if stance.against and all(own.field.acts(foe) for foe, _ in stance.against):
        return ", ".join(f"{own.field.fighters[foe].name} {points}" for foe, points in stance.against)
    return str(stance.defence)


class Stunts(BaseCog):
    @command()
    @app_commands.autocomplete(attribute=tnt_autocomplete.ratings, character=autocomplete.mine)
    async def stunt(
        self,
        ctx: Ctx,
        stunt: str,
        attribute: str,
        character: str | None = None,
        level: int | None = None,
        roll: str | None = None,
    ) -> None:
        """T&T: try something daring. The GM says how hard it is, and what comes of it.

        Args:
            stunt: Like: kick the brazier at the chief
            attribute: An attribute or talent, like DEX
            character: Who tries, if you run several
            level: GM: roll at once, at this level
            roll: GM: real dice, like 4 4 5 6
        """
        await ctx.play(moves.stunt, character, stunt, attribute, level, real_roll(roll))

    @on_component("stunt")
    async def ask_for_stunt(self, ctx: Ctx, component: ComponentId) -> None:
        if await tapped_fighter(ctx, component):
            await forms.show(ctx, replace(component, verb="stunt-form"), {"stunt": narration(ctx)})

    @on_component("stunt-form")
    async def stunt_from_form(self, ctx: Ctx, component: ComponentId) -> None:
        [who] = component.numbers(1)
        async with forms.keeping_text(ctx, component):
            await ctx.play(moves.stunt, who, component.typed("stunt"), component.typed("attribute"))


_TARGET_BUTTONS = 2


def attack_panel(own: OwnFighter) -> Post:
    """The likeliest targets come first. Whatever is rarer is in a menu, or behind More."""
    record, field, who = own.record, own.field, own.who
    check_free(field, who)
    if field.house.standard_combat:
        return standard_panel(own)
    targets = [(target_words(field, who, foe), foe) for foe in advice.reach(field, who)[1][:25]]
    controls: Components = [
        button(words, this_round(record, "strike", who, foe), Style.success, row=0)
        for words, foe in targets[:_TARGET_BUTTONS]
    ]
    if others := [(words, str(foe)) for words, foe in targets[_TARGET_BUTTONS:]]:
        controls.append(menu("Another target…", this_round(record, "strike", who), others, row=1))
    if own.fighter.missile and advice.attack_deed(field, who) == "attack":
        shots = [(target_words(field, who, foe, "shoot"), str(foe)) for foe in within_reach(field, who, "shoot")[:25]]
        controls += [menu("Shoot at…", this_round(record, "shoot-at", who), shots, row=2)] if shots else []
    controls += power_controls(own, row=3)
    controls += [
        button("Hold" if field.fleeing is None else "Let them go", this_round(record, "hold", who), row=4),
        button("Say…", any_round(record, "say", who), row=4),
        button("More…", any_round(record, "adds", who), row=4),
    ]
    return post_of(turn_passage(field, who, DISCORD), controls=controls)


def own_panel(own: OwnFighter) -> Post:
    """What My turn opens. A player who has acted can still change their adds."""
    return adds_panel(own) if own.who in own.field.moves else attack_panel(own)


def panel_after_a_change(own: OwnFighter) -> Post:
    """Unlike `own_panel`, it never refuses."""
    return attack_panel(own) if own.who in own.field.awaited() else adds_panel(own)


def adds_panel(own: OwnFighter) -> Post:
    record, field, who = own.record, own.field, own.who
    if field.house.standard_combat:
        return standard_panel(own)
    controls = [*_presets(own, "adds", row=0), button("Custom…", any_round(record, "split", who), row=0)]
    if not own.hidden:
        for goal in get_args(advice.Goal):
            controls.append(button(_suggestion(own, goal), any_round(record, "adds-split", who, goal), row=1))
    foes = [(f"All on {shorten(field.fighters[foe].name)}", str(foe)) for foe in facings(field).get(who, [])]
    if len(foes) > 1:
        controls.append(
            menu(
                "Defence against…", any_round(record, "adds-split", who), [("Share it evenly", "evenly"), *foes], row=2
            )
        )
    if who in field.awaited():
        controls.append(button("Back to my turn", any_round(record, "turn", who), Style.success, row=3))
        controls += stunt_and_rank_buttons(own, row=3)
    controls += standing_order_buttons(own, row=4)
    return post_of(split_passage(field, who, DISCORD), controls=controls)


def _suggestion(own: OwnFighter, goal: advice.Goal) -> str:
    target = advice.usual_target(own.field, own.who) if goal == "most damage" else None
    return f"Suggest: {goal}" + ("" if target is None else f" to {shorten(own.field.fighters[target].name, 24)}")


def _presets(own: OwnFighter, panel: str, row: int) -> Components:
    return [
        button(name.capitalize(), any_round(own.record, f"{panel}-split", own.who, name), Style.primary, row)
        for name in ("auto", *get_args(Preset))
    ]


def standard_panel(own: OwnFighter) -> Post:
    controls = _action_controls(own) if own.who in own.field.awaited() else []
    controls += standing_order_buttons(own, row=4)
    return post_of(options_passage(own.field, own.who, DISCORD), controls=controls)


def _action_controls(own: OwnFighter) -> Components:
    record, field, who = own.record, own.field, own.who
    in_flight = field.fleeing is not None
    controls: Components = []
    if can_fight(field, who):
        controls.append(button("Fight", this_round(record, "melee", who), Style.success, row=0))
    controls.append(button("Let them go" if in_flight else "Hold", this_round(record, "hold", who), row=0))
    controls.append(button("Say…", any_round(record, "say", who), row=0))
    foes = [(_foe_label(own, foe), str(foe)) for foe in field.standing(1 - own.fighter.side)]
    if in_flight:
        return [*controls, menu("Pursue…", this_round(record, "strike", who), foes, row=1)] if foes else controls
    if foes and own.fighter.missile:
        controls.append(menu("Shoot at…", this_round(record, "shoot-at", who), foes, row=1))
    return [*controls, *power_controls(own, row=2), *stunt_and_rank_buttons(own, row=3)]


def _foe_label(own: OwnFighter, who: int) -> str:
    foe = own.field.fighters[who]
    return facts(shorten(foe.name, 24), health(foe.life, foe.max_life, monster=foe.monster))


def power_controls(own: OwnFighter, row: int) -> Components:
    powers = offered_powers(own) if own.field.fleeing is None else []
    if len(powers) > 25:
        return [button("Cast, use or draw…", this_round(own.record, "spells", own.who), row=row)]
    return [menu("Cast, use or draw…", this_round(own.record, "power", own.who), powers, row=row)] if powers else []


def stunt_and_rank_buttons(own: OwnFighter, row: int) -> Components:
    rank = "To the front" if own.fighter.rear else "To the rear"
    return [
        button("Stunt…", this_round(own.record, "stunt", own.who), row=row),
        button(rank, this_round(own.record, "rank", own.who, int(not own.fighter.rear)), row=row),
    ]


def standing_order_buttons(own: OwnFighter, row: int) -> Components:
    stance = own.fighter.stance
    other = "attack" if stance.hold else "hold"
    buttons: Components = [
        button(f"If I am late, {other}", any_round(own.record, "adds-split", own.who, other), row=row)
    ]
    if known_spells(own.fighter) or items_left(own.fighter):
        word = "no-magic" if stance.magic else "magic"
        label = "If I am late, spend nothing" if stance.magic else "If I am late, cast and drink"
        buttons.append(button(label, any_round(own.record, "adds-split", own.who, word), row=row))
    return buttons
