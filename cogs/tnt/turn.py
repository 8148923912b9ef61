"""A T&T character's turn: its commands, and its private panels in both kinds of combat."""

from typing import Annotated, Literal, get_args

from discord import app_commands

from bot.battle.resolving import MoveCall
from bot.games.d6 import moves as d6_moves
from bot.games.tnt import moves, seats
from bot.games.tnt.moves import real_roll
from bot.games.tnt.text.advice import options_passage, split_passage, target_words, turn_passage
from bot.games.tnt.text.effects import health
from bot.text.controls import NeedsAnswer
from bot.text.markup import DISCORD, facts, shorten
from cogs.kit import autocomplete
from cogs.kit.commands import command
from cogs.kit.ctx import Ctx
from cogs.kit.forms import Box, Form, Narration, narration, narration_embeds
from cogs.kit.refusals import refusal_post
from cogs.kit.taps import tap
from cogs.tnt import autocomplete as tnt_autocomplete
from cogs.tnt.fighter import (
    OwnFighter,
    back_button,
    own_fighter,
    play_and_show_panel,
    show_panel,
    tapped_fighter,
    tnt_battle,
)
from cogs.tnt.powers import aim_or_use, find_power, powers_of
from cogs.ui.components import (
    MOST_OPTIONS,
    ROWS,
    Components,
    Options,
    Style,
    button,
    choices,
    menu,
    menus,
)
from cogs.ui.posts import Post, post_of
from rules import limits
from rules.errors import Ambiguous, Invalid
from rules.notation.options import read_change, read_faces
from rules.tnt.effects.casting import known_spells
from rules.tnt.effects.items import items_left
from rules.tnt.field import Field
from rules.tnt.model import Handful
from rules.tnt.tactics import advice
from rules.tnt.tactics.standing_orders import can_fight
from rules.tnt.turn.engagement import facings, within_reach
from rules.tnt.turn.orders import check_free

ReadySplit = Literal["auto", "all-out", "balanced", "guard", "most damage", "least risk"]

_TARGET_BUTTONS = 2
_POWER_BUTTONS = 10  # past this many, menus


