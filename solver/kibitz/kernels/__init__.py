"""Compiled hot loops. Types and shapes are checked as they are called, but only valid positions may be packed."""
