"""`/forget me everywhere`. The tests of one server's erasure are with the guards."""

from tests.cogs.test_guards import dump
from tests.examples import BRION
from tests.parties import Alone, form_party
from tests.table import Table, refusal, said, text


async def another_server(table, user):
    """Its first player is that user."""
    other = Table(table.env, table.database_url, table.dice)
    other.players[0] = other.guild.add_member(user.user)
    await table.env.settle()
    return other


async def test_every_server_and_the_direct_messages_lose_the_user_and_keep_everyone_else(table):
    me = table.players[0]
    campaign, only_named, only_saved, stranger = [await another_server(table, me) for _ in range(4)]

    await form_party(campaign)
    await campaign.slash(campaign.gm, "party band", name="Spears", troops="12 orcs")
    await campaign.slash(campaign.gm, "party gm", user=campaign.players[0])
    await campaign.slash(campaign.players[0], "party band", name="Quillons", troops="3 elves")
    await campaign.start("party vs troll MR 200 1D adds 0 level 2")
    await campaign.slash(campaign.players[0], "hold", say="Remember Zanzibar!")
    await only_named.start("12 orcs vs 9 bandits")
    await only_named.slash(only_named.gm, "battle gm", user=only_named.players[0])
    await only_named.slash(only_named.gm, "battle gm", user=only_named.players[0], post="player")
    await only_saved.slash(only_saved.players[0], "library add", entry="jabberwock HD 3")
    await only_saved.slash(only_saved.players[0], "encounter save", name="Tulgey", fight="2 orcs vs 2 elves")
    await stranger.slash(stranger.gm, "character create", line=BRION.replace("Brion", "Olaf"))
    alone = Alone(table, me)
    await alone.slash(alone.gm, "character create", line=BRION.replace("Brion", "Fang"))
    traces = (str(me.id), "Brion", "Zanzibar", "jabberwock", "Tulgey", "Fang")

    assert "Nothing was deleted" in refusal(await table.slash(me, "forget me", confirm=False, everywhere=True))
    await table.slash(me, "forget me", confirm=True)
    stored = str(await dump(table))
    assert all(trace in stored for trace in traces)
    assert "on every server" in refusal(await table.slash(me, "forget me", confirm=True, everywhere=True))
    stored = str(await dump(table))
    assert [trace for trace in traces if trace in stored] == []
    assert all(kept in stored for kept in ("Cirreth", "Spears", "Quillons", "Olaf", str(campaign.gm.id)))
    assert f"<@{me.id}>" not in text(campaign.card) and not await campaign.owed()
    assert "Round 1" in said(await only_named.slash(only_named.gm, "battle round"))
