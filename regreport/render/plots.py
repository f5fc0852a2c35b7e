"""Puts the drawn plots where a page holds their placeholders."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from html import escape

from regreport.document.plots import Figure
from regreport.document.plots.vector import VectorImage, glyph_definitions
from regreport.document.wording import Wording

# An <svg> whose drawing goes inside it, or the bare address of an <img>.
PLACEHOLDER = re.compile(r'data-drawing="(data:,[\w-]+)">|(data:,[\w-]+)')
ROW = "\0"


def with_plots(page: str, figures: Iterable[Figure], wording: Wording) -> str:
    images: dict[str | None, Callable[[], VectorImage]] = {}
    for figure in figures:
        images[figure.picture.uri] = partial(getattr, figure, "image")
        images[figure.picture.narrow_uri] = partial(getattr, figure, "narrow_image")
    row_label = escape(wording.say("html.row", row=ROW))
    inline: list[VectorImage] = []

    def drawn(found: re.Match[str]) -> str:
        of_svg, of_img = found.groups()
        address = of_svg or of_img
        if address not in images:
            return found[0]
        image = images[address]()
        if of_img:
            return image.uri()
        inline.append(image)
        return f"{image.svg_attributes}>{image.svg_content(lambda row: row_label.replace(ROW, str(row)))}"

    page = PLACEHOLDER.sub(drawn, page)
    glyphs = f'<svg width="0" height="0" aria-hidden="true">{glyph_definitions(inline)}</svg>'
    return page.replace("</body>", f"{glyphs}</body>", 1) if inline else page
