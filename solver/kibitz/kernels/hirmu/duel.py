"""Whole Hirmu games between two kinds of player."""

from kibitz.kernels.duels import Space, add_deal, clear, mean_of, rounds_of, search_seed, sort_by_results
from kibitz.kernels.hirmu.dealing import deal_world, hide
from kibitz.kernels.hirmu.policy import describe_move, describe_table, policy_move, weigh_moves
from kibitz.kernels.hirmu.rules import list_moves, play
from kibitz.kernels.hirmu.search import FINALISTS, Tools, add_likelihoods, add_playouts, mix, policy_chances
from kibitz.kernels.hirmu.state import NOBODY, ONE_CARD
from kibitz.kernels.hirmu.value import prospects
from kibitz.kernels.jit import inlined, inner, kernel
from kibitz.kernels.randomness import choose, fraction, pick, seed_world
from kibitz.kernels.tally import result_of
from kibitz.kernels.types import MARGIN, NETWORK, RANDOM, SEARCH, UNIT, WIN, Ints, Record, Records
from kibitz.kernels.worlds import resample

GAME, VIEW, SCRATCH, STATES = range(4)  # The places of the states, and their number.
OTHER_DRAWS = 12


@inlined
def _greedy_move(state: Record, deck: Record, survey: Record, inputs: Record) -> int:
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
def _search(states: Records, player: Record, seed: int, space: Space, tools: Tools) -> int:
    """As a hint searches, but for the solved endings."""
    (moves, tally, likelihoods, deals), (decks, policy, _, surveys, inputs, _) = space, tools
    state, view, scratch, survey = states[GAME], states[VIEW:], states[SCRATCH:], surveys[0]
    count = weigh_moves(state, decks[0], policy, survey, inputs[0])
    if count == 1:
        return int(survey.moves[0])
    for index in range(count):
        moves[index], tally[index, WIN] = survey.moves[index], survey.chances[index] * (1 << 60)
    sort_by_results(moves, tally, count)
    active = min(count, player.shortlist)
    states[VIEW] = states[GAME]
    hide(view[0], state.mover)
    weighed = player.deals if state.leader != NOBODY else 0
    if weighed:
        add_likelihoods(view, scratch, seed, 0, weighed, likelihoods, tools)
        resample(likelihoods[:weighed], deals[:weighed], seed)
    clear(tally, active)
    spent = done = 0
    for rounds in range(rounds_of(active, FINALISTS), 0, -1):
        worlds = max((player.playouts - spent) // rounds // active, 1)
        add_playouts(view, scratch, moves[:active], seed, done, worlds, tally, deals[:weighed], player.ahead, tools)
        sort_by_results(moves, tally, active)
        spent, done, active = spent + worlds * active, done + worlds, (active + 1) // 2 if rounds > 1 else active
    if state.mode == ONE_CARD:
        return int(moves[0])
    chances, wins, margins = likelihoods[:active], likelihoods[active:], likelihoods[2 * active :]
    for index in range(active):
        wins[index], margins[index] = mean_of(tally, index, WIN), mean_of(tally, index, MARGIN)
    policy_chances(view, moves[:active], chances, tools)
    mix(states, chances, wins, margins, done)
    return int(moves[pick(state, chances, active)])


@inner
def _play_with_luck(states: Records, move: int, challenger: int, seed: int, tools: Tools) -> float:
    """Play the move. Returns the challenger's chance after any draw, less its mean after other draws as likely."""
    decks, _, value, surveys, inputs, _ = tools
    state, other, deck = states[GAME], states[SCRATCH], decks[0]
    states[VIEW] = states[GAME]
    play(state, deck, move)
    if state.stock_size == states[VIEW].stock_size or state.leader != NOBODY:
        return 0.0
    luck, _ = prospects(state, deck, challenger, value, surveys[0], inputs[0])
    for world in range(OTHER_DRAWS):
        states[SCRATCH] = states[VIEW]
        seed_world(other, seed, world)
        play(other, deck, move)
        luck -= prospects(other, deck, challenger, value, surveys[0], inputs[0])[0] / OTHER_DRAWS
    return luck


@kernel
def duel(
    root: Records,
    challengers: Ints,
    seed: int,
    first: int,
    count: int,
    sums: Ints,
    players: Records,
    space: Space,
    states: Records,
    tools: tuple[Tools, Tools],
) -> None:
    """Play each numbered deal with the first of the `players` in each of the `challengers`' seats."""
    state = states[GAME]
    for deal in range(first, first + count):
        share = luck = 0.0
        for challenger in challengers:
            states[GAME] = root[0]
            deal_world(state, root[0], tools[0][0][0], seed, deal)
            turn = 0
            while state.mover != NOBODY:
                side, turn = int(state.mover != challenger), turn + 1
                player, (decks, policy, _, surveys, inputs, _) = players[side], tools[side]
                if player.style == SEARCH:
                    move = _search(states, player, search_seed(seed, deal, turn), space, tools[side])
                elif player.style == NETWORK:
                    move = policy_move(state, decks[0], policy, surveys[0], inputs[0])
                elif player.style == RANDOM:
                    move = surveys[0].moves[choose(state, list_moves(state, decks[0], surveys[0].moves))]
                else:
                    move = _greedy_move(state, decks[0], surveys[0], inputs[0])
                luck += _play_with_luck(states, move, challenger, search_seed(seed, deal, -turn), tools[0])
            share += result_of(state.won, state.players, challenger)[0] / UNIT
        add_deal(sums, share / len(challengers), luck / len(challengers))
