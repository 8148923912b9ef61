"""A simulated server with a GM and players, and short ways to act on it and to read it."""

import json
import re

import discord
from simcord.actors import _component_interaction, _visible_message
from sqlalchemy import select

from bot.campaign import access
from bot.client import PERMISSIONS, create_bot
from bot.host.demo.page import MOST_TEXT
from bot.runner import Actor
from bot.storage.tables import outbox

HOUR = 3600


def controls(message):
    rows = [row if isinstance(row, dict) else row.to_dict() for row in message.components]
    return [control for row in rows for control in row["components"]]


def labels(message):
    return [control.get("label") or control["placeholder"] for control in controls(message)]


def text(*messages):
    """All that the messages show, with bold taken off, and commands' mentions as they look."""
    parts = []
    for message in messages:
        parts += [message.content, *(part for embed in message.embeds for part in (embed.title, embed.description))]
        parts += [*labels(message), *(o["label"] for control in controls(message) for o in control.get("options", ()))]
    return re.sub(r"<(/[a-z ]+):\d+>", r"\1", "\n".join(filter(None, parts)).replace("**", ""))


def answer(result):
    """The last thing said in answer to an interaction, whether or not it was deferred."""
    return result.followups[-1] if result.followups else result.response


def said(result):
    return text(answer(result))


def refusal(result):
    assert answer(result).ephemeral, said(result)
    return said(result).replace("\\", "")


def filled(form, typed):
    """What a user submits who changes only the `typed` parts of a form. A menu's choice may be given as a word."""
    values = {}
    for part in (row["component"] for row in form.modal["components"]):
        key = part["custom_id"]
        if "options" in part:
            picked = typed.get(key, [option["value"] for option in part["options"] if option.get("default")])
            values[key] = picked.split(", ") if isinstance(picked, str) and picked else list(picked)
        else:
            values[key] = typed.get(key, part.get("value") or "")
    assert typed.keys() <= values.keys()
    return {key: value for key, value in values.items() if value != []}


def filled_at_random(form, chance, words_for):
    """`words_for` gives the text for a box, by its key."""
    values = {}
    for part in (row["component"] for row in form.modal["components"]):
        key = part["custom_id"]
        if "options" in part:
            values[key] = [chance.choice(part["options"])["value"]]
        elif part["type"] == discord.ComponentType.file_upload.value:
            values[key] = ("upload.txt", words_for(key).encode())
        else:
            values[key] = words_for(key)
    return values


def as_sent(options):
    """Discord trims an option's text, leaves out an empty one, and sends none that is too long."""
    trimmed = {name: value.strip() if isinstance(value, str) else value for name, value in options.items()}
    assert all(len(value) <= MOST_TEXT for value in trimmed.values() if isinstance(value, str))
    return {name: value for name, value in trimmed.items() if value != ""}


