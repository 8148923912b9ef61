"""A hidden battle's figures appear nowhere that a player can look."""

import re

from tests.table import answer, labels, refusal, text

GIANT = "Hero, level 1 warrior, ST 900 DEX 12 LK 12 SPD 12 CON 5000 INT 20 WIZ 60, CA 2000, 1D"
MONSTERS = "ogre MR 737 armor 313 CA 677 adds 419 club 2D+211, 4 imps MR 737 armor 313 CA 677 adds 419 club 2D+211"
AUTOCOMPLETES = [
    ("attack", "target"),
    ("attack", "weapon"),
    ("attack", "character"),
    ("cast", "target"),
    ("battle edit", "who"),
    ("battle join", "character"),
]


async def everything(table, player):
    for command, options in (
        ("status", {}),
        ("log", {}),
        ("log", {"format": "json"}),
        ("details", {}),
        ("odds", {}),
        ("export", {}),
    ):
        await table.slash(player, f"battle {command}", **options)
    for post in table.posts:
        for label in sorted({"Details", "Log"} & set(labels(post))):
            await table.tap(player, label, post)
    hidden = (await table.record()).setup.hidden
    seen = [str(await player.autocomplete(table.channel, *option, "")) for option in AUTOCOMPLETES]
    for message in table.channel.history(viewer=player):
        asked_by = message.interaction_metadata and message.interaction_metadata.user.id
        assert not hidden or message.type.name != "chat_input_command" or asked_by == player.id, "options can be read"
        seen += [text(message), *(file.description or "" for file in message.attachments)]
        seen += [(await file.read()).decode() for file in message.attachments if not file.description]
    return "\n".join(seen)


def numbers(shown):
    return {int(number.replace(",", "")) for number in re.findall(r"\d+(?:,\d{3})*", shown)}


async def play_tnt(table, *, hidden):
    """What the player saw, and every figure that should have been secret."""
    player = table.players[0]
    await table.start(f"{GIANT} vs {MONSTERS}", hidden=hidden)
    await table.slash(player, "battle join", character="Hero")
    await table.slash(player, "adds")
    await table.slash(player, "adds", preset="most damage")
    await table.tap(player, "Ogre", answer(await table.tap(player, "My turn")))
    await table.slash(table.gm, "battle edit", who="Imp 1", stat="armor", value="317")
    await table.slash(table.gm, "gm harm", who="Imp 2", amount=140)
    await table.slash(table.gm, "battle add", who="wolf MR 641")
    await table.slash(table.gm, "battle undo")
    ogre = (await table.state()).fighters[1]
    seen = await everything(table, player)
    await table.slash(table.gm, "battle end")
    needed = 15 + 5 * ogre.level
    return seen + await everything(table, player), {
        737,
        313,
        312,
        677,
        419,
        211,
        317,
        597,
        641,
        needed,
        ogre.life,
        737 - ogre.life,
    }


async def test_a_hidden_tnt_battle(table):
    seen, secrets = await play_tnt(table, hidden=True)
    assert [line for line in seen.splitlines() if numbers(line) & secrets] == []
    assert "Ogre: wounded" in seen


async def test_the_same_battle_in_the_open_shows_every_one(table):
    seen, secrets = await play_tnt(table, hidden=False)
    assert numbers(seen) >= secrets


async def test_a_hidden_d6_battle(table):
    player = table.players[0]
    await table.start("230 bandits vs 3 wyrms HD 83 morale 11 led by Vex, level 47 wizard, 419 hp", hidden=True)
    await player.submit_modal(
        await table.tap(player, "Lead Bandits"), {"name": "Berit", "class": "paladin", "level": "3", "hp": "20"}
    )
    await table.slash(table.gm, "battle round", rolls="6 6 1 1 vs 5 5 2 2 2")
    await table.slash(player, "choose")
    await table.tap(player, "Strike")
    await table.slash(table.gm, "battle edit", who="Vex", stat="hp", value="-100")
    await table.slash(table.gm, "battle end")
    seen = await everything(table, player)
    assert "Wounded: 1 wyrm" in seen and not numbers(seen) & {83, 47, 419, 319, 296, 249, 59, 118, 119}
    assert {83, 47, 319, 296, 59, 119} <= numbers(await table.file(await table.slash(table.gm, "battle log")))


async def test_the_gm_sees_everything_in_private(table):
    await table.start(f"{GIANT} vs imp MR 37", hidden=True)
    assert "MR 37/37" in refusal(await table.slash(table.gm, "battle status"))
    for command, options in (("log", {}), ("export", {}), ("odds", {"public": True})):
        assert answer(await table.slash(table.gm, f"battle {command}", **options)).ephemeral
    await table.slash(table.gm, "battle set", hidden=False)
    assert "37/37" in text(table.card)
