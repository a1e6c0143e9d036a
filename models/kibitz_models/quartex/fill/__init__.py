"""Covering a shape with corner-matching tiles."""
