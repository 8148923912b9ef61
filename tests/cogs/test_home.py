"""`/fracas`, and whole evenings played from it and from `/fight`."""

import discord
import pytest

from tests.cogs.test_guards import dump
from tests.examples import BRION, CIRRETH, SLOW_FIGHT
from tests.parties import Alone, bands, form_party, roll_up
from tests.table import answer, labels, refusal, said, text

HERO = "\nd6: level 3 paladin, hp 22"


async def home(table, user):
    panel = answer(await table.slash(user, "fracas"))
    assert panel.ephemeral
    return panel


async def from_newest(table, user, label):
    """By way of the newest post's What next?"""
    return await table.tap(user, label, answer(await table.tap(user, "What next?", table.posts[-1])))


async def test_it_offers_what_makes_sense_for_whoever_asks(table):
    member, stranger = table.players[:2]
    assert labels(await home(table, table.gm)) == [
        "New fight",
        "From a file",
        "Make a character",
        "Start a party",
        "Help",
    ]
    await table.tap(table.gm, "Start a party", await home(table, table.gm))
    await table.slash(member, "character create", line=BRION)
    await table.tap(member, "Join", table.posts[-1])
    offered = {user: set(labels(await home(table, user))) for user in (table.gm, member, stranger)}
    assert {"Trap", "Award", "Rest", "Bands", "Purse", "Chronicle"} <= offered[table.gm]
    assert {"Rest", "Brion's sheet", "Purse", "Chronicle"} <= offered[member] and "Award" not in offered[member]
    assert offered[stranger] == {"New fight", "From a file", "Join the party", "Party", "Help"}


async def test_it_shows_what_waits_and_what_has_happened_since(table):
    member = table.players[0]
    await table.slash(table.gm, "party start")
    await table.slash(member, "character create", line=BRION)
    await table.slash(member, "party join")
    await table.slash(table.gm, "party award", gold="37")
    await table.slash(table.gm, "fight", fight="party vs troll MR 90")
    panel = await home(table, member)
    assert all(words in text(panel) for words in ("Waiting for you", "Waiting for Brion", "Since you last", "37"))
    assert "GM" not in labels(panel) and "GM" in labels(await home(table, table.gm))
    assert "Troll" in text(answer(await table.tap(member, "My turn", panel)))
    assert "37" not in text(await home(table, table.players[1]))


async def test_every_page_leads_back_home(table):
    await table.slash(table.gm, "party start")
    panel = await home(table, table.gm)
    for label in ("Bands", "Purse", "Help"):
        panel = answer(await table.tap(table.gm, "Home", answer(await table.tap(table.gm, label, panel))))
        assert "New fight" in labels(panel)


async def test_the_way_home_outlasts_a_bands_own_page_and_a_change_to_it(table):
    await table.slash(table.gm, "party start")
    await table.slash(table.gm, "party band", name="Red Fang", troops="12 orcs")
    page = answer(await table.tap(table.gm, "Bands", await home(table, table.gm)))
    page = answer(await table.pick(table.gm, "Red Fang", page))
    for label in ("Make hostile", "All bands", "Home"):
        assert "Home" in labels(page)
        page = answer(await table.tap(table.gm, label, page))
    assert "New fight" in labels(page)


async def test_files_are_uploaded_in_its_forms(table):
    characters = answer(await table.tap(table.gm, "Make a character", await home(table, table.gm)))
    await table.fill(table.gm, await table.tap(table.gm, "From a file", characters), file=("a.txt", BRION.encode()))
    assert (await table.saved(table.gm)).name == "Brion"
    form = await table.tap(table.gm, "From a file", await home(table, table.gm))
    await table.fill(table.gm, form, file=("fight.yaml", SLOW_FIGHT.encode("utf-16")))
    assert "90 orcs" in text(table.card)


