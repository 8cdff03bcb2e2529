"""The links that hold a unit together, and those that do not."""

from tablejudge.draw import styles
from tablejudge.draw.scene import Scene, Tone
from tablejudge.draw.scenes import marks
from tablejudge.geometry.core.distance import shortest_line
from tablejudge.geometry.core.shapes import Point
from tablejudge.questions.coherency import CoherencyAnswer
from tablejudge.rules.orders import Link


def scene_for(answer: CoherencyAnswer) -> Scene:
    table, evidence = answer.judged, answer.evidence
    tone: Tone = "yes" if answer.coherent else "no"
    scene = Scene(table, f"Is the unit {evidence.unit} coherent?", tone)
    scene.involve(*evidence.models)
    from_centres = table.options.coherency_from == "centre"
    links = evidence.links
    longest = max(links, key=lambda link: link.excess, default=None)
    for link in links:
        ends = _ends(link, from_centres)
        if link is longest and answer.coherent:
            marks.show_measure(scene, styles.LINK, *ends, table.units.say(link.length, link.limit))
        else:
            marks.show_line(scene, styles.LINK, ends)
    for link in evidence.breaks:
        words = table.units.say(link.length, link.limit)
        marks.show_measure(scene, styles.BROKEN_LINK, *_ends(link, from_centres), words)
    return scene


def _ends(link: Link, from_centres: bool) -> tuple[Point, Point]:
    if from_centres:
        return link.one.at, link.other.at
    return shortest_line(link.one.shape, link.other.shape)[1:]
