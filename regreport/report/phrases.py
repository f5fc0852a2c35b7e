"""Variables, groups and steps as they stand inside a sentence."""

import re
from collections.abc import Sequence

from regreport.column_roles.names import (
    could_be_years,
    is_named_as_response,
    is_named_as_time,
    is_named_as_year,
    mentions_stage,
)
from regreport.findings import Fact
from regreport.report import amounts, numbers
from regreport.report.column_names import is_cryptic, is_noun, is_word
from regreport.report.grammar import looks_plural, singular_unit
from regreport.report.names import NAMES_TWO_KINDS, NO, REGULAR_PLURAL, YES, shortened
from regreport.report.writer import Writer
from regreport.results.answer import Change, Difference, Size, TurningPoint
from regreport.results.model import Coefficient

LONGEST_LABEL = 48
EDGE = 0.1  # of a predictor's range. A fitted curve that turns so near an end has only flattened out.
PROPER_ADJECTIVE = re.compile(
    r"(Engl|Span|Brit|Ir)ish|French|Dutch|\w+ese\b|(Americ|Europe|Afric|Asi|Kore|Germ)an"
)
FLAG_MARKS = re.compile(r"(?i)^(is|has|had|with) | (flag|dummy|indicator|yn)$| ?(여부|유무)$|\?$")
SAYS_WHAT_A_ROW_IS = re.compile(
    r"(?i)^is |^\w+[^e]ed\b"
    r"|(male|man|er|ant|[^m]ent|ive|al|ian|ic|ign|black|white|urban|new|any|south|north)\??$"
)
PAST_VERBS = "came|went|got|took|left|lost|won|bought|paid|chose|gave|made|died|ha[sd]"
PREPOSITIONS = "in|on|at|to|by|for|from|after|within|with"
DID_SOMETHING = re.compile(rf"(?i)({PAST_VERBS})\b|\w+[^e]ed (?!({PREPOSITIONS})\b)")
IS_SOMEHOW = re.compile(rf"(?i)({PREPOSITIONS}|alive|dead|still|not|\w+[^e]ed)\b")
SAYS_WHAT_HAPPENED = re.compile(rf"(?i)\b(\w+[^e]ed|{PAST_VERBS}|is|was)\b")
OUTCOMES = {"success", "failure", "pass", "default", "death", "live", "alive", "성공", "실패", "합격", "사망"}
DEGREES = re.compile(
    r"(?i)(very )?(low|high|medium|mid|small|large|good|bad|poor|fair|long|short|none|not|other)"
)
MONEY_OR_MULTIPLE = re.compile("dollar|euro|franc|cent|pound|thousand|million|billion")  # often in thousands
ENDS_AS_GROUP = re.compile("(군|집단|그룹|조|반|팀)$")
YEARS = re.compile(r"(19|20)\d\d(–\d{4})?")


def variable(w: Writer, name: str, may_quote: bool = True) -> str:
    """Its label, which loses a capital that it has only for standing first: annual pay, but GDP and pH."""
    label = w.names.term(name)
    if _is_bracketed(label):
        label = label[1:-1]
    if _has_capitals(w) and may_quote and w.names.is_quoted(name):
        return w.say("answer.quoted", text=shortened(label, LONGEST_LABEL))
    if (
        not _has_capitals(w)
        and label.isascii()
        and w.names.is_guessed(name)
        and not w.names.is_variable(name)
    ):
        return w.say("answer.other_column", text=shortened(label, LONGEST_LABEL))  # for the particle's sake
    first_word = re.match(r"[A-Z][a-z]+\b", label)
    has_other_capitals = re.match(r"\S+ [A-Z][a-z]", label)  # New York, but not Share of English learners
    if first_word and not has_other_capitals and _has_capitals(w) and _is_common_noun(w, name, label):
        label = label[0].lower() + label[1:]
    return shortened(label, LONGEST_LABEL)


def _is_common_noun(w: Writer, name: str, label: str) -> bool:
    """A column that is one word with a capital may be named after a person or a place."""
    if w.names.is_guessed(name) or label == name:
        return bool(is_noun(label) or re.match(r"\w+ [a-z]", label))
    is_proper = PROPER_ADJECTIVE.match(label) or _has_capital_in_title(w, label.partition(" ")[0])
    return is_noun(label) or (w.names.is_variable(name) and not is_proper)


