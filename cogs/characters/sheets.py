"""Posts about a saved character, and about what has changed on one."""

from collections.abc import Sequence
from dataclasses import replace

from bot.battle.model import Record
from bot.campaign.characters import History
from bot.campaign.entries import Entry
from bot.campaign.rights import Saved
from bot.campaign.text import author, change_lines, changes_between, character_passage, title
from bot.text.markup import DISCORD, Passage, facts, paragraphs, shorten
from cogs.ui.components import ComponentId, Components, Style, button, lasting_id, name_mark
from cogs.ui.posts import CONTENT, Post, clip, post_of, set_portrait
from cogs.ui.read_back import has_remarks, read_back
from rules.characters import Character, SheetChanges, apply_changes, harm_of
from rules.notation.reading import Reading

_CHANGES_SHOWN = 6  # for each entry of a history
_ARMOR_OFFERED = 5


def sheet_post(
    character: Character, words: str = "", more: Sequence[str] = (), controls: Components | None = None
) -> Post:
    passage = character_passage(character, DISCORD)
    passage.lines += more
    post = post_of(passage, controls=controls or ())
    set_portrait(post.embeds[0], character.portrait)
    return replace(post, content=words)


def pending_lines(saved: Saved, battles: Sequence[Record]) -> list[str]:
    """What running battles have yet to write. AP are left out, since they could give a hidden monster away."""
    lines = []
    for record in battles:
        pending = replace(record.sheet_changes.get(saved.id, SheetChanges()), ap=0)
        changes = changes_between(saved.character, apply_changes(saved.character, pending))
        so_far = f": {DISCORD.text(', '.join(changes))}" if changes else ""
        lines += ["", f"In battle {record.id}, which writes to this sheet when it ends{so_far}"]
    return lines


def sheet_panel(saved: Saved, words: str = "", battles: Sequence[Record] = (), armor: Sequence[str] = ()) -> Post:
    """A private panel: the sheet, and what its owner or its party's GM may do with it."""
    controls: Components = [
        button("Edit", lasting_id("edit-sheet", saved.id), row=0),
        button("History", lasting_id("sheet-history", saved.id), row=0),
    ]
    if harm_of(saved.character).ap:
        controls.append(button("Spend AP", lasting_id("raises", saved.id), Style.primary, row=0))
    for name in armor[:_ARMOR_OFFERED]:
        controls.append(button(f"Put on {shorten(name, 24)}", lasting_id("put-on", saved.id, name_mark(name)), row=1))
    return sheet_post(saved.character, words, pending_lines(saved, battles), controls)


def changes_of(entry: Entry | None, sheet_id: int) -> list[str]:
    """What an entry did to one sheet, for someone who may open it."""
    own = [change for change in entry.sheets if change.id == sheet_id] if entry else []
    return [DISCORD.text(line) for one in own if one.old for line in changes_between(one.old, one.new)]


def change_post(saved: Saved, entry: Entry | None, words: str) -> Post:
    """Each change from what to what, above the sheet as it now is."""
    changes = changes_of(entry, saved.id)
    lines = [words, *changes] if changes else ["Nothing has changed."]
    lines += [f"This has reached battle {number} too." for number in entry.reached] if entry else []
    return sheet_post(saved.character, clip("\n".join(lines), CONTENT))


def with_read_back(post: Post, reading: Reading, sheet_id: int | None) -> Post:
    """The post, and under it anything that was only noted or remarked on. Fix it opens that sheet in its form."""
    if not has_remarks(reading) and not reading.rolled:
        return post
    controls = [button("Fix it", lasting_id("edit-sheet", sheet_id))] if sheet_id else []
    return replace(post, embeds=[*post.embeds, read_back(reading, beside=post.embeds)], controls=controls)


def history_post(saved: Saved, history: History, viewer: int) -> Post:
    lines = paragraphs(*(_past_lines(saved, entry, viewer) for entry in history.entries))
    controls = []
    if history.last:
        step = history.last
        confirm = lasting_id("take-back", saved.id, step.change_ids[0])
        ask = lasting_id("undo-first", step.entry.id)  # it shows the others whom the step changed
        label = f"Take back: {title(step.entry)}"
        controls.append(button(label, confirm if len(step.change_ids) == 1 else ask, Style.danger))
    passage = Passage(f"{DISCORD.name(saved.name)} · history", lines or ["No change has been recorded."], "status")
    return post_of(passage, controls=controls)


def undo_offer(step: Entry, viewer: int, confirm: ComponentId, *, secrets: bool) -> Post:
    """Which step an undo would take back, and whose."""
    lines = paragraphs([heading(step, viewer)], change_lines(step, DISCORD, secrets=secrets))
    return post_of(
        Passage("Take this back?", lines, "warning"), controls=[button("Take it back", confirm, Style.danger)]
    )


def heading(entry: Entry, viewer: int) -> str:
    """What, who and when. It has a name and no mention, which an embed may show as a bare number."""
    who = author(entry.row) or ("you" if entry.row.actor_id == viewer else "someone else")
    taken_back = "" if entry.row.stands else "taken back"
    return facts(DISCORD.bold(DISCORD.text(title(entry))), DISCORD.name(who), f"<t:{entry.row.at}:R>", taken_back)


def _past_lines(saved: Saved, entry: Entry, viewer: int) -> list[str]:
    changes = changes_of(entry, saved.id)
    more = [f"and {len(changes) - _CHANGES_SHOWN} more"] if len(changes) > _CHANGES_SHOWN else []
    return [heading(entry, viewer), *changes[:_CHANGES_SHOWN], *more]
