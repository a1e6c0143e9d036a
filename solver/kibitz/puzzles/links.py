"""From paper to a phone: a QR code that opens a puzzle on the site."""

from itertools import groupby

from pydantic import HttpUrl, ValidationError

from kibitz.show.picture import Picture, Shape, rectangle
from kibitz_models.errors import UnreadableError, quoted

LONGEST_SITE = 100  # With the longest ID, a square of the printed code is then still 0.4 mm.
CODE_MM, CLEAR_MM = 20, 3  # A scanner needs a clear border.
_OVERLAP = 0.04  # Or a viewer shows hairlines between the rows.


def read_site(link: str) -> str:
    """The address of the site's own page, from that of any of its screens."""
    try:
        address = HttpUrl(link)
    except ValidationError:
        said = f"{quoted(link)} is not a web address: give the site's whole one, as https://example.org/kibitz/"
        raise UnreadableError("link", said) from None
    if address.username or address.password:
        raise UnreadableError("link", "the address holds a name or a password, which every reader would get")
    if len(site := str(address).partition("#")[0]) > LONGEST_SITE:
        raise UnreadableError("link", f"the address is over {LONGEST_SITE} characters, too long for a small code")
    is_folder = "?" not in site and "." not in site.rpartition("/")[2]
    return site.rstrip("/") + "/" if is_folder else site


def code_picture(site: str, puzzle_id: str) -> Picture:
    """One unit wide."""
    import segno

    rows, picture = segno.make_qr(f"{site}#/puzzles/{puzzle_id}").matrix, Picture()
    for y, row in enumerate(rows):
        x = 0
        for is_dark, run in groupby(row):
            length = len(list(run))
            if is_dark:
                box = (side / len(rows) for side in (x, y, length, 1 + _OVERLAP))
                picture.add(Shape(rectangle(*box), "#000000"))
            x += length
    return picture
