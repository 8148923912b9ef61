"""A T&T battle as it stands, in words: whole, and at a glance for the card."""

from itertools import groupby, pairwise

from bot.games.tnt.text.effects import call_title, condition_list, health
from bot.text.markup import TERMINAL, Markup, Passage, facts, health_word, is_hidden, paragraphs
from bot.text.phrases import acting, bar
from rules.names import counted
from rules.notation.gear import write_weapon
from rules.tnt import Battle, Fighter
from rules.tnt.effects.conditions import affected_armor
from rules.tnt.field import Field
from rules.tnt.fighters import combat_ability
from rules.tnt.model import RANGES
from rules.tnt.turn.course import empty_side, should_flee
from rules.tnt.turn.engagement import facings, keeps_away

_FOES_SHOWN = 6


def round_name(state: Battle) -> str:
    return f"turn {state.turn}"


def position(view: Battle, markup: Markup) -> Passage:
    field = Field(view)
    waiting = [] if view.over else [*_awaited_lines(field, markup), *notice_lines(field, markup, whole=True)]
    return Passage(title(view, markup), paragraphs(waiting, forces(view, markup)), "status")


def title(view: Battle, markup: Markup) -> str:
    return facts(" v ".join(map(markup.name, view.sides)), "over" if view.over else round_name(view))


def secrets(state: Battle, markup: Markup) -> Passage:
    field = Field(state)
    shown = [who for who, fighter in enumerate(field.fighters) if fighter.secret and not fighter.gone]
    lines = []
    for (stem, alike), run in groupby(shown, key=lambda who: (kind_of(field.fighters[who]), every_stat(field, who))):
        lines += [markup.bold(run_name(stem, [field.fighters[who].name for who in run], markup)), markup.text(alike)]
    return Passage("For the GM alone", lines or ["Nobody here has secrets."], "status")


def forces(view: Battle, markup: Markup) -> list[str]:
    field = Field(view)
    faced = {} if view.over else facings(field)
    return paragraphs(*(_side_lines(field, side, faced, markup) for side in (0, 1)))


def stats(fighter: Fighter, markup: Markup) -> str:
    return facts(
        health(fighter.life, fighter.max_life, monster=fighter.monster),
        f"armour {affected_armor(fighter)}" if fighter.full_armor else "",
        f"WIZ {fighter.wiz}" if fighter.sheet and fighter.sheet.spell_pool else "",
        "rear" if fighter.rear else "",
        condition_list(fighter.conditions, markup),
    )


def monster_lines(monsters: list[Fighter], markup: Markup, *, armed: bool = False) -> list[str]:
    """A run of numbered monsters in the same state shares a line."""

    def likeness(fighter: Fighter) -> tuple[str, str]:
        shown = [weapon for weapon in (fighter.weapon, fighter.missile) if armed and weapon and weapon.dice]
        weapons = [markup.name(write_weapon(weapon)) for weapon in shown]
        return kind_of(fighter), facts(stats(fighter, markup), *weapons)

    return [
        facts(run_name(stem, [fighter.name for fighter in run], markup), alike)
        for (stem, alike), run in groupby(monsters, key=likeness)
    ]


def kind_of(fighter: Fighter) -> str:
    return kind_of_name(fighter.name)


def kind_of_name(name: str) -> str:
    stem, _, number = name.rpartition(" ")
    return stem if stem and number.isdecimal() else name


def every_stat(field: Field, who: int) -> str:
    fighter = field.fighters[who]
    return facts(
        stats(fighter, TERMINAL),
        "" if field.house.standard_combat else f"CA {combat_ability(fighter, field.house)} · level {fighter.level}",
        counted(field.adds(who), "add"),
        f"shield {fighter.shield}" if fighter.shield else "",
        *(write_weapon(weapon) for weapon in (field.melee_weapon(who), fighter.missile) if weapon),
        *(f"{one.sixes}/{one.name} {one.text}".strip() for one in fighter.specials),
        *(note for note in fighter.notes if not any(note == one.name for one in fighter.conditions)),
    )


def run_name(stem: str, names: list[str], markup: Markup) -> str:
    """As in "Rat 3–8", "Rat 1, 4", or "Rat, Rat 2" where one has no number."""
    if len(names) == 1:
        return markup.name(names[0])
    if stem in names:
        return f"{markup.name(stem)}, {run_name(stem, [name for name in names if name != stem], markup)}"
    numbers = [name.removeprefix(stem).strip() for name in names]
    unbroken = len(names) > 2 and all(int(later) == int(earlier) + 1 for earlier, later in pairwise(numbers))
    span = f"{numbers[0]}–{numbers[-1]}" if unbroken else ", ".join(numbers)
    return f"{markup.name(stem)} {span}"


