"""Where page 1 of a report contradicts itself, the pages inside or results.json.

Sentences are recognised by the wording files, so the same checks read English and Korean.
"""

import re
from functools import cache
from html import escape, unescape

import yaml
from support import ROOT

NUMBER = re.compile(r"\d(?:[\d,]*\d)?(?:\.\d+)?")
FORMS = ("level", "comparable", "verb", "having", "being", "being_comparable", "coded", "groups", "in_year")
FORMS += ("step", "rise", "increase", "count", "scale_step", "one_percent", "trend", "double")
# In Korean, {subject:높습니다} stands for the adjective that suits the subject.
ADJECTIVES = {
    "높습니다": "높습니다|깁니다|많습니다|큽니다",
    "낮습니다": "낮습니다|짧습니다|적습니다|작습니다",
}
CONFIDENT = ("summary.rely.yes", "summary.rely.narrowly", "summary.rely.as_description")
NOTHING_TO_DO = ("summary.next.proceed", "summary.next.keep_watching")


@cache
def wording(language):
    texts = {}

    def add(key, node):
        if isinstance(node, dict):
            for name, child in node.items():
                add(f"{key}.{name}".lstrip("."), child)
        else:
            texts[key] = " ".join(str(node).split())

    folder = ROOT / "templates" / "text" / language
    for path in folder.rglob("*.yaml"):
        add(path.stem if path.parent == folder else "", yaml.load(path.read_text("utf-8"), yaml.BaseLoader))
    return texts


@cache
def patterns(language, key):
    """Of the text with this key, or of all those under it."""
    found = []
    for name, text in wording(language).items():
        if name == key or name.startswith(f"{key}."):
            pieces = re.split(r"\{([^}]+)\}", text.removesuffix("."))
            pieces[::2] = map(re.escape, pieces[::2])
            pieces[1::2] = map(_placeholder, pieces[1::2])
            end = "(?!, but)" if pieces[-1] else r"(?=\. |\.?$)"
            found.append(re.compile("".join(pieces) + end, re.IGNORECASE))
    assert found, key
    return found


def _placeholder(text):
    name, _, form = text.partition(":")
    return f"(?:{ADJECTIVES[form]})" if form in ADJECTIVES else rf"(?P<{name}>(?:(?!\. ).)+?)"


def plain(html):
    return " ".join(unescape(re.sub(r"<[^>]*>", "", html)).split())


def last_number(text):
    return (NUMBER.findall(text) or [None])[-1]


def is_percent_of(written, fraction):
    return abs(float(written) - 100 * fraction) <= 0.5001 * 10 ** -len(written.partition(".")[2])


class Part:
    def __init__(self, html, language):
        self.html, self.language = html, language
        html = re.sub(r"(?s)<svg.*?</svg>", "", html)
        self.lines = [plain(each) for each in re.split(r"</(?:p|h\d|td|th|b|li|figcaption)>", html)]

    def says(self, *keys):
        """What stands in the placeholders of each such sentence."""
        searches = (pattern for key in keys for pattern in patterns(self.language, key))
        return [
            found.groupdict() for search in searches for line in self.lines if (found := search.search(line))
        ]

    def sentences(self):
        pieces = (each for line in self.lines for each in re.split(r"(?<=\.) ", line))
        return [Part(escape(each), self.language) for each in pieces]

    def rows(self):
        rows = re.findall(r"(?s)<tr.*?</tr>", self.html)
        return [list(map(plain, re.findall(r"(?s)<td.*?</td>", row))) for row in rows if "<td" in row]


