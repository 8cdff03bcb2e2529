"""The photo's stated error against the true one, over many noisy tracings of a known table.

These skip the dialog, and hand marks straight to the modules behind it.
"""

import math
import random
from statistics import median

from support.photographs import BASES, CORNERS, FLEET, ISLE, MAT, MAT_CORNERS, SHEET_CORNERS, Camera

ESTIMATE = """async (tracings) => {
  const { src } = document.querySelector("script[src$='main.js']");
  const { estimateAccuracy } = await import(new URL("photo/accuracy.js", src));
  const { place } = await import(new URL("photo/placing.js", src));
  return tracings.map((tracing) => ({
    ...estimateAccuracy(tracing),
    outlines: place(tracing.reference, tracing.pieces).map(({ points }) => points),
  }));
}"""
REFERENCES = {"mat": (MAT_CORNERS, MAT), "A4": (SHEET_CORNERS, (297, 210))}


def trace(page, reference, noise, count):
    """For each of `count` tracings: the stated error, the true one, and each piece's stated one."""
    corners, size = REFERENCES[reference]
    camera, chance = Camera(), random.Random(1)

    def marks(points):
        return [
            {"at": [chance.gauss(at, noise) for at in camera.pixel(p)], "doubt": 3} for p in points
        ]

    def tracing():
        bases = [
            {
                "size": dict(zip(("length", "width"), BASES[ship.base], strict=True)),
                "corners": [list(CORNERS).index(name) for name in ship.shown],
                "marks": marks(map(ship.corner, ship.shown)),
            }
            for ship in FLEET
        ]
        pieces = [*bases, {"closed": True, "marks": marks(ISLE)}]
        return {"reference": {"size": size, "marks": marks(corners)}, "pieces": pieces}

    left, bottom = corners[0]
    truth = [(x - left, y - bottom) for ship in FLEET for x, y in ship.corners]
    truth += [(x - left, y - bottom) for x, y in ISLE]
    results = page.evaluate(ESTIMATE, [tracing() for _ in range(count)])
    for result in results:
        traced = [point for outline in result["outlines"] for point in outline]
        result["true"] = max(map(math.dist, traced, truth))
    return results


def test_the_stated_error_covers_the_true_one_without_being_useless(laptop):
    stated = {}
    for reference in REFERENCES:
        results = trace(laptop, reference, noise=3, count=30)
        assert sum(result["true"] > result["slack"] for result in results) <= 1
        stated[reference] = median(result["slack"] for result in results)
        assert stated[reference] < 5 * median(result["true"] for result in results)
    assert stated["A4"] > 2 * stated["mat"]

    # Bases that measure true show a steady hand.
    [clean] = trace(laptop, "mat", noise=0, count=1)
    assert clean["true"] < 1e-6
    assert clean["slack"] < stated["mat"] / 2

    # The escort is nearly twice as far from the sheet as the prize.
    [on_paper] = trace(laptop, "A4", noise=0, count=1)
    _, prize, escort, *_ = on_paper["errors"]
    assert escort > 1.5 * prize
