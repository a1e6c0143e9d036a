"""Users' Hirmu decks. A source becomes a table, each column gets a role, and the two make a deck."""