def _has_capital_in_title(w: Writer, word: str) -> bool:
    """As Richter has, where the title's other words have none."""
    _, *words = (w.results.config.title or " ").split(" ")
    return word in words and sum(each.istitle() for each in words) * 2 <= len(words)


def title(w: Writer) -> str:
    """Of a report whose config gives none."""
    results = w.results
    form: str = results.goal
    name = variable(w, results.answer.variable) if results.answer else ""
    if results.calibration:
        form = "calibration"
    elif form == "effect" and results.answer:
        form = "trend" if trend_period(w, results.answer) else "levels" if results.answer.level else "link"
    elif form == "effect":
        form = "drivers" if results.fit.df_model else "average"
    count = 2 if is_plural(outcome(w)) else 1
    return w.say(f"answer.title.{form}", outcome=outcome(w), variable=name, count=count)


def coefficient(w: Writer, of: Coefficient) -> str:
    """By its variables and levels, since its own name is code."""
    names = tuple(
        group(w, name, of.levels[name]) if name in of.levels else variable(w, name) for name in of.variables
    )
    return " × ".join(names) or w.names.coefficient(of.name)


def opening(w: Writer, text: str) -> str:
    """The text with a capital, unless it starts with a name that would be another with one."""
    if not _has_capitals(w):
        return text
    labels = {each.name: w.names.term(each.name) for each in w.results.variables}
    has_twins = len({label.casefold() for label in labels.values()}) < len(labels)
    spelt_so = (label for label in labels.values() if has_twins or not is_word(label))
    if any(re.match(rf"{re.escape(label[:LONGEST_LABEL])}\b", text) for label in spelt_so):
        return text
    if re.match(r"\w+\(|[a-z]+[A-Z]", text):  # log(x), pH
        return text
    return text[:1].upper() + text[1:]


def _has_capitals(w: Writer) -> bool:
    return w.wording.language != "ko"


def verb(w: Writer) -> str | None:
    """The response's verb, unless it was written for a report in another language."""
    response = w.results.model.response
    settings = w.results.config.variables.get(response.inner)
    if not settings or not settings.verb or response.event is not None:
        return None
    return shortened(settings.verb, LONGEST_LABEL) if w.is_in_language(settings.verb) else None


def outcome(w: Writer, is_original: bool = True) -> str:
    response = w.results.model.response
    name = variable(w, response.inner if is_original else response.name)
    if response.event is None:
        return w.say("answer.outcome.counted", name=name) if re.match("(number|share) of ", name) else name
    is_guessed, name = w.names.is_guessed(response.inner), name.strip("“”")
    if response.event.casefold() in {*YES, "1"}:
        return _rate(w, name.removesuffix(" 여부"), is_guessed)
    if response.event.casefold() in OUTCOMES:
        return w.say("answer.outcome.quoted_rate", name=response.event)
    says_little = is_named_as_response(name) or name.casefold() in ("status", "result")
    if is_guessed and (says_little or response.event.endswith("ed")):  # promoted, died
        return w.say("answer.outcome.quoted_rate", name=shortened(response.event, LONGEST_LABEL))
    return w.say("answer.outcome.share", name=name, event=shortened(response.event, LONGEST_LABEL))


def compared(w: Writer, difference: Difference) -> str:
    """The response on the scale of this difference, without code where there are words for it."""
    if w.results.model.response.transform == "sqrt":
        return w.say("answer.outcome.root", name=outcome(w))
    return outcome(w, is_original=difference.scale == "percent")


def _rate(w: Writer, name: str, is_guessed: bool) -> str:
    """The rate of default, the share of patients alive, or the share of shoppers that chose tea."""
    if is_guessed or not _has_capitals(w):
        return w.say(f"answer.outcome.{'quoted_rate' if is_guessed else 'rate'}", name=name)
    if re.search(" (present|found)$", name):
        name = f"with {name[0].lower()}{name[1:]}"
    if opening := DID_SOMETHING.match(name) or IS_SOMEHOW.match(name):
        key = "answer.outcome.that" if opening.re is DID_SOMETHING else "answer.outcome.being"
        return w.say(key, name=name[0].lower() + name[1:], cases=w.rows(2).removeprefix("2").strip())
    return w.say(f"answer.outcome.{'quoted_rate' if SAYS_WHAT_HAPPENED.search(name) else 'rate'}", name=name)


