"""Puzzles of any game, with exactly one answer: made, proven, graded and printed."""
