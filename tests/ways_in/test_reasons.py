"""Every reason is short, and every claim in it is checked by playing the moves through the rules."""

import json
import random
import re
from collections import Counter
from dataclasses import replace
from itertools import permutations
from statistics import fmean

import pytest

import kibitz
from kibitz.games import kit_named
from kibitz.play.hints import find_advice
from kibitz.search.advice import Advice, Hint, Rated
from kibitz.search.query import Query
from kibitz_models.chance import SeededChance
from kibitz_models.deadline import Deadline
from kibitz_models.domino.best import best_score
from kibitz_models.domino.tiles import read_tiles
from kibitz_models.pieces import listed
from kibitz_models.quartex import rules as quartex
from kibitz_models.quartex.board import point_name
from kibitz_models.quartex.tiles import COLOURS, SYMBOLS
from kibitz_models.words import Piece, Point, plain
from support import EXAMPLES, example, played, run_here

NUMBERS = {"a": 1, "two": 2, "three": 3, "four": 4}
CHIPS = r"((?:a|two|three|four) (?:\w+ )?chips?(?: and \w+ \w+ chips?)?)"


class Claim:
    """A reason for `move`, which a search set against `other`."""

    def __init__(self, view, move, other, reason):
        self.view, self.seat, self.reason = view, view.to_move, reason
        self.rated, self.other_rated, self.move, self.other = move, other, move.move, other.move


class QuartexClaim(Claim):
    def after(self, move):
        return quartex.lay(self.view, move)

    def taken(self, before, after):
        return (
            Counter({s: was - now for s, was, now in zip(SYMBOLS, before.stacks, after.stacks, strict=True)})
            + Counter()
        )

    def are(self, text, chips):
        if text in ("three chips", "four chips"):
            return chips.total() == NUMBERS[text.split()[0]]
        said = {colour: NUMBERS[count] for count, colour in re.findall(r"(\w+) (\w+) chip", text)}
        return said == {COLOURS[symbol]: count for symbol, count in chips.items()}

    def takes(self, move, text):
        return self.are(text, self.taken(self.view, self.after(move)))

    def change(self, move):
        was, now = quartex.scores(self.view), quartex.scores(self.after(move))
        return [after - before - (seat == self.seat) for seat, (before, after) in enumerate(zip(was, now, strict=True))]

    def lead(self, move):
        scores = quartex.scores(self.after(move))
        return scores.pop(self.seat) - max(scores)

    def earnings(self, move, tiles):
        """The chips of each way to lay one of these tiles next."""
        after = self.after(move).with_hand(self.seat, tuple(tiles))
        ways = ((way.tile, self.taken(after, quartex.lay(after, way))) for way in quartex.moves(after))
        return [(tile, chips) for tile, chips in ways if chips]

    def rivals_tiles(self):
        rivals = [p for seat, p in enumerate(self.view.players) if seat != self.seat and p.active]
        unseen = self.view.unseen if any(isinstance(p.hand, int) for p in rivals) else []
        return [*unseen, *(tile for p in rivals for tile in listed(p.hand))]

    def takers(self, move):
        return len({tile for tile, _ in self.earnings(move, self.rivals_tiles())})

    def sets_up(self, move, text, tiles=None):
        hand = self.after(move).hand_of(self.seat)
        return set(tiles or ()) <= set(hand) and any(self.are(text, c) for _, c in self.earnings(move, tiles or hand))

    def finishes_lit(self, position, tiles):
        """For each way to lay one of these tiles, which of the reason's points it finishes."""
        holding = position.with_hand(self.seat, tuple(tiles))
        for way in quartex.moves(holding):
            done = {point_name(mark.point) for mark in holding.board.finished_by(way.cell)}
            yield [point.point in done for point in self.reason.lit]

    def could_take_now(self, move):
        return any(map(all, self.finishes_lit(self.view, self.after(move).hand_of(self.seat))))

    def is_contested(self, move):
        return any(map(any, self.finishes_lit(self.after(move), self.rivals_tiles())))

    def fits_more(self, keeping, kept, spending, spent):
        def cells(tile):
            return len({way.cell for way in quartex.moves(self.view) if way.tile == tile})

        return (spending.tile, keeping.tile) == (kept, spent) and cells(kept) > cells(spent)

    def check_lights(self):
        boards = [self.after(move).board for move in (self.move, self.other)]
        for point in self.reason.lit:
            at = tuple(int(number) - 0.5 for number in point.point.split(","))
            assert any(b.quarters.get(at, 0) >= 3 and COLOURS[b.symbols[at]] in point.called for b in boards)
        assert self.reason.lit or not re.search("(yellow|red|blue|purple) chip", plain(self.reason.words))
        assert all(isinstance(point, Point) for point in self.reason.lit)


