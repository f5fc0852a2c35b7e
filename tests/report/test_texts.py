import json
import re
from functools import cache
from pathlib import Path
from typing import get_args

import pytest
import regreport.templates
import yaml
from internals import Reason, warning_codes
from markdown_it import MarkdownIt
from report.own_templates import made_from
from report.page_reading import text_of
from support import ROOT, fit, printed, survey

from regreport import Refusal

pytestmark = pytest.mark.quick

TEXT = Path(regreport.templates.__file__).parent / "text"
LANGUAGES = sorted(folder.name for folder in TEXT.iterdir())
PLACEHOLDER = re.compile(r"\{\{|\}\}|\{([^{}:]*)(?::([^{}]*))?\}")
PARTICLES = ("은/는", "이/가", "을/를", "과/와", "으로/로", "이라는/라는", "행")
ADJECTIVES = ("높습니다", "낮습니다", "높을수록", "높음", "낮음")
NOTATION = (".formula", ".arithmetic", ".degrees", ".needs", ".r_code")


def flattened(texts, key):
    if not isinstance(texts, dict):
        return {".".join(key): texts}
    return {name: text for part in texts for name, text in flattened(texts[part], [*key, part]).items()}


@cache
def patterns(language):
    """By key. A file at the top holds the namespace of its name; one in a subfolder names its own."""
    found = {}
    for path in (TEXT / language).rglob("*.yaml"):
        texts = yaml.load(path.read_bytes(), yaml.BaseLoader) or {}
        found |= flattened(texts, [path.stem] if path.parent.name == language else [])
    return found


def placeholders(language):
    """By key. A singular may leave out its count, so the forms of a text are taken together."""
    found = {}
    for key, pattern in patterns(language).items():
        printed = (match for match in PLACEHOLDER.finditer(pattern) if match[2] not in ADJECTIVES)
        names = {match[1] for match in printed if match[1]}
        found.setdefault(re.sub(r"\.(one|other)$", "", key), set()).update(names)
    return found


def lacking(keys):
    known = placeholders("en")
    return [key for key in keys if key not in known]


@cache
def choices(record, field):
    return json.loads(printed("schema", "results"))["$defs"][record]["properties"][field]["enum"]


def said(*calls, texts=None, **settings):
    """What a template prints for each of these calls of `say`. `texts` are the user's own files."""
    page = "\n\n".join(f"{{{{ say({call}) }}}}" for call in calls)
    markdown = made_from({"report.md": page, **(texts or {})}, "md", **settings).decode()
    paragraphs = re.findall(r"<p>.*</p>", MarkdownIt().render(markdown))
    return [text_of(paragraph).strip() for paragraph in paragraphs[: len(calls)]]


def test_every_language_of_the_config_has_a_folder():
    assert choices("Config", "language") == LANGUAGES


@pytest.mark.parametrize("language", [language for language in LANGUAGES if language != "en"])
def test_every_language_has_the_same_keys_and_placeholders(language):
    assert placeholders(language) == placeholders("en")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_format_is_a_known_one(language):
    used = {
        part
        for pattern in patterns(language).values()
        for match in PLACEHOLDER.finditer(pattern)
        for part in (match[2] or "").split("|")
    }
    assert used <= {"", "p", "percent", "share", "exact", *PARTICLES, *ADJECTIVES}


def test_every_code_has_its_words():
    assert lacking(f"data.dropped.{reason}" for reason in choices("Dropped", "reason")) == []
    assert lacking(f"calibration.unknowns.status.{each}" for each in choices("UnknownSample", "status")) == []


def test_each_reason_to_skip_another_analysis_has_its_words_and_no_other_has():
    package = Path(regreport.__file__).parent
    sources = [path.read_text("utf-8") for path in package.rglob("*.py")]
    giving = "".join(
        each for each in sources if re.search(r"SkippedScenario\(|Undefined\(|def obstacle_to", each)
    )
    given = {reason for reason in get_args(Reason) if f'"{reason}"' in giving}
    worded = {key.split(".")[2] for key in patterns("en") if key.startswith("checks.not_assessed.")}
    assert worded == given - {"perfect_fit"}  # which one sentence tells for all the analyses


