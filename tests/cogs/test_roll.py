import pytest

from tests.table import answer, labels, refusal, said, text


async def test_every_die_is_shown_and_anyone_can_roll_again_after_a_restart(table):
    table.dice.load(6, 1, 3, 4)
    post = answer(await table.slash(table.gm, "roll", dice="4d6kh3+2 for luck", label="*Door*"))
    assert not post.ephemeral
    assert text(post) == "\\*Door\\* · for luck\ngm rolls 4d6kh3+2\n🎲 15 · 6 (1) 3 4\nRoll again"
    await table.restart()
    table.dice.load(2, 2, 2, 5)
    again = said(await table.tap(table.players[0], "Roll again", post))
    assert again == "\\*Door\\* · for luck\np1 rolls 4d6kh3+2\n🎲 11 · 2 2 (2) 5\nRoll again"


async def test_a_secret_roll_stays_secret_when_it_is_rolled_again(table):
    table.dice.load(4, 4, 1, 2, 3, 5)
    first = answer(await table.slash(table.gm, "roll", dice="2x 2d6 daro", secret=True))
    assert "🎲 11 · 4 4 then 1 2\n🎲 8 · 3 5" in text(first)
    assert "rolls 2x 2d6 daro" in refusal(await table.tap(table.gm, "Roll again", first))
    assert not table.posts


@pytest.mark.parametrize(
    ("dice", "complaint"), [("3d6+", "after “3d6+”"), ("1001d6", "1,000 dice"), ("7", "no dice"), ("21x d6", "20")]
)
async def test_bad_dice_are_refused_in_private(table, dice, complaint):
    assert complaint in refusal(await table.slash(table.gm, "roll", dice=dice))


async def test_the_largest_rolls_fit(table):
    result = await table.slash(table.gm, "roll", dice="1000d10000")
    assert len((await table.file(result)).partition("·")[2].split()) == 1000
    long = answer(await table.slash(table.gm, "roll", dice="+".join(["1d6"] * 40)))
    assert text(long).count("1d6: ") == 40
    assert labels(long) == []
