"""`/party band` and its panels, and Keep as a band."""

from collections.abc import Sequence
from typing import Annotated, Literal

from discord import app_commands

from bot.campaign.access import SavedBand
from bot.campaign.bands import BandOrder, change_band, dismiss_band, keep_survivors, visible_bands
from bot.campaign.entries import BandChange, Entry
from bot.campaign.rights import Party
from bot.campaign.text import band_lines
from bot.text.controls import item_at
from bot.text.markup import DISCORD, Passage, paragraphs, shorten
from cogs.kit import autocomplete
from cogs.kit.commands import PARTY, command
from cogs.kit.ctx import Ctx
from cogs.kit.forms import Box, Form
from cogs.kit.here import party_of
from cogs.kit.pasting import PastedForm
from cogs.kit.taps import tap
from cogs.ui.components import Components, Style, button, menu, menus
from cogs.ui.posts import Post, post_of
from rules import names
from rules.campaign.bands import write_people
from rules.errors import Ambiguous, Illegal, Invalid, Offer
from rules.notation.reading import Reading

Fate = Literal["recruits", "prisoners", "hostile"]
_FATES: dict[Fate, str] = {"recruits": "Recruit", "prisoners": "Prisoners", "hostile": "Meet again"}

_NAME = Box("The band's name", "Red Fang")
_LEADER = Box("Leader", "A member with a d6 class", required=False)


