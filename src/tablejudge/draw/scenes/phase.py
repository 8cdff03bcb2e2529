"""A phase of moves, numbered in their order."""

from itertools import chain

from tablejudge.draw import styles
from tablejudge.draw.scene import Marker, Scene, Tone
from tablejudge.draw.scenes import marks
from tablejudge.draw.scenes.move import show_move
from tablejudge.explain.findings import listed
from tablejudge.geometry.core.shapes import split_at
from tablejudge.questions.phase import PhaseAnswer
from tablejudge.rules.zones import zone_of, zones_binding


def scene_for(answer: PhaseAnswer) -> Scene:
    tone: Tone = "yes" if answer.legal else "no"
    movers = listed((move.evidence.mover.id for move in answer.moves), "and then", most=4)
    subject = f"May {movers} move like this?" if movers else "May nothing move?"
    scene = Scene(answer.judged, subject, tone)
    if not answer.moves:
        scene.show_whole_table()
    show_phase(scene, answer)
    return scene


def show_phase(scene: Scene, phase: PhaseAnswer) -> None:
    """The table before the phase, with each move numbered."""
    binding = (zones_binding(move.judged, move.evidence.mover) for move in phase.moves)
    zones = {zone.owner.id: zone for zone in chain.from_iterable(binding)}
    lost = {id for id in zones if zone_of(phase.table, phase.table.model(id)) is None}
    lost -= {violation.by for move in phase.moves for violation in move.violations}
    marks.show_zones(scene, (zones[id] for id in zones if id not in lost))
    marks.show_zones(scene, (zones[id] for id in zones if id in lost), styles.LOST_ZONE)
    for move in phase.moves:
        show_move(scene, move)
    scene.afterwards = phase.table
    for number, move in enumerate(phase.moves, 1):
        points = [pose.at for pose in move.evidence.poses]
        first_half, _ = split_at(points, move.evidence.length / 2)
        scene.over.append(Marker(styles.STEP, first_half[-1], text=str(number)))