class Report:
    def __init__(self, html, results):
        self.results, self.answer = results, results["answer"]
        language = results["config"].get("language", "en")
        self.texts = wording(language)
        sections = dict(re.findall(r'(?s)<section id="(\w+)">(.*?)</section>', html))
        self.page = Part(sections["summary"], language)
        self.headline = Part(re.search(r'(?s)<h3 class="headline">.*?</h3>', html)[0], language)
        self.lead = Part(re.search(r'(?s)<div class="answer .*?</p>', html)[0], language)
        self.fit, self.analyses = (
            Part(sections.get(name, ""), language) for name in ("explained", "survival")
        )
        self.predictions = Part(sections.get("predictions", ""), language)
        self.leads_with_answer = self.answer and results["goal"] == "effect" and not results["calibration"]
        rows = self.analyses.rows()
        self.reported = next((row for row in rows if row[0] == self.texts["survival.reported"]), None)


def contradictions(html, results):
    report = Report(html, results)
    checks = (
        of_estimate,
        of_other_analyses,
        of_fit,
        of_verdicts,
        of_other_results,
        of_criteria,
        of_predictions,
        of_next_step,
    )
    return [fault for check in checks for fault in check(report)]


def of_estimate(report):
    if not (report.leads_with_answer and report.reported):
        return
    ends = list(map(last_number, report.reported[2:4]))
    as_modelled = ("answer.reversal.with_all_rows", "answer.reversal.at_face_value")
    is_turned = report.lead.says(*as_modelled)
    for sentence in report.lead.sentences():
        forms, inside = FORMS, [report.reported[1]]
        if is_turned and not sentence.says(*as_modelled):  # it tells of the analysis that turns it round
            forms = (*FORMS, "reversal")
            inside = [row[1] for row in report.analyses.rows() if row != report.reported]
        for way, sign in (("higher", "+"), ("lower", "−")):
            sizes = [[last_number(each)] for each in inside if each[:1] in (sign, "0")]
            for said in sentence.says(*(f"answer.{form}.{way}" for form in forms)):
                if NUMBER.findall(said["amount"])[:1] not in sizes:
                    yield f"the estimate is {said['amount']} {way} on page 1, and {inside} inside"
    ranges = report.lead.says("answer.range.one_way", "answer.range.both_ways")
    for said in ranges + report.page.says("summary.next.plan"):
        if {last_number(said["low"]), last_number(said["high"])} != set(ends):
            yield f"the range is {said['low']} to {said['high']} on page 1, and {ends} inside"


def of_other_analyses(report):
    rows = report.analyses.rows()
    if not report.reported:
        return
    estimates = {last_number(row[1]) for row in rows}
    keys = ("holds.farthest", "holds.resized", "fragile.estimate", "weaker")
    for said in report.page.says(*(f"summary.{key}" for key in keys)):
        if last_number(said["before"]) != last_number(report.reported[1]):
            yield f"the estimate is {said['before']} beside another, and {report.reported[1]} inside"
        if last_number(said["after"]) not in estimates:
            yield f"no analysis inside gives {said['after']}"
    for said in report.lead.says("answer.reversal.with_range"):
        ends = {last_number(said["low"]), last_number(said["high"])}
        if not any(set(NUMBER.findall(" ".join(row[2:4]))) == ends for row in rows):
            yield f"no analysis inside has the range {ends}"
    is_overturned = any(report.texts["survival.conclusion.overturns"] in row[-1] for row in rows)
    is_about_answer = report.results["goal"] in ("effect", "drivers")
    if is_overturned and is_about_answer and report.page.says("summary.holds.all", *CONFIDENT):
        yield "page 1 vouches for a conclusion that is overturned inside"


def of_fit(report):
    keys = [f"summary.fit.{key}" for key in ("centred", "together", "flattered", "all_flattery")]
    shares = [said["r_squared"] for said in report.page.says(*keys)]
    if not report.results["absorbed"]:
        shares += [said["share"] for said in report.page.says("drivers.together")]
    inside = NUMBER.findall(" ".join(report.fit.lines))
    for share in map(last_number, shares):
        if not is_percent_of(share, report.results["fit"]["r_squared"]) or (inside and share not in inside):
            yield f"R² is {share}% on page 1 alone"
    for said in report.page.says("drivers.together_absorbed"):
        fit = report.results["fit"]
        gain = fit["within_r_squared"] * (1 - fit["r_squared"]) / (1 - fit["within_r_squared"])
        if not is_percent_of(last_number(said["share"]), gain):
            yield f"the predictors add {said['share']} on page 1, and {gain} by the R² inside"
    if report.page.says("summary.reservation.model_may_be_chance") and report.page.says(*keys[:2]):
        yield "the model does no better than chance, and yet accounts for a share"