def test_every_topic_has_its_words():
    worded = {key.split(".")[2] for key in patterns("en") if key.startswith("trust.topics.")}
    assert set(fit(survey(), "y ~ x + z").verdicts) == worded


def test_every_estimator_has_its_words():
    for name in set(choices("Model", "covariance")) - {"auto"}:  # which stands for one of the others
        lesson = () if name == "classical" else ("title", "question", "formula", "legend", "meaning")
        texts = ("label", "name", "allows", "degrees", *lesson)
        assert lacking(f"estimators.{name}.{text}" for text in texts) == []


def test_every_warning_has_a_short_name():
    assert lacking(f"common.findings.{code}" for code in warning_codes()) == []


def test_a_missing_text_is_named_with_its_file():
    with pytest.raises(Refusal, match=r"templates/text/ko/estimators\.yaml has no text 'HC9\.name'"):
        said('"estimators.HC9.name"', language="ko")


BANNED = {
    "en": [
        r"\baffects\b|\bno effect\b|(?<!other )\bcauses\b",  # an association is no effect
        r"\b[Ss]ection \d",  # sections come and go: link to them
        r"rather than \{reference",
        "where you stand",
        "job for a calculator",
        "err together",
        r"differ by at most \{",
        "named in the report",
        r"\{\w+:percent\} of these rows",
        r"(?<!not advice to )(?<!no advice to )(?<!not to )\b[Dd]elete (it|them|th|row)",
    ],
    "ko": [
        "영향을 (미|주|줍|끼)|덕분|초래|유발|야기|효과가 없",  # no more causal than the English
        r"\d절",
        r"적합(했|한|하[고는여면기]|합니|된|에 사용)",  # 추정하다 is the verb
        "인 경우 대비",
        "지문",
        "데이터(?!베이스)",  # the report says 자료
    ],
}


@pytest.mark.parametrize(
    ("language", "phrase"), [(language, phrase) for language in BANNED for phrase in BANNED[language]]
)
def test_no_text_holds_a_banned_phrase(language, phrase):
    assert [key for key, text in patterns(language).items() if re.search(phrase, text)] == []


def test_findings_leave_config_keys_to_their_suggestion():
    config_key = re.compile(r"\b(data|model|report)\.[a-z_]+")
    for language in LANGUAGES:
        texts = {key: text for key, text in patterns(language).items() if key.startswith("findings.")}
        assert [key for key, text in texts.items() if config_key.search(text)] == []


def test_korean_never_fixes_a_particle_after_a_name_it_does_not_know():
    fixed = re.compile(r"(?<!:행)\}(은|는|이|가|을|를|과|와|으로|로)[ ,.]")
    assert [key for key, text in patterns("ko").items() if fixed.search(text)] == []


GIVE_SYNONYMS = {
    "glossary.interaction.text",
    "glossary.least_squares.text",
    "glossary.predictor.text",
    "glossary.response.text",
    "model.general.legend",
    "model.line.legend",
    "model.statement.legend",
}


def test_korean_keeps_to_the_documented_terms():
    manual = (ROOT / "docs/templates.md").read_text("utf-8")
    table = manual.partition("## Korean terms")[2].partition("\n## ")[0]
    rows = re.findall(r"(?m)^\|.*\|.*\| (.*[가-힣]) \|$", table)
    avoided = [word for row in rows for word in row.split(", ")]
    assert {"로버스트", "오차 범위", "회귀선", "그룹", "흩어진 정도", "바랍니다"} <= set(avoided)
    used = {key: [word for word in avoided if word in text] for key, text in patterns("ko").items()}
    assert {key: words for key, words in used.items() if words and key not in GIVE_SYNONYMS} == {}


def test_korean_keeps_to_one_register():
    plain_ending = re.compile(r"(?<!니)다\.|요\.")
    assert [key for key, text in patterns("ko").items() if plain_ending.search(text)] == []


