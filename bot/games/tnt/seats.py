"""The characters in a T&T battle: where they may join, and what their players may do."""

from bot.games.answers import FightingGroup, Lineup, Seat
from bot.games.common import check_claimable, check_owner, gm_only, not_joined, spelt_out
from bot.games.game import Caller
from bot.text.controls import JOIN, NeedsAnswer, item_at
from rules.errors import Ambiguous, Illegal
from rules.names import key, listed
from rules.plurals import is_plural, singular
from rules.tnt import Battle, Fighter, actions
from rules.tnt.field import Field
from rules.tnt.model import Handful

Who = str | int | None  # a typed name, the number in a button, or the caller's only character


def groups(state: Battle) -> list[FightingGroup]:
    """A side with only monsters and the GM's villains is not open to players, unless both are."""
    with_characters = {fighter.side for fighter in state.fighters if not fighter.secret}
    monsters_only = {fighter.side for fighter in state.fighters} - with_characters
    return [
        FightingGroup(side, name, is_open=side not in monsters_only or len(monsters_only) == 2)
        for side, name in enumerate(state.sides)
    ]


def present(state: Battle) -> list[Seat]:
    return [_seat(fighter) for fighter in state.fighters if not fighter.gone]


def lineup(state: Battle, hidden: bool) -> Lineup:
    return Lineup(
        groups=groups(state),
        seats=present(state),
        on_their_feet=[_seat(fighter) for fighter in state.fighters if fighter.stands and not fighter.secret],
        names=names(state),
        has_notes=any(fighter.notes or fighter.specials for fighter in state.fighters if not fighter.gone),
    )


def names(state: Battle) -> list[str]:
    return [fighter.name for fighter in state.fighters if not fighter.gone]


def several(state: Battle, typed: str) -> list[str]:
    """A group is a side, "party", "monsters", or a plural like "rats". It leaves out monsters who are down."""
    living = [fighter for fighter in state.fighters if fighter.stands or not (fighter.monster or fighter.gone)]

    def group(word: str) -> list[str]:
        wanted = key(word).removeprefix("all ").removeprefix("the ")
        stems = {wanted, key(singular(wanted))} if is_plural(wanted) else set()
        kinds = [f for f in living if stems & _kind_names(f) or key(f.plural) == wanted]
        whole = [f for f in living if wanted in (key(state.sides[f.side]), "monsters" if f.secret else "party")]
        return [fighter.name for fighter in kinds or whole]

    return spelt_out(typed, names(state), group)


def check_player(state: Battle, action: actions.Action, caller: Caller) -> None:
    """A player may move their own character, claim a free one, and bring one of their own."""
    user_id = caller.user_id
    match action:
        case actions.Enlist() if {fighter.player for fighter in action.fighters} == {user_id}:
            if not all(groups(state)[fighter.side].is_open for fighter in action.fighters):
                raise Illegal("That is the monsters' side. Leave side out, or ask the GM to add your character there.")
        case actions.Claim() if action.player == user_id:
            check_claimable(_find_seat(state, action.who), user_id)
        case actions.Act(order=order):
            check_owner(_find_seat(state, order.who), user_id)
            if order.hand != Handful():
                raise gm_only("enter real dice")
            if order.level is not None and order.deed != "cast":
                raise gm_only("set the level of a roll")
        case actions.Fight() | actions.AnswerCalls():
            for name in action.who:
                check_owner(_find_seat(state, name), user_id)
        case actions.RollSave() if action.faces is not None:
            raise gm_only("enter real dice")
        case (
            actions.SplitAdds() | actions.ProposeStunt() | actions.RollSave() | actions.SetRank() | actions.DrawWeapon()
        ):
            check_owner(_find_seat(state, action.who), user_id)
        case _:
            raise gm_only()


def own_fighters(state: Battle, caller: Caller, *, to_act: bool) -> list[int]:
    """The characters that the caller runs. With `to_act`, just those who have yet to, if any has."""
    field = Field(state)
    players = (caller.user_id, None) if caller.is_gm else (caller.user_id,)
    own = [i for i, f in enumerate(field.fighters) if not f.monster and not f.gone and f.player in players]
    if not own and caller.is_gm:
        words = "You run no character here. Join with one, or act for someone, like /attack character: Brion."
        raise NeedsAnswer(words, [JOIN])
    if fled := next((f.name for f in field.fighters if f.fled and f.player == caller.user_id and not own), None):
        raise NeedsAnswer(f"{fled} has fled, and the battle goes on. To go back in, join again.", [JOIN])
    if not own:
        raise not_joined()
    awaited = set(field.awaited())
    return [i for i in own if (i in awaited if to_act else field.acts(i))] or own[:1]


def find_fighter(state: Battle, caller: Caller, who: Who, *, to_act: bool = True) -> int:
    if isinstance(who, int):
        item_at(state.fighters, who)
        return who
    if who:
        return Field(state).find(who, [i for i, f in enumerate(state.fighters) if f.player == caller.user_id])
    own = own_fighters(state, caller, to_act=to_act)
    own = [i for i in own if state.fighters[i].player == caller.user_id] or own
    if len(own) > 1:
        choice = [state.fighters[i].name for i in own]
        raise Ambiguous(f"For whom: {listed(choice)}? Name one, like character: {choice[0]}.")
    return own[0]


def check_runs(fighter: Fighter, caller: Caller) -> None:
    """Refuse anyone but the GM and the fighter's own player."""
    if not caller.is_gm:
        check_owner(_seat(fighter), caller.user_id)


def _kind_names(fighter: Fighter) -> set[str]:
    """Its name, with and without its last word: Rat, Rat 2 and Rat King are all rats."""
    name = key(fighter.name)
    return {name, name.rpartition(" ")[0]}


def _seat(fighter: Fighter) -> Seat:
    claimable = not fighter.secret and fighter.player is None
    return Seat(fighter.name, fighter.player, fighter.sheet_id, claimable=claimable)


def _find_seat(state: Battle, typed: str) -> Seat:
    return _seat(state.fighters[Field(state).find(typed)])
