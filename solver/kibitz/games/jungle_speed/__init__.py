"""Jungle Speed."""