@command()
@app_commands.autocomplete(
    target=tnt_autocomplete.targets, character=autocomplete.mine, weapon=tnt_autocomplete.weapons
)
async def attack(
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


@tap("turn")
async def my_turn(ctx: Ctx, who: int | None = None) -> None:
    """A user who runs several is asked which. A player who has acted can still change their adds."""
    record = await ctx.look()
    battle = tnt_battle(record)
    theirs = seats.own_fighters(battle, record.caller(ctx.actor), to_act=True) if who is None else [who]
    if len(theirs) == 1:
        own = own_fighter(record, ctx.actor, theirs[0])
        await show_panel(ctx, adds_panel if own.who in own.field.moves else attack_panel, own)
    else:
        options = [(shorten(battle.fighters[one].name, 24), my_turn.any_round(record, one)) for one in theirs]
        await ctx.reply.panel(Post(content="For whom?", controls=choices("Pick a character", options)))


@tap("strike")
async def strike(ctx: Ctx, who: int, foe: int) -> None:
    await ctx.play(moves.attack, who, foe, say=narration(ctx))


@tap("shoot-at")
async def shoot(ctx: Ctx, who: int, foe: int) -> None:
    await ctx.play(moves.attack, who, foe, weapon="missile", say=narration(ctx))


@tap("melee")
async def fight(ctx: Ctx, who: int | None = None) -> None:
    """Standard combat. On a public post it is for all that the user runs. If none of those can fight, it is My turn."""
    if who is None:
        record = await ctx.look()
        field = Field(battle := tnt_battle(record))
        able = [
            one for one in seats.own_fighters(battle, record.caller(ctx.actor), to_act=True) if can_fight(field, one)
        ]
    else:
        able = [who]
    await (ctx.play(moves.fight, tuple(able), narration(ctx)) if able else my_turn(ctx))


@tap("say")
async def ask_for_narration(ctx: Ctx, who: int) -> None:
    await tapped_fighter(ctx, who)
    await NextWords(who=who, words=narration(ctx)).open(ctx)


class NextWords(Narration, verb="say-form"):
    who: int

    async def submit(self, ctx: Ctx) -> None:
        await show_panel(ctx, attack_panel, await tapped_fighter(ctx, self.who), self.words)


@command()
@app_commands.autocomplete(character=autocomplete.mine)
async def hold(ctx: Ctx, defend: str | None = None, character: str | None = None, say: str = "") -> None:
    """T&T: make no attack this turn, and defend.

    Args:
        defend: Adds on defence, like 6, or Sergeant 3, Soldier 2 2
        character: Who holds, if you run several
        say: Your own narration
    """
    await ctx.play(moves.hold, character, defend, say)


@tap("hold")
async def hold_now(ctx: Ctx, who: int | None) -> None:
    await ctx.play(moves.hold, who, say=narration(ctx))


@tap("run")
async def flee(ctx: Ctx, who: int, anyway: bool = False) -> None:
    """The risk takes the panel's place, and keeps its narration."""
    try:
        await ctx.play(moves.flee_alone, who, anyway=anyway, say=narration(ctx))
    except NeedsAnswer as risk:
        asked = await refusal_post(ctx, risk)
        controls = [*asked.controls, back_button(await tapped_fighter(ctx, who))]
        await ctx.reply.panel(Post(narration_embeds(narration(ctx)), asked.content, controls=controls))


@command()
@app_commands.autocomplete(character=autocomplete.mine)
async def rank(ctx: Ctx, rank: Literal["front", "rear"], character: str | None = None) -> None:
    """T&T: step to the rear, where melee cannot reach while an ally holds the front, or back.

    Args:
        rank: Where to stand
        character: Who moves, if you run several
    """
    await ctx.play(moves.change_rank, character, rear=rank == "rear")


@tap("rank")
async def change_rank(ctx: Ctx, who: int, rear: bool) -> None:
    move = MoveCall(moves.change_rank, who, rear=rear)
    if narration(ctx):  # it is for the action that is still to come, so the panel must keep it
        await play_and_show_panel(ctx, move, panel_after_a_change, who)
    else:
        await ctx.act(move)


@tap("spells")
async def show_powers(ctx: Ctx, who: int) -> None:
    await show_panel(ctx, powers_panel, await tapped_fighter(ctx, who))


@tap("power")
async def pick_power(ctx: Ctx, who: int, mark: str) -> None:
    own = await tapped_fighter(ctx, who)
    power = find_power(own, mark)
    if power.is_free:  # the turn is still to come, so its panel and its narration stay
        await play_and_show_panel(ctx, MoveCall(moves.use, who, power.name), panel_after_a_change, who)
    else:
        await aim_or_use(ctx, own, power)


@command()
@app_commands.autocomplete(character=autocomplete.mine)
async def adds(
    ctx: Ctx,
    character: str | None = None,
    attack: int | None = None,
    damage: int | None = None,
    defend: str | None = None,
    preset: ReadySplit | None = None,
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
    move = MoveCall(
        moves.set_split, own.who, preset, attack=attack, damage=damage, defend=defend, hold=hold, magic=magic
    )
    ctx.keep_to(own.record)
    await play_and_show_panel(ctx, move, adds_panel, own.who)


@tap("adds")
async def show_adds(ctx: Ctx, who: int) -> None:
    await show_panel(ctx, adds_panel, await tapped_fighter(ctx, who))


@tap("adds-preset")
async def pick_preset(ctx: Ctx, who: int, preset: ReadySplit) -> None:
    await play_and_show_panel(ctx, MoveCall(moves.set_split, who, preset), adds_panel, who)


@tap("adds-defence")
async def move_defence(ctx: Ctx, who: int, foe: int | None) -> None:
    """With no foe, it is shared evenly."""
    await play_and_show_panel(ctx, MoveCall(moves.move_defence, who, foe), adds_panel, who)


@tap("adds-late")
async def set_orders(ctx: Ctx, who: int, hold: bool | None = None, magic: bool | None = None) -> None:
    await play_and_show_panel(ctx, MoveCall(moves.set_split, who, hold=hold, magic=magic), adds_panel, who)


@tap("split")
async def ask_for_split(ctx: Ctx, who: int) -> None:
    own = await tapped_fighter(ctx, who)
    await CustomSplit(who=who, attack=str(own.fighter.stance.attack), defend=_written_defence(own)).open(ctx)


class CustomSplit(Form, verb="split-form", title="Split your adds"):
    who: int
    attack: Annotated[str, Box("Attack (the rest goes to damage)", "6", required=False)] = ""
    defend: Annotated[str, Box("Defence", "6, or Sergeant 3, Soldier 2 2", 1000, required=False)] = ""

    async def submit(self, ctx: Ctx) -> None:
        attack, _ = read_change(self.attack or "0")
        move = MoveCall(moves.set_split, self.who, attack=attack, defend=self.defend or "0")
        await play_and_show_panel(ctx, move, adds_panel, self.who)


def _written_defence(own: OwnFighter) -> str:
    """The standing defence as it would be typed. It is shared evenly again once one of its foes is out."""
    stance = own.fighter.stance
    if stance.against and all(own.field.acts(foe) for foe, _ in stance.against):
        return ", ".join(f"{own.field.fighters[foe].name} {points}" for foe, points in stance.against)
    return str(stance.defence)


@command()
@app_commands.autocomplete(attribute=tnt_autocomplete.ratings, character=autocomplete.mine)
async def stunt(
    ctx: Ctx,
    stunt: str,
    attribute: str = "",
    character: str | None = None,
    level: int | None = None,
    roll: str | None = None,
) -> None:
    """Try something that the rules do not cover. The GM says what comes of it.

    Args:
        stunt: Like: kick the brazier at the chief
        attribute: T&T: an attribute or talent, like DEX
        character: Who tries, if you run several
        level: GM: roll at once, at this level
        roll: GM: real dice, like 4 4 5 6
    """
    if (await ctx.look()).state.kind == "tnt":
        await ctx.play(moves.stunt, character, stunt, attribute, level, real_roll(roll))
    elif level is None and not roll:
        await ctx.play(d6_moves.try_idea, f"{stunt} ({attribute})" if attribute else stunt, character)
    else:
        raise Invalid("A d6 hero makes no roll. Leave out level and roll, and the GM says what comes of it.")


@tap("stunt")
async def ask_for_stunt(ctx: Ctx, who: int) -> None:
    await tapped_fighter(ctx, who)
    await Stunt(who=who, stunt=narration(ctx)).open(ctx)


class Stunt(Form, verb="stunt-form", title="Try a stunt"):
    who: int
    stunt: Annotated[str, Box("What do you try?", "I kick the brazier at the chief.", limits.NARRATION)] = ""
    attribute: Annotated[str, Box("On which attribute or talent?", "DEX")] = ""

    async def submit(self, ctx: Ctx) -> None:
        await ctx.play(moves.stunt, self.who, self.stunt, self.attribute)


# The panels


def attack_panel(own: OwnFighter) -> Post:
    """The likeliest targets come first. Whatever is rarer is in a menu, or behind More."""
    record, field, who = own.record, own.field, own.who
    check_free(field, who)
    if field.house.standard_combat:
        return _standard_panel(own)
    foes = advice.reach(field, who)[1][:MOST_OPTIONS]
    targets = [(target_words(field, who, foe), strike.this_round(record, who, foe)) for foe in foes]
    controls: Components = [button(words, to, Style.success, row=0) for words, to in targets[:_TARGET_BUTTONS]]
    controls += menu("Another target…", targets[_TARGET_BUTTONS:], row=1)
    if own.fighter.missile and advice.attack_deed(field, who) == "attack":
        foes = within_reach(field, who, "shoot")[:MOST_OPTIONS]
        shots = [(target_words(field, who, foe, "shoot"), shoot.this_round(record, who, foe)) for foe in foes]
        controls += menu("Shoot at…", shots, row=2)
    controls += _power_controls(own, row=3)
    controls += [*_other_deeds(own, row=4), button("More…", show_adds.any_round(record, who), row=4)]
    return post_of(turn_passage(field, who, DISCORD), controls=controls)


def panel_after_a_change(own: OwnFighter) -> Post:
    """Unlike My turn, it never refuses."""
    return attack_panel(own) if own.who in own.field.awaited() else adds_panel(own)


def adds_panel(own: OwnFighter) -> Post:
    record, field, who = own.record, own.field, own.who
    if field.house.standard_combat:
        return _standard_panel(own)
    controls: Components = [
        button(preset.capitalize(), pick_preset.any_round(record, who, preset), Style.primary, row=0)
        for preset in get_args(ReadySplit)
        if preset not in get_args(advice.Goal)
    ]
    controls.append(button("Custom…", ask_for_split.any_round(record, who), row=0))
    if not own.hidden:
        for goal in get_args(advice.Goal):
            controls.append(button(_suggestion(own, goal), pick_preset.any_round(record, who, goal), row=1))
    if len(faced := facings(field).get(who, [])) > 1:
        evenly = ("Share it evenly", move_defence.any_round(record, who, None))
        foes = [
            (f"All on {shorten(field.fighters[foe].name)}", move_defence.any_round(record, who, foe)) for foe in faced
        ]
        controls += menu("Defence against…", [evenly, *foes], row=2)
    if who in field.awaited():
        controls.append(button("Back to my turn", my_turn.any_round(record, who), Style.success, row=3))
        controls += _stunt_and_rank_buttons(own, row=3)
    controls += _standing_order_buttons(own, row=4)
    return post_of(split_passage(field, who, DISCORD), controls=controls)


def _suggestion(own: OwnFighter, goal: advice.Goal) -> str:
    target = advice.usual_target(own.field, own.who) if goal == "most damage" else None
    return f"Suggest: {goal}" + ("" if target is None else f" to {shorten(own.field.fighters[target].name, 24)}")


def _standard_panel(own: OwnFighter) -> Post:
    """Standard combat has no adds to split, and no foe to pick in melee."""
    controls = _standard_actions(own) if own.who in own.field.awaited() else []
    controls += _standing_order_buttons(own, row=4)
    return post_of(options_passage(own.field, own.who, DISCORD), controls=controls)


def _standard_actions(own: OwnFighter) -> Components:
    record, field, who = own.record, own.field, own.who
    controls: Components = []
    if can_fight(field, who):
        controls.append(button("Fight", fight.this_round(record, who), Style.success, row=0))
    controls += _other_deeds(own, row=0)
    foes = {foe: _foe_label(own, foe) for foe in field.standing(1 - own.fighter.side)}
    if field.fleeing is not None:
        return controls + menu("Pursue…", [(foes[foe], strike.this_round(record, who, foe)) for foe in foes], row=1)
    if own.fighter.missile:
        controls += menu("Shoot at…", [(foes[foe], shoot.this_round(record, who, foe)) for foe in foes], row=1)
    return [*controls, *_power_controls(own, row=2), *_stunt_and_rank_buttons(own, row=3)]


def _foe_label(own: OwnFighter, who: int) -> str:
    foe = own.field.fighters[who]
    return facts(shorten(foe.name, 24), health(foe.life, foe.max_life, monster=foe.monster))


def powers_panel(own: OwnFighter) -> Post:
    check_free(own.field, own.who)
    options = _power_options(own)
    if len(options) <= _POWER_BUTTONS:
        controls: Components = [button(*option, Style.primary, place // 2) for place, option in enumerate(options)]
    else:
        controls = menus("Cast, use or draw…", options, rows=range(ROWS - 1))
    controls.append(back_button(own, row=ROWS - 1))
    words = f"You have {own.fighter.wiz} WIZ." if known_spells(own.fighter) else "Using an item is your action."
    if not options:
        words = "You have no spells or items. Add one, like /character edit changes: items: potion (heal 2D)"
    return Post(content=words, controls=controls)


def _power_controls(own: OwnFighter, row: int) -> Components:
    options = _power_options(own) if own.field.fleeing is None else []
    if len(options) > MOST_OPTIONS:
        return [button("Cast, use or draw…", show_powers.this_round(own.record, own.who), row=row)]
    return menu("Cast, use or draw…", options, row)


def _power_options(own: OwnFighter) -> Options:
    """What cannot be used comes last."""
    powers = sorted(powers_of(own), key=lambda power: bool(power.why_not))
    return [(power.label, pick_power.this_round(own.record, own.who, power.mark)) for power in powers]


def _other_deeds(own: OwnFighter, row: int) -> Components:
    record, who = own.record, own.who
    say = button("Say…", ask_for_narration.any_round(record, who), row=row)
    if own.field.fleeing is not None:
        return [button("Let them go", hold_now.this_round(record, who), row=row), say]
    run = [] if own.fighter.monster else [button("Flee", flee.this_round(record, who), row=row)]
    return [button("Hold", hold_now.this_round(record, who), row=row), say, *run]


def _stunt_and_rank_buttons(own: OwnFighter, row: int) -> Components:
    if own.field.fleeing is not None:  # all that is left is to pursue
        return []
    rank = "To the front" if own.fighter.rear else "To the rear"
    return [
        button("Stunt…", ask_for_stunt.this_round(own.record, own.who), row=row),
        button(rank, change_rank.this_round(own.record, own.who, not own.fighter.rear), row=row),
    ]


def _standing_order_buttons(own: OwnFighter, row: int) -> Components:
    stance = own.fighter.stance
    label = "If I am late, attack" if stance.hold else "If I am late, hold"
    buttons: Components = [button(label, set_orders.any_round(own.record, own.who, hold=not stance.hold), row=row)]
    if known_spells(own.fighter) or items_left(own.fighter):
        label = "If I am late, spend nothing" if stance.magic else "If I am late, cast and drink"
        buttons.append(button(label, set_orders.any_round(own.record, own.who, magic=not stance.magic), row=row))
    return buttons
