"""`/party band` and its panels, Keep as a band, and the file of bands and purse."""

from collections.abc import Sequence

import discord
from discord import app_commands

from bot.battle.model import Record
from bot.campaign.access import SavedBand, needed_party
from bot.campaign.bands import (
    BandOrder,
    Holdings,
    change_band,
    dismiss_band,
    holdings_of,
    import_holdings,
    keep_survivors,
    visible_bands,
)
from bot.campaign.characters import write_characters
from bot.campaign.entries import BandChange, Entry
from bot.campaign.parties import party_named
from bot.campaign.rights import Party
from bot.campaign.text import band_lines
from bot.games.d6.band_files import read_holdings, write_holdings
from bot.text.controls import item_at
from bot.text.markup import DISCORD, Passage, paragraphs, shorten
from cogs.kit import autocomplete, forms
from cogs.kit.commands import BaseCog, command
from cogs.kit.ctx import Ctx
from cogs.kit.here import party_of
from cogs.kit.inputs import download
from cogs.kit.pasting import pasted, reading_for
from cogs.party import autocomplete as party_autocomplete
from cogs.ui.components import ComponentId, Components, Style, any_round, button, lasting_id, menu, on_component
from cogs.ui.posts import Post, post_of, text_file
from rules import names
from rules.campaign.bands import write_people
from rules.errors import Ambiguous, Illegal, Invalid

_IN_A_MENU = 25
_STANDINGS = {"": None, "hostile": True, "friendly": False}  # as the argument of a new band's form
_FATES = {"recruits": "Recruit", "prisoners": "Prisoners", "hostile": "Meet again"}


