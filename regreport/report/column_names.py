"""A column's name as a reader would write it, and the unit that it states. In doubt, it stays as it is."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from regreport.report.grammar import looks_plural

# A last word is a unit only beside a word for what it measures: weight_kg is in kg, and price_kg is not.
_UNITS_OF = {
    "mass weight wt dose load yield": "g kg mg lb lbs oz tonnes",
    "length height width depth distance dist diameter radius girth thickness altitude elevation rainfall"
    " rain precipitation wingspan circumference": "mm cm m km ft feet inches miles",
    "time duration age delay wait tenure experience latency runtime": (
        "ms s sec secs seconds mins minutes h hr hrs hours days weeks months yr yrs years"
    ),
    "duration": "min",  # beside other words, min may be a minimum
    "area size": "sqft sqm m2 km2 ha acres",
    "volume capacity": "ml litres liters m3",
    "speed wind": "mph kmh kph knots",
    "energy electricity consumption usage power": "kwh mwh gwh kw mw",
    "temperature temp": "c f celsius fahrenheit",
    "price cost salary income pay wage revenue sales spend spending profit rent fare fee budget amount"
    " value earnings wages costs savings assets expenses": "usd eur gbp krw jpy",
}
_MEASURES = [(set(quantities.split()), set(units.split())) for quantities, units in _UNITS_OF.items()]
_UNIT_WORDS = {unit for _, units in _MEASURES for unit in units}
_SYMBOLS = {
    **{"lbs": "lb", "sec": "s", "secs": "s", "mins": "minutes", "min": "minutes", "hr": "hours"},
    **{"hrs": "hours", "yr": "years", "yrs": "years", "sqft": "sq ft", "sqm": "m²", "m2": "m²"},
    **{"km2": "km²", "m3": "m³", "kmh": "km/h", "kph": "km/h", "kwh": "kWh", "mwh": "MWh", "gwh": "GWh"},
    **{"kw": "kW", "mw": "MW", "c": "°C", "celsius": "°C", "f": "°F", "fahrenheit": "°F"},
    **{"usd": "USD", "eur": "€", "gbp": "£", "krw": "₩", "jpy": "JPY"},
}
# Beside one of these, the values are no longer in the unit that the name ends with.
_RESCALES = re.compile(
    r"per|log\d*|ln|sqrt|sq|squared|z|std|scaled|ratio|k|mn|bn|(thousand|million|billion)s?|\d+"
)
# Brackets also hold remarks and years. A lone letter can be either: weight (g), but height (F).
_SYMBOL = r"[$€£₩¥%]|[°℃][CF]?|[kmµμn]?(?:g|m|mol|l|L)|d[lL]|ML|[kMG]?Wh?|[kMh]?Pa|mmHg|bpm|ppm|min|in|h|s"
_SYMBOL += r"|USD|EUR|GBP|KRW|JPY|sq ft|hour|day|week|month|year|dollars|euros|points|"
_SYMBOL += "|".join(sorted(unit for unit in _UNIT_WORDS if len(unit) > 1))
_SYMBOL += "|(?:[십백천]?[만억]|천)? ?[원명개건]|분|초|시간|개월|세|점|평|㎡|톤|달러"
_BRACKETED = re.compile(rf"(.*\S) ?[(\[]((?:{_SYMBOL})[²³]?(?:/(?:{_SYMBOL})[²³]?)?)[)\]]")
_JOINT = re.compile(
    r"(?<=[^\W_])_+(?=[^\W_])"  # body_mass
    r"|(?<=[^\W\d_]{2})\.(?=[^\W\d_])"  # Solar.R
    r"|(?<=[a-z]{2})(?=[A-Z][a-z])"  # livingArea, but hsGPA and pH
)
_SHORT_WORD = re.compile(
    "ad|ads|age|aid|air|all|and|any|app|arm|at|bad|bag|bar|bed|bid|box|bus|buy|by|car|cat|cow|cup|cut|"
    "day|dog|dry|due|egg|end|eye|fat|fee|fit|for|fun|gap|gas|gym|had|has|hit|hot|ice|in|is|job|key|lab|"
    "lag|law|leg|log|lot|low|max|men|min|net|new|no|not|of|off|oil|old|on|one|or|out|own|pay|per|pet|"
    "pre|raw|red|row|run|sea|set|sex|sum|sun|tax|ten|tip|to|top|two|up|use|war|web|wet|win|won"
)
# Nouns, by their endings or one by one. They read well without quotes or a capital: "price rises with area".
_NOUN = re.compile(
    "(?:[a-z]{3,}(?:[ts]ion|ness|ity|ment|[ae]nce|age|ure|ism|ing|cy|tude)|"
    "accident|ad|address|advert|age|air|alcohol|amount|angle|area|arm|article|asset|band|batch|bathroom|"
    "beauty|bed|bedroom|beer|bill|birth|block|body|brain|brand|breadth|breed|budget|calorie|campaign|"
    "capital|carbon|cash|category|cement|change|channel|charge|children|cholesterol|city|class|click|"
    "clinic|coal|colou?r|company|cost|count|country|county|crime|customer|date|day|death|debt|degree|delay|"
    "demand|depth|diameter|diet|discount|district|dose|drug|effort|egg|employee|energy|expense|export|"
    "family|fare|farm|fat|fee|feed|fertili[sz]er|fiber|fibre|firm|fish|flow|food|fuel|gain|game|gas|gender|"
    "girth|glucose|goal|grade|grant|group|growth|health|heat|height|hit|home|horsepower|hospital|hour|"
    "household|import|income|index|industry|interest|job|kid|land|length|level|load|loan|loss|lot|machine|"
    "major|margin|market|mass|material|method|milk|minute|month|nitrogen|noise|offer|oil|operator|order|"
    "outcome|output|oxygen|ozone|pack|page|patient|pay|period|plant|plot|point|pool|poverty|power|prestige|"
    "price|product|profit|protein|pulse|quarter|race|rain|rainfall|range|rank|rate|ratio|region|religion|"
    "rent|response|result|return|revenue|risk|role|room|salary|sale|salt|sample|school|score|season|seat|"
    "sector|sex|share|shift|shop|signal|site|size|sleep|snow|soil|species|speed|spend|spread|state|status|"
    "stay|stock|store|strength|stress|student|subject|sugar|sun|supplier|supply|support|taste|tax|team|"
    "test|time|tip|town|traffic|tree|turnover|type|unit|usage|use|value|variety|view|visit|volume|vote|"
    "wage|waste|water|wealth|weather|week|weekday|weight|width|wife|wind|wool|word|work|worker|yard|year|"
    "yield|zone)s?"
)
_PLURAL_AMOUNT = re.compile(
    "(?i)(sale|earning|wage|cost|price|saving|expense|profit|revenue|return|export|import|asset|calorie|tax|"
    "emission|admission|visit|order|point|mark|score|rating|hour|minute|day|week|month|year|birth|death|specie)e?s"
)
MOST_JOINED_WORDS = 3  # A longer name leaves out its small words: number_customer_service_calls
SHORT = 4  # letters. Most such names that are no nouns are clipped words or adjectives: dist, hard
_ONSET = (
    r"(?:[bcfgps]l|[bcdfgptw]r|[cpstw]h|s[ckmnptw]|s[cpt]r|spl|sch|[cpst]hr|chl|sph|[dt]w|kn|ps|rh|sq|[a-z])?"
)
_PRONOUNCEABLE = re.compile(rf"{_ONSET}[aeiouy](?![a-z]*[^aeiouyhgs]{{4}})[a-z]*")


@dataclass(frozen=True)
class Readable:
    label: str
    unit: str | None = None


def readable_names(columns: Mapping[str, bool], taken: Collection[str]) -> dict[str, Readable]:
    """For each column, given whether it can have a unit. Those that would share a name keep their own."""
    guesses = {name: readable(name, has_unit) for name, has_unit in columns.items()}
    claims = Counter(label.casefold() for label in taken)
    for name, guess in guesses.items():
        claims.update({name.casefold(), guess.label.casefold()})
    return {
        name: guess if claims[guess.label.casefold()] == 1 else Readable(name)
        for name, guess in guesses.items()
    }


def readable(name: str, has_unit: bool) -> Readable:
    if has_unit and (bracketed := _BRACKETED.fullmatch(name)):
        return Readable(" ".join(_words(bracketed[1])), bracketed[2])
    words = _words(name)
    if has_unit and (unit := _last_as_unit([word.lower() for word in words])):
        return Readable(" ".join(words[:-1]).removesuffix(" in"), unit)
    is_phrase = looks_plural(words[-1]) and not is_noun(words[-1])  # PropMakes
    if (is_phrase and re.search("[a-z][A-Z]", name)) or re.match(
        r"(?i)no\.", name
    ):  # No.eggs is their number
        return Readable(name)
    if is_cryptic(name) or any(is_abbreviation(word) or _is_half_split(word) for word in words):
        return Readable(name)
    return Readable(" ".join(words))


def _words(name: str) -> list[str]:
    """A name with spaces was typed for people to read, and one like x_1 is a symbol."""
    if not re.fullmatch(r"[\w.-]+", name) or not re.search(r"[^\W\d_]{3}|[가-힣]{2}", name):
        return [name]
    words = _JOINT.split(name)
    later = [word for word in words[1:] if _is_capitalised(word)]
    if later and not any(word.islower() for word in words[1:]):  # capitals that only mark the joints
        return [word.lower() if _is_capitalised(word) else word for word in words]
    return words


def _is_half_split(word: str) -> bool:
    """As the ExpF of lifeExpF."""
    return bool(re.fullmatch(r"[A-Z][a-z]{2,}[A-Z]\w*", word))


def _is_capitalised(word: str) -> bool:
    return bool(re.fullmatch(r"[A-Z][a-z]+\d*", word))


def _last_as_unit(words: list[str]) -> str | None:
    *subject, last = words
    if not subject or any(_RESCALES.fullmatch(word) or word in _UNIT_WORDS for word in subject):
        return None
    if last in ("pct", "percent"):
        return "%"
    named = subject[-1:] if len(last) == 1 else subject  # weight_of_group_g is not in grams
    if any(last in units and quantities.intersection(named) for quantities, units in _MEASURES):
        return _SYMBOLS.get(last, last)
    return None


def is_abbreviation(word: str) -> bool:
    """In small letters, and not spelt as English words are: bwt, lsize, am, re78. A capital is left alone."""
    if not re.fullmatch(r"[a-z]{2}[a-z\d]*", word) or _SHORT_WORD.fullmatch(word):
        return False
    return len(word) <= 3 or not _PRONOUNCEABLE.fullmatch(word)


def is_cryptic(name: str) -> bool:
    """Such a name is no clearer in pieces, and reads best as it is spelt, in quotes."""
    pieces = re.split(r"[_.]", name)
    is_numbered = len(pieces) > 1 and len(pieces[0]) > 2 and "." in name and pieces[-1].isdecimal()
    has_initial = max(map(len, pieces)) > 2 and min(map(len, pieces)) == 1  # head_l, n_peop
    is_coded = is_numbered or has_initial or any(map(is_abbreviation, pieces))
    return " " not in name and name[:1].islower() and is_coded


def is_noun(name: str) -> bool:
    word = name[:1].lower() + name[1:]
    return bool(_NOUN.fullmatch(word) or _NOUN.fullmatch(re.sub("ies$", "y", word)))


def needs_quotes(label: str, column: str) -> bool:
    """Whether the label made of a column's name would not read as a noun: "hard", "employed", "points for".

    Symbols and initials, as x1, pH and GDP, need none. Nor does a name that was typed with spaces.
    """
    *earlier, last = label.split(" ")
    if label == column == last and looks_plural(last) and not _PLURAL_AMOUNT.fullmatch(last):
        return True  # "eggs are higher" is no English, but “eggs” is a column
    if " " not in column and len(earlier) >= MOST_JOINED_WORDS:
        return True
    if " " in column or is_noun(last):
        return False
    if earlier and is_noun(earlier[-1]) and is_participle(last):  # power used, but “self employed”
        return False
    is_doubtful = last == label or len(last) <= SHORT or is_participle(last)
    return bool(is_doubtful and re.fullmatch("[A-Za-z]?[a-z]{2,}", last)) or is_cryptic(label)


def describes_rows(label: str) -> bool:
    """As "riders wearing helmets" does, where a sentence needs the name of a quantity."""
    first, *rest = label.split(" ")
    is_plural = looks_plural(first.lower()) and not _PLURAL_AMOUNT.fullmatch(first)
    return is_plural and bool(rest) and rest[0] != "per" and rest[0].isalpha()


def is_participle(word: str) -> bool:
    """As employed, but not speed."""
    return bool(re.fullmatch(r"\w+[^e]ed", word))


def is_word(name: str) -> bool:
    """Whether a capital at its start would leave it what it is: price, but not bwt, x or pH."""
    return bool(re.match(r"(?=[a-z]*[aeiouy])[a-z]{2,}(?!\w)", name))
