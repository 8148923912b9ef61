"""A battle's odds, with a first verdict at once and a sharper one in its place; and fitting its foes to the party."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from bot.battle.actions import Batch
from bot.battle.journal import server_settings
from bot.battle.model import Record
from bot.battle.odds import DIFFICULTIES, Fit, converted, edits_to_size, first_forecasts, fit, forecasts, resized
from bot.battle.resolving import check_gm
from bot.battle.scenarios import Scenario, summary
from bot.battle_runner import StartOptions
from bot.games.answers import Forecast
from bot.games.common import STAND_INS
from bot.games.game import GameState
from bot.games.registry import game_of
from bot.games.tnt.combat import BOTH, COMBATS, offers_combat, with_combat
from bot.games.tnt.powers import with_powers
from bot.text.controls import unknown_control
from bot.text.markup import DISCORD, Passage, paragraphs
from bot.text.odds import conversion_lines
from cogs.fight.opening import begin
from cogs.kit import questions
from cogs.kit.commands import BaseCog, command
from cogs.kit.ctx import Ctx
from cogs.kit.inputs import chosen_combat, company_here, scenario_of
from cogs.kit.pasting import Paste, pasted, reading_for
from cogs.ui.components import ComponentId, Components, Style, any_round, button, on_component
from cogs.ui.pictures.canvas import Picture
from cogs.ui.pictures.charts import draw_survivors
from cogs.ui.posts import Post, post_of, size
from rules.errors import Illegal, Refusal


@dataclass(slots=True)
class Frame:
    """What the post has besides the odds."""

    public: bool
    notes: list[str] = field(default_factory=list)  # above them
    conversion: list[str] = field(default_factory=list)  # below the first
    footer: str | None = None
    controls: Components = field(default_factory=list)


async def show_odds(ctx: Ctx, battle: GameState, options: ComponentId, frame: Frame) -> None:
    """With both kinds of combat and a conversion, standard combat keeps the MRs that were printed for it."""
    battles = [with_combat(battle, combat) for combat in COMBATS] if options.has_flag(BOTH) else [battle]
    if options.has_flag("convert"):
        conversion = await ctx.work_long(converted, battles[0])
        battles[0] = conversion.battle
        frame.conversion = conversion_lines(conversion.scale, conversion.printed, conversion.used)
    reply = ctx.reply
    send = reply.announce if frame.public else reply.private
    odds = await ctx.bot.jobs.run_brief(ctx.actor.requester, first_forecasts, battles, DISCORD)
    if not odds:
        odds = await ctx.work_long(forecasts, battles, DISCORD)
    elif not all(one.final for one in odds):
        await send(_post(odds, replace(frame, notes=[*frame.notes, "A first look. Sharpening it…"], controls=[])))
        send = reply.revise
        try:
            odds = await ctx.work_long(forecasts, battles, DISCORD)
        except Refusal as refusal:
            frame.notes.append(f"A first look only. {DISCORD.text(str(refusal))}")
    await send(_post(odds, frame, await _chart(ctx, odds)))


async def _chart(ctx: Ctx, odds: Sequence[Forecast]) -> Picture | None:
    if len(odds) > 1 or not (await ctx.read(server_settings)).pictures:
        return None
    return await asyncio.to_thread(draw_survivors, odds[0].groups, odds[0].survivors)


def _post(odds: Sequence[Forecast], frame: Frame, chart: Picture | None = None) -> Post:
    first, *others = (one.passage for one in odds)
    lines = paragraphs(first.lines, [DISCORD.text(line) for line in frame.conversion])
    for other in others:
        lines = paragraphs(lines, [DISCORD.bold(other.title), *other.lines])
    post = post_of(replace(first, lines=lines), chart, frame.controls)
    post.content = " ".join(frame.notes)
    post.embeds[0].set_footer(text=frame.footer)
    return post


# A fight that was only typed is stored nowhere, so the panel carries it in its footer, for its buttons to read back.
_MOST_FOOTER = 1_500


class Odds(BaseCog):
    @command()
    async def odds(
        self,
        ctx: Ctx,
        fight: str | None = None,
        public: bool = False,
        convert: bool = False,
        combat: Literal["saving-rolls", "standard", "both"] | None = None,
    ) -> None:
        """Each side's chances from here.

        Args:
            fight: Weigh a fight without starting it, like 12 orcs vs 3 ogres
            public: Show everyone
            convert: T&T: convert the MRs of a published adventure for this party
            combat: T&T: the kind of combat to weigh it in, or both side by side
        """
        flags = ".".join(filter(None, ["public" if public else "", "convert" if convert else "", combat]))
        if fight:
            await self.odds_from_form(ctx, ComponentId("odds-form", argument=flags, fields={"fight": fight}))
        else:
            await _odds_of_record(ctx, await ctx.look(), ComponentId("", argument=flags))

    @on_component("odds-form")
    async def odds_from_form(self, ctx: Ctx, component: ComponentId) -> None:
        async with pasted(ctx, component) as paste:
            battle = await _battle_of(paste)
            options = paste.form
            frame = Frame(public=options.has_flag("public"))
            if not frame.public and _can_be_read_again(paste):
                fit_id = ComponentId("fit", argument=chosen_combat(options) or "")
                frame.controls = _odds_buttons(battle, fit_id, options)
                frame.footer = options.typed("fight")
            await show_odds(ctx, battle, options, frame)
            await paste.read_back(summary(battle))

    @on_component("odds-both")
    async def press_both(self, ctx: Ctx, component: ComponentId) -> None:
        if component.battle:
            await _odds_of_record(ctx, await ctx.look(component.ref), component)
        else:
            await self.odds_from_form(ctx, _carried_form(ctx, component))

    @on_component("fit")
    async def press_fit(self, ctx: Ctx, component: ComponentId) -> None:
        if component.battle:
            record = await self._fresh_record(ctx, component)
            post = _fit_post(await ctx.work_long(fit, record.state), record.id, None)
        else:
            paste = await _carried_fight(ctx, component)
            post = _fit_post(await ctx.work_long(fit, await _battle_of(paste)), 0, chosen_combat(component))
            post.embeds[0].set_footer(text=paste.form.typed("fight"))
        await ctx.reply.private(post)

    @on_component("fitted")
    async def press_fitted(self, ctx: Ctx, component: ComponentId) -> None:
        [wanted] = component.numbers(1)
        nudge = next((int(part) for part in component.parts if re.fullmatch(r"[+-][0-9]", part)), 0)
        if component.word not in DIFFICULTIES:
            raise unknown_control()
        if not component.battle:
            battle = await _battle_of(await _carried_fight(ctx, component), only_weighing=False)
            fitted = resized(battle, wanted, nudge)
            remarks = (STAND_INS,) if any(muster.hostile for muster in game_of(fitted).bands_in(fitted)) else ()
            await begin(ctx, Scenario(fitted), StartOptions(remarks=remarks))
            return
        record = await self._fresh_record(ctx, component)
        edits = edits_to_size(record.state, wanted, nudge)
        if not edits:
            raise Illegal("The foes are at that strength already.")
        committed = await ctx.bot.battles.act(ctx.actor, Batch(tuple(edits)), component.ref)
        await ctx.publish(committed)

    async def _fresh_record(self, ctx: Ctx, component: ComponentId) -> Record:
        record = await ctx.look(component.ref)
        check_gm(record, ctx.actor, "fit the foes to the party")
        if not record.status.fresh:
            raise Illegal("The fighting has begun, so it is too late to fit the foes. Change them with /battle edit.")
        return record


async def _battle_of(paste: Paste, *, only_weighing: bool = True) -> GameState:
    """With its spells and specials as the user's library has them."""
    company = await company_here(paste.ctx, paste.form.typed("fight"), only_weighing=only_weighing)
    battle = with_combat((await scenario_of(paste, company=company)).battle, chosen_combat(paste.form))
    return await paste.ctx.work_out(with_powers, battle, paste.reading.library)


