"""Reading a picture back, without the code that drew it."""

import re
from functools import cache
from importlib.resources import files
from xml.etree import ElementTree

import shapely
from PIL import ImageFont

SVG = "{http://www.w3.org/2000/svg}"


def elements(svg, tag):
    return list(ElementTree.fromstring(svg).iter(SVG + tag))


def texts(svg):
    return [text.text for text in elements(svg, "text")]


def ids(markup):
    return re.findall(r'\sid="([^"]*)"', markup)


def references(markup):
    return set(re.findall(r"url\(#([^)]*)\)", markup))


@cache
def _font(bold):
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return ImageFont.truetype(str(files("tablejudge.draw") / "fonts" / name), 100)


def text_boxes(svg):
    """Each line of text but a marker's number, and the box of its ink as FreeType sets it."""
    boxes = []
    for text in ElementTree.fromstring(svg).findall(SVG + "text"):
        anchor = {"middle": "ms", "end": "rs"}.get(text.get("text-anchor"), "ls")
        ink = _font(text.get("font-weight") == "bold").getbbox(text.text, anchor=anchor)
        x, y, size = (float(text.get(key)) for key in ("x", "y", "font-size"))
        left, top, right, bottom = (edge * size / 100 for edge in ink)
        boxes.append((text.text, shapely.box(x + left, y + top, x + right, y + bottom)))
    return boxes


def rings(path):
    """The corners of each part of a path; an arc counts by its end."""
    return [
        [tuple(map(float, step.split()[-2:])) for step in re.split("[LA]", part.rstrip("Z"))]
        for part in path.get("d").split("M")[1:]
    ]


def paths(svg, **attributes):
    return [
        path
        for path in elements(svg, "path")
        if all(path.get(name) == value for name, value in attributes.items())
    ]


def as_svg(fragment):
    return f'<svg xmlns="{SVG[1:-1]}">{fragment}</svg>'
