"""Hirmu."""
