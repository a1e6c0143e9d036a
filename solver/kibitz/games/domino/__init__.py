"""Domino rummy."""
