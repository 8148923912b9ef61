"""Whatever Discord refuses, the battle goes on or its GM hears what to do."""

import discord
import pytest
from simcord.backend.errors import BackendError
from simcord.backend.models import Overwrite
from simcord.http import router

from bot.client import PERMISSIONS
from tests.examples import BRION
from tests.parties import Alone, form_party
from tests.table import HOUR, answer, labels, refusal, said, text

SLOW = "options: {multiplier: 1}\nsides: [{troops: 90 orcs}, {troops: 90 bandits}]"
CONNECT = discord.Permissions.connect.flag
SENDING = "POST", "/channels/*/messages"


@pytest.fixture
def refuse(monkeypatch):
    """Has Discord refuse every message that fits a test of its body and its files."""

    def refuse(fits, status, code):
        dispatch = router.dispatch

        def refusing(backend, method, path, **request):
            body = request.get("json") if isinstance(request.get("json"), dict) else {}
            if fits(body.get("data", body) or {}, request.get("files")):
                raise BackendError(status, code, "Refused")
            return dispatch(backend, method, path, **request)

        monkeypatch.setattr(router, "dispatch", refusing)

    return refuse


def told_in_private(table, user):
    channel = table.env.backend.dm_channels.get(user.id)
    return [message.content for message in table.env.backend.messages.get(channel, {}).values()]


@pytest.mark.parametrize(
    ("status", "code"), [(403, 400001), (400, 50045), (400, 240000), (413, 0), (400, 0), (400, 987654)]
)
async def test_posts_go_without_refused_pictures_and_the_gm_is_told_once(table, refuse, status, code):
    await table.start(scenario=SLOW, deadline="1h")
    refuse(lambda body, files: files, status, code)
    await table.tap(table.gm, "Next round")
    await table.env.advance_time(HOUR)
    assert "Round 1\n" in table.story and "Round 2\n" in table.story and "round 3" in text(table.posts[-1])
    assert table.story.count(f"<@{table.gm.id}> Discord is refusing my pictures") == 1
    assert table.pings == [[table.gm.id]]


async def test_answers_go_without_refused_files_and_say_so(table, refuse):
    await table.start("12 orcs vs 9 bandits")
    refuse(lambda body, files: files, 403, 400001)
    assert "would not take the file" in said(await table.slash(table.gm, "battle log"))
    assert "Orcs win" in said(await table.slash(table.gm, "battle odds"))


async def test_a_refused_portrait_is_left_out_and_that_is_said(table, refuse):
    player = table.players[0]
    await form_party(table, BRION)
    refuse(lambda body, files: "blocked.example" in str(body), 400, 240000)
    for command, options in [
        ("edit", {"portrait": "https://blocked.example/a.png"}),
        ("show", {}),
        ("show", {"public": True}),
    ]:
        shown = said(await table.slash(player, f"character {command}", **options))
        assert "war hammer" in shown and "would not take the portrait" in shown
    assert "portrait: added" in said(await table.slash(player, "character history"))
    await table.start("party vs troll MR 9 armor 99")
    await table.slash(player, "attack", target="Troll", say="For the Rats!")
    [told] = [post for post in table.posts if "For the Rats!" in text(post)]
    assert told.embeds and "would not take the portrait" in told.content and "refusing my pictures" not in table.story


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("https://cdn.discordapp.com/attachments/1/2/a.png", ""),
        ("https://media.discordapp.net/attachments/1/2/a.png", ""),
        ("https://example.com/attachments/1/2/a.png", "?ex=6a&is=69&hm=f0&"),
    ],
)
async def test_an_uploaded_portrait_is_shown_without_the_query_that_expires(table, given, kept):
    player = table.players[0]
    await form_party(table, BRION)
    sheet = answer(await table.slash(player, "character edit", portrait=f"{given}?ex=6a&is=69&hm=f0&"))
    await table.start("party vs troll MR 9 armor 99")
    await table.slash(player, "attack", target="Troll", say="For the Rats!")
    thumbnails = [embed.thumbnail.url for post in (sheet, *table.posts) for embed in post.embeds if embed.thumbnail]
    assert thumbnails == [given + kept] * 2


async def test_an_answer_that_is_blocked_is_explained(table, refuse):
    refuse(lambda body, files: "3d6" in str(body), 400, 200000)
    assert "would not take my answer" in refusal(await table.slash(table.gm, "roll", dice="3d6"))


@pytest.mark.parametrize(
    ("fits", "left", "buttons"),
    [
        (lambda body, files: body.get("embeds"), "Orcs v Bandits · round 2", True),
        (lambda body, files: "Orcs" in str(body.get("embeds") or body.get("content")), "would not take this", True),
        (lambda body, files: "Orcs" in str(body), "would not take this", False),
    ],
)
async def test_a_refused_post_goes_as_text_or_else_as_one_line(table, refuse, fits, left, buttons):
    await table.start(scenario=SLOW, deadline="1h")
    refuse(fits, 400, 200000)
    await table.env.advance_time(HOUR)
    assert left in text(table.posts[-1]) and ("Next round" in labels(table.posts[-1])) == buttons
    assert not await table.owed()


