"""`/roll`: plain dice, anywhere."""

from dataclasses import replace

from bot.text.markup import DISCORD, TERMINAL, Passage
from bot.text.rolls import roll_lines
from cogs.kit.commands import command
from cogs.kit.ctx import Ctx
from cogs.kit.taps import tap
from cogs.ui.components import button
from cogs.ui.posts import ALL_EMBEDS, Post, embeds_of, size, text_file
from rules import limits, names
from rules.dice.rolls import RollRequest, roll_request
from rules.notation.dice import read_roll

_LONGEST_ID = 100
_LONGEST_LABEL = 300


@command()
async def roll(ctx: Ctx, dice: str, label: str = "", secret: bool = False) -> None:
    """Roll any dice.

    Args:
        dice: Like 3d6+2, d20 adv, 4d6kh3, 2d6 daro or 6x 3d6
        label: What it is for
        secret: Show only you
    """
    request = read_roll(dice)
    label = " · ".join(filter(None, map(names.one_line, (label, request.comment))))
    limits.check(len(label), _LONGEST_LABEL, "characters in a label")
    await _roll(ctx, replace(request, comment=DISCORD.text(label)), secret=secret)


@tap("roll-again")
async def roll_again(ctx: Ctx, dice: str) -> None:
    """The label is the text of the tapped post."""
    label = ctx.message.content if ctx.message else ""
    request = replace(read_roll(dice), comment=label)
    await _roll(ctx, request, secret=ctx.reply.on_panel)


async def _roll(ctx: Ctx, request: RollRequest, *, secret: bool) -> None:
    """The request's comment is already marked up."""
    typed = " ".join(request.text.replace("\n", "; ").split())
    named = len(set(request.expressions)) > 1
    rolls = roll_request(request, ctx.bot.runner.dice)
    title = f"{DISCORD.name(ctx.user.display_name)} rolls {DISCORD.text(typed)}"
    lines = [line for roll in rolls for line in roll_lines(roll, DISCORD, named=named)]
    post = Post(embeds_of(Passage(title, lines, "round")), request.comment)
    if sum(map(size, (title, *lines))) + len(lines) > ALL_EMBEDS // 2:
        totals = [f"🎲 **{roll.total:,}**" for roll in rolls]
        post.embeds = embeds_of(Passage(title, [*totals, "Every die is in the file."], "round"))
        plain = [line for roll in rolls for line in roll_lines(roll, TERMINAL, named=named)]
        post.files = [text_file("dice.txt", "\n".join([typed, *plain]))]
    again = roll_again.link(typed)
    if size(again.id()) <= _LONGEST_ID:
        post.controls = [button("Roll again", again)]
    await (ctx.reply.private if secret else ctx.reply.announce)(post)
