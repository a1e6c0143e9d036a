"""Reads a PDF back as a reader would: its words, its ink and its codes."""

import numpy as np
import pypdfium2
import zxingcpp
from pypdf import PdfReader


def texts_of(pdf):
    return [" ".join(page.extract_text().split()) for page in PdfReader(pdf).pages]


def assert_fonts_embedded(pdf):
    fonts = [font for page in PdfReader(pdf).pages for font in page["/Resources"]["/Font"].values()]
    assert fonts
    assert all("/FontFile2" in font.get_object().get("/FontDescriptor", {}) for font in fonts)


def rendered(pdf, dots_an_inch):
    with pypdfium2.PdfDocument(pdf) as document:
        return [page.render(scale=dots_an_inch / 72, grayscale=True).to_pil().copy() for page in document]


def inked(pdf):
    """For each page, in millimetres: the clear margins at its left and right, and the height of its ink.

    The page's number is left out.
    """
    for image in rendered(pdf, 50.8):
        is_ink = np.array(image)[: -2 * 17] < 235
        columns, rows = (np.flatnonzero(is_ink.any(axis)) for axis in (0, 1))
        yield columns[0] / 2, (image.width - columns[-1]) / 2, len(rows) and (rows[-1] - rows[0]) / 2


def codes_in(image):
    return [code.text for code in sorted(zxingcpp.read_barcodes(image), key=lambda code: code.position.top_left.y)]