class BandCommands(BaseCog):
    @command()
    @app_commands.rename(source="from")
    @app_commands.autocomplete(
        name=party_autocomplete.bands,
        source=party_autocomplete.bands,
        leader=party_autocomplete.leaders,
        survivors=autocomplete.sides,
    )
    async def band(
        self,
        ctx: Ctx,
        name: str | None = None,
        troops: str = "",
        source: str | None = None,
        leader: str = "",
        hostile: bool | None = None,
        survivors: str | None = None,
        prisoners: bool = False,
        rename: str = "",
        dismiss: bool = False,
    ) -> None:
        """GM: keep d6 troops between fights. With no options, shows the bands.

        Args:
            name: The band, which is made if need be
            troops: Who joins it, like 12 orcs, 19 non-combatants; -2 orcs takes away
            source: Move them out of this band. Troops may then be half; left out, all
            leader: A member with a d6 class, or none
            hostile: An enemy, which only you can see
            survivors: This side of the channel's last battle joins it
            prisoners: Those survivors are non-combatants
            rename: A new name
            dismiss: Disband it
        """
        changes = bool(troops or source or leader or rename or hostile is not None)
        if not (changes or survivors or prisoners or dismiss):
            await ctx.reply.private(await self._panel(ctx, name))
            return
        if name is None:
            raise Invalid("Name the band, like /party band name: Red Fang troops: 12 orcs, 19 non-combatants")
        if (
            (dismiss and (changes or survivors))
            or (survivors and (troops or source or rename))
            or prisoners > bool(survivors)
        ):
            raise Ambiguous(
                "Do one thing at a time: troops or from; survivors, with prisoners if you like; or dismiss. "
                "Like /party band name: Captives survivors: Kobolds prisoners: True"
            )
        order = BandOrder(band=name, troops=troops, source=source, leader=leader, hostile=hostile, rename=rename)
        ctx.reply.secret = bool(source or survivors)  # anyone can read a public answer's options
        if dismiss:
            entry = await ctx.commit(dismiss_band, name)
        elif survivors:
            record = await ctx.look()
            entry = await ctx.commit(keep_survivors, record, _side(record, survivors), order, prisoners=prisoners)
        elif troops and not (source or rename):  # these may need a draft
            standing = next(word for word, value in _STANDINGS.items() if value is hostile)
            form = ComponentId(
                "band-form", argument=standing, fields={"name": name, "troops": troops, "leader": leader}
            )
            async with pasted(ctx, form, asks=False):
                await ctx.write(change_band, order)
            return
        else:
            entry = await ctx.commit(change_band, order)
        await ctx.publish(entry)

    @on_component("party-bands", "band")
    async def press_bands(self, ctx: Ctx, component: ComponentId) -> None:
        """All of them, or the one whose number ends the id."""
        which = component.numbers_from(len(component.parts) - 1)[0] if component.verb == "band" else None
        await ctx.reply.panel(await self._panel(ctx, which))

    @on_component("band-ask")
    async def press_ask(self, ctx: Ctx, component: ComponentId) -> None:
        """Opens a form: for a new band, or for the one in its id."""
        (await party_of(ctx)).check_gm(ctx.actor, "change its bands")
        verb, values = {
            "recruit": ("band-troops-form", {}),
            "split": ("band-split-form", {"troops": "half"}),
            "rename": ("band-name-form", {}),
        }.get(component.word, ("band-form", {}))
        await forms.show(ctx, lasting_id(verb, *component.parts[:-1]), values)

    @on_component("band-form", "band-troops-form", "band-split-form", "band-name-form")
    async def change_from_form(self, ctx: Ctx, component: ComponentId) -> None:
        async with pasted(ctx, component, asks=False) as paste:
            name, troops, leader = map(paste.form.typed, ("name", "troops", "leader"))
            if component.verb == "band-form":
                order = BandOrder(band=name, troops=troops, leader=leader, hostile=_STANDINGS.get(component.argument))
            elif component.verb == "band-split-form":
                order = BandOrder(band=name, troops=troops, leader=leader, source=component.numbers(1)[0])
            else:
                order = BandOrder(band=component.numbers(1)[0], troops=troops, rename=name)
            await self._change(ctx, order)

    @on_component("band-merge")
    async def pick_merge(self, ctx: Ctx, component: ComponentId) -> None:
        source, _, target = component.numbers(3)
        await self._change(ctx, BandOrder(band=target, source=source))

    @on_component("band-leader")
    async def pick_leader(self, ctx: Ctx, component: ComponentId) -> None:
        band_id, sheet_id = component.numbers(2)
        members = (await party_of(ctx)).members
        leader = item_at([member.name for member in members if member.id == sheet_id], 0) if sheet_id else "none"
        await self._change(ctx, BandOrder(band=band_id, leader=leader))

    @on_component("band-hostile")
    async def press_hostile(self, ctx: Ctx, component: ComponentId) -> None:
        band_id, hostile = component.numbers(2)
        await self._change(ctx, BandOrder(band=band_id, hostile=bool(hostile)))

    @on_component("band-dismiss")
    async def press_dismiss(self, ctx: Ctx, component: ComponentId) -> None:
        await self._post(ctx, await ctx.commit(dismiss_band, component.numbers(1)[0]))

    @on_component("keep-band")
    async def press_keep(self, ctx: Ctx, component: ComponentId) -> None:
        """On a battle's end report it offers each side's survivors. With a side and their fate, it asks for a name."""
        record = await ctx.look_as_gm(component.ref)
        if component.argument:
            await forms.show(ctx, any_round(record, "keep-band-form", component.argument))
            return
        blocks = []
        controls: Components = []
        for side, name in enumerate(record.status.sides):
            if people := record.game.survivors(record.state, side):
                blocks.append(
                    [DISCORD.bold(DISCORD.name(name)), DISCORD.text(write_people(people, with_hit_dice=True))]
                )
                for fate, label in _FATES.items():
                    controls.append(
                        button(f"{label}: {shorten(name, 16)}", any_round(record, "keep-band", side, fate), row=side)
                    )
        if not blocks:
            raise Illegal("No troops or monsters have survived this battle, so there is nobody to keep.")
        await ctx.reply.private(post_of(Passage("Keep as a band", paragraphs(*blocks), "status"), controls=controls))

    @on_component("keep-band-form")
    async def keep_from_form(self, ctx: Ctx, component: ComponentId) -> None:
        async with forms.keeping_text(ctx, component):
            record = await ctx.look(component.ref)
            order = BandOrder(
                band=component.typed("name"), leader=component.typed("leader"), hostile=component.word == "hostile"
            )
            side = item_at((0, 1), component.numbers(1)[0])
            entry = await ctx.commit(keep_survivors, record, side, order, prisoners=component.word == "prisoners")
            await self._post(ctx, entry)

    @command()
    @app_commands.autocomplete(party=party_autocomplete.parties)
    async def export(self, ctx: Ctx, party: str | None = None) -> None:
        """Get the party's bands and purse as a file.

        Args:
            party: Left out, the one here. It may be put away
        """
        holdings = await ctx.read(holdings_of, await ctx.read(party_named, party))
        files = [text_file("party.yaml", await ctx.work_long(write_holdings, holdings.bands, holdings.purse))]
        if holdings.hirelings:
            sheets = await ctx.work_long(write_characters, list(holdings.hirelings))
            files.append(text_file("hirelings.yaml", sheets))
        words = "The party's bands and purse. /party import adds them to any party."
        await ctx.reply.private(Post(content=words, files=files))

    @command(name="import")
    async def import_file(self, ctx: Ctx, file: discord.Attachment, replace: bool = False) -> None:
        """GM: add the bands and the purse in a file.

        Args:
            file: As /party export gives it
            replace: Replace the purse, and any band of the same name
        """
        (await party_of(ctx)).check_gm(ctx.actor, "change its bands")
        reading = await reading_for(ctx)
        bands, purse = await ctx.read_out(read_holdings, await download(file), reading=reading)
        ctx.reply.secret = True  # a public answer would show the file
        await ctx.write(import_holdings, Holdings(bands, purse), reading, overwrite=replace)

    async def _change(self, ctx: Ctx, order: BandOrder) -> None:
        await self._post(ctx, await ctx.commit(change_band, order))

    async def _post(self, ctx: Ctx, entry: Entry) -> None:
        """The panel stays, with the band that was last changed. A secret step's undo goes on it."""
        bands = [change.id for change in entry.changes if isinstance(change, BandChange) and change.new]
        panel = await self._panel(ctx, bands[0] if len(bands) == 1 else None, entry.row.party_id)
        if entry.is_secret:
            panel.content = "Only you are told of this. /party undo takes it back."
        await ctx.publish(entry, panel)

    async def _panel(self, ctx: Ctx, which: str | int | None, party_id: int | None = None) -> Post:
        party = await ctx.read(needed_party, party_id)
        party.check_includes(ctx.actor, "see its bands")
        bands = await ctx.read(visible_bands, party)
        if which is None:
            return _list_panel(party, bands, is_gm=party.is_gm(ctx.actor))
        if isinstance(which, str):
            which = bands[names.find(which, [saved.band.name for saved in bands], "band")].id
        if not (found := [saved for saved in bands if saved.id == which]):
            raise Invalid("That band is dismissed. See /party band.")
        controls = _band_controls(party, found[0], bands) if party.is_gm(ctx.actor) else []
        return post_of(Passage(lines=band_lines(found[0], party, DISCORD), tone="status"), controls=controls)