class Table:
    def __init__(self, env, database_url, dice):
        self.env, self.database_url, self.dice = env, database_url, dice
        self.guild = env.create_guild()
        self.channel = self.new_channel("battle")
        self.gm, *self.players = (
            self.guild.add_member(env.create_user(name)) for name in ("gm", "p1", "p2", "p3", "p4", "p5")
        )
        managers = self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        self.manager = self.guild.add_member(env.create_user("manager"), roles=[managers])

    def new_channel(self, name, **changes):
        granted = discord.PermissionOverwrite(**{name: True for name, wanted in PERMISSIONS if wanted} | changes)
        return self.guild.create_text_channel(name, overwrites={self.guild.default_role: granted})

    async def slash(self, user, command, /, **options):
        result = await user.slash(self.channel, command, **as_sent(options))
        assert result.acknowledged
        return result

    async def start(self, fight=None, *, scenario=None, **options):
        options |= {"fight": fight} if fight else {"file": ("fight.yaml", scenario.encode())}
        result = await self.slash(self.gm, "battle start", **options)
        assert self.posts, said(result)
        return result

    async def tap(self, user, label, message=None):
        """Tap the button whose label begins so, on the card unless a message is given."""
        message = message or self.card
        found = [c for c in controls(message) if c.get("label", "").startswith(label)]
        assert found, f"no {label!r} among {labels(message)}"
        result = await self.click(user, message, found[0]["custom_id"])
        assert result.acknowledged
        return result

    async def click(self, user, message, custom_id, *choices):
        """On the message as the user last saw it: it may have lost the button since, as in a double tap."""
        stored = _visible_message(user, message)
        if choices:
            data = {"custom_id": custom_id, "component_type": 3, "values": list(choices)}
            return await _component_interaction(user, stored, data)
        if any(control.get("custom_id") == custom_id for control in controls(stored)):
            return await user.click(message, custom_id=custom_id)
        return await _component_interaction(user, stored, {"custom_id": custom_id, "component_type": 2})

    async def pick(self, user, label, message=None):
        message = message or self.card
        [(menu, value)] = [
            (c, o["value"])
            for c in controls(message)
            for o in c.get("options", ())
            if o["label"].split(" · ")[0] == label
        ]
        return await user.select(message, [value], custom_id=menu["custom_id"])

    async def fill(self, user, form, /, **typed):
        return await user.submit_modal(form, filled(form, typed))

    async def press(self, user, label, panel):
        """A button or a menu's option, whichever the panel has."""
        is_button = any(shown.startswith(label) for shown in labels(panel))
        return await (self.tap if is_button else self.pick)(user, label, panel)

    async def restart(self, downtime=0):
        await self.env.bot.close()
        if downtime:
            await self.env.advance_time(downtime)
        await self.env.restart_bot(create_bot(self.database_url, dice=self.dice))

    @property
    def posts(self):
        kinds = ("default", "chat_input_command", "context_menu_command", "reply")
        return [m for m in self.channel.history() if not m.flags.ephemeral and m.type.name in kinds]

    @property
    def card(self):
        return next(m for m in reversed(self.posts) if m.embeds and m.embeds[-1].footer.text)

    @property
    def story(self):
        return text(*self.posts)

    @property
    def pings(self):
        bodies = (r.json.get("data", r.json) for r in self.env.http_requests if isinstance(r.json, dict))
        return [sorted(map(int, users)) for body in bodies if (users := body.get("allowed_mentions", {}).get("users"))]

    async def owed(self):
        """The posts that are still in the outbox, each as its kind and its item."""
        async with self.env.bot.database.connect() as connection:
            posts = select(outbox.c.kind, outbox.c.item).where(outbox.c.kind != "card").order_by(outbox.c.id)
            return [tuple(row) for row in await connection.execute(posts)]

    async def record(self):
        return await self.env.bot.battles.look(Actor(self.guild.id, self.channel.id, self.gm.id, 0))

    async def state(self):
        return (await self.record()).state

    async def log(self, user=None):
        return json.loads(await self.file(await self.slash(user or self.gm, "battle log", format="json")))

    async def file(self, result):
        return (await answer(result).attachments[0].read()).decode()

    async def join(self, user, line):
        """Save a character, and bring it into this channel's battle."""
        await self.slash(user, "character create", line=line)
        await self.slash(user, "battle join", character=line.partition(",")[0])

    async def fighter(self, name):
        return next(fighter for fighter in (await self.state()).fighters if fighter.name == name and not fighter.gone)

    async def saved(self, user, name=None):
        """The user's character of that name, or else the one in use."""
        owned = await self.env.bot.runner.read(Actor(self.guild.id, self.channel.id, user.id, 0), access.played_by)
        return next(saved.character for saved in owned if name in (None, saved.character.name))

    async def panel(self, user):
        """What My turn opens."""
        return answer(await self.tap(user, "My turn"))

    async def on_panel(self, user, label):
        return await self.press(user, label, await self.panel(user))

    async def gm_panel(self):
        return answer(await self.tap(self.gm, "GM"))

    async def gm_tap(self, label):
        return await self.press(self.gm, label, await self.gm_panel())

    async def sums(self, result):
        """What Details shows of the post that answered an action."""
        return said(await self.tap(self.gm, "Details", answer(result)))

    async def rule_in_words(self, whose, words):
        form = await self.tap(self.gm, "Only words", answer(await self.gm_tap(f"Rule on {whose}")))
        await self.gm.submit_modal(form, {"ruling": words})
