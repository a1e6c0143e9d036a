"""What the value network is told about the points that are open or half done."""

from kibitz.kernels.bits import count_bits, has_bit, lowest_bit, widened, without_lowest
from kibitz.kernels.marks import inlined, inner
from kibitz.kernels.network import FIRST_PART, WHOLE, Inputs, note, note_scaled
from kibitz.kernels.quartex import rows
from kibitz.kernels.quartex.edges import (
    ANY_SYMBOL,
    BYTES_OF,
    TILES_AT,
    count_for,
    edge_of,
    pairs_of,
)
from kibitz.kernels.quartex.fields import (
    cell_after,
    first_symbol,
    fitting_tiles,
    half_corners,
    open_corners,
    symbol_at,
    with_symbol,
)
from kibitz.kernels.quartex.layout import (
    AROUND_CORNER,
    COVERED,
    KNOWN_SHIFT,
    REACHED,
    SIDE,
    Survey,
    Table,
)
from kibitz.kernels.quartex.rows import NO_SET_UP, PAIRS_ROUGHLY, POINT_SCALE, ROUGHLY, gain_step, held_chance


@inlined
def _spoilers(table: Table, cell: int, word: int) -> int:
    """The unseen tiles that could fix a scoring cell's last corner, so that no tile of ours would fit."""
    free, spoilers = (~word >> KNOWN_SHIFT) & 15, 0
    for symbol in range(4 if free else 0):
        corner = lowest_bit(free)
        if not fitting_tiles(with_symbol(word, corner, symbol)) & table.survey.hand:
            for theirs in range(4):
                neighbour = widened(table.cells[cell_after(cell, AROUND_CORNER[corner, theirs])])
                if neighbour & REACHED and theirs != corner:
                    spoilers |= fitting_tiles(with_symbol(neighbour, theirs, symbol))
    return spoilers & table.survey.unseen


@inlined
def _describe_our_cell(table: Table, cell: int, gain: int, others: int, inputs: Inputs) -> None:
    survey, word = table.survey, widened(table.cells[cell])
    spoilers, corners = _spoilers(table, cell, word), open_corners(word)
    spoiled = held_chance(survey, count_bits(spoilers))
    assured = 1 - held_chance(survey, count_bits(spoilers | (fitting_tiles(word) & survey.unseen)))
    note(
        inputs,
        WHOLE,
        survey.base + rows.KEPT_GAIN + (gain_step(gain) * 3 + min(others, 2)) * 5 + int(spoiled * 4 + 0.6),
    )
    note_scaled(inputs, WHOLE, survey.base + rows.ASSURED_GAIN, assured * gain * POINT_SCALE)
    while corners:
        row = survey.base + rows.ASSURED_POINT + (half_corners(word) != 0)
        note_scaled(inputs, FIRST_PART + first_symbol(word, corners), row, assured)
        corners = without_lowest(corners)
    expected = int(assured * gain + 0.5)
    survey.second_assured = max(survey.second_assured, min(survey.best_assured, expected))
    survey.best_assured = max(survey.best_assured, expected)
    if gain > survey.best_gain:
        survey.best_gain, survey.best_gain_risk = gain, others


@inner
def describe_scoring_cell(table: Table, cell: int, own: int, others: int, inputs: Inputs) -> None:
    survey, word = table.survey, widened(table.cells[cell])
    base, corners, exposed = survey.base, open_corners(word), held_chance(survey, others)
    kind, ours, others = (without_lowest(corners) != 0) * 2 + (half_corners(word) != 0), own > 0, min(others, 4)
    own_gain = rival_gain = 0
    while corners:
        symbol = first_symbol(word, corners)
        corners = without_lowest(corners)
        note(inputs, FIRST_PART + symbol, base + rows.OPEN_POINT + (kind * 3 + own) * 5 + others)
        note_scaled(inputs, FIRST_PART + symbol, base + rows.EXPOSED_POINT + kind * 2 + ours, exposed)
        own_gain += survey.own_gain[symbol]
        rival_gain += survey.rival_gain[symbol]
    note(inputs, WHOLE, base + rows.OWN_GAIN + gain_step(own_gain) * 10 + ours * 5 + others)
    note(inputs, WHOLE, base + rows.RIVAL_GAIN + gain_step(rival_gain) * 10 + ours * 5 + others)
    note_scaled(inputs, WHOLE, base + rows.EXPECTED_LOSS + ours, exposed * rival_gain * POINT_SCALE)
    note_scaled(inputs, WHOLE, base + rows.EXPECTED_GAIN + ours, (1 - exposed) * own_gain * POINT_SCALE)
    if others and rival_gain > 0:
        survey.threats |= fitting_tiles(word)
        survey.worst_loss = max(survey.worst_loss, rival_gain)
    if ours:
        _describe_our_cell(table, cell, own_gain, others, inputs)


