"""Pictures in a PDF, and the fonts that it embeds: the DejaVu that comes with Matplotlib."""

import io
import unicodedata
from importlib.metadata import distribution
from typing import Any

from reportlab.lib import colors
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from kibitz.show.picture import Label, Picture, Shape

FONT, BOLD = "DejaVuSans", "DejaVuSans-Bold"
for _name in (FONT, BOLD):  # Matplotlib itself is slow to import.
    _file = distribution("matplotlib").locate_file(f"matplotlib/mpl-data/fonts/ttf/{_name}.ttf")
    pdfmetrics.registerFont(TTFont(_name, _file))
pdfmetrics.registerFontFamily(FONT, normal=FONT, bold=BOLD)


def unprintable(text: str) -> str | None:
    """The first character that the fonts lack, or that runs from right to left, which would come out reversed."""
    faces = [pdfmetrics.getFont(name).face for name in (FONT, BOLD)]
    for character in text:
        is_missing = any(ord(character) not in face.charToGlyph for face in faces)
        if is_missing or unicodedata.bidirectional(character) in ("R", "AL") or not character.isprintable():
            return character
    return None


def wrapped(text: str, size: float, width: float, *, bold: bool) -> tuple[list[str], float]:
    """Its lines, and the size at which even the longest word keeps within the width."""
    font = BOLD if bold else FONT
    lines = simpleSplit(text, font, size, width)
    return lines, min(size, width / max(pdfmetrics.stringWidth(line, font, 1) for line in lines))


def draw(canvas: Any, picture: Picture, scale: float) -> None:
    """With its bottom left corner at the origin, and `scale` points to a unit."""
    left, _, _, bottom = picture.bounds
    canvas.setLineJoin(1)
    for part in picture.parts:
        if part.fill != "none":
            canvas.setFillColor(colors.HexColor(part.fill))
        if isinstance(part, Label):
            write = {"start": canvas.drawString, "middle": canvas.drawCentredString, "end": canvas.drawRightString}
            canvas.setFont(BOLD if part.bold else FONT, part.size * scale)
            write[part.anchor]((part.at[0] - left) * scale, (bottom - part.baseline) * scale, part.text)
        else:
            _polygon(canvas, part, [((x - left) * scale, (bottom - y) * scale) for x, y in part.points], scale)


def _polygon(canvas: Any, shape: Shape, points: list[tuple[float, float]], scale: float) -> None:
    path = canvas.beginPath()
    path.moveTo(*points[0])
    for point in points[1:]:
        path.lineTo(*point)
    path.close()
    if shape.stroke != "none":
        canvas.setStrokeColor(colors.HexColor(shape.stroke))
        canvas.setLineWidth(shape.width * scale)
        canvas.setDash([shape.dash * scale] if shape.dash else [])
    canvas.drawPath(path, stroke=shape.stroke != "none", fill=shape.fill != "none")


def picture_pdf(picture: Picture, scale: float, margin: float, author: str) -> bytes:
    """One page, no larger than the picture and its margin."""
    stored, size = io.BytesIO(), [(side + 2 * margin) * scale for side in picture.size]
    canvas = Canvas(stored, size, invariant=True, initialFontName=FONT)
    canvas.setTitle(picture.title)
    canvas.setAuthor(author)
    canvas.translate(margin * scale, margin * scale)
    draw(canvas, picture, scale)
    canvas.save()
    return stored.getvalue()
