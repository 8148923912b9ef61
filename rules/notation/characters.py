"""A character for either system or both, as one line or a pasted sheet; and the same, written back."""

import re
from dataclasses import replace
from typing import Any

from rules import limits, names
from rules.characters import Character
from rules.d6.model import Hero
from rules.errors import Ambiguous, Invalid, quoted
from rules.notation import heroes
from rules.notation.gear import BODY_ARMOR, DICE, KNOWN, SHIELDS, join_weapon_adds, protection, take_gear
from rules.notation.scanner import END, IS, NUMBER, START, TAKEN, Scanner
from rules.notation.text import capitalised, tidy, unquote
from rules.tnt.sheet import ATTRIBUTES, FIEND, Sheet, Spell, Weapon, check_sheet, is_fiend

EXAMPLE = "Brion, level 2 warrior, ST 22 DEX 16 LK 16 SPD 16 CON 14, war hammer, mail, kite shield"
TYPES = ("warrior-wizard", "warrior", "wizard", "rogue", "citizen", "specialist", "paragon")

_TYPE = "|".join(TYPES)
_LABELS = {label: rf"{START}(?:{'|'.join(aliases)}){END}" for label, aliases in ATTRIBUTES.items()}
_ANY_ATTRIBUTE = "|".join(_LABELS.values())
_NAME_ENDS = re.compile(
    rf",|\n|;|:(?= )| / |/(?=(?:{_TYPE}))| \| | - |\(| is an? |{heroes.ORDINAL_LEVEL}|(?<= ){heroes.LEVEL}"
    rf"|(?<= )(?:{_ANY_ATTRIBUTE}|{heroes.HIT_POINTS}|{_TYPE}|{heroes.CLASS}){IS}\d|\d+ ?{heroes.HIT_POINTS}",
    re.IGNORECASE,
)
_ENDS_LIST = re.compile(
    rf"{KNOWN}\.?$|[^()]*{DICE}|\d+ ?(?:hits|hp|ap|gp)\b|(?:{_TYPE})$"
    rf"|(?:{_ANY_ATTRIBUTE}|{'|'.join((*BODY_ARMOR, *SHIELDS))}|armou?r|shield|plate|ca|adds|ap|hp|level){IS}[+-]?\d",
    re.IGNORECASE,
)
_KINDRED = "human|dwarf|elf|half-elf|half-orc|hobb|hobbit|halfling|gnome|fairy|leprechaun"
_FLAVOUR = (
    r"\b(?:kindred|kin|race|gender|sex|height|weight|age|gold|money|hair|alignment) ?:[^\n,;]*"
    r"|\blanguages? ?:[^\n;\d]*(?=$|[\n;])"
    r"|\b(?:gold|gp|ac|wis|wisdom) ?:? ?\d+|\b\d+ ?(?:gp|cp)\b"
    rf"|\b(?:{_KINDRED}|male|female)\b"
)


def is_sheet(text: str) -> bool:
    """Whether the text gives T&T attributes."""
    return re.search(rf"(?:{_LABELS['CON']}){IS}\d|\d ?(?:{_LABELS['CON']})", text, re.IGNORECASE) is not None


def read_character(text: str, name: str | None = None) -> Character:
    """A new character. Unless `name` is given, the text opens with it."""
    plain = tidy(text)
    if name is None:
        name, plain = _split_name(plain)
    return _read(plain, Character(names.clean(name)))


def read_changes(text: str, character: Character) -> Character:
    """The character with whatever the text gives: "ST 23, CON 9/14"."""
    return _read(tidy(text), character)


def read_hero(text: str) -> Hero:
    character = read_character(text)
    if character.hero is None:
        raise Invalid(f"{character.name} needs a class, a level and hit points. Like this: {heroes.EXAMPLE}")
    return character.hero


def read_spell(text: str) -> Spell:
    """A spell: "Take That You Fiend", or "Oh Go Away (level 1, cost 5)"."""
    scanner = Scanner(text, "Oh Go Away (level 1, cost 5)")
    level = heroes.take_level(scanner)
    cost = scanner.figure("The cost", rf"{START}(?:costs?|wiz){IS}({NUMBER})(?: ?wiz)?", rf"({NUMBER}) ?wiz{END}")
    name = names.clean(re.sub(rf"\(?{TAKEN}[ ,)]*", "", scanner.text).strip(" .,"))
    return Spell(FIEND if is_fiend(name) else name, 1 if level is None else level, cost)


def read_talent(text: str) -> tuple[str, int]:
    found = re.fullmatch(rf"(.+?)[ :=(]+({NUMBER})\)?\.?", text.strip())
    if not found:
        raise Invalid(f"The talent {quoted(text)} needs its rating, like Acrobatics 18.")
    return names.clean(found[1]), int(found[2])


def write_character(character: Character) -> str:
    """Everything but the name, in a form that `read_character` reads back."""
    lines = _sheet_lines(character.sheet) if character.sheet else []
    if hero := character.hero:
        lines.append(f"d6: level {hero.level} {hero.role}, hp {_gauge(hero.hp, hero.max_hp)}")
    return "\n".join(lines)


