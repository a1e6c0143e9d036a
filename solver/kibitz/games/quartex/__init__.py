"""Quartex, and filling shapes with its tiles."""
