"""The heroes in a d6 battle: where they may join, and what their players may do."""

from bot.games import common
from bot.games.answers import FightingGroup, Lineup, Seat
from bot.games.common import check_claimable, check_owner, gm_only
from bot.games.game import Caller
from rules.d6 import Battle, actions, lookup
from rules.errors import Illegal
from rules.names import key


def groups(state: Battle) -> list[FightingGroup]:
    return [
        FightingGroup(
            number,
            place.label,
            is_open=not state.fronts[place.front].decided,
            leaderless=not place.side_in(state).levels,
        )
        for number, place in enumerate(lookup.places(state, "group"))
    ]


def find_group(state: Battle, which: str | int) -> FightingGroup:
    return common.find_group(groups(state), which, lookup.former_names(state, "group"))


def present(state: Battle, *, hidden: bool) -> list[Seat]:
    """The enemy are those across from the players' heroes; or, until there are any, the second side."""
    sides = [(index, side) for front in state.fronts for index, side in enumerate(front.sides)]
    played = {index for index, side in sides if any(hero.player is not None for hero in side.heroes)} or {0}
    seats = []
    for index, side in sides:
        leader = side.first_standing
        for hero in side.heroes:
            secret = hidden and index not in played and not hero.offered
            claimable = hero.player is None and not hero.reserved and not secret
            seats.append(Seat(hero.name, hero.player, hero.sheet_id, claimable=claimable, leads=hero is leader))
    return seats


def lineup(state: Battle, hidden: bool) -> Lineup:
    heroes, troops, sides = (lookup.places(state, kind) for kind in ("hero", "troop", "group"))
    return Lineup(
        groups=groups(state),
        seats=present(state, hidden=hidden),
        # Only players' heroes: an NPC's fall stops no clock.
        on_their_feet=[
            Seat(hero.name, hero.player) for hero in state.heroes if hero.hp > 0 and hero.player is not None
        ],
        names=[place.label for place in (*heroes, *troops, *sides)],
        troop_names=[place.label for place in troops],
        has_notes=any(troop.notes for troop in state.troops),
    )


def several(state: Battle, typed: str, *, together: bool = False) -> list[str]:
    """A group is a band, a side's heroes and troops, or "party" for the players' heroes.

    The name of troops means just them. With `together`, a band or a side that has troops keeps its own name.
    """
    everyone = [*lookup.places(state, "hero"), *lookup.places(state, "troop")]

    def group(word: str) -> list[str]:
        if key(word) == "party":
            return [hero.name for hero in state.heroes if hero.player is not None]
        members = lookup.of_band(state, word) or [one for one in everyone if key(one.side_in(state).name) == key(word)]
        return [] if together and any(one.what == "troop" for one in members) else [one.label for one in members]

    return common.spelt_out(typed, [place.label for place in everyone], group)


def check_player(state: Battle, action: actions.Action, caller: Caller) -> None:
    """A player may choose and try things for their own hero, claim a free one, and bring one of their own."""
    user_id = caller.user_id
    match action:
        case actions.Choose() | actions.TryIdea():
            check_owner(_find_seat(state, action.hero, caller), user_id)
        case actions.Claim() if action.player == user_id:
            check_claimable(_find_seat(state, action.hero, caller), user_id)
        case actions.Reinforce() if not action.troops and {hero.player for hero in action.heroes} == {user_id}:
            side = lookup.find(state, action.group, "group").side_in(state)
            leader = side.first_standing
            if action.lead and leader:
                raise Illegal(
                    f"{leader.name} already leads {side.name}, and a group has one leader. Join without lead, "
                    f"and the GM can promote you: /battle edit who: {action.heroes[0].name} stat: leader value: yes"
                )
        case _:
            raise gm_only()


def _find_seat(state: Battle, typed: str, caller: Caller) -> Seat:
    name = lookup.find_hero(state, typed).name
    return next(seat for seat in present(state, hidden=caller.hidden) if seat.name == name)
