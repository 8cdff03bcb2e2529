"""What a line of sight crosses without being stopped."""

from collections.abc import Sequence

from tablejudge.geometry.sight.measure import Blockers
from tablejudge.geometry.sight.packing import site_of
from tablejudge.table.pieces import Model, Piece
from tablejudge.visibility.blockers import Why
from tablejudge.visibility.grading import Eyes

Crossed = tuple[tuple[Piece, Why], ...]


def crossed(ignored: Sequence[tuple[Piece, Why]], eyes: Eyes, target: Model) -> Crossed:
    """The ignored pieces that lie across some line from the source to the target."""
    if not ignored:
        return ()
    pieces = Blockers(piece.shape for piece, _ in ignored)
    _, across = pieces.evidence(eyes.site(eyes.source), site_of(target.shape))
    return tuple(ignored[number] for number in across)