def _awaited_lines(field: Field, markup: Markup) -> list[str]:
    awaited = [field.fighters[who].name for who in field.awaited()]
    return [f"Yet to act: {markup.bold(markup.names(awaited))}"] if awaited else []


def notice_lines(field: Field, markup: Markup, *, whole: bool = False) -> list[str]:
    """What the turn waits for, and what everyone should know. If `whole`, the next stunt has all its words."""
    lines = []
    both_sides_joined = empty_side(field) is None
    if field.house.standard_combat and field.turn == 1:
        lines.append("Standard combat: side fights side.")
    if field.surprised is not None:
        lines.append(f"Surprised, with no action or defence this turn: {markup.name(field.sides[field.surprised])}.")
    if field.apart:
        turns = counted(field.apart, "turn")
        lines.append(f"At {RANGES[field.distance]} range for {turns}: missiles and spells only.")
    for call in dict.fromkeys(call for _, call in field.calls):
        owing = [field.fighters[who].name for who, owed in field.calls if owed == call]
        lines.append(f"{markup.text(call_title(call))}: {markup.names(owing)}")
    for place, (who, proposal) in enumerate(field.proposals.items()):
        waits = (
            f"{markup.name(field.fighters[who].name)}'s stunt on {markup.name(proposal.attribute)} has no level yet:"
        )
        if whole and place == 0:
            lines += [waits, *markup.narration(proposal.stunt)]
        else:
            lines.append(f"{waits} {markup.name(proposal.stunt)}")
    for ruling in sorted(field.rulings, key=lambda ruling: ruling.who or 0):
        whose = "the" if ruling.who is None else f"{markup.name(field.fighters[ruling.who].name)}'s"
        what = f": {markup.name(ruling.what)}" if ruling.what else "."
        lines.append(f"The GM must rule on {whose} stunt or spell{what}")
    for side, name in enumerate(field.sides):
        if both_sides_joined and not field.standing(side):
            lines.append(f"Nobody stands for {markup.name(name)}. Closing the turn ends the battle.")
        if should_flee(field, side):
            lines.append(f"{acting(name, 'have', markup)} lost half their number. The GM may call flight.")
    return lines


def _side_lines(field: Field, side: int, faced: dict[int, list[int]], markup: Markup) -> list[str]:
    own = {who: fighter for who, fighter in enumerate(field.fighters) if fighter.side == side and not fighter.gone}
    monsters = {who: fighter for who, fighter in own.items() if fighter.monster}
    lines = [side_heading(field, side, markup)]
    for who in own:
        if who not in monsters:
            lines += _character_lines(field, who, faced.get(who, []), markup)
    at_the_start = field.turn == 1 and not field.moves and not field.stopped
    lines += monster_lines([fighter for fighter in monsters.values() if fighter.stands], markup, armed=at_the_start)
    if side == 0:  # so that two monsters who face each other are listed once
        for who, fighter in monsters.items():
            if foes := [field.fighters[foe].name for foe in faced.get(who, []) if field.fighters[foe].monster]:
                lines.append(f"↳ {markup.name(fighter.name)} faces {markup.names(foes, _FOES_SHOWN)}")
    return [*lines, *absent_lines(field, side, markup)]


def side_heading(field: Field, side: int, markup: Markup) -> str:
    if field.stopped == "surrendered" and side != field.victor:
        return facts(markup.bold(markup.name(field.sides[side])), "surrendered")
    flight = "fled" if field.stopped else "fleeing"
    in_flight = side == field.fleeing and field.standing(side)
    return facts(markup.bold(markup.name(field.sides[side])), flight if in_flight else "")


def absent_lines(field: Field, side: int, markup: Markup) -> list[str]:
    """The monsters that are down, and whoever has fled."""
    own = [fighter for fighter in field.fighters if fighter.side == side]
    lines = []
    if down := [fighter.name for fighter in own if fighter.monster and not fighter.gone and not fighter.stands]:
        lines.append(f"Down: {markup.names(down)}")
    if fled := [fighter.name for fighter in own if fighter.fled]:
        lines.append(f"Fled: {markup.names(fled)}")
    if not lines and not field.stopped and all(fighter.gone for fighter in own):
        lines.append("Nobody yet. Tap Join.")
    return lines


