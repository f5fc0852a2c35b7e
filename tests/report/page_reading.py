"""Reads a page as its reader would: the text, and the sums in it."""

import re
from decimal import Decimal, localcontext
from html import unescape

POWERS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
NUMBER = re.compile(r"\d[\d,]*(?:\.\d+)?(?:\xa0×\xa010[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?")


def read_number(text):
    return Decimal(text.replace(",", "").replace("−", "-").replace("\xa0×\xa010", "e").translate(POWERS))


def last_place(text):
    return Decimal(1).scaleb(read_number(text).as_tuple().exponent)


def evaluate(expression):
    """What a calculator gives for the printed text."""
    code = NUMBER.sub(lambda match: f"D('{read_number(match[0])}')", expression)
    for sign, python in {"−": "-", "×": "*", "²": "**2", "^": "**", "√": "root"}.items():
        code = code.replace(sign, python)
    with localcontext(prec=60):
        return eval(code, {"D": Decimal, "root": Decimal.sqrt, "exp": Decimal.exp, "ln": Decimal.ln})


def text_of(html):
    body = re.sub(r"(?s)<head>.*</head>|</?(?:b|i|su[bp]|span|code)\b[^>]*>", "", html)
    return re.sub(r"\s+", " ", unescape(re.sub(r"<[^>]*>", " ", body)))


def section_of(html, name):
    return text_of(re.search(rf'(?s)<section id="{name}">.*?</section>', html)[0])


def worked_lines(html):
    """Each line of a "This run" step, split at its equals signs."""
    lines = re.findall(r'<p class="math worked">(.*?)</p>', html)
    return [re.split(r" =\s", unescape(re.sub(r"<[^>]*>", "", line))) for line in lines]


def table_of(html, heading):
    """The cells of the first table that has this heading, the headings included."""
    for table in re.findall(r"(?s)<table.*?</table>", html):
        rows = [
            [text_of(cell).strip() for cell in re.findall(r"(?s)<t[dh]\b[^>]*>(.*?)</t[dh]>", row)]
            for row in re.findall(r"(?s)<tr.*?</tr>", table)
        ]
        if heading in rows[0]:
            return rows
    raise LookupError(heading)
