"""`/fight` and `/battle start`: starting a battle from a line, a file or a form."""

from dataclasses import replace
from typing import get_args

import discord

from bot.campaign import access, membership
from bot.campaign.characters import add_character
from bot.campaign.company import company_for
from bot.files.yaml_tree import decode
from bot.games.registry import has_no_players
from bot.games.tnt.combat import Combat, restart_remarks, with_combat
from cogs.characters import rolling_up
from cogs.characters.sheets import sheet_panel, with_read_back
from cogs.fight.opening import begin_converted, begin_pasted, start_options
from cogs.kit import forms
from cogs.kit.commands import BaseCog, command
from cogs.kit.ctx import Ctx
from cogs.kit.here import party_here
from cogs.kit.inputs import character_from, chosen_combat, fight_fields, scenario_of, uploaded, with_party_seated
from cogs.kit.pasting import Paste, pasted
from cogs.ui.components import ComponentId, Style, button, lasting_id, on_component
from cogs.ui.posts import Post
from rules.battle import Kind
from rules.notation.fights import split_sides
from rules.notation.saved_characters import Company, system_for_me

_FORM_SYSTEMS: dict[str, Kind] = {kind: kind for kind in get_args(Kind)}


class Starting(BaseCog):
    @command()
    async def start(
        self,
        ctx: Ctx,
        fight: str | None = None,
        file: discord.Attachment | None = None,
        system: Kind | None = None,
        auto: bool = False,
        deadline: str | None = None,
        hidden: bool | None = None,
        convert: bool = False,
        combat: Combat | None = None,
    ) -> None:
        """Start a battle here, with you as its GM. With no fight or file, opens a form.

        Args:
            fight: Like: 12 orcs vs 6 kobolds home, or party vs 3 goblins MR 6
            file: A scenario file
            system: Left out, MR in the fight means T&T
            auto: Fight to the end at once
            deadline: Time for each round or turn, like 24h or daily 20:00 Europe/Berlin
            hidden: Keep the monsters' figures from the players
            convert: T&T: convert the MRs of a published adventure for this party
            combat: T&T: blow by blow with saving rolls, or standard, as printed adventures expect
        """
        start_options(deadline, hidden)  # refuses before anything is typed
        choices = ".".join(filter(None, [f"{system}.{auto}.{hidden}", "convert" if convert else "", combat]))
        form = ComponentId("start-form", argument=choices, fields={"deadline": deadline or ""})
        if fight is None and file is None:
            await forms.show(ctx, form, form.fields)
            return
        fields = form.fields | await fight_fields(ctx, fight, file)
        await self.start_from_form(ctx, replace(form, verb="file-form" if file else "fight-form", fields=fields))

    @on_component("start-form", "fight-form", "file-form")
    async def start_from_form(self, ctx: Ctx, component: ComponentId) -> None:
        await start_typed(ctx, component)

    @on_component("upload-form")
    async def start_from_upload(self, ctx: Ctx, component: ComponentId) -> None:
        text = await ctx.work_out(decode, await uploaded(ctx))
        await start_typed(ctx, ComponentId("file-form", fields={"file": text}))


async def start_typed(ctx: Ctx, component: ComponentId) -> None:
    """The form's argument has the command's other options."""
    async with pasted(ctx, component) as paste:
        system, auto, hidden, *_ = [*paste.form.argument.split("."), "", ""]
        options = start_options(component.typed("deadline"), {"True": True, "False": False}.get(hidden))
        is_quick = paste.form.has_flag(QUICK)
        typed = " ".join(map(component.typed, ("fight", "first", "second", "file")))
        company = await ctx.read(company_for, typed, with_me=is_quick)
        if is_quick and company.me is None and await offer_a_character(paste, company):
            return
        scenario = await scenario_of(paste, _FORM_SYSTEMS.get(system), company)
        if "file" in component.fields:
            scenario = await with_party_seated(ctx, scenario, paste.reading)
        battle = with_combat(scenario.battle, chosen_combat(paste.form))
        paste.reading.remarks += restart_remarks(scenario.battle, battle)
        scenario = replace(scenario, battle=battle)
        begin = begin_converted if paste.form.has_flag("convert") else begin_pasted
        at_once = auto == "True" or (is_quick and has_no_players(scenario.battle))
        await begin(paste, scenario, options, auto=at_once)


QUICK = "quick"  # in a form's argument: it came from /fight


