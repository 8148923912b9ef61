"""What only a T&T GM does: who faces whom, the range, a stunt's level, and rulings; and a turn's details."""

from collections.abc import Sequence
from typing import Annotated, Literal

from discord import app_commands

from bot.battle import log
from bot.battle.model import BattleEntry, Record
from bot.games.d6 import moves as d6_moves
from bot.games.tnt import gm_moves
from bot.text.controls import item_at
from bot.text.markup import DISCORD, shorten
from cogs.battle.gm import show_panel
from cogs.battle.reports import show_details
from cogs.kit import autocomplete
from cogs.kit.commands import BATTLE, GM, command
from cogs.kit.ctx import Ctx
from cogs.kit.forms import Box, Form
from cogs.kit.taps import tap
from cogs.tnt.fighter import tnt_battle
from cogs.tnt.turn import show_powers
from cogs.ui.components import Components, Style, button, choices, menu
from cogs.ui.posts import Post
from rules.errors import Illegal, Invalid
from rules.tnt import actions
from rules.tnt.effects.casting import may_use_ability
from rules.tnt.events import TurnClosed
from rules.tnt.field import Field
from rules.tnt.model import RANGES
from rules.tnt.turn.engagement import facings

# The usual outcomes: each a button's label, and its effect.
_OUTCOMES = (
    ("Held for a turn", "held for 1 turn"),
    ("Harmed: 2D", "damage 2D past armor"),
    ("CA −5 for 2 turns", "CA -5 for 2 turns"),
)


@command(GM)
@app_commands.autocomplete(who=autocomplete.anyone, foe=autocomplete.anyone)
async def pair(ctx: Ctx, who: str, foe: str) -> None:
    """T&T: change who faces whom.

    Args:
        who: Who leave their foes, like Soldier 1, Soldier 2
        foe: Whom they face now
    """
    await ctx.play(gm_moves.pair, who, foe)


@command(GM)
@app_commands.autocomplete(who=autocomplete.anyone, foe=autocomplete.anyone)
async def aim(ctx: Ctx, who: str, foe: str) -> None:
    """T&T: have monsters attack one foe until it falls.

    Args:
        who: The monsters, like Soldier 1, Soldier 2
        foe: Their target
    """
    await ctx.play(gm_moves.aim, who, foe)


@command(GM, "range")
async def set_range(ctx: Ctx, distance: Literal["point blank", "near", "far", "extreme"], turns: int = 1) -> None:
    """T&T: set the sides apart, so that only missiles and spells reach.

    Args:
        distance: How far
        turns: How long until melee; 0 is now
    """
    level = next(level for level, word in RANGES.items() if word == distance)
    await ctx.act(actions.SetRange(level, turns))


@command(GM)
@app_commands.autocomplete(character=autocomplete.mine)
async def stunt(ctx: Ctx, level: int, character: str | None = None) -> None:
    """T&T: set the level of a stunt that a player proposed, and roll it.

    Args:
        level: The level of the saving roll
        character: Whose, if more than one waits
    """
    await ctx.play(gm_moves.allow_stunt, character or None, level)


@tap("level")
async def pick_level(ctx: Ctx, who: int, level: int) -> None:
    await ctx.play(gm_moves.allow_stunt, who, level)


@tap("face")
async def pick_foe(ctx: Ctx, who: int, foe: int) -> None:
    fighters = tnt_battle(await ctx.look_as_gm()).fighters
    await ctx.play(gm_moves.pair, item_at(fighters, who).name, item_at(fighters, foe).name)


@tap("abilities")
async def show_abilities(ctx: Ctx) -> None:
    record = await ctx.look_as_gm()
    field = Field(tnt_battle(record))
    able = may_use_ability(field)
    if not able:
        raise Illegal("No monster has an ability left to use this turn. Give one like breath (damage 6D, all foes).")
    if len(able) == 1:
        await show_powers(ctx, able[0])
    else:
        options = [(shorten(field.fighters[who].name, 24), show_powers.this_round(record, who)) for who in able]
        await ctx.reply.panel(Post(content="Whose ability?", controls=choices("Pick a monster", options)))