def write_spell(spell: Spell) -> str:
    details = [f"level {spell.level}"] * (spell.level != 1) + [f"cost {spell.cost}"] * (spell.cost is not None)
    return f"{spell.name} ({', '.join(details)})" if details else spell.name


def write_weapon(weapon: Weapon) -> str:
    return f"{weapon.name} {weapon.rating}".strip()


def _split_name(text: str) -> tuple[str, str]:
    text = re.sub(r"^name ?: ?", "", text, flags=re.IGNORECASE)
    end = _NAME_ENDS.search(text)
    name, rest = (text[: end.start()].strip(), text[end.start() :]) if end else (text, "")
    calling = rf"\b(?:{_TYPE}|{heroes.CLASS})\b"
    trailing = re.search(rf" (?:the )?(?:(?:{_KINDRED}) )?({calling})$", name, re.IGNORECASE)
    if trailing and not re.search(calling, rest, re.IGNORECASE):
        name, rest = name[: trailing.start()], f"{trailing[1]} {rest}"
    if name.casefold() in ("a", "an") and rest[:1].isalnum() and (role := re.search(calling, rest, re.IGNORECASE)):
        name = role[0]
    if not name or re.match(rf"(?:{_ANY_ATTRIBUTE}|level){IS}\d", name, re.IGNORECASE):
        raise Invalid(f"A character begins with its name. Like this: {EXAMPLE}")
    return capitalised(unquote(name)) if name.islower() else unquote(name), rest


def _read(text: str, old: Character) -> Character:
    limits.check(len(text), limits.LINE, "characters on a sheet")
    scanner = Scanner(text, EXAMPLE)
    name, sheet, hero = old.name, old.sheet, old.hero
    apart = [found[1] for found in scanner.take(r"(?<!\w)d6 ?:([^\n]*)")]
    lists = _take_lists(scanner)
    list(scanner.take(_FLAVOUR))
    if re.search(r"\b(?:spd|speed)", scanner.text, re.IGNORECASE):
        list(scanner.take(r"\b\d+ ?sp\b"))  # silver, since Speed has another label here
    hp, level = heroes.take_hit_points(scanner), heroes.take_level(scanner)
    attributes = _take_attributes(scanner)
    # An AD&D sheet has attributes too, but neither Luck nor Speed.
    tnt = sheet is not None or (bool(attributes) and (hp is None or bool({"lk", "spd"} & set(attributes))))
    wizard = re.search(r"\bwizard\b", scanner.text, re.IGNORECASE)
    if tnt:
        sheet = _take_sheet(scanner, replace(sheet or Sheet(name), **attributes, **lists), level)
    elif re.search(r"\b(?:warrior|rogue)\b", scanner.text, re.IGNORECASE) and not hp:
        check_sheet(Sheet(name))
    if hp or not (tnt or apart) or re.search(rf"\b(?:{heroes.CLASS})\b", scanner.text, re.IGNORECASE):
        if tnt and wizard and not re.search(rf"\b(?:{heroes.CLASS})\b", scanner.text, re.IGNORECASE):
            scanner.text += ", wizard"
        scanner.example = scanner.example if tnt else heroes.EXAMPLE
        hero = heroes.take_hero(scanner, name, level, hp, hero)
    scanner.finish()
    for line in apart:
        hero = _read(line, Character(name, hero=hero)).hero
    return Character(name, sheet, hero)


def _take_lists(scanner: Scanner) -> dict[str, Any]:
    """Spells and talents run to the end of their line, a semicolon, or the first gear or figure."""
    scanner.text = re.sub(r"\btake that,? you fiend\b!?", FIEND, scanner.text, flags=re.IGNORECASE)
    lists: dict[str, Any] = {}
    for field, label, read in (
        ("spells", "(?:knows (?:the )?)?spells?|knows", read_spell),
        ("talents", "talents?", read_talent),
    ):
        for found in scanner.take(rf"\b(?:{label})\b ?:? ?(.*?)(?=$|\n|;|,? ?\b(?:spells?|talents?) ?:)"):
            items = re.split(r",(?![^()]*\))| and (?=(?-i:[A-Z]))", found[1])
            end = next((place for place, item in enumerate(items) if _ENDS_LIST.match(item.strip())), len(items))
            scanner.text += ", ".join(["", *map(str.strip, items[end:])])
            lists[field] = tuple(read(item) for item in items[:end] if item.strip(" .") not in ("", "none"))
    if any(scanner.take(r"\bttyf\b|\btake that you fiend\b")):
        lists["spells"] = (*lists.get("spells", ()), Spell(FIEND))
    return lists


