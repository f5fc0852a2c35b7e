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


def first_page(html, part=None):
    """The words of page 1 or of one of its parts, without the chart and the links to later sections."""
    page = re.search(r'(?s)<section id="summary">.*?</h2>(.*?)</section>', html)[1]
    page = re.sub(r'(?s)<figure.*?</figure>|<a class="(?:see|evidence)".*?</a>', "", page)
    if part:
        pieces = re.split(r'<div class="(?:part-|(?=answer ))(\w+)[^>]*>', page)
        page = dict(zip(pieces[1::2], pieces[2::2], strict=True)).get(part, "")
    return text_of(page).strip()


def headline_of(html):
    return text_of(re.search(r'<h3 class="headline">(.*?)</h3>', html)[1])


def equation_of(html):
    model = html.partition('<section id="model">')[2]
    return unescape(re.search(r'<p class="equation">(.*?)</p>', model)[1])


def reading_of(html):
    """What the model's section says of the coefficients: its opening paragraph, then each point."""
    model = re.search(r'(?s)<section id="model">.*?</section>', html)[0]
    reading = model.partition("</table>")[2]
    opening = re.search(r"<p>(.*?)</p>", reading)[1]
    return [text_of(each).strip() for each in (opening, *re.findall(r"<li>(.*?)</li>", reading))]
