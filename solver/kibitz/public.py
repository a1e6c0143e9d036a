"""Everything that `import kibitz` offers. Later releases keep all of it working."""

from kibitz.api.books import make_puzzles, write_book
from kibitz.api.exports import Export, export
from kibitz.api.panels import write_panels
from kibitz.api.play import Move, Moves, Scores, hint, moves, score_position
from kibitz.api.puzzles import Attempt, Puzzle, Step, check, puzzle
from kibitz.api.requests import ask
from kibitz.api.review import review
from kibitz.api.simulation import simulate
from kibitz.api.tournament import tournament
from kibitz.arena.forfeits import Forfeit
from kibitz.arena.standings import Placing, TournamentResult
from kibitz.command import to_json
from kibitz.games.domino.answers import DominoHint, HelpfulTile
from kibitz.games.domino.commands import score_hand, score_hands
from kibitz.games.domino.groupings import Group, Grouping, HandScore, HandScores
from kibitz.games.hirmu.answers import ColumnReading, DeckReading
from kibitz.games.hirmu.commands import TrickVerdict, inspect_deck, judge_hirmu, load_deck, study_deck
from kibitz.games.hirmu.decks.report import CardOdds, DeckReport
from kibitz.games.jungle_speed.answers import Handicap, ReactionSimulation, TableHint
from kibitz.games.jungle_speed.commands import GrabVerdict, judge_jungle_speed, simulate_jungle_speed
from kibitz.games.position import Position
from kibitz.games.quartex.commands import Fill, Perft, Plan, fill, perft, plan
from kibitz.play.review import Review, ReviewedMove
from kibitz.search.advice import Hint, HintedMove
from kibitz.search.shares import Simulation
from kibitz_models.cautions import KibitzWarning
from kibitz_models.errors import IllegalMoveError, ImpossibleError, KibitzError, UnreadableError

__all__ = [
    "Attempt",
    "CardOdds",
    "ColumnReading",
    "DeckReading",
    "DeckReport",
    "DominoHint",
    "Export",
    "Fill",
    "Forfeit",
    "GrabVerdict",
    "Group",
    "Grouping",
    "HandScore",
    "HandScores",
    "Handicap",
    "HelpfulTile",
    "Hint",
    "HintedMove",
    "IllegalMoveError",
    "ImpossibleError",
    "KibitzError",
    "KibitzWarning",
    "Move",
    "Moves",
    "Perft",
    "Placing",
    "Plan",
    "Position",
    "Puzzle",
    "ReactionSimulation",
    "Review",
    "ReviewedMove",
    "Scores",
    "Simulation",
    "Step",
    "TableHint",
    "TournamentResult",
    "TrickVerdict",
    "UnreadableError",
    "ask",
    "check",
    "export",
    "fill",
    "hint",
    "inspect_deck",
    "judge_hirmu",
    "judge_jungle_speed",
    "load_deck",
    "make_puzzles",
    "moves",
    "perft",
    "plan",
    "puzzle",
    "review",
    "score_hand",
    "score_hands",
    "score_position",
    "simulate",
    "simulate_jungle_speed",
    "study_deck",
    "to_json",
    "tournament",
    "write_book",
    "write_panels",
]