def sequel_gap(claim, field):
    return getattr(claim.rated.sequel, field) - getattr(claim.other_rated.sequel, field)


QUARTEX = {
    rf"it takes {CHIPS}, which makes a rival's chips worth (\d+) points? less": lambda c, chips, points: (
        c.takes(c.move, chips) and -int(points) in [one for seat, one in enumerate(c.change(c.move)) if seat != c.seat]
    ),
    rf"it takes {CHIPS}, and leaves no corner that a rival can finish": lambda c, chips: (
        c.takes(c.move, chips) and not c.takers(c.move)
    ),
    rf"it takes {CHIPS}, which adds (\d+) points? to your score": lambda c, chips, points: (
        c.takes(c.move, chips) and c.change(c.move)[c.seat] == int(points)
    ),
    rf"it takes {CHIPS}": lambda c, chips: c.takes(c.move, chips),
    rf"it leaves {CHIPS} alone: .*": lambda c, chips: c.takes(c.other, chips) and c.change(c.other)[c.seat] < 0,
    rf"it takes {CHIPS}, which makes your own chips worth less": lambda c, chips: (
        c.takes(c.move, chips) and c.change(c.move)[c.seat] < 0
    ),
    rf"it takes {CHIPS}, but the better move takes {CHIPS}, which gains you more": lambda c, ours, theirs: (
        c.takes(c.move, ours) and c.takes(c.other, theirs) and c.lead(c.other) > c.lead(c.move)
    ),
    rf"it takes no chip, but the better move takes {CHIPS}": lambda c, chips: (
        c.after(c.move).stacks == c.view.stacks and c.takes(c.other, chips)
    ),
    rf"it lets a rival take {CHIPS}": lambda c, chips: any(
        c.are(chips, won)
        for seat, player in enumerate(c.view.players)
        for _, won in c.earnings(c.move, listed(player.hand))
        if seat != c.seat
    ),
    r"a rival could take a chip next, with any of (\d+) unseen tiles?": lambda c, n: c.takers(c.move) == int(n) > 0,
    r"it leaves no corner that a rival can finish": lambda c: c.takers(c.move) == 0 < c.takers(c.other),
    r"it is safer: only (\d+) unseen tiles? can give a rival a chip next(?:, instead of (\d+))?": lambda c, n, many: (
        c.takers(c.move) == int(n) < c.takers(c.other) == int(many or c.takers(c.other))
    ),
    rf"it sets up {CHIPS} for your (\w+), (unless|and no) .*": lambda c, chips, tile, risk: (
        c.sets_up(c.move, chips, [tile])
        and not c.could_take_now(c.move)
        and c.is_contested(c.move) == (risk == "unless")
    ),
    rf"it keeps your (\w+) for {CHIPS} next turn, unless .*": lambda c, tile, chips: (
        c.sets_up(c.move, chips, [tile]) and c.could_take_now(c.move) and c.is_contested(c.move)
    ),
    rf"it saves {CHIPS} for your (\w+) later, since no .*": lambda c, chips, tile: (
        c.sets_up(c.move, chips, [tile]) and c.could_take_now(c.move) and not c.is_contested(c.move)
    ),
    rf"there is no hurry to take {CHIPS}, since no .*": lambda c, chips: (
        c.takes(c.move, chips) and c.sets_up(c.other, chips) and not c.is_contested(c.other)
    ),
    rf"it uses up your (\w+), which could take {CHIPS}": lambda c, tile, chips: (
        c.move.tile == tile and c.sets_up(c.other, chips, [tile]) and c.could_take_now(c.other)
    ),
    rf"it leaves you no chip to take next turn, but the better move leaves you {CHIPS}": lambda c, chips: (
        not c.earnings(c.move, c.after(c.move).hand_of(c.seat)) and c.sets_up(c.other, chips)
    ),
    rf"the better move leaves you more for your next turn: {CHIPS}": lambda c, chips: c.sets_up(c.other, chips),
    r"it keeps your (\w+), which fits in more places than (\w+)": lambda c, a, b: c.fits_more(c.move, a, c.other, b),
    r"it uses up your (\w+), which fits in more places than (\w+)": lambda c, a, b: c.fits_more(c.other, a, c.move, b),
    r"it makes it (less|more) likely that a rival takes a chip next": lambda c, way: (
        (sequel_gap(c, "rival") > 0) == (way == "more")
    ),
    r"it gives you a (better|smaller) chance of a chip on your next turn": lambda c, way: (
        (sequel_gap(c, "own") > 0) == (way == "better")
    ),
}


