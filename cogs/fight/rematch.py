"""The buttons of a fight that was settled at once. Anyone may have it fought again."""

from bot.battle.model import Record
from bot.battle.resolving import check_gm
from bot.battle.scenarios import Scenario
from bot.battle_runner import StartOptions
from bot.games.d6.flow import with_pace
from bot.games.game import GameState
from bot.text.controls import unknown_control
from cogs.fight.opening import begin
from cogs.kit import questions
from cogs.kit.ctx import Ctx
from cogs.kit.taps import tap
from cogs.ui.at_once import may_be_refought
from cogs.ui.components import Style, button
from cogs.ui.posts import Post
from rules import d6
from rules.d6.setup import with_hit_dice
from rules.notation.reading import Question


@tap("rematch")
async def rematch(ctx: Ctx, slower: bool = False) -> None:
    """From the panel of `change_assumed`, it has the hit dice that were picked there."""
    record, start = await _as_it_began(ctx)
    if isinstance(start, d6.Battle):
        start = with_hit_dice(start, {answer.name: answer.answer for answer in questions.answers(ctx)})
    scenario = Scenario(with_pace(start, "slow" if slower else None))
    await begin(ctx, scenario, StartOptions(hidden=record.setup.hidden), auto=True)


@tap("assumed")
async def change_assumed(ctx: Ctx) -> None:
    record, start = await _as_it_began(ctx)
    if not isinstance(start, d6.Battle):
        raise unknown_control()
    assumed = {troop.label: troop.halves for troop in start.troops if troop.assumed}
    questions.keep(ctx, [Question(name, "HD", halves) for name, halves in assumed.items()][: questions.MOST_MENUS])
    controls = [*questions.menus(ctx), button("Rematch", rematch.any_round(record), Style.primary)]
    words = "Pick other strengths, and fight it again."
    await ctx.reply.private(Post(questions.embeds(ctx), words, controls=controls))


async def _as_it_began(ctx: Ctx) -> tuple[Record, GameState]:
    """Whoever fights it again is that battle's GM, so they get none of this one's secrets."""
    record = await ctx.look()
    if record.setup.hidden:
        check_gm(record, ctx.actor, "fight a hidden battle again")
    [opening] = await ctx.bot.battles.history(record, last=1)
    if not (record.setup.at_once and may_be_refought(opening.state)):
        raise unknown_control()
    return record, opening.state if record.is_gm(ctx.actor) else record.game.for_players(opening.state)[0]
