"""Forms. They are routed by their ids, so one that was opened before a restart is still answered."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.games.tnt.combat import COMBATS
from bot.text.controls import unknown_control
from cogs.kit.ctx import Ctx
from cogs.ui.components import ComponentId, Style, button
from cogs.ui.posts import Post, clip, size
from cogs.ui.refusals import refusal_post
from rules import limits
from rules.errors import OverLimit, Refusal


@dataclass(frozen=True, slots=True)
class Input:
    """A part of a form. It is a text box, unless it has choices or takes a file."""

    key: str
    label: str
    hint: str = ""
    most: int = 100  # characters
    required: bool = True
    choices: Sequence[str] = ()
    several: bool = False  # of the choices can be picked; they arrive as a list with commas
    is_file: bool = False


@dataclass(frozen=True, slots=True)
class Form:
    title: str
    inputs: tuple[Input, ...]


_FIGHT = Input("fight", "The fight", "12 orcs vs 6 kobolds home", 4000)
_FILE = Input("file", "The file", most=4000)
_DEADLINE = Input("deadline", "Time for each round or turn", "24h, daily 20:00 Europe/Berlin, or empty", required=False)
_NAME = Input("name", "Name", "Brion")
_SHEET = Input(
    "sheet", "Sheet", "level 2 warrior, ST 22 DEX 16 LK 16 SPD 16 CON 14, war hammer, mail, kite shield", 4000
)
_TITLE = Input("name", "Name", "Goblin ambush")
_INTRO = Input("intro", "Intro", "The torches gutter.", limits.NARRATION, required=False)
_LOOT = Input("loot", "Loot", "3d6*10 gold, broadsword", 1000, required=False)
_BAND = Input("name", "The band's name", "Red Fang")
_TROOPS = Input("troops", "Troops", "12 orcs, 19 non-combatants", 1000)
_LEADER = Input("leader", "Leader", "A member with a d6 class", required=False)
_REMEMBER = Input("remember", "Remember it in your library?", "yes or no", required=False)

# By the verb that each is sent with. A form holds no more than its refusal can give back in embeds.
FORMS = {
    "start-form": Form(
        "Start a battle",
        (
            Input("first", "First side", "12 orcs\n(for T&T: party)", 2000),
            Input("second", "Second side", "6 kobolds home\n(for T&T: chief MR 10 armor 5, 5 goblins MR 7)", 2000),
            _DEADLINE,
            Input(
                "combat",
                "T&T: the kind of combat",
                "As the party or the server has it",
                required=False,
                choices=COMBATS,
            ),
        ),
    ),
    "fight-form": Form("Start a battle", (_FIGHT, _DEADLINE)),
    "file-form": Form("Start a battle", (_FILE, _DEADLINE)),
    "upload-form": Form("Start a battle from a file", (Input("file", "A scenario file", is_file=True),)),
    "import-form": Form("Import characters", (Input("file", "A file of sheets", is_file=True),)),
    "me-form": Form(
        "Your character",
        (
            _NAME,
            replace(
                _SHEET,
                hint="ST 12 DEX 14 LK 16 SPD 10 CON 11, broadsword, leather\n(for d6: level 3 cleric, 14 hp)",
                most=3000,
            ),
            Input("then", "The fight to go on with", most=1500),
            _DEADLINE,
        ),
    ),
    "camp-health-form": Form(
        "Harm or heal",
        (
            Input("way", "Which?", choices=("Harm", "Heal")),
            Input("amount", "How much? A number, or dice", "4, or 3d6"),
            Input("who", "Whom?", "Empty is the whole party", 500, required=False, several=True),
        ),
    ),
    "camp-powers-form": Form(
        "Cast or use",
        (
            Input("what", "What?", "Cast Poor Baby, or Use healing potion"),
            Input("target", "On whom?", "Empty is yourself", required=False),
        ),
    ),
    "odds-form": Form("Weigh a fight", (_FIGHT,)),
    "save-fight-form": Form("Save an encounter", (_TITLE, _FIGHT, _INTRO, _LOOT)),
    "save-file-form": Form("Save an encounter", (_TITLE, _FILE, _INTRO, _LOOT)),
    "front-form": Form("Open a front", (_FIGHT, replace(_TITLE, hint="The gate", required=False))),
    "add-form": Form("Bring in more", (Input("who", "Who", "4 orcs", 4000), Input("side", "Side", required=False))),
    "library-form": Form(
        "Add to your library",
        (
            Input(
                "entries",
                "One a line, or a pasted stat block",
                "snark HD 3\ncave troll MR 60, club 4D, armor 6\nzweihander 6D+2\ndragon scale 14 hits",
                4000,
            ),
        ),
    ),
    "hd-form": Form("A new monster", (Input("figure", "Hit dice of each", "3, 1+1 or ½", 20), _REMEMBER)),
    "mr-form": Form("A new monster", (Input("figure", "Monster Rating of each", "30, or 3d6", 20), _REMEMBER)),
    "fight-on-form": Form("Survivors fight on", (Input("enemy", "Against whom?", "19 giant rats home", 2000),)),
    "next-fight-form": Form("The next fight", (Input("enemy", "Against whom?", "2 wolves MR 8", 2000),)),
    "hero-form": Form(
        "Your hero",
        (
            Input("name", "Name", "Anselm"),
            Input("class", "Class", "cleric, druid, fighter, ranger, thief, wizard, paladin, bard…"),
            Input("level", "Level", "3"),
            Input("hp", "Hit points", "14"),
        ),
    ),
    **dict.fromkeys(
        ("sheet-form", "join-form", "edit-form", "party-form"),
        Form("Your character", (_NAME, _SHEET)),
    ),
    "award-form": Form(
        "Award",
        (
            Input(
                "goods", "Gold and items", "3d6*10 gold, 2 healing potions (heal 2D), broadsword", 1000, required=False
            ),
            Input("xp", "XP, for d6 heroes", "120", required=False),
            Input("ap", "AP, for T&T", "300", required=False),
            Input("who", "For whom?", "Empty is the whole party", 500, required=False, several=True),
        ),
    ),
    "give-form": Form(
        "Give",
        (
            Input("goods", "Gold and items", "20 gold, 2 torches", 1000),
            Input("giver", "From", "A member, or purse"),
            Input("receiver", "To", "A member, or purse"),
        ),
    ),
    "trap-form": Form(
        "Ask for a saving roll",
        (
            Input("attribute", "On which attribute?", choices=("LK", "DEX", "ST", "CON", "INT", "SPD", "CHR", "WIZ")),
            Input("level", "Level", choices=[str(level) for level in range(1, 21)]),
            Input("damage", "Damage for a miss", "2d6", required=False),
            Input("who", "Who rolls?", "Empty is the whole party", 500, required=False, several=True),
        ),
    ),
    "band-form": Form("A new band", (_BAND, _TROOPS, _LEADER)),
    "band-troops-form": Form("Recruit or lose", (replace(_TROOPS, hint="6 orcs, or to take away: -2 orcs"),)),
    "band-split-form": Form(
        "Split the band", (_BAND, replace(_TROOPS, label="Who goes?", hint="half, all, or 4 orcs"), _LEADER)
    ),
    "band-name-form": Form("Rename the band", (_BAND,)),
    "keep-band-form": Form("Keep as a band", (replace(_BAND, label="A new band's name, or an old one's"), _LEADER)),
    "split-form": Form(
        "Split your adds",
        (
            Input("attack", "Attack (the rest goes to damage)", "6", required=False),
            Input("defend", "Defence", "6, or Sergeant 3, Soldier 2 2", 1000, required=False),
        ),
    ),
    "gm-harm-form": Form("Harm", (Input("amount", "How many? A number, or dice", "4, or 3d6"),)),
    "gm-heal-form": Form("Heal", (Input("amount", "How many? A number, or dice", "4, or 3d6"),)),
    "gm-mark-form": Form(
        "Mark",
        (Input("effect", "A label, or any effect", "blinded for 2 turns\n(to take it off: no blinded)", 200),),
    ),
    "gm-deadline-form": Form(
        "Deadline", (Input("deadline", "Time for each round or turn", "24h, or daily 20:00 Europe/Berlin, or off"),)
    ),
    **dict.fromkeys(
        ("gm-say-form", "hero-say-form", "say-form"),
        Form("Narrate", (Input("words", "Your words", "Italics and bold work.", limits.NARRATION),)),
    ),
    "stunt-form": Form(
        "Try a stunt",
        (
            Input("stunt", "What do you try?", "I kick the brazier at the chief.", limits.NARRATION),
            Input("attribute", "On which attribute or talent?", "DEX"),
        ),
    ),
    "label-form": Form(
        "Rule on it",
        (
            Input("effect", "A label, or any effect", "blinded for 2 turns", 200),
            Input("ruling", "What happens?", "Sand in its eyes.", 300, required=False),
        ),
    ),
    "rule-form": Form("Rule on it", (Input("ruling", "What happens?", "The goblin goes down in the mud.", 300),)),
}


async def show(
    ctx: Ctx,
    component: ComponentId,
    values: Mapping[str, str] | None = None,
    *,
    title: str = "",
    choices: Mapping[str, Sequence[str]] | None = None,
) -> None:
    """Open the form that is sent as `component`. `choices` turns a text box into a menu, by its key."""
    if component.verb not in FORMS:
        raise unknown_control()
    form = FORMS[component.verb]
    values = values or {}
    if any(len(values.get(part.key, "")) > part.most for part in form.inputs):
        raise OverLimit("That is too long for a form. Give it in the command's options, like changes: ST 23.")
    modal = discord.ui.Modal(title=clip(title, 45) or form.title, custom_id=component.form_id(ctx.interaction.id))
    for part in form.inputs:
        shown = replace(part, choices=(choices or {}).get(part.key, part.choices))
        modal.add_item(discord.ui.Label(text=part.label, component=_control(shown, values.get(part.key, ""))))
    modal.stop()  # so that discord.py keeps nothing
    await ctx.reply.form(modal)


def _control(part: Input, value: str) -> discord.ui.Item[discord.ui.Modal]:
    if part.is_file:
        return discord.ui.FileUpload(custom_id=part.key)
    choices = list(dict.fromkeys(part.choices))
    if 0 < len(choices) <= 25 and all(size(one) <= 100 for one in choices):  # what no menu can hold is typed
        picked = value.split(", ") if part.several else [value]
        return discord.ui.Select(
            custom_id=part.key,
            placeholder=part.hint or None,
            options=[discord.SelectOption(label=one, default=one in picked) for one in choices],
            required=part.required,
            min_values=int(part.required),
            max_values=len(choices) if part.several else 1,
        )
    return discord.ui.TextInput(
        custom_id=part.key,
        placeholder=part.hint,
        default=value or None,
        max_length=part.most,
        required=part.required,
        style=discord.TextStyle.long if part.most > 100 else discord.TextStyle.short,
    )


@asynccontextmanager
async def keeping_text(ctx: Ctx, component: ComponentId) -> AsyncIterator[None]:
    """A refusal from inside gives back what was typed, with a button that opens the form on it again."""
    try:
        yield
    except Refusal as refusal:
        told = refusal_post(refusal)
        kept = Post(typed_embeds(component), told.content, controls=[fix_button(component), *told.controls])
        await ctx.reply.private(carrying_narration(kept, ctx))


def fits(component: ComponentId) -> bool:
    """Whether the component's fields could be opened in its form."""
    return all(size(component.fields.get(one.key, "")) <= one.most for one in FORMS[component.verb].inputs)


