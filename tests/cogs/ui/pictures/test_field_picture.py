from tests.cogs.battle.test_deadlines import TROLL, seat


async def close_a_turn(table, **options):
    await table.start(TROLL, **options)
    players = await seat(table, "Brion", "Olaf")
    await table.slash(table.gm, "battle edit", who="troll", stat="MR", value="-450")
    await table.slash(table.gm, "battle round")
    return players


async def test_a_close_posts_the_field_once(table):
    brion, _ = await close_a_turn(table)
    before = table.card
    [picture] = before.attachments
    assert picture.description.startswith("Start of turn 2.") and "faces Troll" in picture.description
    sent = len(table.env.http_requests)
    await table.slash(brion, "attack", target="troll")
    assert (table.card.id, [kept.id for kept in table.card.attachments]) == (before.id, [picture.id])
    edits = [request for request in table.env.http_requests[sent:] if request.path.endswith(str(before.id))]
    assert edits and all("attachments" not in edit.json for edit in edits)


async def test_it_keeps_a_hidden_monsters_health(table):
    await close_a_turn(table, hidden=True)
    assert "Troll, wounded." in table.card.attachments[0].description


async def test_a_server_can_turn_it_off(table):
    await table.slash(table.manager, "settings", pictures=False)
    await close_a_turn(table)
    assert not table.card.attachments
