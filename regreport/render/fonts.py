"""Embeds the report's fonts in a page, cut to its characters."""

import base64
import html
import string
import unicodedata

import uharfbuzz as hb

from regreport.document.typefaces import FACES, Face, load

# What browsers and WeasyPrint add to a page: counters, list markers, quotes, hyphens.
GENERATED = frozenset(string.printable + "\xa0•◦▪‐…‘’“”")


def embed_fonts(page: str, image_text: str = "") -> str:
    """Add a rule for each face. `image_text` is what an SVG logo spells, which the page does not show."""
    text = html.unescape(page) + image_text
    characters = GENERATED.union(text, unicodedata.normalize("NFC", text))  # the shaper composes letters
    rules = "\n".join(_rule(face, characters) for face in FACES)
    return page.replace("</head>", f"<style>\n{rules}\n</style>\n</head>", 1)


def _rule(face: Face, characters: frozenset[str]) -> str:
    font = base64.b64encode(_cut(face, characters - face.declines)).decode()
    return (
        f'@font-face {{ font-family: "{face.family}"; font-weight: {face.weight}; '
        f'font-style: {face.style}; src: url("data:font/sfnt;base64,{font}") }}'
    )


def _cut(face: Face, characters: frozenset[str]) -> bytes:
    request = hb.SubsetInput()
    request.unicode_set.update({ord(character) for character in characters})
    # Without substitutions every glyph stands for one character, so the PDF's text can be copied.
    request.drop_table_tag_set.update({int.from_bytes(tag) for tag in (b"GSUB", b"MATH", b"vhea", b"vmtx")})
    # PDF/A wants each glyph's CID to equal its index.
    request.flags = hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.CFF_IDENTITY_CHARSET
    return bytes(hb.subset(load(face).face, request).blob.data)
