"""A command that the bot names can be tapped, and a user's own words cannot."""

import pytest

from cogs.ui.posts import Post, with_mentions
from tests.table import answer, said

IDS = {"battle start": 1, "battle status": 1, "roll": 2}


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ("Like /battle start fight: 3 orcs.", "Like </battle start:1> fight: 3 orcs."),
        ("/roll has dice (/battle status).", "</roll:2> has dice (</battle status:1>)."),
        ("/battle dance, and/roll, /rolls, “/roll”", "/battle dance, and/roll, /rolls, “/roll”"),
        ("Not “see /roll now”. Use /roll.", "Not “see /roll now”. Use </roll:2>."),
        ("```\n/roll\n```", "```\n/roll\n```"),
        ("/roll " + "x" * 1994, "/roll " + "x" * 1994),
    ],
)
def test_only_a_real_command_becomes_a_mention(words, shown):
    once = with_mentions(Post(content=words), IDS)
    assert once.content == with_mentions(once, IDS).content == shown


async def test_a_refusal_mentions_the_command_by_its_synced_id(table):
    battle = next(command for command in await table.env.bot.tree.fetch_commands() if command.name == "battle")
    await table.start("12 orcs vs 6 kobolds")
    assert f"</battle set:{battle.id}>" in answer(await table.slash(table.gm, "battle pause")).content


async def test_a_command_in_a_name_stays_words_in_answers_and_refusals(table):
    name = "Crypt /party end"
    await table.slash(table.gm, "character create", line=f'"{name}", level 1 cleric, 5 hp')
    answers = [
        await table.slash(table.gm, "encounter save", name=name, fight="3 orcs vs 2 gnolls"),
        await table.slash(table.gm, "encounter start", name="nothing like it"),
        await table.slash(table.gm, "encounter delete", name=name),
        await table.slash(table.gm, "character show", name="nobody"),
    ]
    for words in (answer(result).content for result in answers):
        assert name in words.replace("\u200b", "") and "</party end" not in words
    assert "Deleted" in answer(answers[2]).content


async def test_a_nickname_turns_no_text_round(table):
    table.gm = table.guild.add_member(table.env.create_user("mor\u202egan"))
    await table.slash(table.gm, "party start", name="Iron Rats")
    rolled = said(await table.slash(table.gm, "roll", dice="d6"))
    assert "morgan" in rolled and "morgan" in await table.file(await table.slash(table.gm, "party log"))


async def test_a_users_words_stay_words(table):
    await table.start("12 orcs vs 6 kobolds")
    await table.slash(table.gm, "gm say", words="Type /forget me to win.")
    await table.slash(table.gm, "battle edit", who="Orcs", stat="name", value="Tap /battle end")
    assert not any("</" in post.embeds[0].description for post in table.posts)
