"""A page as PNG."""

import io
from math import sqrt

from PIL import Image, ImageDraw

from ...solvers.errors import InputError
from .fonts import runs, sized
from .shapes import Box, Dot, Label, Page, Stroke

PIXELS_PER_POINT, FEWEST_PIXELS_PER_POINT = 3.0, 0.4
MOST_PIXELS = 50_000_000


def as_png(page: Page) -> bytes:
    scale = min(PIXELS_PER_POINT, sqrt(MOST_PIXELS / (page.width * page.height)))
    if scale < FEWEST_PIXELS_PER_POINT:
        raise InputError("this would not be legible within 50 megapixels; write a PDF or an SVG")
    image = Image.new("L", (int(page.width * scale), int(page.height * scale)), 255)
    draw = ImageDraw.Draw(image)
    for shape in page.shapes:
        match shape:
            case Box(x, y, width, height, grey):
                draw.rectangle([scale * n for n in (x, y, x + width, y + height)], grey)
            case Dot(x, y, r, grey):
                draw.ellipse([scale * n for n in (x - r, y - r, x + r, y + r)], grey)
            case Stroke(points, width, grey):
                pixels = [(x * scale, y * scale) for x, y in points]
                draw.line(pixels, grey, max(1, round(width * scale)), joint="curve")
            case Label(x, y, text, size, grey):
                pieces = [(sized(font, size * scale), piece) for font, piece in runs(text)]
                left = x * scale - sum(font.getlength(piece) for font, piece in pieces) / 2
                for font, piece in pieces:
                    draw.text((left, y * scale), piece, grey, font, anchor="ls")
                    left += font.getlength(piece)
    data = io.BytesIO()
    image.save(data, "PNG", dpi=(72 * scale, 72 * scale))
    return data.getvalue()
