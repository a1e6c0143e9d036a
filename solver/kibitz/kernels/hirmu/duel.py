"""Whole Hirmu games between two kinds of player."""

from kibitz.kernels.duels import Match, Player, Space, add_deal, clear, mean_of, rounds_of, search_seed, sort_by_results
from kibitz.kernels.entries import kernel
from kibitz.kernels.hirmu.dealing import deal_world, hide
from kibitz.kernels.hirmu.deck import Deck
from kibitz.kernels.hirmu.policy import describe_move, describe_table, policy_move, weigh_moves
from kibitz.kernels.hirmu.ranks import Survey
from kibitz.kernels.hirmu.rules import list_moves, play
from kibitz.kernels.hirmu.search import FINALISTS, Outlook, Tools, add_likelihoods, add_playouts, mix, policy_chances
from kibitz.kernels.hirmu.state import NOBODY, ONE_CARD, State
from kibitz.kernels.hirmu.value import prospects
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.network import Inputs
from kibitz.kernels.randomness import choose, fraction, pick, seed_world
from kibitz.kernels.structs import Struct, overwrite
from kibitz.kernels.tally import result_of
from kibitz.kernels.types import MARGIN, NETWORK, RANDOM, SEARCH, UNIT, WIN, Batch
from kibitz.kernels.worlds import resample

OTHER_DRAWS = 12


class Game(Struct):
    state: State
    movers_view: State
    before: State
    trial: State


@inlined
def _greedy_move(state: State, deck: Deck, survey: Survey, inputs: Inputs) -> int:
    """By the policy's rough odds for the trick. Ties fall at random."""
    best, most = 0, -1.0
    describe_table(state, deck, survey, inputs)
    for index in range(list_moves(state, deck, survey.moves)):
        describe_move(state, deck, survey, inputs, survey.moves[index])
        odds = survey.takes + fraction(state) * 1e-9
        if odds > most:
            best, most = survey.moves[index], odds
    return best


@inner
def _search(game: Game, player: Player, seed: int, space: Space, tools: Tools) -> int:
    """As a hint searches, but for the solved endings."""
    state, view, survey, moves, tally = game.state, game.movers_view, tools.survey, space.moves, space.tally
    count = weigh_moves(state, tools.deck, tools.networks.policy, survey, tools.inputs)
    if count == 1:
        return int(survey.moves[0])
    for index in range(count):
        moves[index], tally[index, WIN] = survey.moves[index], survey.chances[index] * (1 << 60)
    sort_by_results(moves, tally, count)
    active = min(count, player.shortlist)
    overwrite(view, state)
    hide(view, state.mover)
    weighed = player.deals if state.leader != NOBODY else 0
    if weighed:
        add_likelihoods(view, Batch(seed, 0, weighed), space.likelihoods, tools)
        resample(space.likelihoods[:weighed], space.deals[:weighed], seed)
    clear(tally, active)
    spent, done, outlook = 0, 0, Outlook(space.deals[:weighed], player.ahead)
    for rounds in range(rounds_of(active, FINALISTS), 0, -1):
        worlds = max((player.playouts - spent) // rounds // active, 1)
        add_playouts(view, moves[:active], Batch(seed, done, done + worlds), tally, outlook, tools)
        sort_by_results(moves, tally, active)
        spent, done, active = spent + worlds * active, done + worlds, (active + 1) // 2 if rounds > 1 else active
    if state.mode == ONE_CARD:
        return int(moves[0])
    chances, wins, margins = space.likelihoods[:active], space.likelihoods[active:], space.likelihoods[2 * active :]
    for index in range(active):
        wins[index], margins[index] = mean_of(tally, index, WIN), mean_of(tally, index, MARGIN)
    policy_chances(view, moves[:active], chances, tools)
    mix(state, chances, wins, margins, done)
    return int(moves[pick(state, chances, active)])


@inner
def _play_with_luck(game: Game, move: int, challenger: int, seed: int, tools: Tools) -> float:
    """Play the move. Returns the challenger's chance after any draw, less its mean after other draws as likely."""
    state, deck, value = game.state, tools.deck, tools.networks.value
    overwrite(game.before, state)
    play(state, deck, move)
    if state.stock_size == game.before.stock_size or state.leader != NOBODY:
        return 0.0
    luck, _ = prospects(state, deck, challenger, value, tools.survey, tools.inputs)
    for world in range(OTHER_DRAWS):
        overwrite(game.trial, game.before)
        seed_world(game.trial, seed, world)
        play(game.trial, deck, move)
        luck -= prospects(game.trial, deck, challenger, value, tools.survey, tools.inputs)[0] / OTHER_DRAWS
    return luck


@inlined
def _move(game: Game, player: Player, seed: int, space: Space, tools: Tools) -> int:
    state, deck, survey = game.state, tools.deck, tools.survey
    if player.style == SEARCH:
        return _search(game, player, seed, space, tools)
    if player.style == NETWORK:
        return policy_move(state, deck, tools.networks.policy, survey, tools.inputs)
    if player.style == RANDOM:
        return int(survey.moves[choose(state, list_moves(state, deck, survey.moves))])
    return _greedy_move(state, deck, survey, tools.inputs)


@kernel
def duel(root: State, match: Match, deals: Batch, game: Game, challengers: Tools, opponents: Tools) -> None:
    state = game.state
    for deal in range(deals.first, deals.end):
        share = luck = 0.0
        for seat in match.seats:
            overwrite(state, root)
            deal_world(state, root, challengers.deck, deals.seed, deal)
            turn = 0
            while state.mover != NOBODY:
                player, tools = (match.challenger, challengers) if state.mover == seat else (match.opponent, opponents)
                turn += 1
                move = _move(game, player, search_seed(deals.seed, deal, turn), match.space, tools)
                luck += _play_with_luck(game, move, seat, search_seed(deals.seed, deal, -turn), challengers)
            share += result_of(state.won, state.players, seat)[0] / UNIT
        add_deal(match.sums, share / len(match.seats), luck / len(match.seats))
