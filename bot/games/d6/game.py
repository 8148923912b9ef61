"""The d6 system as a `Game`."""

from bot.games.d6 import campaign, controls, digest, flow, log, moves, odds, scenario, seats, text, views
from bot.games.game import Game, HouseRule
from rules.d6 import actions, engine, events, scaling, setup
from rules.d6.model import Battle
from rules.errors import Illegal, Offer, Refusal


class D6(Game[Battle, actions.Action, events.Event, views.View]):
    title = "d6"
    spellings = ("d6",)
    editable_stats = moves.EDITABLE_STATS
    house_rules = (HouseRule("morale", "d6 morale", default=False),)

    state_type = Battle
    action_type = actions.Action
    event_type = events.Event
    ending_type = events.Ended

    fight_to_end = actions.FightToEnd()
    end = actions.End()

    def other_games_move(self) -> Refusal:
        return Illegal(
            "This is a d6 battle, so the rounds do the fighting: the GM plays each with /battle round. "
            "For a spell, an attack of your own or any other idea, tap Try something…",
            offer=Offer.TRY,
        )

    apply = staticmethod(engine.apply)
    status = staticmethod(flow.status)
    lineup = staticmethod(seats.lineup)
    check_player = staticmethod(seats.check_player)
    takes_a_turn = staticmethod(flow.takes_a_turn)
    closes_round = staticmethod(flow.closes_round)
    is_slow = staticmethod(flow.is_slow)

    play_round = staticmethod(moves.play_round)
    flee = staticmethod(moves.flee)
    read_arrivals = staticmethod(moves.read_arrivals)
    join = staticmethod(moves.join)
    assign = staticmethod(moves.assign)
    set_condition = staticmethod(moves.set_condition)
    targets = staticmethod(moves.targets)
    edit = staticmethod(moves.edit)
    change_health = staticmethod(moves.change_health)
    remove = staticmethod(actions.Remove)
    change_side = staticmethod(actions.ChangeSide)

    view = staticmethod(views.view)
    player_event = staticmethod(views.player_event)
    position = staticmethod(text.position)
    opening = staticmethod(text.opening)
    secrets = staticmethod(text.secrets)
    summary = staticmethod(scenario.summary)
    tell = staticmethod(text.tell)
    aftermath = staticmethod(text.aftermath)
    digest = staticmethod(digest.digest)
    figures = staticmethod(controls.figures)
    controls = staticmethod(controls.controls)
    chart = staticmethod(log.chart)
    log_data = staticmethod(log.data)

    read_battle = staticmethod(scenario.read_battle)
    read_round = staticmethod(scenario.read_round)
    write_battle = staticmethod(scenario.battle_data)
    for_players = staticmethod(views.for_players)
    with_house_rules = staticmethod(scenario.with_house_rules)

    fits = staticmethod(campaign.fits)
    sheet_ids = staticmethod(campaign.sheet_ids)
    sheet_changes = staticmethod(campaign.sheet_changes)
    as_character = staticmethod(campaign.as_character)
    sheet_update = staticmethod(campaign.sheet_update)
    as_on_cards = staticmethod(campaign.as_on_cards)
    party_side = staticmethod(setup.party_side)
    characters_in = staticmethod(campaign.characters_in)
    bands_in = staticmethod(campaign.bands_in)
    survivors = staticmethod(campaign.survivors)
    experience = staticmethod(campaign.experience)

    forecast = staticmethod(odds.forecast)
    foes_in_words = staticmethod(odds.foes_in_words)
    at_strength = staticmethod(scaling.at_strength)
    search = staticmethod(scaling.search)
    edits_to = staticmethod(odds.edits_to)
