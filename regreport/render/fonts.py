"""Embeds the report's fonts in a page, cut to its characters."""

import base64
import html
import io
import string
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache

import uharfbuzz as hb

from regreport.report.typefaces import FACES, Face, glyph_of, is_han, load

# What browsers and WeasyPrint add to a page: counters, list markers, quotes, hyphens.
GENERATED = frozenset(string.printable + "\xa0•◦▪‐…‘’“”")


def embed_fonts(page: str, image_text: str = "") -> str:
    """`image_text` is what an SVG logo spells, which the page does not show."""
    return _with_rules(page, embedded_rules(FACES, html.unescape(page) + image_text))


def link_fonts(page: str, image_text: str = "") -> tuple[str, dict[str, bytes]]:
    """The page, and its fonts by their addresses in it, which spares the PDF engine from parsing them."""
    rules, fonts = linked_rules(FACES, html.unescape(page) + image_text)
    return _with_rules(page, rules), fonts


def embedded_rules(faces: Iterable[Face], text: str) -> str:
    """CSS that holds these fonts, cut to the text."""
    encoded = {face: base64.b64encode(font).decode() for face, font in _cut_to(faces, text).items()}
    return _rules({face: f"data:font/sfnt;base64,{font}" for face, font in encoded.items()})


def linked_rules(faces: Iterable[Face], text: str) -> tuple[str, dict[str, bytes]]:
    """CSS that names these fonts, cut to the text, and the fonts by their addresses in it."""
    fonts = _cut_to(faces, text)
    addresses = {face: f"font:{face.family.replace(' ', '-')}/{face.file}" for face in fonts}
    return _rules(addresses), {addresses[face]: font for face, font in fonts.items()}


def _cut_to(faces: Iterable[Face], text: str) -> dict[Face, bytes]:
    characters = GENERATED.union(text, unicodedata.normalize("NFC", text))  # the shaper composes letters
    return {face: _cut(face, characters - face.declines) for face in faces}


def _rules(addresses: Mapping[Face, str]) -> str:
    return "\n".join(
        f'@font-face {{ font-family: "{face.family}"; font-weight: {face.weight}; '
        f'font-style: {face.style}; src: url("{address}") }}'
        for face, address in addresses.items()
    )


def _with_rules(page: str, rules: str) -> str:
    return page.replace("</head>", f"<style>\n{rules}\n</style>\n</head>", 1)


@lru_cache(4 * len(FACES))  # the reports of a run's groups mostly use the same characters
def _cut(face: Face, characters: frozenset[str]) -> bytes:
    request = hb.SubsetInput()
    request.unicode_set.update({ord(character) for character in characters})
    # Without substitutions every glyph stands for one character, so the PDF's text can be copied.
    request.drop_table_tag_set.update({int.from_bytes(tag) for tag in (b"GSUB", b"MATH", b"vhea", b"vmtx")})
    # PDF/A wants each glyph's CID to equal its index.
    request.flags = hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.CFF_IDENTITY_CHARSET
    forms = _korean_forms(face, characters)
    request.glyph_set.update(set(forms.values()))
    plan = hb.SubsetPlan(load(face).face, request)
    font = bytes(plan.execute().blob.data)
    if not forms:
        return font
    renumbered = plan.old_to_new_glyph_mapping
    return _remapped(font, {code: renumbered[glyph] for code, glyph in forms.items()})


def _korean_forms(face: Face, characters: frozenset[str]) -> dict[int, int]:
    """The glyphs, by character code, of those hanja that the font would set in another form."""
    hanja = (character for character in characters if is_han(character) and face.has(character))
    forms = {ord(character): glyph_of(face, character) for character in hanja}
    return {code: glyph for code, glyph in forms.items() if glyph != load(face).get_nominal_glyph(code)}


def _remapped(font: bytes, glyphs: dict[int, int]) -> bytes:
    """The font with these characters mapped to other glyphs, whatever language a page is set in."""
    from fontTools.ttLib import TTFont

    parsed = TTFont(io.BytesIO(font), recalcBBoxes=False, recalcTimestamp=False)
    for table in parsed["cmap"].tables:
        table.cmap |= {
            code: parsed.getGlyphName(glyph) for code, glyph in glyphs.items() if code in table.cmap
        }
    file = io.BytesIO()
    parsed.save(file)
    return file.getvalue()
