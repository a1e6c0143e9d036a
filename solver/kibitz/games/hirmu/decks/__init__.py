"""Users' Hirmu decks: reading them as they were saved, and reporting on them."""
