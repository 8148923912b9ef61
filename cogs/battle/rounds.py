"""Moving a battle on, taking a step of it back, and ending it."""

from typing import Literal

from discord import app_commands

from bot.battle import actions
from bot.battle.events import Undone
from bot.battle.model import HERE, BattleRef, Record
from bot.battle.narrator import Narrator
from bot.battle.playing import next_to_undo
from bot.games.game import Game, RoundOptions, Tagged
from bot.text.markup import DISCORD, Passage, paragraphs
from cogs.battle.gm import show_panel
from cogs.kit import autocomplete
from cogs.kit.commands import BATTLE, command
from cogs.kit.ctx import Ctx
from cogs.kit.taps import tap
from cogs.ui.components import Style, button
from cogs.ui.posts import Post, post_of
from rules.notation.options import read_number


@command(BATTLE, "round")
@app_commands.autocomplete(sit_out=autocomplete.troops, falls=autocomplete.troops)
async def play_round(
    ctx: Ctx,
    rolls: str | None = None,
    divisor: int | None = None,
    multiplier: int | None = None,
    sit_out: str | None = None,
    falls: str | None = None,
    wait: bool = False,
    anyway: bool = False,
) -> None:
    """Play a d6 round or settle the one that waits, or close a T&T turn.

    Args:
        rolls: Real dice, like 6 3 2 1 vs 6
        divisor: d6: the HD that each die stands for
        multiplier: d6: the HD that each win costs, to slow the fight
        sit_out: d6: who sits this round out, like 2 orcs
        falls: d6: who takes the loss first, like chief
        wait: d6: roll, and wait for you before the losses
        anyway: T&T: close although a stunt or spell waits for you
    """
    options = RoundOptions(
        rolls=rolls, divisor=divisor, multiplier=multiplier, sit_out=sit_out, falls=falls, wait=wait, anyway=anyway
    )
    await ctx.play(Game.play_round, options)


@tap("next")
async def next_round(ctx: Ctx, anyway: bool = False) -> None:
    await ctx.play(Game.play_round, RoundOptions(anyway=anyway))


@command(BATTLE)
async def finish(ctx: Ctx) -> None:
    """Fight to the end, with everyone on default effects or standing orders."""
    await fight_to_end(ctx)


@tap("finish")
async def fight_to_end(ctx: Ctx) -> None:
    await ctx.publish(await ctx.bot.battles.fight_to_end(ctx.actor, ctx.ref))


@autocomplete.from_battle
def _sides_or_own(record: Record, ctx: Ctx) -> list[str]:
    own = [seat.name for seat in record.seats if seat.player == ctx.user.id and record.state.kind == "tnt"]
    return [*own, *(group.name for group in record.lineup.groups)]


@command(BATTLE)
@app_commands.autocomplete(side=_sides_or_own)
async def flee(ctx: Ctx, side: str, how: Literal["retreat", "surrender"] = "retreat", anyway: bool = False) -> None:
    """Call a side's flight, retreat or surrender. In T&T, one character can flee alone.

    Args:
        side: Who gives up the fight: a side, or your own character
        how: A surrender ends the fighting at once
        anyway: T&T: flee without first seeing the risk
    """
    await ctx.play(Game.flee, side, how, anyway)


@tap("flee")
async def give_up(ctx: Ctx, side: int, how: Literal["retreat", "surrender"] = "retreat", anyway: bool = False) -> None:
    await ctx.play(Game.flee, side, how, anyway)


@command(BATTLE)
@app_commands.autocomplete(battle=autocomplete.running)
async def end(ctx: Ctx, battle: str | None = None) -> None:
    """End the battle as it stands.

    Args:
        battle: A battle in another channel, by the number on its card
    """
    committed = await ctx.bot.battles.end(ctx.actor, BattleRef(read_number(battle)) if battle else HERE)
    if committed is None:
        await ctx.tell("That battle was damaged, so it is put aside. Its channel is free for another.")
    else:
        await ctx.publish(committed)


@command(BATTLE)
async def undo(ctx: Ctx, redo: bool = False) -> None:
    """Take back the last step, in public. It asks first if that is not the last thing posted.

    Args:
        redo: Restore the step that was last taken back, with the same dice
    """
    if redo:
        await ctx.act(actions.Redo())
        return
    record = await ctx.look_as_gm()
    step = await ctx.read(next_to_undo, record)
    if await _is_in_plain_sight(ctx, record, step):
        ctx.keep_to(record)
        await undo_step(ctx, step.seq)
    else:
        await ctx.reply.private(_question(record, step))


@tap("gm-undo")
async def ask_before_undoing(ctx: Ctx) -> None:
    record = await ctx.look_as_gm()
    await ctx.reply.panel(_question(record, await ctx.read(next_to_undo, record)))


@tap("undo")
async def undo_step(ctx: Ctx, seq: int) -> None:
    await ctx.act(actions.Undo(step=seq))


@tap("redo")
async def redo_step(ctx: Ctx) -> None:
    await ctx.act(actions.Redo())


async def _is_in_plain_sight(ctx: Ctx, record: Record, step: Undone[Tagged]) -> bool:
    """Whether the step had a post, and nothing since could be taken for what the GM means."""
    since = await ctx.bot.battles.history(record, step.seq + 1) if step.seq < record.seq else []
    posted = any(not passage.log_only for passage in Narrator(DISCORD).step(step, record.state))
    return posted and not any(isinstance(entry.action, actions.SetupAction) for entry in since)


def _question(record: Record, step: Undone[Tagged]) -> Post:
    passages = Narrator(DISCORD).step(step, record.state)
    told = ([DISCORD.bold(passage.title), *passage.lines] if passage.title else passage.lines for passage in passages)
    sides = " v ".join(map(DISCORD.name, record.status.sides))
    which = [DISCORD.bold(f"Battle {record.id}: {sides}")]  # one that has ended may not be the channel's last
    lines = paragraphs(
        which if record.state.over else [],
        *told,
        ["Narration and settings are not steps, and stay. Redo restores what you take back."],
    )
    controls = [
        button("Take it back", undo_step.any_round(record, step.seq), Style.danger),
        button("Keep it", show_panel.any_round(record)),
    ]
    return post_of(Passage("Undo this step?", lines, "warning"), controls=controls)
