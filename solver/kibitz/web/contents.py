"""What the page is made of: its folders, and the list of games that it reads before it asks anything."""

from pathlib import Path

from kibitz.games import kits
from kibitz_models.schema import Json

STATIC = Path(__file__).with_name("static")
CONTENTS = "static/contents.json"
POLICY = "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'none'"


def page_folders() -> dict[str, Path]:
    """By address, the inner ones first."""
    return {f"static/games/{kit.name}": kit.page.folder for kit in kits() if kit.page.folder} | {"static": STATIC}


def page_contents() -> Json:
    shown = (kit for kit in kits() if kit.page.folder)
    return {"games": [{"name": kit.name, "title": kit.title, "seats": list(kit.game.seats)} for kit in shown]}