def _list_panel(party: Party, bands: Sequence[SavedBand], *, is_gm: bool) -> Post:
    lines = [line for saved in bands for line in band_lines(saved, party, DISCORD)]
    none = ["None yet. A band is a body of d6 troops that lasts between fights. Name it in a fight to bring it."]
    controls = [
        *_band_menus("Pick a band", "band", (), bands, 0),
        button("New band", lasting_id("band-ask", "new"), Style.success, 2),
    ]
    passage = Passage(f"{DISCORD.name(party.name)} · bands", lines or none, "status")
    return post_of(passage, controls=controls if is_gm else [])


def _band_controls(party: Party, saved: SavedBand, bands: Sequence[SavedBand]) -> Components:
    hostile = saved.band.hostile
    controls: Components = [
        button("Recruit or lose", lasting_id("band-ask", saved.id, "recruit"), Style.primary, 0),
        button("Split", lasting_id("band-ask", saved.id, "split"), Style.primary, 0),
        button("Rename", lasting_id("band-ask", saved.id, "rename"), row=0),
        *_band_menus("Merge into…", "band-merge", (saved.id,), [other for other in bands if other is not saved], 1),
    ]
    heroes = [(member.name, str(member.id)) for member in party.members if member.character.hero]
    if heroes and not hostile:
        controls.append(menu("Leader…", lasting_id("band-leader", saved.id), [*heroes, ("Nobody", "0")], 3))
    return [
        *controls,
        button(
            "Make friendly" if hostile else "Make hostile",
            lasting_id("band-hostile", saved.id, int(not hostile)),
            row=4,
        ),
        button("Dismiss", lasting_id("band-dismiss", saved.id), Style.danger, 4),
        button("All bands", lasting_id("party-bands"), row=4),
    ]


def _band_menus(hint: str, verb: str, stem: Sequence[int], bands: Sequence[SavedBand], row: int) -> Components:
    """Two hold all the bands that a party may have. Each one's id has its number, since no two may be the same."""
    options = [(saved.band.name, str(saved.id)) for saved in bands]
    return [
        menu(hint, lasting_id(verb, *stem, page), options[page * _IN_A_MENU :], row + page)
        for page in range(2)
        if options[page * _IN_A_MENU :]
    ]


def _side(record: Record, typed: str) -> int:
    groups = record.roster.groups
    return groups[names.find(typed, [group.name for group in groups], "side")].number % 2
