import re
from pathlib import Path
from typing import get_args

import pytest
import regreport.templates
import yaml
from internals import (
    PARTICLES,
    PLACEHOLDER,
    DropReason,
    Language,
    MissingText,
    Reason,
    RowNames,
    SampleStatus,
    Wording,
    read_texts,
    settings,
    slices,
    warning_codes,
    with_particle,
)

from regreport import Refusal

pytestmark = pytest.mark.quick

TEXT = Path(regreport.templates.__file__).parent / "text"
IN_TOPIC_FILES = {stem for path in TEXT.glob("*/*/*.yaml") for stem in yaml.safe_load(path.read_bytes())}
STEMS = sorted({path.stem for path in TEXT.glob("*/*.yaml")} | IN_TOPIC_FILES)
LANGUAGES = get_args(Language)
NOTATION = (".formula", ".arithmetic", ".degrees", ".needs", ".r_code")


def placeholders(language, stem):
    """By key. A singular may leave out its count, so the forms of a text are taken together."""
    found = {}
    for key, text in read_texts(language, stem, None).items():
        names = {match[1] for match in PLACEHOLDER.finditer(text.pattern) if match[1]}
        found.setdefault(re.sub(r"\.(one|other)$", "", key), set()).update(names)
    return found


def patterns(language):
    return {key: text.pattern for stem in STEMS for key, text in read_texts(language, stem, None).items()}


@pytest.mark.parametrize("language", [language for language in LANGUAGES if language != "en"])
@pytest.mark.parametrize("stem", STEMS)
def test_every_language_has_the_same_keys_and_placeholders(language, stem):
    assert placeholders(language, stem) == placeholders("en", stem)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_format_is_a_known_one(language):
    used = {
        part
        for pattern in patterns(language).values()
        for match in PLACEHOLDER.finditer(pattern)
        for part in (match[2] or "").split("|")
    }
    assert used <= {"", "p", "percent", "share", "exact", *PARTICLES}


@pytest.mark.parametrize(
    ("key", "choices"),
    [
        ("checks.not_assessed.{}", Reason),
        ("data.dropped.{}", DropReason),
        ("calibration.unknowns.status.{}", SampleStatus),
    ],
)
def test_every_code_has_its_words(key, choices):
    assert [choice for choice in get_args(choices) if not Wording("en").has(key.format(choice))] == []


def test_every_topic_has_its_words():
    topics = [topic for topic, _ in slices.of_checks("rules") if topic]
    assert set(topics) == {
        key.split(".")[2] for key in read_texts("en", "trust", None) if key.startswith("trust.topics.")
    }


def test_every_estimator_has_its_words():
    wording = Wording("en")
    names = set(get_args(settings.Estimator)) - {"auto"}  # which stands for one of the others
    for name in names:
        lesson = () if name == "classical" else ("title", "question", "formula", "legend", "meaning")
        keys = [f"estimators.{name}.{text}" for text in ("label", "name", "allows", "degrees", *lesson)]
        assert [key for key in keys if not wording.has(key)] == []


def test_every_warning_has_a_short_name():
    assert [code for code in warning_codes() if not Wording("en").has(f"common.findings.{code}")] == []


def test_a_missing_text_is_named_with_its_file():
    with pytest.raises(MissingText, match=r"templates/text/ko/estimators\.yaml has no text 'HC9\.name'"):
        Wording("ko").say("estimators.HC9.name")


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
        "영향을 미",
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
        texts = read_texts(language, "findings", None)
        assert [key for key, text in texts.items() if config_key.search(text.pattern)] == []


def test_korean_never_fixes_a_particle_after_a_name_it_does_not_know():
    fixed = re.compile(r"(?<!:행)\}(은|는|이|가|을|를|과|와|으로|로)[ ,.]")
    assert [key for key, text in patterns("ko").items() if fixed.search(text)] == []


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
    assert with_particle(word, pair) == expected


def test_a_korean_row_number_cannot_be_read_as_a_count():
    assert [with_particle(name, "행") for name in ("2", "139, 106", "S1")] == [
        "2번 행",
        "139, 106번 행",
        "S1 행",
    ]


def reworded(folder, content):
    (folder / "text/en").mkdir(parents=True)
    (folder / "text/en/summary.yaml").write_text(content, encoding="utf-8")
    return Wording("en", folder)


def test_a_users_text_replaces_its_key_and_leaves_the_rest(tmp_path):
    wording = reworded(tmp_path, 'since: "{a} {b:percent} {c:p} {d} {{x}} {e:exact|이/가}"')
    facts = {"a": 19064, "b": 0.952, "c": 1e-9, "d": RowNames(tuple("1234567")), "e": 0.123456}
    assert wording.say("summary.since", **facts) == (
        "19,064 95.2% p\xa0<\xa00.0001 1, 2, 3, 4, 5 and 2 more {x} 0.123456이"
    )
    assert wording.say("summary.criteria.all_met", count=1) == "The criterion is met."


def test_a_fact_is_never_read_as_a_placeholder():
    assert Wording("en").say("common.labelled", label="{unit}", unit="{0}") == "{unit} ({0})"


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
def test_a_broken_text_is_refused_with_its_line(tmp_path, line, complaint):
    wording = reworded(tmp_path, f"# Ours\n{line}\n")
    with pytest.raises(Refusal, match=rf"text/en/summary\.yaml, line 2: .*{re.escape(complaint)}"):
        wording.say("summary.since", name="x")


def test_formulas_are_the_same_in_every_language_and_in_a_users_texts(tmp_path):
    english, korean = (
        {key: text for key, text in patterns(language).items() if key.endswith(NOTATION)}
        for language in ("en", "ko")
    )
    labels = {"common.steps.formula"}
    assert {key for key in english if english[key] != korean[key]} == labels
    (tmp_path / "text/en").mkdir(parents=True)
    (tmp_path / "text/en/checks.yaml").write_text("reset: {arithmetic: 1 +}", encoding="utf-8")
    with pytest.raises(Refusal, match=r"line 1: 'checks\.reset\.arithmetic' is a formula"):
        Wording("en", tmp_path).notation("checks.reset.arithmetic")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("findings.yaml", "non_normal: {none: Bell-shaped.}"),
        ("checks/normality.yaml", "findings: {non_normal: {none: Bell-shaped.}}"),
    ],
)
def test_a_topics_text_can_be_replaced_by_namespace_or_by_topic(tmp_path, name, content):
    (tmp_path / "text/en/checks").mkdir(parents=True)
    (tmp_path / "text/en" / name).write_text(content, encoding="utf-8")
    wording = Wording("en", tmp_path)
    assert wording.say("findings.non_normal.none") == "Bell-shaped."
    assert wording.say("findings.non_normal.weak") == Wording("en").say("findings.non_normal.weak")


@pytest.mark.parametrize("content", ["non_normal: {none: Bell-shaped.}", "Bell-shaped.", "[a]: b"])
def test_a_users_topic_file_without_its_namespaces_is_refused(tmp_path, content):
    (tmp_path / "text/en/checks").mkdir(parents=True)
    (tmp_path / "text/en/checks/normality.yaml").write_text(content, encoding="utf-8")
    with pytest.raises(Refusal, match=r"normality\.yaml, line 1: its top-level keys must be among"):
        Wording("en", tmp_path).say("findings.non_normal.none")
