"""Whether moving a tap to the nearest corner in the picture brings it nearer the true corner.

Run `PYTHONPATH=tests python -m benchmarks.corners`. It needs Node. The photos are generated.
"""

import io
import json
import math
import subprocess
from collections import defaultdict
from pathlib import Path

import numpy as np
from PIL import Image, ImageColor
from support.photographs import BASES, COLOURS, ISLE, MAT_CORNERS, Camera, Ship

import tablejudge

PHOTOS, TAPS = 12, 6
#: A phone's pixel covers this many of the photo's, when it is whole and when zoomed to a ship.
WHOLE, ZOOMED = 5.1, 1.0
REFINING = Path(tablejudge.__file__).parent / "web/page/photo/refining.js"
REFINE = f"""
import {{ readFileSync }} from "node:fs";
import {{ nearestCorner }} from "{REFINING.as_uri()}";
const [width, height, taps] = JSON.parse(process.argv[1]);
const pixels = {{ data: readFileSync(0), width, height }};
console.log(JSON.stringify(taps.map(([tap, miss]) => nearestCorner(pixels, tap, miss))));
"""
#: Each photo has so many taps on corners.
MARKS = 10
JUDGE = f"""
import {{ readFileSync }} from "node:fs";
import {{ missesAmong, shakeOf }} from "{REFINING.as_uri()}";
const [width, height, photos] = JSON.parse(process.argv[1]);
const pixels = {{ data: readFileSync(0), width, height }};
const judged = (taps) => 1.25 * shakeOf(taps.flatMap((tap) => missesAmong(pixels, tap, 1.25)));
console.log(JSON.stringify(photos.map(judged)));
"""


def in_node(script, photo, taps):
    command = ["node", "--input-type=module", "-e", script, json.dumps([*photo.size, taps])]
    return json.loads(subprocess.check_output(command, input=photo.tobytes()))


def photographed(random, border):
    """Make a mottled, blurred and noisy JPEG, with the mat's corners and the bases' that show."""
    camera = Camera(eye=(random.uniform(400, 800), random.uniform(-700, -400), 1300))
    places = [(x, y) for x in (200, 450, 1000) for y in (150, 480)]
    ships = [
        Ship("", random.choice(["red", "blue"]), random.choice(list(BASES)[:4]), at, facing)
        for at, facing in zip(places, random.uniform(0, 360, len(places)), strict=True)
    ]
    sharp = camera.picture(ships, ISLE)
    rigging = {ImageColor.getrgb(COLOURS[part]) for part in ("hull", "mast", "sail")}
    corners = [camera.pixel(corner) for ship in ships for corner in ship.corners]
    shown = [(x, y) for x, y in corners if sharp.getpixel((int(x), int(y))) not in rigging]
    blurred = camera.picture(ships, ISLE, border=border, fineness=3, blur=random.uniform(0.7, 2))
    mottle = Image.fromarray(random.normal(0, 10, (150, 200)).astype("float32")).resize(camera.size)
    noise = np.asarray(mottle)[..., None] + random.normal(0, 5, (*camera.size[::-1], 3))
    file = io.BytesIO()
    Image.fromarray((blurred + noise).clip(0, 255).astype("uint8")).save(file, "JPEG", quality=85)
    return Image.open(file).convert("RGBA"), list(map(camera.pixel, MAT_CORNERS)), shown


def main():
    random, misses = np.random.default_rng(16), defaultdict(list)
    others, hands = np.random.default_rng(17), defaultdict(list)
    for border in (0, 20) * (PHOTOS // 2):
        photo, mat, bases = photographed(random, border)
        sorts = [(f"mat with a border of {border} mm", mat, WHOLE), ("base", bases, ZOOMED)]
        trials = [
            ((name, hand), corner, list(random.normal(corner, hand * scale)), 2 * scale)
            for name, corners, scale in sorts
            for hand in (1, 2)
            for corner in corners * TAPS
        ]
        found = in_node(REFINE, photo, [trial[2:] for trial in trials])
        for hand in (1, 2, 3):
            taps = others.normal(others.choice(bases, (TAPS, MARKS)), hand * ZOOMED)
            hands[hand] += in_node(JUDGE, photo, taps.tolist())
        for (sort, corner, tap, _), at in zip(trials, found, strict=True):
            misses[sort].append([math.dist(corner, tap), math.dist(corner, at)])
    for (name, hand), pairs in sorted(misses.items()):
        plain, refined = np.array(pairs).T
        print(
            f"{name}, {len(pairs)} taps {hand} px off: root mean square miss"
            f" {np.sqrt(np.mean(plain**2)):.1f} px, refined {np.sqrt(np.mean(refined**2)):.1f} px;"
            f" {np.mean(refined > plain):.0%} made worse"
        )
    for hand, judged in hands.items():
        low, middle, high = np.percentile(judged, [25, 50, 75])
        print(f"A hand {hand} px off is judged at {middle:.1f} px ({low:.1f} to {high:.1f}).")


if __name__ == "__main__":
    main()
