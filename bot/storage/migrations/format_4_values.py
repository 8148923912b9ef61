"""A stored value of any earlier format, as format 4 has it. This works on plain data."""

import json
import re
from dataclasses import asdict
from typing import Any

from bot.storage.owners import NOBODY
from rules.notation.dice import read_expression

# Format 3 had an item's gear only in its words: "flail 3D+4", "old shield 3", or "cloak" with "1 hit".
_WEAPON = re.compile(
    r"(?:(?P<name>[^\d:]*[^\s\d:]) )?(?P<dice>[1-9]\d{0,5})(?: ?d6?| dice| die|(?= ?\+))"
    r"(?: ?(?P<sign>[-+]) ?(?P<plus>\d{1,6})(?: adds?)?)?",
    re.IGNORECASE,
)
_ARMOR = re.compile(r"(?P<name>[^\d:]+?):? \(?(?P<hits>[1-9]\d{0,5})(?P<unit> hits?)?\)?", re.IGNORECASE)
_SHIELD_WORD = re.compile(r"\b(?:shield|buckler)\b", re.IGNORECASE)
_ARMOR_WORD = re.compile(
    r"\b(?:armou?r|mail|plate|leather|chain|cuirass|breastplate|hauberk|brigandine|gambeson|jerkin|helm|helmet|cap"
    r"|coif|greaves|gauntlets|bracers|vambraces|hide|scales|shell|carapace)\b",
    re.IGNORECASE,
)


def trap_damage(typed: str) -> Any:
    """Format 3 kept the text of the dice. Only the live reader takes them all, so a test pins what it gives."""
    return json.loads(json.dumps(asdict(read_expression(typed)), default=sorted)) if typed else None


def upgraded(what: str, data: Any, stored_format: int) -> Any:
    """`what` is the name of the codec that stored it."""
    if stored_format == 1 and what == "battle":
        data = _without_forgotten_players(data)
    if what == "battle" and data.pop("ruling_due", False):  # format 1 had this flag alone, and no list
        data["rulings"] = data.get("rulings") or [{"who": None, "what": ""}]
    if what == "battle set-up":  # the party is in a column now, and what had been healed is in the battle's states
        data = {key: value for key, value in data.items() if key not in ("party", "healed")}
    if what == "campaign entry":  # its row says whether it is about a battle
        data.pop("of_a_battle", None)
    if what == "history":  # a battle now knows which channel its card is in
        data = [{key: value for key, value in event.items() if key != "old_card"} for event in data]
    if what == "server's settings":  # morale is now among the house rules
        data["house_rules"] = {"morale": data.pop("morale", False), **data.pop("house", {})}
    return _reshaped(data)


def _reshaped(data: Any) -> Any:
    """An item now carries its gear, and gold and items are beside a T&T sheet, and not on it."""
    if isinstance(data, list):
        return [_reshaped(item) for item in data]
    if not isinstance(data, dict):
        return data
    if {"name", "count", "text"} <= data.keys() <= {"name", "count", "text", "effect"}:
        return data | _gear(data["name"], data["text"])
    if data.get("kind") == "sheets_charged":
        data["sheets"] = data.pop("tolls")
    if "defaulted" in data and "loss" in data and data.get("suffered") is None:  # format 1 had a d6 side's loss alone
        data["suffered"] = data["loss"]
    if isinstance(sheet := data.get("sheet"), dict):
        data["gold"] = data.get("gold", 0) + sheet.pop("gold", 0)
        data["items"] = data.get("items", []) + sheet.pop("items", [])
        sheet |= _armor(sheet.pop("armor", 0), sheet, is_total=sheet.pop("armor_is_total", False))
    return {key: _reshaped(value) for key, value in data.items()}


def _armor(hits: int, sheet: dict[str, Any], *, is_total: bool) -> dict[str, int]:
    """A flag said that a sheet's armour and shield were both doubled already. Now a shield never is."""
    if not (is_total and sheet["type"] in ("warrior", "ranger", "paragon")):
        return {"body_armor": hits}
    shield, odd = divmod(sheet["shield"], 2)
    return {"doubled_armor": hits + odd, "shield": shield}


def _gear(name: str, text: str) -> dict[str, Any]:
    if not text and (weapon := _WEAPON.fullmatch(name)):
        plus = int(f"{weapon['sign'] or ''}{weapon['plus'] or 0}")
        return {"weapon": {"dice": int(weapon["dice"]), "plus": plus, "name": weapon["name"] or ""}}
    if armor := _ARMOR.fullmatch(f"{name} {text}".strip()):
        is_shield = bool(_SHIELD_WORD.search(armor["name"]))
        if is_shield or armor["unit"] or _ARMOR_WORD.search(armor["name"]):
            return {"armor": {"name": name, "hits": int(armor["hits"]), "shield": is_shield}}
    return {}


def _without_forgotten_players(data: Any) -> Any:
    """Format 1 left a forgotten user in charge of their characters. Those pass to the GM."""
    if isinstance(data, list):
        return [_without_forgotten_players(item) for item in data]
    if not isinstance(data, dict):
        return data
    cleaned = {key: _without_forgotten_players(value) for key, value in data.items()}
    return cleaned | {"player": None} if cleaned.get("player") == NOBODY else cleaned
