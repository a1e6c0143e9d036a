"""Pictures and the terminal, for any game."""