def quick_form(verb: str, combat: str | None, fields: dict[str, str]) -> ComponentId:
    """The first three parts of the argument are /battle start's system, auto and hidden."""
    return ComponentId(verb, argument=f"None.False.None.{QUICK}.{combat}", fields=fields)


async def offer_a_character(paste: Paste, company: Company) -> bool:
    """False if the fight does not say "me"."""
    form = paste.form
    sides = split_sides(form.typed("fight")) if "fight" in form.fields else (form.typed("first"), form.typed("second"))
    system = system_for_me(sides, company, paste.reading)
    if system is None:
        return False
    combat = chosen_combat(form)
    kept = replace(form, verb="fight-form", fields={"fight": " vs ".join(sides), "deadline": form.typed("deadline")})
    if system == "tnt":
        controls = rolling_up.roll_up_button(lasting_id("me-roll", combat), row=0)
        controls.append(button("Type or paste a sheet", lasting_id("me-type", combat), row=0))
    else:
        controls = [button("Make a hero", lasting_id("me-type", combat), Style.success)]
    words = "You have no character yet. Make one, and the fight goes on."
    await paste.ctx.reply.private(Post(forms.typed_embeds(kept), words, controls=controls))
    return True


class Fight(BaseCog):
    @command()
    async def fight(self, ctx: Ctx, fight: str, combat: Combat | None = None) -> None:
        """Start a fight. One with no players in it is settled at once.

        Args:
            fight: Like: 30 orcs vs 20 gnolls, or me vs goblin MR 9, or party vs 3 goblins MR 6
            combat: T&T: blow by blow with saving rolls, or standard, as printed adventures expect
        """
        await start_typed(ctx, quick_form("fight-form", combat, {"fight": fight}))

    @on_component("new-fight")
    async def press_new_fight(self, ctx: Ctx, component: ComponentId) -> None:
        """The first side is filled in where it can be guessed."""
        party = await party_here(ctx)
        first = ""
        if party and party.is_gm(ctx.actor) and len(party.members) > (1 if party.is_own else 0):
            first = "party"
        elif (party and party.is_own) or await ctx.read(membership.is_alone):
            first = "me"
        await forms.show(ctx, quick_form("start-form", None, {}), {"first": first})

    @on_component("me-roll")
    async def roll_up(self, ctx: Ctx, component: ComponentId) -> None:
        keep = lasting_id("me-keep", component.parts[0])
        preview = rolling_up.preview(ctx, await self._names_taken(ctx), component, keep)
        preview.embeds += forms.typed_embeds(_waiting_fight(ctx, component))
        await ctx.reply.panel(preview)

    @on_component("me-keep")
    async def keep(self, ctx: Ctx, component: ComponentId) -> None:
        """With no fight waiting, as from the home panel, it only saves the character."""
        fight = _waiting_fight(ctx, component)
        rolled, actor = rolling_up.kept(ctx, component, await self._names_taken(ctx))
        saved = await ctx.bot.runner.write(actor, add_character, rolled.character)
        await ctx.reply.panel(sheet_panel(saved, "Saved. Tap Edit to change the name."))
        if fight.typed("fight"):
            await start_typed(ctx, fight)

    @on_component("me-type")
    async def ask_for_sheet(self, ctx: Ctx, component: ComponentId) -> None:
        fight = _waiting_fight(ctx, component)
        values = {"then": fight.typed("fight"), "deadline": fight.typed("deadline")}
        await forms.show(ctx, lasting_id("me-form", component.parts[0]), values)

    @on_component("me-form")
    async def go_on_from_form(self, ctx: Ctx, component: ComponentId) -> None:
        saved = None
        async with pasted(ctx, component, asks=False) as paste:
            saved = await ctx.commit(add_character, await character_from(paste))
            await ctx.reply.panel(with_read_back(sheet_panel(saved, "Saved."), paste.reading, saved.id))
        if saved:  # otherwise it is a draft, or was refused
            ctx.draft_is_spent = True  # it was the sheet's, and so are its notes
            fields = {"fight": component.typed("then"), "deadline": component.typed("deadline")}
            await start_typed(ctx, quick_form("fight-form", component.parts[0], fields))

    async def _names_taken(self, ctx: Ctx) -> list[str]:
        return [saved.name for saved in await ctx.read(access.played_by)]


def _waiting_fight(ctx: Ctx, component: ComponentId) -> ComponentId:
    """The fight that the tapped message holds. The button's argument opens with its kind of combat."""
    form = quick_form("fight-form", component.parts[0], {})
    return forms.unwrapped(ctx, replace(component, argument=f"{form.verb}/{form.argument}"))