def _can_be_read_again(paste: Paste) -> bool:
    """Whether a footer can hold the fight, and its words alone say what it is."""
    fits = size(paste.form.typed("fight")) <= _MOST_FOOTER
    return fits and not paste.reading.rolled and not questions.given(paste.ctx)


async def _odds_of_record(ctx: Ctx, record: Record, options: ComponentId) -> None:
    if record.setup.hidden:
        check_gm(record, ctx.actor, "see the odds of a hidden battle")
    battle = with_combat(record.state, chosen_combat(options))
    frame = Frame(public=options.has_flag("public") and not record.setup.hidden)
    if options.has_flag("public") and record.setup.hidden:
        frame.notes.append("This battle is hidden, so its odds are for you alone.")
    if options.has_flag("convert"):
        frame.notes.append("The battle itself keeps its MRs.")
    if battle != record.state:
        frame.notes.append("The battle itself keeps its kind of combat.")
    if not frame.public:
        may_fit = record.is_gm(ctx.actor) and record.status.fresh and battle == record.state
        fit_id = any_round(record, "fit") if may_fit else None
        frame.controls = _odds_buttons(battle, fit_id, replace(options, battle=record.id))
    await show_odds(ctx, battle, options, frame)


def _odds_buttons(battle: GameState, fit_id: ComponentId | None, options: ComponentId) -> Components:
    """With both kinds of combat shown, it would not be plain which of them a fit was for."""
    if options.has_flag(BOTH):
        return []
    buttons: Components = [button("Fit to my party", fit_id)] if fit_id else []
    if offers_combat(battle):
        flags = f"convert.{BOTH}" if options.has_flag("convert") else BOTH
        buttons.append(button("Both kinds of combat", ComponentId("odds-both", options.battle, argument=flags)))
    return buttons


def _carried_form(ctx: Ctx, component: ComponentId) -> ComponentId:
    """The fight in the footer of the tapped post, with the flags of the tapped button."""
    message = ctx.message
    if not (message and message.embeds and message.embeds[0].footer.text):
        raise unknown_control()
    return ComponentId("odds-form", argument=component.argument, fields={"fight": message.embeds[0].footer.text})


async def _carried_fight(ctx: Ctx, component: ComponentId) -> Paste:
    return Paste(ctx, _carried_form(ctx, component), await reading_for(ctx))


def _fit_post(fits: list[Fit], battle_id: int, combat: str | None) -> Post:
    """`battle_id` is 0 for a fight that has not been started."""
    lines = [
        f"{DISCORD.bold(one.difficulty)}: {DISCORD.text(one.foes)} · the party wins about {round(one.chance * 20) * 5}%"
        for one in fits
    ]
    offered = {one.difficulty for one in fits}
    lines += [f"{name}: no strength of these foes comes near that." for name in DIFFICULTIES if name not in offered]
    advice = "Tap one to change this battle's foes." if battle_id else "Tap one to start it here."
    controls = [
        button(
            f"{one.difficulty}: {one.foes}",
            ComponentId("fitted", battle_id, argument=f"{one.size}.{one.nudge:+}.{combat or ''}.{one.difficulty}"),
            Style.primary,
        )
        for one in fits
    ]
    return post_of(Passage("Fit to my party", paragraphs(lines, [advice]), "status"), controls=controls)