def subject(w: Writer, name: str, form: str = "subject") -> str:
    """The name with its verb: pay is, sales are, years of service are."""
    return w.say(f"answer.{form}", name=name, count=2 if is_plural(name) else 1)


def is_plural(name: str) -> bool:
    if name.startswith("“"):
        return False
    head = re.split(r" (?:of|in|per|an?|for|with|at|on) | \(", name)[0].split(" ")[-1]
    return looks_plural(head)


def noun(w: Writer, name: str, level: str | None) -> str | None:
    """What the config calls the rows of this level."""
    settings = w.results.config.variables.get(name)
    nouns = {key.casefold(): text for key, text in settings.nouns.items()} if settings else {}
    found = nouns.get((level or "").casefold())
    return found and shortened(found, LONGEST_LABEL)


def group(w: Writer, name: str, level: str | None) -> str:
    """The rows of one level: men, North, grade 4."""
    if called := noun(w, name, level):
        return called
    text = shortened(level or "", LONGEST_LABEL)
    if text.casefold() == "not":  # as in Union and Not
        return w.say("index.flag.rest")
    if speaks_for_itself(text):
        return text
    key = "answer.group.flag" if text in ("0", "1") and _is_flag(w, name) else "answer.group.numbered"
    is_small_word = (
        len(text) > 1 and text.islower() and not text[-1].isdecimal()
    )  # tension = low, but group b
    if text.casefold() in YES | NO or is_small_word or variable(w, name).startswith("“"):
        key = "answer.group.flag"
    return w.say(key, variable=variable(w, name), level=text)


def pair(w: Writer, change: Change) -> tuple[str, str]:
    """A level and its reference, of which only the first names the variable: diet 3, and then 1 or B."""
    level, reference = (group(w, change.variable, each) for each in (change.level, change.reference))
    prefix = f"{variable(w, change.variable)} "
    is_repeated = level.startswith(prefix) and reference.startswith(prefix) and " " in prefix.strip()
    return level, reference.removeprefix(prefix) if is_repeated else reference


def control(w: Writer, name: str) -> str:
    """Korean adjusts for whether a row is male, and not for male."""
    label = variable(w, name)
    is_bare = w.names.is_flag(name) and not FLAG_MARKS.search(label)
    return w.say("answer.flag_control", name=label) if is_bare else label


def arm(w: Writer, name: str, level: str | None) -> str:
    """A level's name is seldom a noun, and in Korean it is the group that has a score, not its drug."""
    called = group(w, name, level)
    if _has_capitals(w):
        is_name = called == level and not noun(w, name, level) and " " in called
        return w.say("answer.quoted", text=called) if is_name else called
    return (
        called
        if noun(w, name, level) or ENDS_AS_GROUP.search(called)
        else w.say("answer.group.arm", name=called)
    )


def as_value(w: Writer, level: str) -> str:
    """A level beside its variable's name: 4, or “North”."""
    text = shortened(level, LONGEST_LABEL)
    return text if text.isdecimal() else w.say("answer.quoted", text=text)


def as_adjectives(w: Writer, levels: Sequence[str]) -> Sequence[str]:
    """Levels before the word "group": the control group, but the “ctl” group. All are quoted, or none."""
    are_plain = all(re.fullmatch("[A-Za-z][a-z]{2,}", each) and not is_cryptic(each) for each in levels)
    return levels if are_plain and _has_capitals(w) else [as_value(w, each) for each in levels]


def speaks_for_itself(level: str) -> bool:
    """North and 2020 do; 4, B, High and yes need their variable beside them."""
    if YEARS.fullmatch(level):
        return True
    letters = sum(map(str.isalpha, level))
    is_word = letters > 1 or (letters == 1 and not level.isascii())
    return is_word and level.casefold() not in YES | NO and not DEGREES.fullmatch(level)