@command(GM)
@app_commands.autocomplete(character=autocomplete.mine, target=autocomplete.anyone)
async def rule(
    ctx: Ctx,
    ruling: str = "",
    character: str | None = None,
    effect: str | None = None,
    target: str | None = None,
) -> None:
    """Say what came of a stunt, a spell or a d6 hero's idea.

    Args:
        ruling: Like: The chief goes down in the mud
        character: Whose, if more than one waits
        effect: Like: held for 1 turn. For d6: strike, guard, terrain, or harm like 5d6 hp
        target: T&T: whom the effect is on
    """
    if (await ctx.look()).state.kind == "tnt":
        await ctx.play(gm_moves.give_ruling, character, ruling, effect, target)
    elif target:
        raise Invalid("An idea's harm goes to the enemy's weakest. Leave target out, or pick one with /gm harm.")
    else:
        await ctx.play(d6_moves.answer, character, effect or "", ruling)


@tap("rule")
async def offer_outcomes(ctx: Ctx, who: int | None = None, target: int | None = None) -> None:
    """A ruling that was stored with no name can only be given in words."""
    record = await ctx.look_as_gm()
    await (RulingInWords().open(ctx) if who is None else ctx.reply.panel(_outcome_panel(record, who, target)))


@tap("outcome")
async def pick_outcome(ctx: Ctx, who: int, target: int, which: int) -> None:
    _, effect = item_at(_OUTCOMES, which)
    await ctx.play(gm_moves.give_ruling, who, effect=effect, target=target)


@tap("rule-in-words")
async def ask_for_ruling(ctx: Ctx, who: int, target: int | None = None) -> None:
    await ctx.look_as_gm()
    await (RulingInWords(who=who) if target is None else RulingWithEffect(who=who, target=target)).open(ctx)


class RulingInWords(Form, verb="rule-form", title="Rule on it"):
    who: int | None = None
    ruling: Annotated[str, Box("What happens?", "The goblin goes down in the mud.", 300)] = ""

    async def submit(self, ctx: Ctx) -> None:
        await ctx.play(gm_moves.give_ruling, self.who, self.ruling)


class RulingWithEffect(Form, verb="label-form", title="Rule on it"):
    who: int
    target: int
    effect: Annotated[str, Box("A label, or any effect", "blinded for 2 turns", 200)] = ""
    ruling: Annotated[str, Box("What happens?", "Sand in its eyes.", 300, required=False)] = ""

    async def submit(self, ctx: Ctx) -> None:
        await ctx.play(gm_moves.give_ruling, self.who, self.ruling, self.effect, self.target)


def _outcome_panel(record: Record, who: int, target: int | None = None) -> Post:
    field = Field(tnt_battle(record))
    side = item_at(field.fighters, who).side
    faced = facings(field).get(who, [])
    candidates = [*sorted(field.standing(1 - side), key=lambda foe: foe not in faced), *field.standing(side)] or [who]
    target = candidates[0] if target is None else target
    controls: Components = [
        button(label, pick_outcome.this_round(record, who, target, which), Style.primary, row=0)
        for which, (label, _) in enumerate(_OUTCOMES)
    ]
    controls.append(button("A label…", ask_for_ruling.this_round(record, who, target), row=1))
    controls.append(button("Only words…", ask_for_ruling.this_round(record, who), row=1))
    controls.append(button("Back", show_panel.any_round(record), row=1))
    others = [one for one in candidates if one != target]
    options = [(shorten(field.fighters[one].name), offer_outcomes.this_round(record, who, one)) for one in others]
    controls += menu("On someone else…", options, row=2)
    name = DISCORD.bold(DISCORD.name(item_at(field.fighters, target).name))
    return Post(content=f"What does {DISCORD.name(field.fighters[who].name)} do to {name}?", controls=controls)


@command(BATTLE)
async def details(ctx: Ctx, turn: int | None = None) -> None:
    """T&T: every sum in the close of a turn.

    Args:
        turn: Left out, the last one
    """
    record = await ctx.look()
    entries = await ctx.bot.battles.history(record)
    seq = await ctx.work_out(_last_closing, entries, turn)
    await show_details(ctx, record, entries[seq - 1])


def _last_closing(entries: Sequence[BattleEntry], turn: int | None) -> int:
    undone = log.undone(entries)
    for entry in reversed(entries):
        closes = any(isinstance(event, TurnClosed) and turn in (None, event.turn) for event in entry.events)
        if closes and entry.seq not in undone:
            return entry.seq
    raise Invalid("No such T&T turn has closed. /battle log has everything so far.")