@pytest.mark.parametrize(("status", "code"), [(500, 0), (403, 0), (403, 40333), (400, 40004), (429, 20028)])
async def test_a_passing_fault_costs_the_post_nothing(table, status, code):
    await table.start(scenario=SLOW, deadline="1h")
    table.env.inject_error(*SENDING, status=status, code=code, times=3)
    await table.env.advance_time(HOUR + 300)
    assert "Round 1\n" in text(table.posts[1]) and table.posts[1].attachments
    assert not told_in_private(table, table.gm)


@pytest.mark.parametrize(
    ("status", "code", "advice"),
    [(403, 50013, "server manager"), (403, 50001, "View Channel"), (403, 160005, "locked"), (404, 10003, "is gone")],
)
async def test_the_gm_hears_once_of_a_channel_that_has_closed(table, status, code, advice):
    await table.start(scenario=SLOW, deadline="1h")
    table.env.inject_error("POST", f"/channels/{table.channel.id}/messages", status=status, code=code, times=None)
    await table.env.advance_time(3 * HOUR)
    [told] = told_in_private(table, table.gm)
    assert f"battle 1 in <#{table.channel.id}>" in told and advice in told
    assert advice in refusal(await table.slash(table.gm, "battle round"))


async def test_without_embed_links_posts_are_text_and_no_edit_erases_one(table):
    table.channel = table.new_channel("bare", embed_links=False)
    await table.start(scenario=SLOW, deadline="1h")
    await table.slash(table.gm, "gm heal", who="orcs", amount=1)
    assert "91 orcs" in text(table.posts[0]) and "Next round" in labels(table.posts[0])
    await table.env.advance_time(HOUR)
    assert "Round 1\n" in table.story and "round 2" in text(table.posts[-1])
    by_the_channel = [r.json for r in table.env.http_requests if r.path.startswith("/channels/") and r.json]
    assert not any(body.get("embeds") for body in by_the_channel)
    assert table.story.count("I lack Embed Links here") == 1


@pytest.mark.parametrize("code", [50007, 50278])
async def test_closed_direct_messages_get_advice_that_can_be_followed_and_the_battle_goes_on(table, code):
    alone = Alone(table, table.players[0])
    await alone.start(scenario=SLOW)
    table.env.inject_error(*SENDING, status=403, code=code, times=None)
    result = await alone.slash(alone.gm, "battle round")
    advice, card = result.followups
    assert advice.ephemeral and "allow direct messages" in text(advice) and "channel" not in text(advice)
    assert card.id == answer(result).id and "round 2" in text(card)


async def voice_chat(table, *, connect):
    table.channel = table.guild.create_voice_channel("tavern")
    for_the_bot = Overwrite(
        table.env.bot.user.id, 1, allow=PERMISSIONS.value | CONNECT * connect, deny=CONNECT * (not connect)
    )
    table.env.backend.set_overwrite(table.channel.id, for_the_bot)
    await table.env.settle()


async def test_nothing_is_pinned_in_a_voice_channels_chat(table):
    await voice_chat(table, connect=True)
    await table.start(scenario=SLOW, deadline="1h")
    await table.env.advance_time(HOUR + 300)
    assert "round 2" in text(table.card) and "I lack" not in table.story
    assert not [request for request in table.env.http_requests if "/pins" in request.path]


async def test_a_voice_channel_that_is_shut_is_asked_for_connect_and_the_battle_goes_on(table):
    await voice_chat(table, connect=False)
    table.env.inject_error("POST", f"/channels/{table.channel.id}/messages", status=403, code=50001, times=None)
    await table.start(scenario=SLOW, deadline="1h")
    assert "I lack these permissions here: Connect." in table.story
    advice, card = (await table.slash(table.gm, "battle round")).followups
    assert advice.ephemeral and "I lack Connect" in text(advice) and "round 2" in text(card)
    await table.env.advance_time(2 * HOUR)
    [told] = told_in_private(table, table.gm)
    assert "Connect" in told


async def test_a_partys_gm_hears_of_plain_text_and_of_a_closed_channel_too(table):
    table.channel = table.new_channel("bare", embed_links=False)
    await form_party(table)
    table.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await table.gm.slash(table.channel, "party award", gold="20")
    assert "Award" in text(table.posts[-1]) and not table.posts[-1].embeds
    assert table.story.count(f"<@{table.gm.id}> I lack Embed Links here") == 1
    table.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=None)
    table.env.inject_error("POST", f"/channels/{table.channel.id}/messages", status=403, code=50001, times=None)
    await table.gm.slash(table.channel, "party award", gold="20")
    await table.env.advance_time(HOUR)
    [told] = told_in_private(table, table.gm)
    assert "party's news" in told and "View Channel" in told


@pytest.mark.parametrize("may_attach", [True, False])
async def test_the_winners_chance_brings_back_no_file_that_was_left_out(table, refuse, may_attach):
    table.channel = table.new_channel("bare", attach_files=may_attach)
    refuse(lambda body, files: files, 403, 400001)
    await table.slash(table.gm, "fight", fight="30 orcs vs 20 gnolls")
    await table.start(scenario=SLOW.replace("90", "300"), auto=True)
    short, long = (post for post in table.posts if post.embeds)
    for post in (short, long):
        assert "chance" in text(post) and "attached" not in text(post)
        assert not any(embed.image for embed in post.embeds)
    assert "/battle log has the whole record" in text(long)
