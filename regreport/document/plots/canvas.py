"""A matplotlib backend that records what is drawn as the shapes of a VectorImage."""

import math
from collections.abc import Iterator
from typing import Any

from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.transforms import Transform

from regreport.document.plots import lettering
from regreport.document.plots.vector import UNITS_PER_INCH, Colour, Shape

UNITS_PER_POINT = UNITS_PER_INCH / 72
ASCENT, DESCENT = 0.8, 0.25  # the same for every text, so that labels share a baseline
COMMANDS = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE4: "C"}


class Recorder(RendererBase):
    def __init__(self) -> None:
        super().__init__()
        self.shapes: list[Shape] = []

    def flipy(self) -> bool:
        return False

    def points_to_pixels(self, points: Any) -> Any:
        return points * UNITS_PER_POINT

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: object
    ) -> tuple[float, float, float]:
        size = prop.get_size_in_points() * UNITS_PER_POINT
        return lettering.width(s, size), (ASCENT + DESCENT) * size, DESCENT * size

    def draw_path(
        self,
        gc: GraphicsContextBase,
        path: Path,
        transform: Transform,
        rgbFace: Any = None,  # noqa: N803
    ) -> None:
        # Only lines are ever let run past the axes, and cutting them short needs no clipping path.
        frame = gc.get_clip_rectangle()
        clip = tuple(frame.extents) if frame and rgbFace is None else None
        self._record(gc, "".join(_steps(path, transform, clip, digits=0)), [(0, 0)], rgbFace)

    def draw_markers(
        self,
        gc: GraphicsContextBase,
        marker_path: Path,
        marker_trans: Transform,
        path: Path,
        trans: Transform,
        rgbFace: Any = None,  # noqa: N803
    ) -> None:
        centres = trans.transform(path.vertices).tolist()
        places = [(round(x), round(y)) for x, y in centres if math.isfinite(x + y)]
        self._record(gc, "".join(_steps(marker_path, marker_trans, None, digits=1)), places, rgbFace)

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: object = False,
        mtext: object = None,
    ) -> None:
        assert angle == 0, "all text in the plots is level"
        scale = prop.get_size_in_points() * UNITS_PER_POINT / lettering.EM
        for outline, along, up in lettering.letter(s).glyphs:
            place = round(x / scale + along), round(y / scale + up)
            self.shapes.append(Shape(outline, [place], *_paint(gc.get_rgb()), scale=scale))

    def _record(
        self, gc: GraphicsContextBase, outline: str, places: list[tuple[int, int]], face: Any
    ) -> None:
        if not (outline and places):
            return
        if face is not None and face[3]:
            self.shapes.append(Shape(outline, places, *_paint(face)))
        if gc.get_linewidth() and gc.get_rgb()[3]:
            lengths: Any = gc.get_dashes()[1] or ()
            dashes = " ".join(f"{UNITS_PER_POINT * length:.0f}" for length in lengths)
            line_width = round(UNITS_PER_POINT * gc.get_linewidth())
            self.shapes.append(Shape(outline, places, *_paint(gc.get_rgb()), line_width, dashes))


def _steps(path: Path, transform: Transform, clip: Any, digits: int) -> Iterator[str]:
    for coordinates, code in path.iter_segments(transform, clip=clip):
        if code == Path.CLOSEPOLY:
            yield "Z"
        else:
            yield COMMANDS[code] + " ".join(f"{value:.{digits}f}" for value in coordinates.tolist())


def _paint(rgba: Any) -> tuple[Colour, float]:
    red, green, blue, alpha = map(float, rgba)
    return (red, green, blue), round(alpha, 2)
