"""What the value network is told about a table, just after a seat has laid a tile and before it draws.

Each symbol is a part of the network's inputs. Only what that seat can see is used.
"""

from kibitz.kernels.bits import count_bits, has_bit, lowest_bit, widened, without_lowest
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.network import FIRST_PART, WHOLE, Inputs, begin, clipped, note, note_scaled
from kibitz.kernels.quartex import rows
from kibitz.kernels.quartex.edges import COMPETITORS, FACE_OF_TILE, count_edges
from kibitz.kernels.quartex.fields import chips_of, first_symbol, fitting_tiles, half_corners, open_corners, symbol_at
from kibitz.kernels.quartex.layout import TILES_SHOWING, Survey, Table
from kibitz.kernels.quartex.points import describe_scoring_cell, describe_set_ups
from kibitz.kernels.quartex.rows import KIND_OF_TILE, NO_SET_UP, POINT_SCALE, ROUGHLY, gain_step, held_chance, stage_of
from kibitz.kernels.quartex.table import next_seat, score, word_at


@inlined
def _describe_race(table: Table, seat: int, inputs: Inputs) -> None:
    """The scores, chips and clock."""
    survey = table.survey
    own, best, second, leader, wait, rival = score(table, seat), -100, -100, 0, 0, seat
    survey.rivals_hold = 0
    for turns in range(table.players - 1):
        rival = next_seat(table, rival)
        theirs = score(table, rival)
        survey.rivals_hold += 0 if has_bit(table.out, rival) else count_bits(table.hands[rival])
        second = max(second, min(best, theirs))
        if theirs > best:
            best, leader, wait = theirs, rival, turns
    base, hand, clock, following = survey.base, survey.hand, count_bits(table.in_play), next_seat(table, seat)
    for symbol in range(4):
        ours, theirs = chips_of(table.chips[seat], symbol), chips_of(table.chips[leader], symbol)
        stack, showing, part = (
            chips_of(table.stacks, symbol),
            table.in_play & TILES_SHOWING[symbol],
            FIRST_PART + symbol,
        )
        survey.own_gain[symbol] = stack - 1 - ours + theirs if stack else 0
        survey.rival_gain[symbol] = stack - 1 + ours - theirs if stack else 0
        note(inputs, part, base + rows.CHIPS + ours * 11 + theirs)
        note(inputs, part, base + rows.STACK + stack)
        note(inputs, part, base + rows.HELD_SHOWING + count_bits(showing & hand))
        note(inputs, part, rows.UNSEEN_SHOWING + count_bits(showing & ~hand))
        note(inputs, part, rows.SYMBOL_CLOCK + clock)
    next_hand = 0 if has_bit(table.out, following) else count_bits(table.hands[following])
    note_scaled(inputs, WHOLE, base + rows.LEAD, (own - best) * POINT_SCALE)
    note(inputs, WHOLE, rows.WHOLE_CLOCK + clock)
    note(inputs, WHOLE, base + rows.CLOSE_LEAD + clipped(own - best, -6, 6))
    note(inputs, WHOLE, base + rows.SECOND_LEAD + clipped((own - second) // 2, -10, 10))
    note(inputs, WHOLE, base + rows.LEADER_SEAT + wait * 2 + has_bit(table.out, leader))
    note(inputs, WHOLE, base + rows.HAND_SIZES + count_bits(hand) * 6 + next_hand)


@inlined
def _describe_tiles(survey: Survey, inputs: Inputs, scoring: int, quiet: int, by_halves: int) -> None:
    """What the hand and the unseen tiles can do, given the tiles that fit each kind of cell."""
    base, hand, unseen, playable = survey.base, survey.hand, survey.unseen, quiet | by_halves
    kinds = (count_bits(hand & scoring) * 5 + count_bits(hand & ~playable)) * 5 + count_bits(hand & quiet)
    threat, risk = (
        held_chance(survey, count_bits(survey.threats & unseen)),
        held_chance(survey, survey.best_gain_risk),
    )
    note(inputs, WHOLE, base + rows.OWN_TILES + kinds)
    note(inputs, WHOLE, base + rows.UNSEEN_SCORING + min(count_bits(unseen & scoring), 15))
    note(inputs, WHOLE, base + rows.UNSEEN_USELESS + min(count_bits(unseen & ~playable), 7))
    note(inputs, WHOLE, base + rows.SAFEST_SET_UP + survey.risk)
    note(inputs, WHOLE, base + rows.THREAT + int(threat * 8 + 0.5) * 9 + gain_step(survey.worst_loss))
    note(inputs, WHOLE, base + rows.BEST_GAIN + gain_step(survey.best_gain) * 9 + int(risk * 8 + 0.5))
    note(inputs, WHOLE, base + rows.TWO_GAINS + gain_step(survey.best_assured) * 9 + gain_step(survey.second_assured))
    for scores in range(2):
        note(inputs, WHOLE, base + rows.ANSWERED + scores * 6 + ROUGHLY[count_bits(survey.answered[scores] & unseen)])
    while hand:
        tile = lowest_bit(hand)
        hand = without_lowest(hand)
        use = has_bit(scoring, tile) * 4 + has_bit(survey.paired, tile) * 2 + has_bit(by_halves, tile)
        note(inputs, WHOLE, base + rows.HELD_USE + KIND_OF_TILE[tile] * 8 + use)
        sole = 0
        for corner in range(4):
            competitors = count_bits(COMPETITORS[tile, corner] & unseen)
            survey.sole[min(competitors, 2), symbol_at(FACE_OF_TILE[tile], corner)] += 1
            sole += competitors == 0
        note(inputs, WHOLE, base + rows.HELD_SOLE + sole * 2 + has_bit(by_halves, tile))


@inlined
def _describe_sums(survey: Survey, inputs: Inputs) -> None:
    """What was added up for each symbol. It is cleared for the next table."""
    base = survey.base
    for symbol in range(4):
        for kind in range(2):
            part = FIRST_PART + symbol
            note_scaled(inputs, part, base + rows.RIVAL_SET_UP + kind, survey.rival_pairs[kind, symbol])
            note_scaled(inputs, part, base + rows.SOLE_CORNERS + kind, survey.sole[kind, symbol] / 2)
            survey.rival_pairs[kind, symbol] = survey.sole[kind, symbol] = 0


@inner
def describe(table: Table, seat: int, inputs: Inputs) -> None:
    survey, hand = table.survey, table.hands[seat]
    survey.hand = hand
    survey.unseen = unseen = table.in_play & ~hand
    survey.unseen_count = count_bits(unseen)
    survey.base = base = rows.FIRST_STAGE + stage_of(table, count_bits(hand)) * rows.STAGE_ROWS
    survey.threats = survey.paired = survey.answered[0] = survey.answered[1] = 0
    survey.worst_loss = survey.best_gain = survey.best_gain_risk = survey.best_assured = survey.second_assured = 0
    survey.risk = NO_SET_UP
    count_edges(survey)
    begin(inputs, 4, base + rows.OUTPUTS)
    _describe_race(table, seat, inputs)
    survey.pair_chance = held_chance(survey, 1) ** 2
    scoring = quiet = by_halves = 0
    for slot in range(table.frontier_size):
        cell, word = widened(table.frontier[slot]), word_at(table, slot)
        tiles = fitting_tiles(word) & (hand | unseen)
        if not tiles:
            continue
        own, others, halves = min(count_bits(tiles & hand), 2), count_bits(tiles & unseen), half_corners(word)
        if halves:
            by_halves |= tiles
            describe_set_ups(table, cell, word, inputs)
        else:
            quiet |= tiles
        if open_corners(word):
            scoring |= tiles
            describe_scoring_cell(table, cell, own, others, inputs)
            continue
        while halves:
            note(inputs, FIRST_PART + first_symbol(word, halves), base + rows.HALF_POINT + own * 6 + ROUGHLY[others])
            halves = without_lowest(halves)
    _describe_tiles(survey, inputs, scoring, quiet, by_halves)
    _describe_sums(survey, inputs)
