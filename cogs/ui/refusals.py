"""A refusal as a private post. Where it advises a command that a button can do, it has that button."""

from bot.campaign.undo_rule import InTheWay
from bot.text.markup import escape
from cogs.ui.components import ComponentId, Style, button, lasting_id
from cogs.ui.posts import CONTENT, Post, clip
from rules.errors import Refusal

_BUTTONS = {  # by the advice, as refusals word it: the label and the verb
    "/party rest revive: True": ("GM: revive", "party-revive"),
    "Join on /party show": ("Join", "party-join"),
    "See /party show": ("Show party", "party-show"),
    "See /party band": ("Bands", "party-bands"),
    "with /party start": ("Start a party", "party-start"),
    "like /battle start": ("New fight", "new-fight"),
    "/character create": ("Make a character", "home-character"),
    "/character roll": ("Make a character", "home-character"),
    "/battle status": ("What next?", "home"),
}


def refusal_post(refusal: Refusal) -> Post:
    words = str(refusal)
    offered = dict(offer for advice, offer in _BUTTONS.items() if advice in words)
    controls = [button(label, lasting_id(verb)) for label, verb in offered.items()]
    if isinstance(refusal, InTheWay):
        first = ComponentId("gm-undo", refusal.battle) if refusal.battle else lasting_id("undo-first", refusal.step)
        controls.insert(0, button("Take that back…", first, Style.primary))
    return Post(content=clip(escape(words), CONTENT), controls=controls)