@command(PARTY)
@app_commands.rename(source="from")
@app_commands.autocomplete(
    name=autocomplete.bands, source=autocomplete.bands, leader=autocomplete.leaders, survivors=autocomplete.sides
)
async def band(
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
        await ctx.reply.private(await _panel(ctx, name))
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
        await ctx.write(dismiss_band, name)
    elif survivors:
        record = await ctx.look()
        groups = record.lineup.groups
        side = groups[names.find(survivors, [group.name for group in groups], "side")].number % 2
        await ctx.write(keep_survivors, record, side, order, prisoners=prisoners)
    elif troops and not (source or rename):  # these may need a draft
        await NewBand(name=name, troops=troops, leader=leader, hostile=hostile).send(ctx)
    else:
        await ctx.write(change_band, order)


# The panels: one lists the bands, and each has its own.


@tap("party-bands")
async def show_bands(ctx: Ctx, band_id: int | None = None) -> None:
    await ctx.reply.panel(await _panel(ctx, band_id))


async def _panel(ctx: Ctx, which: str | int | None, party_id: int | None = None) -> Post:
    party = await party_of(ctx, party_id)
    party.check_includes(ctx.actor, "see its bands")
    bands = await ctx.read(visible_bands, party)
    if which is None:
        return _list_panel(party, bands, is_gm=party.is_gm(ctx.actor))
    if isinstance(which, str):
        which = bands[names.find(which, [saved.band.name for saved in bands], "band")].id
    if not (found := [saved for saved in bands if saved.id == which]):
        raise Invalid("That band is dismissed. See /party band.", offer=Offer.BANDS)
    controls = _band_controls(party, found[0], bands) if party.is_gm(ctx.actor) else []
    return post_of(Passage(lines=band_lines(found[0], party, DISCORD), tone="status"), controls=controls)


def _list_panel(party: Party, bands: Sequence[SavedBand], *, is_gm: bool) -> Post:
    lines = [line for saved in bands for line in band_lines(saved, party, DISCORD)]
    none = ["None yet. A band is a body of d6 troops that lasts between fights. Name it in a fight to bring it."]
    controls = [
        *menus("Pick a band", [(saved.band.name, show_bands.link(saved.id)) for saved in bands], rows=range(2)),
        button("New band", ask.link("new", 0), Style.success, row=2),
    ]
    passage = Passage(f"{DISCORD.name(party.name)} · bands", lines or none, "status")
    return post_of(passage, controls=controls if is_gm else [])


def _band_controls(party: Party, saved: SavedBand, bands: Sequence[SavedBand]) -> Components:
    hostile = saved.band.hostile
    others = [(other.band.name, merge.link(saved.id, other.id)) for other in bands if other is not saved]
    heroes = [(one.name, set_leader.link(saved.id, one.id)) for one in party.members if one.character.hero]
    leaders = [*heroes, ("Nobody", set_leader.link(saved.id, None))] if heroes and not hostile else []
    return [
        button("Recruit or lose", ask.link("recruit", saved.id), Style.primary, row=0),
        button("Split", ask.link("split", saved.id), Style.primary, row=0),
        button("Rename", ask.link("rename", saved.id), row=0),
        *menus("Merge into…", others, rows=range(1, 3)),
        *menu("Leader…", leaders, row=3),
        button("Make friendly" if hostile else "Make hostile", set_hostile.link(saved.id, not hostile), row=4),
        button("Dismiss", dismiss.link(saved.id), Style.danger, row=4),
        button("All bands", show_bands.link(), row=4),
    ]


@tap("band-ask")
async def ask(ctx: Ctx, what: Literal["new", "recruit", "split", "rename"], band_id: int) -> None:
    (await party_of(ctx)).check_gm(ctx.actor, "change its bands")
    forms = {
        "new": NewBand(),
        "recruit": Recruit(band_id=band_id),
        "split": SplitBand(band_id=band_id, troops="half"),
        "rename": RenameBand(band_id=band_id),
    }
    await forms[what].open(ctx)


class NewBand(PastedForm, verb="band-form", title="A new band"):
    accept = "Add"

    hostile: bool | None = None
    name: Annotated[str, _NAME] = ""
    troops: Annotated[str, Box("Troops", "12 orcs, 19 non-combatants", 1000, is_drafted=True)] = ""
    leader: Annotated[str, _LEADER] = ""

    async def use(self, ctx: Ctx, reading: Reading) -> None:
        await _change(ctx, BandOrder(band=self.name, troops=self.troops, leader=self.leader, hostile=self.hostile))


class Recruit(PastedForm, verb="band-troops-form", title="Recruit or lose"):
    accept = "Add"

    band_id: int
    troops: Annotated[str, Box("Troops", "6 orcs, or to take away: -2 orcs", 1000, is_drafted=True)] = ""

    async def use(self, ctx: Ctx, reading: Reading) -> None:
        await _change(ctx, BandOrder(band=self.band_id, troops=self.troops))


class SplitBand(PastedForm, verb="band-split-form", title="Split the band"):
    band_id: int
    name: Annotated[str, _NAME] = ""
    troops: Annotated[str, Box("Who goes?", "half, all, or 4 orcs", 1000, is_drafted=True)] = ""
    leader: Annotated[str, _LEADER] = ""

    async def use(self, ctx: Ctx, reading: Reading) -> None:
        await _change(ctx, BandOrder(band=self.name, troops=self.troops, leader=self.leader, source=self.band_id))


class RenameBand(Form, verb="band-name-form", title="Rename the band"):
    band_id: int
    name: Annotated[str, _NAME] = ""

    async def submit(self, ctx: Ctx) -> None:
        await _change(ctx, BandOrder(band=self.band_id, rename=self.name))


@tap("band-merge")
async def merge(ctx: Ctx, source: int, target: int) -> None:
    await _change(ctx, BandOrder(band=target, source=source))


@tap("band-leader")
async def set_leader(ctx: Ctx, band_id: int, sheet_id: int | None) -> None:
    members = (await party_of(ctx)).members
    leader = item_at([member.name for member in members if member.id == sheet_id], 0) if sheet_id else "none"
    await _change(ctx, BandOrder(band=band_id, leader=leader))


@tap("band-hostile")
async def set_hostile(ctx: Ctx, band_id: int, hostile: bool) -> None:
    await _change(ctx, BandOrder(band=band_id, hostile=hostile))


@tap("band-dismiss")
async def dismiss(ctx: Ctx, band_id: int) -> None:
    await _post(ctx, await ctx.commit(dismiss_band, band_id))


async def _change(ctx: Ctx, order: BandOrder) -> None:
    await _post(ctx, await ctx.commit(change_band, order))


async def _post(ctx: Ctx, entry: Entry) -> None:
    """A panel that was tapped stays, with the band that was last changed."""
    if ctx.message is None:
        await ctx.publish(entry)
        return
    bands = [change.id for change in entry.changes if isinstance(change, BandChange) and change.new]
    panel = await _panel(ctx, bands[0] if len(bands) == 1 else None, entry.row.party_id)
    if entry.is_secret:
        panel.content = "Only you are told of this. /party undo takes it back."
    await ctx.publish(entry, panel)


# A battle's survivors


@tap("keep-band")
async def offer_survivors(ctx: Ctx) -> None:
    record = await ctx.look_as_gm()
    blocks = []
    controls: Components = []
    for side, name in enumerate(record.status.sides):
        if people := record.game.survivors(record.state, side):
            blocks.append([DISCORD.bold(DISCORD.name(name)), DISCORD.text(write_people(people, with_hit_dice=True))])
            for fate, label in _FATES.items():
                to = ask_for_name.any_round(record, side, fate)
                controls.append(button(f"{label}: {shorten(name, 16)}", to, row=side))
    if not blocks:
        raise Illegal("No troops or monsters have survived this battle, so there is nobody to keep.")
    await ctx.reply.private(post_of(Passage("Keep as a band", paragraphs(*blocks), "status"), controls=controls))


@tap("keep-band-as")
async def ask_for_name(ctx: Ctx, side: int, fate: Fate) -> None:
    await ctx.look_as_gm()
    await KeepSurvivors(side=side, fate=fate).open(ctx)


class KeepSurvivors(Form, verb="keep-band-form", title="Keep as a band"):
    side: int
    fate: Fate
    name: Annotated[str, Box("A new band's name, or an old one's", "Red Fang")] = ""
    leader: Annotated[str, _LEADER] = ""

    async def submit(self, ctx: Ctx) -> None:
        record = await ctx.look()
        order = BandOrder(band=self.name, leader=self.leader, hostile=self.fate == "hostile")
        side = item_at((0, 1), self.side)
        await _post(ctx, await ctx.commit(keep_survivors, record, side, order, prisoners=self.fate == "prisoners"))