@pytest.mark.parametrize("in_a_direct_message", [False, True])
async def test_a_solo_evening_needs_no_set_up(table, in_a_direct_message):
    table = Alone(table, table.players[0]) if in_a_direct_message else table
    user = table.gm
    await table.slash(user, "character create", line=f"{BRION}, items: potion (heal 2D)")
    await table.slash(user, "fight", fight="me vs rat MR 4", combat="standard")
    await table.tap(user, "Fight", table.posts[-1])
    assert "Victory: Brion" in table.story
    await table.fill(user, await from_newest(table, user, "Trap"), level="9", damage="3")
    table.dice.load(1, 2)
    await table.tap(user, "Roll", table.posts[-1])
    await table.fill(user, await from_newest(table, user, "Harm or heal"), amount="2")
    await table.fill(user, await from_newest(table, user, "Award"), goods="20 gold", ap="100")
    before = await table.saved(user)
    assert (before.sheet.wounds, before.gold) == (5, 20) and before.sheet.ap > 100
    table.dice.load(1, 1)
    await table.fill(user, await from_newest(table, user, "Cast or use"), what="Use potion")
    assert (await table.saved(user)).sheet.wounds == 3
    await from_newest(table, user, "Rest")
    await table.fill(user, await from_newest(table, user, "New fight"), second="troll MR 90")
    assert (await table.fighter("Brion")).life == 14
    await table.slash(user, "save", attribute="LK")
    assert (await table.fighter("Brion")).ap > 0


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("party award", {"gold": "5"}),
        ("party rest", {}),
        ("gm harm", {"who": "Brion", "amount": 2}),
        ("gm save", {"attribute": "LK"}),
        ("party band", {"name": "Pack", "troops": "3 wolves"}),
    ],
)
async def test_someone_alone_gets_a_party_of_their_own_unless_others_just_fought_there(table, command, options):
    player = table.players[0]
    await table.slash(player, "character create", line=BRION)
    await table.start("party vs rat MR 4")
    await table.tap(player, "Join")
    await table.slash(table.gm, "battle end")
    await table.slash(player, command, **options)
    assert "Start a party" in labels(await home(table, player)) and not (await dump(table))["parties"]
    table.channel = table.new_channel("own")
    assert not answer(await table.slash(player, command, **options)).ephemeral
    assert "your own" in text(await home(table, player))


async def test_a_refusal_leaves_no_party_behind(table):
    await table.slash(table.gm, "character create", line=BRION)
    assert refusal(await table.slash(table.gm, "party award", gold="lots"))
    assert "Start a party" in labels(await home(table, table.gm))


async def test_a_party_of_one_is_formed_by_the_award_and_not_by_its_form(table):
    await table.slash(table.gm, "character create", line=BRION)
    await table.start("Brion vs rat MR 6")
    await table.slash(table.gm, "gm harm", who="Rat", amount=6)
    await table.slash(table.gm, "battle round")
    await table.slash(table.gm, "character create", line=CIRRETH)
    end, before = table.posts[-1], await dump(table)
    assert "Only this battle's GM" in refusal(await table.tap(table.players[0], "Award", end))
    assert refusal(await table.fill(table.gm, await table.tap(table.gm, "Award", end), ap="lots"))
    assert await dump(table) == before
    await table.fill(table.gm, await table.slash(table.gm, "party award"), who="Brion")
    party = said(await table.slash(table.gm, "party show"))
    assert "Brion" in party and "Cirreth" not in party and "Brion gets 6 AP" in table.story


async def test_a_party_is_formed_for_survivors_only_once_they_are_kept(table):
    await table.slash(table.gm, "character create", line=BRION + HERO)
    await table.start("Brion vs 9 kobolds")
    await table.slash(table.gm, "battle flee", side="Kobolds", how="surrender")
    offer, before = answer(await table.tap(table.gm, "Keep as a band", table.posts[-1])), await dump(table)
    form = await table.tap(table.gm, "Recruit: Kobolds", offer)
    assert refusal(await table.fill(table.gm, form, name="Taken", leader="Brakk"))
    assert "Only this battle's GM" in refusal(
        await table.slash(table.players[0], "party band", name="Mine", survivors="Kobolds")
    )
    assert await dump(table) == before
    await table.fill(table.gm, await table.tap(table.gm, "Recruit: Kobolds", offer), name="Taken")
    assert await bands(table) == {"Taken": "9 kobolds"}
    assert "Brion" in said(await table.slash(table.gm, "party show"))


async def test_a_gms_evening_with_two_players_a_band_and_an_award(table):
    players = table.players[:2]
    await table.tap(table.gm, "Start a party", await home(table, table.gm))
    for player, line in zip(players, (BRION, CIRRETH), strict=True):
        await table.slash(player, "character create", line=line + HERO)
        await table.tap(player, "Join", table.posts[-1])
    bands = answer(await from_newest(table, table.gm, "Bands"))
    await table.fill(table.gm, await table.tap(table.gm, "New band", bands), name="Red Fang", troops="30 orcs")
    await table.slash(table.gm, "fight", fight="party and Red Fang vs 4 kobolds")
    await table.tap(table.gm, "Fight to the end", table.posts[-1])
    await table.fill(table.gm, await table.tap(table.gm, "Award", table.posts[-1]), goods="60 gold")
    assert [(await table.saved(player)).gold for player in players] == [30, 30]