def of_verdicts(report):
    answer, results = report.answer, report.results
    for said in report.page.says("summary.checks.passed.text"):
        for topic, verdict in results["verdicts"].items():
            words = report.texts.get(f"summary.checks.passed.topics.{topic}")
            if words and words in said["names"] and verdict["status"] != "fine":
                yield f"{topic} passed on page 1, and is {verdict['status']} inside"
    if report.page.says(*CONFIDENT) and re.search(r'class="notice (warning|serious)"', _doubts(report)):
        yield "page 1 vouches for the answer above a warning"
    if not report.leads_with_answer:
        return
    is_called_unclear = report.lead.says("answer.unclear.link") or report.page.says("summary.rely.unclear")
    if answer["status"] == "clear" and is_called_unclear:
        yield "a clear answer is called unclear"
    if answer["status"] != "clear" and report.page.says(
        *CONFIDENT, "summary.next.plan", "summary.next.describe"
    ):
        yield f"page 1 vouches for an answer that is {answer['status']}"
    pairs = [{each["level"], each["reference"]} for each in results["contrasts"]]
    if (
        report.page.says("answer.clearest_pair", "answer.best_established")
        and {answer["level"], answer["reference"]} not in pairs
    ):
        yield "an average is called a pair"


def _doubts(report):
    return report.page.html.partition('class="part-reliability"')[2]


def of_other_results(report):
    labels = {each["name"]: each["label"] for each in report.results["variables"]}
    if report.results["goal"] == "drivers":
        clear = [each["variable"] for each in report.results["drivers"] if each["evidence"] != "unclear"]
    else:
        clear = [each["variable"] for each in report.results["other_differences"] if each["significant"]]
    for said in report.page.says("summary.others.unclear"):
        named = re.split(r", | and |[과와] | 및 ", said["names"].casefold())
        for name in clear:
            if labels.get(name, name).casefold().replace("_", " ") in named:
                yield f"{name} has no clear link on page 1, and a small p-value inside"


def of_criteria(report):
    failed = [each for each in report.results["criteria"] if not each["passed"]]
    is_told = report.texts["summary.criteria.not_met"] in report.page.lines
    if bool(failed) != is_told:
        yield f"{len(failed)} criteria fail, which is not what page 1 says"
    if failed and report.page.says("summary.criteria.all_met", *NOTHING_TO_DO, *CONFIDENT):
        yield "all is well on page 1, though a criterion fails"


def of_predictions(report):
    ranges = [NUMBER.findall(cell) for row in report.predictions.rows() for cell in row]
    for said in report.page.says("summary.prediction.one_row") if ranges else ():
        # An answer's range starts alike, but ends with its confidence or stands in brackets.
        is_of_answer = re.search("[()]", said["high"])
        if not is_of_answer and NUMBER.findall(f"{said['low']} {said['high']}") not in ranges:
            yield f"a prediction's range is {said['low']} to {said['high']} on page 1 alone"


def of_next_step(report):
    is_outside = report.page.says("summary.predicted.outside.some", "summary.predicted.outside.all")
    added = report.results["new_rows"] or {}
    is_outside = (is_outside and not report.page.says("summary.predicted.outside.none")) or (
        added.get("above") or added.get("below")
    )
    if report.page.says(*NOTHING_TO_DO) and (is_outside or "notice warning" in _doubts(report)):
        yield "nothing needs follow-up, under something that does"