def flag(w: Writer, change: Change) -> tuple[str, str] | None:
    """For yes against no: whether the rows have it (a garage) or are it (married), and the word."""
    levels = (change.level or "").casefold(), (change.reference or "").casefold()
    name = variable(w, change.variable, may_quote=w.names.is_guessed(change.variable)).strip("“”")
    is_coded = levels == ("1", "0") and _is_flag(w, change.variable) and not NAMES_TWO_KINDS.search(name)
    is_symbol = is_cryptic(w.names.term(change.variable)) or (len(name) == 1 and name.isascii())
    if is_symbol or not (is_coded or (levels[0] in YES and levels[1] in NO)):
        return None
    is_telling = (
        FLAG_MARKS.search(name) or SAYS_WHAT_A_ROW_IS.search(name) or not w.names.is_guessed(change.variable)
    )
    is_treatment = w.results.config.model.randomized
    if is_coded and not (is_telling or is_treatment) and _has_capitals(w):
        return None  # a 1 in `cond` need not mean yes
    word = FLAG_MARKS.sub("", name) or name
    says_has = re.match("(?i)ha[sd] |with ", name) or name.endswith("유무")
    is_thing = is_word(word.lower()) and (says_has or not w.names.is_guessed(change.variable))
    has_it = is_thing and not (SAYS_WHAT_A_ROW_IS.search(name) or mentions_stage(name))
    if has_it and w.names.is_variable(change.variable):
        is_phrase = word.count(" ") > 1 and _has_capitals(w)  # which would need an article, or a verb
        return "having", w.say("answer.quoted", text=word) if is_phrase else word
    return "being", word


def portion(count: int, total: int) -> str:
    """The last step of a text's key."""
    if count == total:
        return "all"
    return "some" if count else "none"


def time_first(parts: Sequence[Change]) -> list[Change]:
    """A difference in differences is the same either way round, but reads best as a change over time."""

    def lateness(part: Change) -> tuple[bool, bool]:
        return not mentions_stage(part.variable), not is_named_as_time(part.variable)

    return sorted(parts, key=lateness)


def period(w: Writer, change: Change, form: str = "period") -> str | None:
    """The step of a trend, as in "a month", or in the form "per month"; None if the variable is no time."""
    if change.period:
        return w.say(f"answer.{form}.{change.period}", count=1, number="1")
    is_date = w.names.is_date(change.variable)
    if not (is_date or _counts_years(w, change.variable)) or change.kind == "one_percent":
        return None
    unit = "day" if is_date else "year"
    return w.say(f"answer.{form}.{unit}", count=change.step, number=numbers.exact(change.step))


def trend_period(w: Writer, change: Change) -> str | None:
    """As `period`, but two years make no trend, whether they were read as groups or as numbers."""
    ends = only_two_values(w, change)
    return None if change.level or (ends and are_years(ends)) else period(w, change)


def link(w: Writer, change: Change) -> str:
    """The link between price and sales, or the trend in sales."""
    form = "trend" if trend_period(w, change) else "between"
    return w.say(f"answer.link.{form}", variable=variable(w, change.variable), outcome=outcome(w))


def _counts_years(w: Writer, name: str) -> bool:
    spread = w.names.spread(name)
    is_in_range = spread is not None and could_be_years(spread.minimum, spread.maximum)
    return is_named_as_year(name) or (is_in_range and is_named_as_time(name))


def slope(w: Writer, change: Change, in_table: bool = False) -> tuple[str, dict[str, Fact]]:
    """The key of the words for a step of a number, and the variable and the step as they stand in them."""
    name, unit = variable(w, change.variable), w.names.unit(change.variable)
    if _has_capitals(w) and (things := re.fullmatch(r"number of ([a-z -]+s)", name)):
        one = singular_unit(things[1])
        return "count", {
            "variable": name,
            "step": one if change.step == 1 else f"{numbers.exact(change.step)} {things[1]}",
        }
    if unit and (step := _step_in_unit(w, change)):
        is_long = _has_capitals(w) and (name.count(" ") > 1 or len(unit) == 1 or " per " in unit)
        if is_long and not in_table:  # not "each extra day of time on restricted sleep"
            return "rise", {"variable": name, "step": w.names.difference(numbers.exact(change.step), unit)}
        return "step", {"variable": name, "step": step}
    if change.step == 1 and w.names.is_on_scale(change.variable):
        return "scale_step", {"variable": name, "step": ""}
    if counted := _things_counted(w, change):
        return "count", {"variable": name, "step": counted}
    return "increase", {"variable": w.names.with_unit(name, unit), "step": numbers.exact(change.step)}