@pytest.mark.parametrize(
    ("expected", "pair"),
    [
        ("매출은", "은/는"),
        ("광고비는", "은/는"),
        ("매출(단위)은", "은/는"),
        ("log(임금)이", "이/가"),
        ("0.426을", "을/를"),
        ("95.2%를", "을/를"),
        ("100으로", "으로/로"),
        ("27.8로", "으로/로"),
        ("서울로", "으로/로"),
        ("education이", "이/가"),
        ("distance가", "이/가"),
        ("5 km로", "으로/로"),
        ("5 kg으로", "으로/로"),
    ],
)
def test_particles_fit(expected, pair):
    word = re.sub(f"({pair.replace('/', '|')})$", "", expected)
    assert said(f'"summary.since", name="{word}"', texts=reworded(f'since: "{{name:{pair}}}"')) == [expected]


def test_a_korean_row_number_cannot_be_read_as_a_count():
    calls = [f'"summary.since", row="{name}"' for name in ("2", "139, 106", "S1")]
    assert said(*calls, texts=reworded('since: "{row:행}"')) == ["2번 행", "139, 106번 행", "S1 행"]


def reworded(content):
    return {"text/en/summary.yaml": content}


def test_a_users_text_replaces_its_key_and_leaves_the_rest():
    texts = reworded('since: "{a} {b:percent} {c:p} {d} {{x}} {e:exact|이/가}"')
    facts = f"a=19064, b=0.952, c=1e-9, d={tuple('1234567')}, e=0.123456"
    assert said(f'"summary.since", {facts}', '"summary.criteria.all_met", count=1', texts=texts) == [
        "19,064 95.2% p < 0.0001 1, 2, 3, 4, 5 and 2 more {x} 0.123456이",
        "The criterion is met.",
    ]


def test_a_fact_is_never_read_as_a_placeholder():
    assert said('"common.labelled", label="{unit}", unit="{0}"') == ["{unit} ({0})"]


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ('since: "{name.__class__}"', "no placeholder 'name.__class__'"),
        ('since: "{name[0]}"', "no placeholder"),
        ('since: "{name:>999999999}"', "is not a format"),
        ('since: "{name:percent}"', "needs a number"),
        ("snice: Since", "Did you mean 'summary.since'"),
        ("since: {name}", "Put quotes"),
        ("fit: Good", "must hold named texts"),
        ("since: a: b", "not valid YAML"),
    ],
)
def test_a_broken_text_is_refused_with_its_line(line, complaint):
    with pytest.raises(Refusal, match=rf"text/en/summary\.yaml, line 2: .*{re.escape(complaint)}"):
        said('"summary.since", name="x"', texts=reworded(f"# Ours\n{line}\n"))


def test_formulas_are_the_same_in_every_language_and_in_a_users_texts():
    english, korean = (
        {key: text for key, text in patterns(language).items() if key.endswith(NOTATION)}
        for language in ("en", "ko")
    )
    labels = {"common.steps.formula"}
    assert {key for key in english if english[key] != korean[key]} == labels
    texts = {"text/en/estimators.yaml": "HC3: {arithmetic: 1 +}"}
    with pytest.raises(Refusal, match=r"line 1: 'estimators\.HC3\.arithmetic' is a formula"):
        made_from(texts, "html", survey(), report={"detail": "full"}, model={"covariance": "HC3"})


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("findings.yaml", "non_normal: {none: Bell-shaped.}"),
        ("checks/normality.yaml", "findings: {non_normal: {none: Bell-shaped.}}"),
    ],
)
def test_a_topics_text_can_be_replaced_by_namespace_or_by_topic(name, content):
    calls = ('"findings.non_normal.none"', '"findings.non_normal.weak"')
    assert said(*calls, texts={f"text/en/{name}": content}) == ["Bell-shaped.", *said(calls[1])]


@pytest.mark.parametrize("content", ["non_normal: {none: Bell-shaped.}", "Bell-shaped.", "[a]: b"])
def test_a_users_topic_file_without_its_namespaces_is_refused(content):
    with pytest.raises(Refusal, match=r"normality\.yaml, line 1: its top-level keys must be among"):
        said('"findings.non_normal.none"', texts={"text/en/checks/normality.yaml": content})


def test_quotes_within_quotes_are_single():
    assert said('"answer.quoted", text="“bwt”, per unit"') == ["“‘bwt’, per unit”"]
