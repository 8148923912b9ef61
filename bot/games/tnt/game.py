"""Tunnels & Trolls as a `Game`."""

from bot.games.game import Game, HouseRule
from bot.games.tnt import campaign, controls, flow, gm_moves, log, moves, odds, seats, views
from bot.games.tnt.combat import STANDARD_COMBAT
from bot.games.tnt.files import scenario, turns
from bot.games.tnt.text import battlefield
from bot.games.tnt.text import events as event_text
from bot.games.tnt.text import position as position_text
from rules.errors import Illegal, Refusal
from rules.tnt import actions, engine, events
from rules.tnt.model import Battle, HouseRules
from rules.tnt.tactics import scaling

_DEFAULTS = HouseRules()


class TnT(Game[Battle, actions.Action, events.Event, Battle]):
    title = "T&T"
    spellings = ("tnt", "tt", "tunnelsntrolls")
    editable_stats = gm_moves.EDITABLE_STATS
    house_rules = (
        HouseRule("armor_wear", "Armour wear", _DEFAULTS.armor_wear),
        HouseRule("spite", "Spite", _DEFAULTS.spite),
        HouseRule("half_shield", "Half shield in flight", _DEFAULTS.half_shield),
        HouseRule("three_quarter_ca", "Monsters' CA is ¾ of MR", _DEFAULTS.three_quarter_ca),
        HouseRule("monsters_lose_dice", "Wounded monsters lose dice", _DEFAULTS.monsters_lose_dice),
        HouseRule("type_limits", "Limits on Citizens' and Wizards' adds", _DEFAULTS.type_limits),
        HouseRule(STANDARD_COMBAT, "Standard combat, in place of saving rolls", _DEFAULTS.standard_combat),
    )

    state_type = Battle
    action_type = actions.Action
    event_type = events.Event
    ending_type = events.Ended

    fight_to_end = actions.FightToEnd()
    end = actions.End()

    def other_games_move(self) -> Refusal:
        return Illegal("That is for d6 battles, and this one is T&T. Here, use /attack or /battle round.")

    apply = staticmethod(engine.apply)
    status = staticmethod(flow.status)
    lineup = staticmethod(seats.lineup)
    check_player = staticmethod(seats.check_player)
    takes_a_turn = staticmethod(flow.takes_a_turn)
    closes_round = staticmethod(flow.closes_round)
    is_slow = staticmethod(flow.is_slow)

    play_round = staticmethod(gm_moves.play_round)
    flee = staticmethod(gm_moves.flee)
    read_arrivals = staticmethod(gm_moves.read_arrivals)
    join = staticmethod(moves.join)
    assign = staticmethod(gm_moves.assign)
    set_condition = staticmethod(gm_moves.set_condition)
    targets = staticmethod(gm_moves.targets)
    edit = staticmethod(gm_moves.edit)
    change_health = staticmethod(gm_moves.change_health)
    remove = staticmethod(actions.Remove)
    change_side = staticmethod(actions.ChangeSide)

    view = staticmethod(views.view)
    player_event = staticmethod(views.player_event)
    position = staticmethod(position_text.position)
    glance = staticmethod(position_text.glance)
    secrets = staticmethod(position_text.secrets)
    summary = staticmethod(scenario.summary)
    tell = staticmethod(event_text.tell)
    aftermath = staticmethod(event_text.aftermath)
    figures = staticmethod(controls.figures)
    controls = staticmethod(controls.controls)
    battlefield = staticmethod(battlefield.field)
    chart = staticmethod(log.chart)
    log_data = staticmethod(log.data)

    read_battle = staticmethod(scenario.read_battle)
    read_round = staticmethod(turns.read_round)
    write_battle = staticmethod(scenario.battle_data)
    for_players = staticmethod(views.for_players)
    with_house_rules = staticmethod(scenario.with_house_rules)

    fits = staticmethod(campaign.fits)
    sheet_ids = staticmethod(campaign.sheet_ids)
    sheet_changes = staticmethod(campaign.sheet_changes)
    as_character = staticmethod(campaign.as_character)
    sheet_update = staticmethod(campaign.sheet_update)
    as_on_cards = staticmethod(campaign.as_on_cards)
    party_side = staticmethod(campaign.party_side)
    characters_in = staticmethod(campaign.characters_in)
    survivors = staticmethod(campaign.survivors)
    experience = staticmethod(campaign.experience)

    forecast = staticmethod(odds.forecast)
    foes_in_words = staticmethod(odds.foes_in_words)
    at_strength = staticmethod(scaling.at_strength)
    search = staticmethod(scaling.search)
    edits_to = staticmethod(odds.edits_to)