class DominoClaim(Claim):
    game = kit_named("domino").game

    def score(self, move):
        hand = self.view.hand_of(self.seat)
        if move.verb == "wall":
            return round(fmean(best_score(tuple(sorted((*hand, tile)))) for tile in self.view.unseen))
        return best_score(self.game.play(self.view, move, SeededChance(0)).hand_of(self.seat))

    def tiles(self, move):
        """The mover's and the rivals' at the end, when all draw from the wall and keep all."""
        chance = SeededChance(0)
        state = self.game.play(self.game.sample(self.view, chance), move, chance)
        while state.to_move is not None:
            state = self.game.play(state, self.game.moves(state)[0], chance)
        counts = [len(player.hand) for player in state.players]
        return counts.pop(self.seat), sum(counts)

    def mates(self, text):
        return sum(bool(set(text.split("|")) & set(str(tile).split("|"))) for tile in self.view.unseen)

    def may_be_taken(self, discard, text):
        after = self.game.play(self.view, discard, SeededChance(0))
        return f"take {text}" in map(str, self.game.moves(after))

    def joins(self, suit):
        group = list(read_tiles(" ".join(piece.piece for piece in self.reason.lit)))
        hand = (*self.view.hand_of(self.seat), self.move.tile)
        rest = tuple(sorted(set(hand) - set(group)))
        is_best = best_score(tuple(sorted(group))) + best_score(rest) == self.score(self.move)
        return self.move.tile in group and all(int(suit) in tile for tile in group) and is_best

    def check_lights(self):
        assert all(next(read_tiles(piece.piece)) in self.view.named for piece in self.reason.lit)


N = r"(-?\d+)"


def scores_are(claim, ours, theirs):
    return (claim.score(claim.move), claim.score(claim.other)) == (int(ours), int(theirs))


DOMINO = {
    rf"it joins your (\d)s, and brings your score to {N}": lambda c, suit, n: (
        c.joins(suit) and c.score(c.move) == int(n)
    ),
    rf"it brings your score to {N}": lambda c, n: c.score(c.move) == int(n),
    rf"a wall tile brings your score to about {N} on average, and \S+ only to {N}": scores_are,
    rf"\S+ brings your score only to {N}, and a wall tile to about {N} on average": scores_are,
    rf"a wall tile brings your score to about {N} on average, but \S+ brings it to {N}": scores_are,
    rf"it keeps your score at {N}, which would be {N} without \S+": scores_are,
    rf"without \S+, your score falls from {N} to {N}": lambda c, high, low: scores_are(c, low, high),
    rf"it leaves your score at {N}, (?:and the other move only|but the better move) at {N}": scores_are,
    r"it gets you one tile (more|fewer), if .*": lambda c, way: (
        c.tiles(c.move)[0] - c.tiles(c.other)[0] == (1 if way == "more" else -1)
    ),
    r"it gives your rivals? one tile (more|fewer), if .*": lambda c, way: (
        c.tiles(c.move)[1] - c.tiles(c.other)[1] == (1 if way == "more" else -1)
    ),
    r"it keeps (\S+) away from your rivals": lambda c, tile: str(c.move.tile) != tile and c.may_be_taken(c.other, tile),
    r"it lets a rival take (\S+)": lambda c, tile: c.may_be_taken(c.move, tile),
    r"it keeps (\S+), which shares a number with (\d+) .*": lambda c, tile, n: (
        str(c.other.tile) == tile and c.mates(tile) == int(n)
    ),
    r"it gives up (\S+), which shares a number with (\d+) .*": lambda c, tile, n: (
        str(c.move.tile) == tile and c.mates(tile) == int(n)
    ),
}


class HirmuClaim(Claim):
    game = kit_named("hirmu").game

    def card(self, name):
        return self.view.deck.by_name[name]

    def cards(self, move):
        return listed(move.cards) or self.view.hand_of(self.seat)

    def is_play(self, text):
        cards, attribute = self.cards(self.move), self.move.attribute or self.view.attribute
        total = sum(
            self.card(name).values[self.view.deck.attributes.index(attribute)] for name in cards if text != "a special"
        )
        return self.card(cards[0]).special if text == "a special" else text == f"{attribute} {total / 10**6:g}"

    def is_as_often(self, often, share, slack):
        tenths = re.search(r"\d+(?= times)", often)
        said = {"every time": 1, "nearly every time": 0.98, "less than once in 10": 0.02, "about once in 10": 0.1}
        return abs((int(tenths[0]) / 10 if tenths else said[often]) - share) <= (
            0 if often in ("every time", "0 times in 10") else slack
        )

    def best_share(self, name, attribute=None):
        others = self.view.deck.cards
        rankings = map(self.view.ranking, [attribute] if attribute else self.view.deck.attributes)
        return max(sum(r.strength((name,)) > r.strength((one.name,)) for one in others) for r in rankings)

    def saves(self, saving, spending, kind, name, attribute):
        ours, theirs = set(listed(saving.cards)), set(listed(spending.cards))
        is_stronger = all(self.best_share(name, attribute) > self.best_share(other) for other in ours - theirs)
        is_so = self.card(name).special if "special" in kind else is_stronger
        return name in theirs - ours and is_so

    def check_lights(self):
        assert all(isinstance(one, Piece) and one.piece in self.view.hand_of(self.seat) for one in self.reason.lit)


