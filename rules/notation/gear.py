"""Weapons and armour, by name or by figures."""

import re
from dataclasses import dataclass, replace

from rules import names
from rules.errors import Ambiguous, Invalid, quoted
from rules.notation.scanner import END, IS, NUMBER, START, TAKEN, Scanner
from rules.notation.text import tidy
from rules.tnt.sheet import Weapon, check_weapon

WEAPONS = {
    r"war[ -]?hammer": Weapon(5, 1, "war hammer"),
    r"broad[ -]?sword": Weapon(3, 4, "broadsword"),
    r"broad[ -]?axe?": Weapon(4, 0, "broad axe"),
    r"sab(?:er|re)": Weapon(3, 4, "saber"),
    r"rapier": Weapon(3, 4, "rapier"),
    r"spear": Weapon(3, 1, "spear"),
    r"medium bow": Weapon(4, 0, "medium bow"),
    r"javelin": Weapon(2, 0, "javelin"),
}
BODY_ARMOR = {r"scale(?: mail)?": 8, r"(?:chain[ -]?)?mail": 12, r"(?:soft )?leather": 5}
SHIELDS = {r"kite(?: shield)?": 6, r"heater(?: shield)?": 5, r"target shield": 4, r"buckler": 3}
KNOWN = rf"(?:{'|'.join((*WEAPONS, *BODY_ARMOR, *SHIELDS))})s?"

_PLUS = r"(?: ?(?P<sign>[+-]) ?(?P<plus>\d{1,9})(?!\d| ?(?:adds?|hits?)\b))?"
DICE = (
    rf"(?<![\w+-])(?:dice{IS}(?P<labelled>\d{{1,9}})(?:d6?)?(?![\w])"
    rf"|(?P<dice>\d{{1,9}}) ?(?:d(?P<sides>\d*)|dice|die)(?![\w])|(?P<bare>\d{{1,9}})(?= ?\+ ?\d)){_PLUS}"
)
_MISSILE = re.compile(r"bow\b|\b(?:sling|javelin|dart|missile|ranged|throw(?:n|ing))s?\b", re.IGNORECASE)
_LEAD_IN = re.compile(
    r"^(?:(?:an?|the|and|with|he|she|they|each|has|have|wields?|wielding|carr(?:y|ies|ying)|armed|dice|damage)(?: |$)"
    r"|(?P<slot>weapon|melee|missile|ranged)(?: weapon)?s?(?: ?: ?| |$))+",
    re.IGNORECASE,
)
_HITS = rf"(?: armou?r)?(?:{IS}\(?({NUMBER})(?! ?(?:hits? )?(?:in )?total| ?d\b| ?d\d)(?: ?hits?)?\)?)?"


@dataclass(frozen=True, slots=True)
class Gear:
    """None is whatever was not mentioned."""

    weapon: Weapon | None = None
    missile: Weapon | None = None
    armor: int | None = None
    shield: int | None = None
    total: int | None = None  # armour and shield together, after any doubling


def read_weapon(text: str) -> Weapon:
    """One weapon: "3D+4", "war hammer" or "flail (4+2)"."""
    scanner = Scanner(re.sub(r" plus ", "+", re.sub(r" ?adds?\b", "", tidy(text))), "broadsword, or flail 3D+4")
    weapons = [weapon for weapon, _ in _weapons(scanner)]
    scanner.finish()
    if len(weapons) != 1:
        raise Invalid(f"I cannot read {quoted(text)} as one weapon. Like broadsword, or flail 3D+4.")
    return weapons[0]


def is_missile(weapon: Weapon) -> bool:
    """As far as its name tells."""
    return _MISSILE.search(weapon.name) is not None


def read_armor(text: str) -> Gear:
    """Armour alone: "12", "mail" or "36 total"."""
    plain = tidy(text)
    scanner = Scanner(f"armor {plain}" if plain[:1].isdecimal() else plain, "12, mail, or 36 total")
    gear = _armor(scanner, doubling=1)
    scanner.finish()
    return gear


def join_weapon_adds(scanner: Scanner) -> None:
    """In "axe (4 dice + 3 adds)" the adds are the axe's. Call this before looking for the fighter's own."""
    dice = r"(\d+) ?(?:d6?|dice|die)"
    pattern = rf"(?<=[^\W\d]{{2}})(?:[ :]+{dice} ?\+| ?\({dice}(?: ?\+|,| and)) ?(\d+) ?adds?\b"
    scanner.text = re.sub(
        pattern, lambda found: f" {found[1] or found[2]}D+{found[3]}", scanner.text, flags=re.IGNORECASE
    )


def take_gear(scanner: Scanner, doubling: int) -> Gear:
    gear = _armor(scanner, doubling)
    for weapon, missile in _weapons(scanner):
        slot = "missile" if missile else "weapon"
        if getattr(gear, slot) not in (None, weapon):
            raise Ambiguous(
                f"There are two {'missile' if missile else 'melee'} weapons. Give one of each kind at most, "
                "like spear 3D+1, missile javelin 2D."
            )
        gear = replace(gear, missile=weapon) if missile else replace(gear, weapon=weapon)
    return gear