def fix_button(component: ComponentId, style: Style = Style.primary) -> discord.ui.Button[Any]:
    """It goes on a message that has the `typed_embeds`."""
    return button("Fix it", wrapped(component, "again"), style)


def wrapped(form: ComponentId, verb: str) -> ComponentId:
    """An id that leads back to a form."""
    return replace(form, verb=verb, argument=f"{form.verb}/{form.argument}")


def unwrapped(ctx: Ctx, component: ComponentId) -> ComponentId:
    """The form that an id leads back to. The message's own embeds hold the text, so it outlasts a restart."""
    verb, _, argument = component.argument.partition("/")
    if verb not in FORMS:
        raise unknown_control()
    kept = kept_texts(ctx)
    fields = {one.key: kept[one.label] for one in FORMS[verb].inputs if one.label in kept}
    return replace(component, verb=verb, argument=argument, fields=fields)


def typed_embeds(component: ComponentId) -> list[discord.Embed]:
    inputs = FORMS[component.verb].inputs
    return [kept_embed(one.label, text) for one in inputs if (text := component.fields.get(one.key))]


async def show_again(ctx: Ctx, component: ComponentId) -> None:
    form = unwrapped(ctx, component)
    await show(ctx, form, form.fields)


_FENCE = "```"
_BROKEN = "`\u200b"  # a backtick that cannot close the fence
_NARRATION = "Your words, for your next action"


def kept_embed(label: str, text: str) -> discord.Embed:
    return discord.Embed(title=label, description=f"{_FENCE}\n{text.replace('``', _BROKEN + '`')}\n{_FENCE}"[:4096])


def kept_texts(ctx: Ctx) -> dict[str, str]:
    """What `kept_embed` put on the message that the interaction came from, by label."""
    return {
        embed.title: embed.description.removeprefix(f"{_FENCE}\n").removesuffix(f"\n{_FENCE}").replace(_BROKEN, "`")
        for embed in (ctx.message.embeds if ctx.message else ())
        if embed.title and embed.description
    }


def narration(ctx: Ctx) -> str:
    return kept_texts(ctx).get(_NARRATION, "")


def with_narration(panel: Post, words: str) -> Post:
    return replace(panel, embeds=[*panel.embeds, kept_embed(_NARRATION, words)]) if words else panel


def carrying_narration(panel: Post, ctx: Ctx) -> Post:
    """A panel that takes the place of the one that was tapped keeps its narration."""
    return with_narration(panel, narration(ctx))