SAVED = r"(your special, |)([^,]+?)(?:, which is stronger on (\w+))?,?"
HIRMU = {
    r"a special beats every creature": lambda c: c.card(c.cards(c.move)[0]).special,
    # `tests/hirmu` holds `trick` to what happens in play.
    r"(?:against best play, )?(.+) takes this trick (.+)": lambda c, play, often: (
        c.is_play(play) and c.is_as_often(often, c.rated.trick, 0.051)
    ),
    rf"it saves {SAVED} for a later trick": lambda c, *card: c.saves(c.move, c.other, *card),
    rf"it uses up {SAVED} too soon": lambda c, *card: c.saves(c.other, c.move, *card),
    r"it (?:lays|risks) (\d) cards.*": lambda c, n: len(c.move.cards) == int(n) > len(c.other.cards),
    r"it (?:lays|risks) only (\d) cards?.*": lambda c, n: len(c.move.cards) == int(n) < len(c.other.cards),
}
GAMES = {"quartex": (QuartexClaim, QUARTEX), "domino": (DominoClaim, DOMINO), "hirmu": (HirmuClaim, HIRMU)}


def positions_of(name, players, seed, options):
    """Most of the moves are the network's, so that chips are taken and groups are built."""
    kit, chance, chooser = kit_named(name), SeededChance(seed), random.Random(seed)
    positions = [kit.game.start(players, chance, options)]
    while (position := positions[-1]).to_move is not None:
        good = kit.engine.choose(kit.game.view(position, position.to_move), Query(playouts=1), Deadline())
        positions.append(
            kit.game.play(position, chooser.choice([good, good, chooser.choice(kit.game.moves(position))]), chance)
        )
    return [hoarded(position) if name == "quartex" and seed % 2 == 0 else position for position in positions[:-1]]


def hoarded(position):
    """Seat 0 has all the chips and four more of each, so that one more can harm its taker, or its rival most."""
    chips = [tuple(quartex.STACK_SIZE - max(left - 4, 0) for left in position.stacks), *[(0, 0, 0, 0)] * 4]
    return replace(
        position, players=tuple(replace(p, chips=held) for p, held in zip(position.players, chips, strict=False))
    )


def claims_at(name, view):
    """Every contrast of every pair of some moves, whichever is better, and not only those that a hint would tell."""
    kit = kit_named(name)
    comparison = kit.engine.comparison(view, ())
    ranked = kit.engine.advise(view, Query(playouts=400, top=100, seconds=5), Deadline(5)).moves
    for better, worse in permutations(ranked[:3] + ranked[3:][-1:], 2):
        for contrast in comparison.contrasts(better, worse):
            if contrast.weight > 0:
                yield from ((better, worse, contrast.praise), (worse, better, contrast.blame))


@pytest.mark.parametrize(
    ("name", "tables", "every"),
    [
        ("quartex", [(2, {}), (3, {}), (2, {"removed_face_up": False}), (5, {})], 3),
        ("domino", [(2, {}), (3, {}), (4, {}), (2, {}), (3, {})], 1),
        (
            "hirmu",
            [
                (2, {"mode": "clan"}),
                (3, {"mode": "multi-card"}),
                (3, {"mode": "one-card"}),
                (2, {"mode": "multi-card"}),
            ],
            3,
        ),
    ],
)
def test_every_claim_is_true_by_the_rules(name, tables, every):
    game, (claim_of, checks), made = kit_named(name).game, GAMES[name], Counter()
    kit_named(name).engine.warm_up()
    for seed, (players, options) in enumerate(tables):
        for position in positions_of(name, players, seed, options)[::-every]:
            view = position if (name, seed) == ("quartex", 1) else game.view(position, position.to_move)
            known = quartex.deduce(view) if name == "quartex" else view
            for ours, theirs, reason in claims_at(name, view):
                text, claim = plain(reason.words), claim_of(known, ours, theirs, reason)
                [(pattern, found), *_] = [(one, found) for one in checks if (found := re.fullmatch(one, text))] or [
                    (text, 0)
                ]
                assert checks[pattern](claim, *found.groups()), (
                    text,
                    str(ours.move),
                    str(theirs.move),
                    game.write(view),
                )
                claim.check_lights()
                made[pattern] += 1
    assert made.total() > 300
    assert len(made) >= len(checks) - 1, "\n".join(set(checks) - set(made))


