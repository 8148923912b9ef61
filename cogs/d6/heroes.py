"""What a d6 hero's player does: a leader's choice after the dice, and an idea, with the GM's answer to it."""

from typing import Annotated

from discord import app_commands

from bot.battle.actions import Narrate
from bot.battle.model import Record
from bot.battle.resolving import check_game
from bot.games.common import not_joined
from bot.games.d6 import moves
from bot.games.d6.controls import choice_buttons
from bot.games.d6.views import view
from cogs.kit import autocomplete
from cogs.kit.commands import command
from cogs.kit.ctx import Ctx
from cogs.kit.forms import Box, Form, Narration
from cogs.kit.taps import tap
from cogs.ui.components import ROWS, components_of
from cogs.ui.posts import Post
from rules import limits
from rules.d6 import Battle
from rules.d6.model import Effect
from rules.errors import Illegal


def d6_battle(record: Record) -> Battle:
    """Refuses the other game's battle."""
    check_game(record, "d6")
    assert isinstance(record.state, Battle)
    return record.state


@command()
@app_commands.autocomplete(character=autocomplete.mine)
async def choose(ctx: Ctx, effect: Effect | None = None, character: str | None = None) -> None:
    """d6: pick your leader's effect, in secret. With none, shows what each would do.

    Args:
        effect: Your pick
        character: Which leader, if you run several
    """
    if effect is None:
        await show_choices(ctx)
        return
    ctx.reply.secret = True  # a public answer would show the effect that was typed
    await ctx.play(moves.choose, effect, character)


@tap("choices")
async def show_choices(ctx: Ctx) -> None:
    record = await ctx.look()
    caller = record.caller(ctx.actor)
    if not caller.is_gm and all(seat.player != caller.user_id for seat in record.seats):
        raise not_joined()
    asked = moves.own_questions(view(d6_battle(record), caller.hidden).questions, caller)
    controls = components_of(choice_buttons(asked[:ROWS]), record)
    await ctx.reply.private(Post(content="Your pick stays secret until the round is settled.", controls=controls))


@tap("choose")
async def pick_effect(ctx: Ctx, front: int, side: int, effect: Effect) -> None:
    await ctx.play(moves.choose, effect, (front, side))


@tap("hero-say")
async def ask_for_narration(ctx: Ctx) -> None:
    await _own_hero(ctx)
    await HeroNarration().open(ctx)


class HeroNarration(Narration, verb="hero-say-form"):
    async def submit(self, ctx: Ctx) -> None:
        """It is posted at once, and apart from the pick, which is secret."""
        await ctx.act(Narrate(self.words, await _own_hero(ctx)))


async def _own_hero(ctx: Ctx) -> str:
    for seat in (await ctx.look()).seats:
        if seat.player == ctx.user.id:
            return seat.name
    raise Illegal("You have no hero in this battle. Join it, or as the GM use /gm say.")


@tap("try")
async def ask_for_idea(ctx: Ctx) -> None:
    record = await ctx.look()
    standing = moves.own_heroes(d6_battle(record), record.caller(ctx.actor))
    form = HerosIdea() if len(standing) == 1 else IdeaOfOne(hero=standing[0])
    await form.open(ctx, hero=standing)


class HerosIdea(Form, verb="try-form", title="Try something"):
    words: Annotated[str, Box("What do you try?", "A spell, a trick, or anything else.", limits.NARRATION)] = ""

    async def submit(self, ctx: Ctx) -> None:
        await ctx.play(moves.try_idea, self.words)


class IdeaOfOne(HerosIdea, verb="try-one-form"):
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
