"""Reads a QR code off character cells, as a phone's camera would see them."""

import numpy as np
import zxingcpp
from rich.color import Color

DARK, LIGHT = 20, 250


def scan(lines, background):
    """Takes lines of Rich segments, and the brightness of the terminal's own background."""

    def brightness(colour, default):
        return (
            default
            if colour is None or colour == Color.default()
            else sum(colour.get_truecolor()) // 3
        )

    lines = [[(char, each.style) for each in line for char in each.text] for line in lines]
    picture = np.full((len(lines) * 2 + 8, max(map(len, lines)) + 8), background, np.uint8)
    for y, line in enumerate(lines):
        for x, (char, style) in enumerate(line):
            paper = brightness(style and style.bgcolor, background)
            ink = brightness(style and style.color, 255 - background)
            picture[y * 2 + 4 : y * 2 + 6, x + 4] = paper, ink if char == "▄" else paper
    found = zxingcpp.read_barcodes(picture.repeat(4, 0).repeat(4, 1), try_invert=False)
    return [each.text for each in found]
