"""Retrains the Hirmu networks: `python -m kibitz.training --help`."""
