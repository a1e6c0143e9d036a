"""The kinds of Quartex puzzle."""
