"""A picture as a PNG that is fit for print."""

import io

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from kibitz.show.picture import PAPER, Label, Picture, Shape

DOTS_AN_INCH = 320
_ALIGNED = {"start": "left", "middle": "center", "end": "right"}


def picture_png(picture: Picture, scale: float, margin: float) -> bytes:
    """`scale` is in points to a unit. Labels lie over all shapes."""
    left, top, right, bottom = picture.bounds
    across, down = ((side + 2 * margin) * scale / 72 for side in (right - left, bottom - top))
    figure = Figure((across, down), DOTS_AN_INCH, facecolor=PAPER)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(left - margin, right + margin), ylim=(bottom + margin, top - margin))
    axes.set_axis_off()
    shapes = [part for part in picture.parts if isinstance(part, Shape)]
    outlines = PolyCollection(
        [shape.points for shape in shapes],
        facecolors=[shape.fill for shape in shapes],
        edgecolors=[shape.stroke for shape in shapes],
        linewidths=[shape.width * scale for shape in shapes],
        linestyles=[(0, (shape.dash / shape.width,) * 2) if shape.dash else "solid" for shape in shapes],
        joinstyle="round",
        snap=False,
    )
    axes.add_collection(outlines, autolim=False)
    for label in (part for part in picture.parts if isinstance(part, Label)):
        font = {"family": "DejaVu Sans", "size": label.size * scale, "weight": "bold" if label.bold else "normal"}
        where = label.at[0], label.baseline
        axes.text(*where, label.text, font, color=label.fill, ha=_ALIGNED[label.anchor], parse_math=False, usetex=False)
    pixels, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
    image = Image.frombytes("RGBA", size, pixels).convert("RGB")
    (about := PngInfo()).add_text("Title", picture.title)
    image.save(stored := io.BytesIO(), "png", pnginfo=about, dpi=(DOTS_AN_INCH, DOTS_AN_INCH), compress_level=3)
    return stored.getvalue()
