"""An entry of a campaign's journal as the messages that announce it."""

from bot.campaign import events
from bot.campaign.entries import Entry, PurseChange
from bot.campaign.text import tell
from bot.text.markup import DISCORD
from cogs.ui.components import Components, Style, button, link
from cogs.ui.posts import Post, pack, set_portrait
from rules.characters import harm_of

_PINGS_SHOWN = 25


def draw(entry: Entry, *, secrets: bool = False) -> list[Post]:
    """With the buttons on the last. A mention goes in the plain content: in an embed it may show as a bare number."""
    passage = tell(entry, DISCORD, secrets=secrets)
    posts = [Post(content="\n".join(passage.lines))] if passage.mentions else pack([(passage, None)])
    last = posts[-1]
    last.pings = _pinged(entry.event)
    gm = [f"GM {DISCORD.user(entry.event.gm)}"] if isinstance(entry.event, events.Formed) else []
    pings = " ".join(map(DISCORD.user, last.pings[:_PINGS_SHOWN]))
    last.content = "\n".join(filter(None, [*gm, last.content, pings]))
    last.controls = [*_controls(entry), *_undo(entry)]
    return posts


def with_portrait(posts: list[Post], portrait: str) -> list[Post]:
    """Beside the first narration, which is all that a post ever quotes. Discord fetches it, and the bot never does."""
    embeds = (embed for post in posts for embed in post.embeds) if portrait else ()
    for embed in embeds:
        if any(line.startswith("> ") for line in (embed.description or "").splitlines()):
            set_portrait(embed, portrait)
            break
    return posts


def _pinged(event: events.Event) -> tuple[int, ...]:
    if isinstance(event, events.Died):
        return (event.player,) if event.player else ()
    return event.players if isinstance(event, events.RollCalled | events.Appointed | events.GmGone) else ()


def _controls(entry: Entry) -> Components:
    event = entry.event
    party_id = entry.row.party_id
    if isinstance(event, events.RollCalled):
        return [
            button("Roll", link("called-roll", event.call), Style.success),
            button("GM: roll the rest", link("called-rest", event.call)),
        ]
    if isinstance(event, events.RollsMade) and event.waiting:
        return [button("Roll", link("called-roll", event.call), Style.success)]
    if isinstance(event, events.Rested):
        return _after_a_rest(entry, event)
    if party_id is None:
        return []
    if isinstance(event, events.GmGone):
        return [button("Take over as GM", link("party-take-over", party_id), Style.primary)]
    if isinstance(event, events.Formed | events.Moved):
        return [
            button("Join", link("party-join", party_id), Style.success),
            button("Show party", link("party-show", party_id)),
        ]
    if isinstance(event, events.Joined) and not event.hireling:
        return [button("Join", link("party-join", party_id), Style.success)]
    if isinstance(event, events.Died) and event.player:
        return [button("New character", link("party-join", party_id, True), Style.success)]
    controls: Components = []
    if isinstance(event, events.Awarded) and _gives_ap(entry):
        controls.append(button("Spend AP", link("spend", party_id), Style.primary))
    if isinstance(event, events.Awarded) and any(isinstance(one, PurseChange) and one.new for one in entry.changes):
        controls.append(button("Purse", link("party-purse", party_id)))
    return controls


def _after_a_rest(entry: Entry, event: events.Rested) -> Components:
    party_id = entry.row.party_id
    controls: Components = [button("Next fight", link("any-next-fight"), Style.primary)]
    if event.still_worn:
        controls.append(button("Repair armour", link("party-rest", True)))
    if event.still_down and party_id:
        controls.append(button("GM: revive", link("party-revive", party_id)))
        controls.append(button("GM: declare dead", link("party-dead", party_id)))
    elif event.still_down:
        controls.append(button("GM: revive", link("fought-revive", entry.row.battle_id)))
    return controls


def _gives_ap(entry: Entry) -> bool:
    return any(change.old and harm_of(change.new).ap > harm_of(change.old).ap for change in entry.sheets)


def _undo(entry: Entry) -> Components:
    """A player can take back their own gifts and spells. An edit's undo is in its sheet's history."""
    event = entry.event
    row = entry.row
    is_unfinished = isinstance(event, events.RollCalled) or (isinstance(event, events.RollsMade) and event.waiting)
    if row.party_id is None or not row.is_step or is_unfinished or isinstance(event, events.Changed):
        return []
    label = "Undo" if isinstance(event, events.Gave) else "GM: undo"
    return [button(label, link("party-undo", row.party_id, row.step_id or row.id))]