def _take_attributes(scanner: Scanner) -> dict[str, Any]:
    figures: dict[str, Any] = {}
    backwards = len(re.findall(rf"\d ?(?:{_ANY_ATTRIBUTE})", scanner.text, re.IGNORECASE))
    forwards = len(re.findall(rf"(?:{_ANY_ATTRIBUTE}){IS}\d", scanner.text, re.IGNORECASE))
    for label_first in (True, False) if forwards >= backwards else (False, True):
        for label, aliases in ATTRIBUTES.items():
            if gauge := heroes.take_gauge(scanner, label, _LABELS[label], label_first=label_first):
                now, full = gauge
                spent = {"CON": "wounds", "WIZ": "wiz_spent"}.get(label)
                if now > full or (now != full and not spent):
                    raise Invalid(f"{label} {now}/{full} is not possible. Only CON and WIZ run down, like CON 9/14.")
                if figures.setdefault(aliases[0], full) != full:
                    raise Ambiguous(f"{label} is given more than once. Give it once, like this: {EXAMPLE}")
                figures |= {spent: full - now} if spent else {}
    return figures


def _take_sheet(scanner: Scanner, sheet: Sheet, level: int | None) -> Sheet:
    warrior_adds = rf"(?<!\w)\+?{NUMBER} warrior adds?|warrior adds?{IS}\+?{NUMBER}"
    list(scanner.take(warrior_adds))
    for found in scanner.take(rf"\b(?:(?:type|class){IS})?({_TYPE}){END}(?:[ /,]*({NUMBER})(?! ?[+\w]))?"):
        sheet = replace(sheet, type=found[1].casefold())
        level = int(found[2]) if found[2] else level
    sheet = replace(sheet, level=sheet.level if level is None else level)

    join_weapon_adds(scanner)
    signed = rf"([+-]?{NUMBER})"
    personal = scanner.figure("Adds", rf"(?:personal adds|\bpas?\b){IS}{signed}", rf"(?<!\w){signed} personal adds")
    adds = scanner.figure("Adds", rf"{START}(?:combat )?adds{IS}{signed}", rf"(?<!\w){signed} (?:combat )?adds")
    if adds is None and personal is not None:
        adds = personal + sheet.level * (sheet.type == "warrior")
    ca = scanner.labelled("CA", "ca|combat ability")
    plain = replace(sheet, set_ca=None, set_adds=None)
    figures: dict[str, Any] = {
        "wear": scanner.labelled("Wear", "wear|worn"),
        "ap": scanner.figure("AP", rf"{START}(?:ap|adventure points){IS}({NUMBER})", rf"({NUMBER}) ?ap{END}"),
    }
    doubling = 2 if sheet.type == "warrior" else 1
    gear = take_gear(scanner, doubling)
    figures |= {"weapon": gear.weapon, "missile": gear.missile}
    if (gear.armor, gear.shield, gear.total) != (None, None, None):
        if gear.total is None and sheet.armor_is_total and gear.armor is None:
            gear = replace(gear, total=sheet.armor + (gear.shield or 0) * doubling)
        elif gear.total is None:
            kept = sheet.shield // (doubling if sheet.armor_is_total else 1)
            gear = replace(
                gear,
                armor=sheet.armor if gear.armor is None else gear.armor,
                shield=kept if gear.shield is None else gear.shield,
            )
        figures |= dict(zip(("armor", "shield", "armor_is_total"), protection(gear, doubling), strict=True))
    sheet = replace(sheet, **{field: value for field, value in figures.items() if value is not None})
    if ca is not None:
        sheet = replace(sheet, set_ca=None if ca == plain.ca else ca)
    if adds is not None:
        sheet = replace(sheet, set_adds=None if adds == plain.adds else adds)
    check_sheet(sheet)
    return sheet


def _gauge(now: int, full: int) -> str:
    return str(full) if now == full else f"{now}/{full}"


def _sheet_lines(sheet: Sheet) -> list[str]:
    spent = {"CON": sheet.wounds, "WIZ": sheet.wiz_spent}
    values = {label: getattr(sheet, aliases[0]) for label, aliases in ATTRIBUTES.items()}
    lines = [
        f"level {sheet.level} {sheet.type}".strip(),
        ", ".join(f"{label} {_gauge(n - spent.get(label, 0), n)}" for label, n in values.items() if n),
        f"melee: {write_weapon(sheet.weapon)}",
    ]
    if sheet.missile:
        lines.append(f"missile: {write_weapon(sheet.missile)}")
    if sheet.armor_is_total:
        lines.append(f"{sheet.protection} hits total, shield {sheet.shield // 2}")
    else:
        lines.append(f"armor {sheet.armor}, shield {sheet.shield}")
    extras = {"CA": sheet.set_ca, "adds": sheet.set_adds, "wear": sheet.wear or None, "AP": sheet.ap}
    lines.append(", ".join(f"{label} {value}" for label, value in extras.items() if value is not None))
    if sheet.spells:
        lines.append("spells: " + ", ".join(map(write_spell, sheet.spells)))
    if sheet.talents:
        lines.append("talents: " + ", ".join(f"{name} {value}" for name, value in sheet.talents))
    return lines