def searching(monkeypatch, *figures, status="estimated"):
    """A search of the example that gives its first moves these chances and margins."""
    position = kibitz.Position.from_json(example("table.json"))._state
    game, real = kit_named("quartex").game, find_advice(position, Query(playouts=1900, top=3)).moves
    moves = [
        Rated(rated.move, win, (win, win), margin, noise=0.01, line=[rated.move] if status == "proven" else None)
        for rated, (win, margin) in zip(real, figures, strict=False)
    ]
    monkeypatch.setattr(kit_named("quartex").engine, "advise", lambda *_: Advice(moves, Hint(status=status)))
    assert str(moves[0].move) == "YYBP@-1,-5" in map(str, game.moves(position))
    return position, [rated.move for rated in moves]


def test_the_reason_is_against_the_next_best_or_the_idea_and_level_moves_are_only_called_that(monkeypatch):
    position, (best, second, third) = searching(monkeypatch, (0.7, 5), (0.695, 5), (0.5, 0))
    reasons = [hinted.why for hinted in find_advice(position, Query(playouts=1)).written().moves]
    assert reasons == [
        f"it looks about as good as {second}",
        f"it looks about as good as {best}",
        "it takes no chip, but the better move takes a purple chip",
    ]
    first = find_advice(position, Query(playouts=1, include=(third,))).moves[0]
    assert plain(first.why.words) == "it takes a purple chip, which adds 9 points to your score"
    assert [point.point for point in first.why.lit] == ["-1,-4"]


def test_a_proven_ending_says_by_how_much(monkeypatch):
    position, _ = searching(monkeypatch, (1, 30), (0, -2), status="proven")
    assert [hinted.why for hinted in find_advice(position, Query(playouts=1)).written().moves] == [
        "with best play on both sides, you win by 30",
        "with best play on both sides, you lose by 2",
    ]


@pytest.mark.parametrize(("gap", "stays"), [(0.01, True), (0.02, False)])
def test_the_move_on_show_stays_first_until_it_is_beaten_beyond_the_noise(monkeypatch, gap, stays):
    position, (best, held) = searching(monkeypatch, (0.6 + gap, 5), (0.6, 5))
    assert find_advice(position, Query(playouts=1, held=held)).moves[0].move == (held if stays else best)


def test_long_names_never_make_a_long_reason():
    names = [f"The Very Long Name Of Creature Number {n} In My Own Home Made Deck Of Cards" for n in range(8)]
    cards = [{"name": name, "clan": "all", "values": {"size": n, "age": 9 - n}} for n, name in enumerate(names)]
    players = [{"hand": names[2:6]}, {"hand": 4}]
    table = {"game": "hirmu", "mode": "clan", "to_move": 0, "deck": {"attributes": ["size", "age"], "cards": cards}}
    found = find_advice(kibitz.Position.from_json(table | {"players": players})._state, Query(playouts=100, top=30))
    assert max(len(plain(rated.why.words).split()) for rated in found.moves) <= 20


@pytest.mark.parametrize(
    ("name", "players", "options"),
    [("quartex", 2, {}), ("quartex", 5, {}), ("domino", 4, {}), ("hirmu", 6, {"mode": "multi-card", "hand_size": 10})],
)
def test_a_plain_hint_fits_in_40_lines(tmp_path, name, players, options):
    game = kit_named(name).game
    positions, _ = played(game, players, 3, options)
    for position in (positions[0], positions[len(positions) // 2], positions[-6]):
        (tmp_path / "at.json").write_text(json.dumps(game.write(position)))
        shown = run_here("hint", tmp_path / "at.json", "--playouts", 200).stdout
        assert 8 < len(shown.splitlines()) <= 40
        assert not re.search("playout|noise|range", shown)


def test_why_adds_the_figures():
    shown = run_here("hint", EXAMPLES / "table.json", "--playouts", 1900, "--why").stdout
    for part in ("playouts", "95% range", r"chips taken +a purple chip +no chip", "likely to win|within the noise"):
        assert re.search(part, shown)
