"""Redraw the manual's pictures: `python docs/make_pictures.py`. It needs the `test` extra."""

import io
from pathlib import Path

from PIL import Image

import tablejudge

FOLDER = Path(__file__).with_name("pictures")
COLOURS = 96

SHOT = {"ask": "sight", "model": "monolith", "target": "boomboat", "position": "right"}
RUN = {"model": "runner", "to": [160, 470]}
#: Each picture's example and question; without a question, the whole table.
PICTURES = {
    "example-a": ("example-a", SHOT),
    "armada-battle": ("armada-battle", None),
    "formation": ("netea-battle", {"ask": "targets", "unit": "boy", "target": "marine"}),
    "targets": ("armada-battle", {"ask": "targets", "model": "ripper"}),
    "cover": ("armada-battle", {"ask": "cover", "model": "boomboat", "step": 1}),
    "move": ("valley", {"ask": "move", "model": "second", "path": [[530, 440]]}),
    "reach": ("netepic-battle", {"ask": "reach", "model": "boy-4", "orders": "charge"}),
    "screen": ("skirmish-line", {"ask": "screen"} | RUN),
    "breakthrough": ("skirmish-line", {"ask": "breakthrough"} | RUN),
}


def main() -> None:
    for name, (example, question) in PICTURES.items():
        table = tablejudge.example(example)
        drawn = tablejudge.png(tablejudge.ask(table, question) if question else table)
        # A palette makes the file much smaller.
        small = Image.open(io.BytesIO(drawn)).convert("RGB")
        small = small.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=2)
        small.save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