def _weapons(scanner: Scanner) -> list[tuple[Weapon, bool]]:
    """Each weapon, and whether it is a missile. The words just before a weapon's dice are its name."""
    found = []
    edge = rf"(?:^|(?<=[{TAKEN},;/|\n()]))"
    for match in scanner.take(rf"{edge}(?P<name>[^{TAKEN},;/|\n()\d]{{0,120}}?)[ :=(]*{DICE}"):
        if match["sides"] not in (None, "", "6"):
            raise Invalid(f"T&T uses six-sided dice only, not d{match['sides']}. Like 3D+4.")
        words = match["name"].strip(" .:")
        for known in re.finditer(rf"\b({KNOWN}) and ", words, re.IGNORECASE):
            scanner.text += f", {known[1]}"
        name = _LEAD_IN.sub("", re.sub(rf".*\b{KNOWN} and ", "", words, flags=re.IGNORECASE))
        known_name = next((w.name for form, w in WEAPONS.items() if re.fullmatch(f"{form}s?", name, re.I)), None)
        plus = int(match["sign"] + match["plus"]) if match["plus"] else 0
        count = int(match["labelled"] or match["dice"] or match["bare"])
        weapon = Weapon(count, plus, known_name or (name and names.clean(name)))
        check_weapon(weapon)
        found.append((weapon, bool(_MISSILE.search(words)) and not re.match("melee", words, re.IGNORECASE)))
    for form, weapon in WEAPONS.items():
        for match in scanner.take(rf"\b(?:(?:missile|ranged|melee){IS})?{form}s?\b"):
            found.append((weapon, bool(_MISSILE.search(match[0]))))
    return found


def _armor(scanner: Scanner, doubling: int) -> Gear:
    scanner.text = re.sub(rf"\bshield ?: ?(?={'|'.join(SHIELDS)})", ", ", scanner.text, flags=re.IGNORECASE)
    total = scanner.figure(
        "Total armour",
        rf"{START}(?:total (?:armou?r|hits|protection)|(?:armou?r|hits) \(?total\)?){IS}({NUMBER})(?: ?hits)?",
        rf"(?:{START}armou?r{IS})?(?<!\d)({NUMBER}) ?(?:hits? |armou?r )?\(?(?:(?:in )?total|doubled|in all){END}\)?",
    )
    body, body_usual = _piece(scanner, "Armour", BODY_ARMOR, r"armou?r|arm|hits taken|protection")
    shield, shield_usual = _piece(scanner, "The shield", SHIELDS, r"shield")
    bare = scanner.figure("Armour", rf"(?<![\w+])({NUMBER}) ?hits?{END}", rf"{START}hits{IS}({NUMBER})")
    usual = body_usual + shield_usual
    for figure, own in ((body, body_usual), (shield, shield_usual)) if total is None and body_usual else ():
        # "target shield and mail (16 hits)": a known piece's figure is for both, or is already doubled.
        if own and figure != own and figure in (usual, usual * doubling):
            return Gear(armor=body_usual, shield=shield_usual or shield)
    return Gear(armor=body, shield=shield, total=bare if total is None else total)


def _piece(scanner: Scanner, what: str, known: dict[str, int], labels: str) -> tuple[int | None, int]:
    """A piece's hits, and what its name alone would give."""
    stated, usual = set(), set()
    # "plate mail" is not mail: a known name counts only where no other word qualifies it.
    lead = r"\b(?:an?|and|with|in|wears?|wearing|has|have|armou?r)(?= )|(?<=shield)|(?<=buckler)"
    edge = rf"(?:^|(?<=[{TAKEN},;:/|\n()+&\d])|{lead}) ?"
    after_weapon = rf"(?:\b(?P<kept>{'|'.join(WEAPONS)}) )?"
    for form, hits in known.items():
        for match in scanner.take(rf"(?:{edge}|(?=\b(?:{'|'.join(WEAPONS)}) )){after_weapon}{form}\b{_HITS}"):
            scanner.text += f", {match['kept']}" if match["kept"] else ""
            usual.add(hits)
            stated.add(int(match[2]) if match[2] else hits)
    kinds = "shield" if known is SHIELDS else "mail|plate|leather|armou?r"
    named = rf"(?:{edge}(?!(?:{KNOWN}|d|dice|die) )(?:[^\W\d]+ ){{1,2}}?)?{START}(?:{kinds})"
    figure = scanner.figure(
        what,
        rf"(?:{named}|{START}(?:{labels})){IS}\(?({NUMBER})(?! ?d\b| ?d\d)(?: ?hits?)?\)?",
        rf"(?<![\w+])(?<!\+ )({NUMBER}) (?:(?:hits?|points?) (?:of )?)?(?:{labels}){END}",
    )
    stated |= set() if figure is None else {figure}
    if len(stated) > 1:
        raise Ambiguous(f"{what} is given more than once. Give one of each, like armor 12, shield 6.")
    return (stated.pop() if stated else None), sum(usual)


def protection(gear: Gear, doubling: int) -> tuple[int, int, bool]:
    """Body armour, shield, and whether they are already doubled. A total is never doubled again."""
    armor, shield = gear.armor or 0, gear.shield or 0
    if gear.total is None or gear.total == (armor + shield) * doubling:
        return armor, shield, False
    shield = min(gear.total, shield * doubling)
    return gear.total - shield, shield, doubling > 1
