"""The panel beside a sight picture: the target enlarged, and its shares against their marks."""

from tablejudge.draw import styles
from tablejudge.draw.frame import fitting_scale
from tablejudge.draw.markup import element
from tablejudge.draw.pen import Inks, Pen
from tablejudge.draw.scene import CloseUp, Meter, bow_mark, figure
from tablejudge.draw.text import Lettering
from tablejudge.explain.findings import percent
from tablejudge.geometry.core.shapes import Point

#: Pixels.
WIDTH = 170
_BASE_HEIGHT = 130
_METER_HEIGHT = 58
_NAME = Lettering(12, bold=True)
_WORDS = Lettering(12)
_SMALL = Lettering(10, colour=styles.MUTED)


def close_up_panel(close_up: CloseUp, corner: Point, inks: Inks) -> tuple[str, float]:
    """The markup and its height."""
    left, top = corner
    model = close_up.model
    scale = fitting_scale(model.bounds, WIDTH - 20, _BASE_HEIGHT)
    x, y = left + WIDTH / 2, top + 26 + _BASE_HEIGHT / 2
    pen = Pen(inks, scale, (x - model.at[0] * scale, y + model.at[1] * scale))
    parts = [
        _NAME.write(_NAME.shortened(model.id, WIDTH), x, top + 8, "middle"),
        pen.draw([*close_up.figures, figure(styles.INVOLVED, [model.shape])]),
        pen.draw([bow_mark(model, styles.BOW_OUTLINE)]),
    ]
    y = top + _BASE_HEIGHT + 44
    for meter in close_up.meters:
        parts.append(_meter(meter, left, y))
        y += _METER_HEIGHT
    return "".join(parts), y - top


def _meter(meter: Meter, left: float, top: float) -> str:
    bar, mark = top + 20, left + WIDTH * meter.needed
    return "".join(
        [
            _WORDS.write(meter.label, left, top + 8),
            _NAME.write(percent(meter.share, meter.needed), left + WIDTH, top + 8, "end"),
            element("rect", x=left, y=bar, width=WIDTH, height=10, fill="#e6e8ec"),
            element("rect", x=left, y=bar, width=WIDTH * meter.share, height=10, fill="#6f93c2"),
            element("rect", x=mark - 1, y=bar - 3, width=2, height=16, fill=styles.INK),
            _SMALL.write(percent(meter.needed), mark, bar + 21, "middle"),
        ]
    )
