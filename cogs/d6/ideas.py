"""A d6 hero tries something, and the GM answers."""

from typing import Annotated

from bot.games.d6 import moves
from cogs.d6.leaders import d6_battle
from cogs.kit.ctx import Ctx
from cogs.kit.forms import Box, Form
from cogs.kit.taps import tap
from rules import limits


@tap("try")
async def ask_for_idea(ctx: Ctx) -> None:
    record = await ctx.look()
    standing = moves.own_heroes(d6_battle(record), record.caller(ctx.actor))
    form = Idea() if len(standing) == 1 else IdeaOfOne(hero=standing[0])
    await form.open(ctx, hero=standing)


class Idea(Form, verb="try-form", title="Try something"):
    words: Annotated[str, Box("What do you try?", "A spell, a trick, or anything else.", limits.NARRATION)] = ""

    async def submit(self, ctx: Ctx) -> None:
        await ctx.play(moves.try_idea, self.words)


class IdeaOfOne(Idea, verb="try-one-form"):
    """For a player who has several heroes."""

    hero: Annotated[str, Box("Who tries?")] = ""

    async def submit(self, ctx: Ctx) -> None:
        await ctx.play(moves.try_idea, self.words, self.hero)


@tap("answer")
async def answer(ctx: Ctx, hero: int, outcome: str) -> None:
    await ctx.play(moves.answer, hero, outcome)


@tap("answer-harm")
async def ask_for_harm(ctx: Ctx, hero: int) -> None:
    await ctx.look_as_gm()
    await IdeasHarm(hero=hero).open(ctx)


class IdeasHarm(Form, verb="answer-harm-form", title="Harm the enemy"):
    hero: int
    amount: Annotated[str, Box("How much, and of what?", "5d6 hp, 2d6 HD or 2d4 creatures")] = ""

    async def submit(self, ctx: Ctx) -> None:
        await ctx.play(moves.answer, self.hero, self.amount)