async def test_an_award_with_no_party_invites_the_players_first(table):
    player = table.players[0]
    await table.slash(table.gm, "fight", fight="party vs rat MR 2")
    await table.join(player, BRION)
    await table.slash(table.gm, "battle finish")
    waiting = await table.tap(table.gm, "Award", table.posts[-1])
    assert "Once the players have tapped Join" in refusal(waiting)
    await table.tap(player, "Join", table.posts[-1])
    await table.fill(table.gm, await table.tap(table.gm, "Award", answer(waiting)), goods="9 gold")
    assert (await table.saved(player)).gold == 9


async def test_help_opens_with_the_three_commands_and_every_page_opens(table):
    first = answer(await table.slash(table.gm, "help"))
    assert [line.split()[0] for line in text(first).splitlines()[1:4]] == ["/fight", "/fracas", "/roll"]
    assert first.embeds[0].description.startswith("</fight:")
    pages = [
        said(await table.tap(table.gm, label, answer(await table.slash(table.gm, "help")))) for label in labels(first)
    ]
    assert all(words in "".join(pages) for words in ("A band is", "Side fights side", "Hidden monsters", "A deadline"))


@pytest.mark.parametrize("may_post", [True, False])
async def test_it_says_hello_once_where_it_may_post(table, may_post):
    guild = table.env.create_guild()
    closed = {guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    channels = [guild.create_text_channel("rules", overwrites=closed)]
    channels += [guild.create_text_channel(name, overwrites={} if may_post else closed) for name in ("chat", "more")]
    await table.env.settle()
    table.env.bot.dispatch("guild_join", table.env.bot.get_guild(guild.id))
    await table.env.settle()
    assert [len(channel.history()) for channel in channels] == [0, int(may_post), 0]
    assert all(f"</{name}:" in post.content for post in channels[1].history() for name in ("fight", "fracas", "roll"))


@pytest.mark.parametrize("in_a_party", [False, True])
@pytest.mark.parametrize("by_refusal", [False, True])
async def test_someone_who_falls_alone_is_offered_a_way_on(table, in_a_party, by_refusal):
    player = table.players[0]
    await table.slash(player, "character create", line=BRION)
    if in_a_party:
        await table.slash(player, "party award", gold="1")
    await table.slash(player, "fight", fight="me vs ogre MR 10")
    await table.slash(player, "gm harm", who="Brion", amount=20)
    assert "Brion takes 20 · CON -6/14 · down" in table.story
    await table.slash(player, "battle end")
    panel = await home(table, player)
    assert "Down: Brion" in text(panel) and ("New character" if in_a_party else "Make a character") in labels(panel)
    if by_refusal:
        await table.tap(player, "GM: revive", answer(await table.slash(player, "fight", fight="me vs rat MR 4")))
    else:
        await table.tap(player, "Revive", panel)
    assert (await table.saved(player)).sheet.wounds == 0


async def test_a_refusal_has_the_button_for_its_advice(table):
    await table.tap(table.gm, "Start a party", answer(await table.slash(table.gm, "party show")))
    assert "You are not in this party yet" in text(await home(table, table.players[0]))
    assert labels(answer(await table.slash(table.gm, "party start"))) == ["Show party"]
    assert labels(answer(await table.slash(table.gm, "battle status"))) == ["New fight"]


async def test_the_news_begins_with_a_whole_entry_and_has_no_rolled_up_dice(table):
    await table.slash(table.gm, "party start")
    for player in table.players[:2]:
        await roll_up(table, player, answer(await table.tap(player, "Join", table.posts[-1])), "warrior")
    news = text(await home(table, table.gm))
    assert news.count("joins Party") == 2 and "DEX" not in news
    for _ in range(10):
        await table.slash(table.players[0], "party give", to="purse", gold="1")
    assert "Earlier things are in the chronicle.\n\ngift" in text(await home(table, table.gm))


async def test_an_award_suggests_only_what_a_member_can_take(table):
    await form_party(table, BRION)
    await table.slash(table.gm, "party band", name="Spears", troops="90 spearmen 1 HD")
    await table.slash(table.gm, "fight", fight="Spears vs 2 orcs")
    assert "Spears have" in table.story
    await table.fill(table.gm, await table.tap(table.gm, "Award", table.posts[-1]), goods="7 gold")
    assert "Award" in text(table.posts[-1]) and "7" in text(table.posts[-1])


async def test_a_trap_whose_dice_deal_nothing_says_so(table):
    await form_party(table, BRION)
    await table.fill(table.gm, await from_newest(table, table.gm, "Trap"), level="20", damage="1D-9")
    table.dice.load(1, 2, 3)
    await table.tap(table.players[0], "Roll", table.posts[-1])
    assert "Brion takes 0 · CON 14/14" in text(table.posts[-1])
