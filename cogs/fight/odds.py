"""A battle's odds, with a first verdict at once and a sharper one in its place; and fitting its foes to the party."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.battle.actions import Batch
from bot.battle.journal import server_settings
from bot.battle.model import Record
from bot.battle.odds import Difficulty, converted, first_forecasts, fit, fit_lines, forecasts
from bot.battle.resolving import check_gm
from bot.battle.scenarios import Scenario, summary
from bot.battle_runner import StartOptions
from bot.campaign.seating import company_for
from bot.games.answers import Forecast
from bot.games.common import STAND_INS
from bot.games.d6.flow import Pace, with_pace
from bot.games.game import GameState
from bot.games.registry import game_of
from bot.games.tnt.combat import COMBATS, Combat, offers_combat, with_combat
from bot.games.tnt.powers import with_powers
from bot.text.controls import unknown_control
from bot.text.markup import DISCORD, Passage, paragraphs
from bot.text.odds import conversion_lines
from cogs.fight.opening import begin, read_sides
from cogs.kit.commands import BATTLE, command
from cogs.kit.ctx import Ctx
from cogs.kit.pasting import FightForm, reading_for
from cogs.kit.taps import tap
from cogs.ui.components import Components, Style, button
from cogs.ui.pictures import Picture
from cogs.ui.pictures.charts import draw_survivors
from cogs.ui.posts import Post, post_of, size
from rules.errors import Illegal, Refusal
from rules.estimates import Strength
from rules.notation.fights import split_sides
from rules.notation.reading import Reading

# A fight that was only typed is stored nowhere, so the panel carries it in its footer, for its buttons to read back.
_MOST_FOOTER = 1_500


@dataclass(frozen=True)
class Weighing:
    public: bool = False
    convert: bool = False
    combat: Combat | None = None
    both: bool = False  # kinds of combat, side by side
    pace: Pace | None = None


@command(BATTLE)
async def odds(
    ctx: Ctx,
    fight: str | None = None,
    public: bool = False,
    convert: bool = False,
    combat: Literal["saving-rolls", "standard", "both"] | None = None,
    pace: Pace | None = None,
) -> None:
    """Each side's chances from here.

    Args:
        fight: Weigh a fight without starting it, like 12 orcs vs 3 ogres
        public: Show everyone
        convert: T&T: convert the MRs of a published adventure for this party
        combat: T&T: the kind of combat to weigh it in, or both side by side
        pace: d6: slow spreads the losses over several rounds
    """
    how = Weighing(public, convert, None if combat == "both" else combat, both=combat == "both", pace=pace)
    await (WeighFight(fight=fight, how=how).send(ctx) if fight else _weigh_battle(ctx, how))


@tap("odds-both")
async def weigh_both(ctx: Ctx, convert: bool) -> None:
    how = Weighing(convert=convert, both=True)
    await (_weigh_battle(ctx, how) if ctx.ref.battle else WeighFight(fight=_footer(ctx), how=how).send(ctx))


class WeighFight(FightForm, verb="odds-form", title="Weigh a fight"):
    accept = "Start"
    preamble = "Start works out the odds, and begins no battle."

    how: Weighing = Weighing()

    async def use(self, ctx: Ctx, reading: Reading) -> None:
        battle = with_pace(await _read_fight(ctx, reading, self.fight, self.how.combat), self.how.pace)
        words_say_all = not (reading.rolled or reading.answers or self.how.pace == "slow")
        if not self.how.public and words_say_all and size(self.fight) <= _MOST_FOOTER:
            await _show_odds(ctx, battle, self.how, _buttons(ctx, battle, self.how, may_fit=True), footer=self.fight)
        else:
            await _show_odds(ctx, battle, self.how, [])
        await self.read_back(ctx, reading, summary(battle))


async def _weigh_battle(ctx: Ctx, how: Weighing) -> None:
    record = await ctx.look()
    ctx.keep_to(record)
    notes = []
    if record.setup.hidden:
        check_gm(record, ctx.actor, "see the odds of a hidden battle")
        notes += ["This battle is hidden, so its odds are for you alone."] if how.public else []
        how = replace(how, public=False)
    battle = with_pace(with_combat(record.state, how.combat), how.pace)
    if how.convert:
        notes.append("The battle itself keeps its MRs.")
    if battle != record.state:
        notes.append(f"The battle itself keeps its {'kind of combat' if offers_combat(battle) else 'pace'}.")
    may_fit = record.is_gm(ctx.actor) and record.status.fresh and battle == record.state
    await _show_odds(ctx, battle, how, [] if how.public else _buttons(ctx, battle, how, may_fit=may_fit), notes)


def _buttons(ctx: Ctx, battle: GameState, how: Weighing, *, may_fit: bool) -> Components:
    """With both kinds of combat shown, it would not be plain which of them a fit was for."""
    buttons: Components = []
    if may_fit and not how.both:
        buttons.append(button("Fit to my party", ctx.link(offer_fits.link(how.combat))))
    if offers_combat(battle) and not how.both:
        buttons.append(button("Both kinds of combat", ctx.link(weigh_both.link(how.convert))))
    return buttons


async def _show_odds(
    ctx: Ctx, battle: GameState, how: Weighing, controls: Components, notes: Sequence[str] = (), footer: str = ""
) -> None:
    """With both kinds of combat and a conversion, standard combat keeps the MRs that were printed for it."""
    battles = [with_combat(battle, combat) for combat in COMBATS] if how.both else [battle]
    conversion: list[str] = []
    if how.convert:
        made = await ctx.work_long(converted, battles[0])
        battles[0] = made.battle
        conversion = conversion_lines(made.scale, made.printed, made.used)
    send = ctx.reply.announce if how.public else ctx.reply.private
    odds = await ctx.bot.jobs.run_brief(ctx.actor.requester, first_forecasts, battles, DISCORD)
    if not odds:
        odds = await ctx.work_long(forecasts, battles, DISCORD)
    elif not all(one.final for one in odds):
        await send(_odds_post(odds, conversion, [*notes, "A first look. Sharpening it…"], footer))
        send = ctx.reply.revise
        try:
            odds = await ctx.work_long(forecasts, battles, DISCORD)
        except Refusal as refusal:
            notes = [*notes, f"A first look only. {DISCORD.text(str(refusal))}"]
    chart = None
    if len(odds) == 1 and (await ctx.read(server_settings)).pictures:
        chart = await asyncio.to_thread(draw_survivors, odds[0].groups, odds[0].survivors)
    await send(replace(_odds_post(odds, conversion, notes, footer, chart), controls=controls))


def _odds_post(
    odds: Sequence[Forecast], conversion: list[str], notes: Sequence[str], footer: str, chart: Picture | None = None
) -> Post:
    first, *others = (one.passage for one in odds)
    lines = paragraphs(first.lines, [DISCORD.text(line) for line in conversion])
    for other in others:
        lines = paragraphs(lines, [DISCORD.bold(other.title), *other.lines])
    post = post_of(replace(first, lines=lines), chart)
    post.content = " ".join(notes)
    post.embeds[0].set_footer(text=footer or None)
    return post


@tap("fit")
async def offer_fits(ctx: Ctx, combat: Combat | None) -> None:
    if ctx.ref.battle:
        battle = (await _unfought_battle(ctx)).state
    else:
        battle = await _read_fight(ctx, await reading_for(ctx), _footer(ctx), combat)
    fits = await ctx.work_long(fit, battle)
    advice = "Tap one to change this battle's foes." if ctx.ref.battle else "Tap one to start it here."
    controls: Components = []
    for one in fits:
        strength = one.strength
        link = take_fit.link(strength.size, abs(strength.nudge), strength.nudge < 0, combat, one.difficulty)
        controls.append(button(f"{one.title}: {one.foes}", ctx.link(link), Style.primary))
    lines = paragraphs(fit_lines(fits, DISCORD), [advice])
    post = post_of(Passage("Fit to my party", lines, "status"), controls=controls)
    post.embeds[0].set_footer(text=None if ctx.ref.battle else _footer(ctx))
    await ctx.reply.private(post)


@tap("fitted")
async def take_fit(
    ctx: Ctx, size: int, nudge: int, is_down: bool, combat: Combat | None, difficulty: Difficulty
) -> None:
    """The difficulty only tells the buttons apart, since two may offer the same foes."""
    strength = Strength(size, -nudge if is_down else nudge)
    if ctx.ref.battle:
        record = await _unfought_battle(ctx)
        edits = record.game.edits_to(record.state, record.game.at_strength(record.state, strength))
        if not edits:
            raise Illegal("The foes are at that strength already.")
        await ctx.act(Batch(tuple(edits)))
    else:
        battle = await _read_fight(ctx, await reading_for(ctx), _footer(ctx), combat, only_weighing=False)
        game = game_of(battle)
        fitted = game.at_strength(battle, strength)
        remarks = (STAND_INS,) if any(muster.hostile for muster in game.bands_in(fitted)) else ()
        await begin(ctx, Scenario(fitted), StartOptions(remarks=remarks))


async def _unfought_battle(ctx: Ctx) -> Record:
    record = await ctx.look_as_gm("fit the foes to the party")
    if not record.status.fresh:
        raise Illegal("The fighting has begun, so it is too late to fit the foes. Change them with /battle edit.")
    return record


async def _read_fight(
    ctx: Ctx, reading: Reading, fight: str, combat: Combat | None, *, only_weighing: bool = True
) -> GameState:
    """With its spells and specials as the user's library has them."""
    company = await ctx.read(company_for, fight, only_weighing=only_weighing)
    scenario = await read_sides(ctx, reading, split_sides(fight), company)
    return await ctx.work_out(with_powers, with_combat(scenario.battle, combat), reading.library)


def _footer(ctx: Ctx) -> str:
    message = ctx.message
    if not (message and message.embeds and message.embeds[0].footer.text):
        raise unknown_control()
    return message.embeds[0].footer.text