@inlined
def _own_risk(survey: Survey, here: int, there: int, shared: int) -> int:
    """The fewest unseen tiles that could complete a point that we open, and could complete, by a `shared` symbol."""
    risk = NO_SET_UP
    while shared:
        symbol, shared = lowest_bit(shared), without_lowest(shared)
        tiles = (TILES_AT[here, 1 << symbol] | TILES_AT[there, 1 << symbol]) & survey.hand
        fewest = min(count_for(survey.unseen_counts[here], symbol), count_for(survey.unseen_counts[there], symbol))
        is_pair = without_lowest(tiles) != 0
        risk = min(risk, fewest if is_pair else NO_SET_UP)
        survey.paired |= tiles if is_pair else 0
    return risk


@inlined
def _describe_set_up(survey: Survey, inputs: Inputs, point: int, word: int, outer: int, mate: int, turn: int) -> None:
    """Two empty cells side by side share a half-done point, so two tiles would complete it.

    `outer` is the first cell's corner at the other point that they share. `turn` makes its corners the mate's.
    """
    base, symbol, scores = survey.base, symbol_at(word, point), (open_corners(word) | open_corners(mate)) != 0
    allowed = 1 << symbol_at(word, outer) if has_bit(word, KNOWN_SHIFT + outer) else ANY_SYMBOL
    here, there = edge_of(word, point, outer), edge_of(mate, point ^ turn, outer ^ turn)
    own_here, own_there = survey.own_symbols[here] & allowed, survey.own_symbols[there] & allowed
    risk = _own_risk(survey, here, there, own_here & own_there)
    pairs = pairs_of(survey.unseen_counts[here] & BYTES_OF[allowed], widened(survey.unseen_counts[there]))
    answered = TILES_AT[here, own_there] | TILES_AT[there, own_here]
    part, answers = FIRST_PART + symbol, ROUGHLY[count_bits(answered & survey.unseen)]
    note(inputs, part, base + rows.SET_UP + risk * 6 + PAIRS_ROUGHLY[pairs])
    note(inputs, part, base + rows.CHAIN + (scores * 6 + risk) * 6 + answers)
    survey.rival_pairs[int(scores), symbol] += min(pairs * survey.pair_chance, 1)
    survey.answered[int(scores)] |= answered
    if risk < NO_SET_UP:
        survey.risk = min(survey.risk, risk)
        note(inputs, WHOLE, base + rows.SET_UP_GAIN + gain_step(survey.own_gain[symbol]) * 5 + risk)


@inlined
def _describe_side(table: Table, inputs: Inputs, word: int, beside: int, first: int, second: int, turn: int) -> None:
    """The set-ups at the two corners that a cell shares with the cell `beside` it."""
    halves, mate = half_corners(word), widened(table.cells[beside])
    if (
        halves & ((1 << (4 * first)) | (1 << (4 * second)))
        and not mate & COVERED
        and fitting_tiles(mate) & table.in_play
    ):
        if has_bit(halves, 4 * first):
            _describe_set_up(table.survey, inputs, first, word, second, mate, turn)
        if has_bit(halves, 4 * second):
            _describe_set_up(table.survey, inputs, second, word, first, mate, turn)


@inlined
def describe_set_ups(table: Table, cell: int, word: int, inputs: Inputs) -> None:
    """Those that a cell shares with the cells to its right and below, so that each is told once."""
    _describe_side(table, inputs, word, cell_after(cell, 1), 1, 2, 1)
    _describe_side(table, inputs, word, cell_after(cell, SIDE), 2, 3, 3)