def are_years(levels: Sequence[str]) -> bool:
    return all(YEARS.fullmatch(level) for level in levels)


def only_two_values(w: Writer, change: Change) -> tuple[str, str] | None:
    """Of a number such as 1 or 2, one step apart."""
    name, spread = change.variable, w.names.spread(change.variable)
    if change.kind != "step" or change.lags or not spread or spread.maximum - spread.minimum != change.step:
        return None
    if not w.names.has_two_values(name) or w.names.is_on_scale(name):
        return None
    return w.names.value(name, spread.minimum, as_given=True), w.names.value(
        name, spread.maximum, as_given=True
    )


def _things_counted(w: Writer, change: Change) -> str:
    """Day or 100 pages, for a column that is named by its unit. Other plurals may be rates or amounts."""
    name = variable(w, change.variable).strip("“”").lower()
    plural = REGULAR_PLURAL.fullmatch(name)
    if not (plural and _has_capitals(w)) or MONEY_OR_MULTIPLE.fullmatch(plural[1]):
        return ""
    return plural[1] if change.step == 1 else f"{numbers.exact(change.step)} {name}"


def _step_in_unit(w: Writer, change: Change) -> str:
    """As it follows "each extra": year, 100 km, €1,000. Empty if the unit cannot, as "deaths per 1,000"."""
    number, unit = numbers.exact(change.step), w.names.unit(change.variable) or ""
    if _has_capitals(w) and re.search(r" per \d", unit):
        return ""
    amount = w.names.difference(number, unit)
    if not _has_capitals(w) and amounts.MULTIPLE.fullmatch(unit):  # not 1,000십억 달러
        return amounts.Amounts(w, Size(change.step, None, None), unit).exact(change.step)
    if change.step != 1:
        return amount
    word = re.sub(r"^1[\xa0 ]", "", amount)
    if word == amount:
        return amount
    is_multiple = word.startswith(("thousand", "million", "billion"))
    if looks_plural(word) and not is_multiple and _has_capitals(w):  # its singular is not known
        return ""
    return w.say("answer.one", unit=word)


def place(w: Writer, difference: Change) -> str:
    """Where along a curve or a broken line the slope holds, or over which lags it is summed."""
    if difference.lags:
        return w.say("terms.lags.summed", lags=w.names.durations.of_each(difference.lags))
    name = difference.variable
    low, high = difference.segment or (None, None)
    if low is not None and high is not None:
        return w.say("answer.place.between", low=w.names.value(name, low), high=w.names.value(name, high))
    if low is not None:
        return w.say("answer.place.above", value=w.names.value(name, low))
    if high is not None:
        return w.say("answer.place.below", value=w.names.value(name, high))
    if isinstance(difference, Difference) and name in difference.averaged_over:
        return w.say("answer.place.averaged")
    return ""


def turns(w: Writer, name: str) -> list[TurningPoint]:
    """Those of the predictor's curve that are worth telling."""
    found = [turn for turn in w.results.turning_points if turn.variable == name and not turn.at]
    spread = w.names.spread(name)
    if spread is None:
        return found
    edge = EDGE * (spread.maximum - spread.minimum)
    low, high = spread.minimum + edge, spread.maximum - edge
    return [turn for turn in found if isinstance(turn.value, str) or low < turn.value < high]


def _is_flag(w: Writer, name: str) -> bool:
    levels = w.names.levels(name)
    return not levels or set(levels) <= {"0", "1"}


def _is_bracketed(text: str) -> bool:
    """Whether the first bracket closes only at the very end."""
    depth = 0
    for position, character in enumerate(text):
        depth += (character == "(") - (character == ")")
        if depth == 0:
            return position == len(text) - 1 and position > 0
    return False