def _character_lines(field: Field, who: int, foes: list[int], markup: Markup) -> list[str]:
    fighter = field.fighters[who]
    mark = ""
    if not fighter.stands:
        mark = "✕ "
    elif who in field.moves and not field.stopped:
        mark = "🏃 " if field.runs(who) else "✓ "
    lines = [facts(mark + markup.name(fighter.name), stats(fighter, markup))]
    if field.fleeing is None:
        for words, shooting in (("faces", False), ("shot at by", True)):
            if named := [field.fighters[foe].name for foe in foes if keeps_away(field, foe) == shooting]:
                lines.append(f"↳ {words} {markup.names(named, _FOES_SHOWN)}")
    return lines


_FOES_AT_A_GLANCE = 3


def glance(view: Battle, markup: Markup) -> Passage:
    if view.over:
        return position(view, markup)
    field = Field(view)
    faced = facings(field) if field.fleeing is None else {}
    sides = (_side_at_a_glance(field, side, faced, markup) for side in (0, 1))
    lines = paragraphs(*sides, notice_lines(field, markup))
    return Passage(title(view, markup), lines, "status")


def _health(life: int, full: int) -> str:
    return f"· {health_word(life, full)}" if is_hidden(full) else f"{bar(life, full)} {life}/{full}"


def _side_at_a_glance(field: Field, side: int, faced: dict[int, list[int]], markup: Markup) -> list[str]:
    own = [who for who, fighter in enumerate(field.fighters) if fighter.side == side and not fighter.gone]
    awaited = set(field.awaited())
    lines = [side_heading(field, side, markup)]
    for who in own:
        if not field.fighters[who].monster:
            lines.append(_character_line(field, who, faced.get(who, []), markup, awaited=who in awaited))

    def likeness(who: int) -> tuple[str, str]:
        # A character's line names its foes, and two monsters who face each other are named once.
        foes = [foe for foe in faced.get(who, []) if side == 0 and field.fighters[foe].monster]
        return kind_of(field.fighters[who]), _monster_words(field, who, foes, markup)

    monsters = [who for who in own if field.fighters[who].monster and field.fighters[who].stands]
    for (kind, words), run in groupby(monsters, key=likeness):
        lines.append(f"{run_name(kind, [field.fighters[who].name for who in run], markup)} {words}")
    return [*lines, *absent_lines(field, side, markup)]


def _character_line(field: Field, who: int, foes: list[int], markup: Markup, *, awaited: bool) -> str:
    fighter = field.fighters[who]
    name = markup.name(fighter.name)
    if not fighter.stands:
        name = f"💀 {name}"
    elif awaited:
        name = f"⏳ {markup.bold(name)}"
    elif who in field.moves:
        name = f"{'🏃' if field.runs(who) else '✅'} {name}"
    wiz = f"WIZ\N{NO-BREAK SPACE}{fighter.wiz}" if fighter.sheet and fighter.sheet.spell_pool else ""
    effort = field.efforts.get(who)
    rolled = f"⚔️\N{NO-BREAK SPACE}{effort.total}" if effort and not is_hidden(effort.total) else ""
    return facts(f"{name} {_health_and_foes(field, fighter, foes, markup)}", rolled, wiz, *_marks(fighter, markup))


def _monster_words(field: Field, who: int, foes: list[int], markup: Markup) -> str:
    """Its weapons are named only until someone has acted, so that the GM can check how they were read."""
    fighter = field.fighters[who]
    at_the_start = field.turn == 1 and not field.moves
    weapons = [weapon for weapon in (fighter.weapon, fighter.missile) if at_the_start and weapon and weapon.dice]
    return facts(
        _health_and_foes(field, fighter, foes, markup),
        f"armour {affected_armor(fighter)}" if fighter.full_armor else "",
        *_marks(fighter, markup),
        *(markup.name(write_weapon(weapon)) for weapon in weapons),
    )


def _health_and_foes(field: Field, fighter: Fighter, foes: list[int], markup: Markup) -> str:
    words = _health(fighter.life, fighter.max_life)
    if near := [field.fighters[foe].name for foe in foes if not keeps_away(field, foe)]:
        words += f" v {markup.names(near, _FOES_AT_A_GLANCE)}"
    far = [field.fighters[foe].name for foe in foes if keeps_away(field, foe)]
    return facts(words, f"shot at by {markup.names(far, _FOES_AT_A_GLANCE)}" if far else "")


def _marks(fighter: Fighter, markup: Markup) -> list[str]:
    return ["rear" if fighter.rear else "", condition_list(fighter.conditions, markup)]
