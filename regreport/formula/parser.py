"""Text to tokens, and tokens to syntax trees by precedence climbing."""

import math
import re
import unicodedata
from dataclasses import dataclass

from regreport.errors import Refusal, did_you_mean
from regreport.formula import functions as library
from regreport.formula.functions import ROW_FUNCTIONS, Functions
from regreport.formula.syntax import (
    KEYWORDS,
    NEGATION,
    NOT,
    POWER,
    PRECEDENCE,
    Chain,
    Choices,
    Name,
    Node,
    NumberLiteral,
    Prefix,
    TextLiteral,
)

# Everything but space and ASCII punctuation, since \w leaves out the vowel signs of many scripts.
_WORD = r"[^\s!-\-/:-@\[-^`{-~]"
_TOKEN = re.compile(
    rf"""(?P<number>(?>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?))(?!{_WORD})
      | (?P<word>{_WORD}+)
      | `(?P<name>[^`]+)`
      | (?P<text>"[^"]*"|'[^']*')
      | (?P<operator>\*\*|[<>=!]=|[-+*/^:~()\[\],<>=|])
      | (?P<stray>\S)""",
    re.VERBOSE,
)
_SYNONYMS = {"^": "**", "=": "=="}
_MENDS = {"&": "Write 'and'.", "!": "Write 'not'."}
_MENDS |= dict.fromkeys("`\"'", "It is never closed.")
BACKTICKS = "A column name with spaces or symbols goes between backticks, like `net sales ($)`."

PLAIN_NUMBERS = "Write a number in plain digits, without a currency sign, a unit or thousands separators"
# As people write amounts: £300,000, 300 000, 5%. It starts a side of a comparison.
_AMOUNT = re.compile(
    r"(?:^|[<>=])\s*(?P<written>(?P<sign>-?)[$£€¥₩₹]? ?"
    r"(?P<digits>[0-9]+(?:[, ][0-9]{3}(?![0-9]))*(?:\.[0-9]+)?)(?: ?[$£€¥₩₹%])?)(?![\w.]|,[0-9])"
)

MAX_NESTING = 50
_MAX_TREE_DEPTH = 4 * MAX_NESTING  # operators deepen the tree too, and walking it must not exhaust the stack


@dataclass(frozen=True)
class Token:
    kind: str  # number, name, text, operator or end
    text: str
    position: int


def tokenize(source: str) -> list[Token]:
    return [*(_token(match, source) for match in _TOKEN.finditer(source)), Token("end", "", len(source))]


def _token(match: re.Match[str], source: str) -> Token:
    kind = str(match.lastgroup)
    text, position = match[kind], match.start()
    if kind in ("word", "stray"):
        for offset, letter in enumerate(text):
            if letter not in "._" and unicodedata.category(letter)[0] not in "LMN":
                problem = f"'{letter}' cannot stand here. {_MENDS.get(letter, BACKTICKS)}"
                raise syntax_error(problem, source, position + offset)
        kind = "operator" if text in KEYWORDS else "name"
    if kind == "operator":
        text = _SYNONYMS.get(text, text).lower()
    return Token(kind, text[1:-1] if kind == "text" else text, position)


def syntax_error(problem: str, source: str, position: int) -> Refusal:
    """The problem, then the text around it with a caret under the place."""
    problem = _about_amount(source, position) or problem
    start = max(0, position - 60)
    excerpt = re.sub(r"\s", " ", source[start : position + 30])
    width = sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in source[start:position])
    return Refusal(f"{problem}\n    {excerpt}\n    {' ' * width}^")


def _about_amount(source: str, position: int) -> str | None:
    """The advice, if the fault lies within an amount that is written as in a letter."""
    for found in _AMOUNT.finditer(source):
        written, plain = found["written"], found["sign"] + re.sub("[, ]", "", found["digits"])
        if written != plain and found.start("written") <= position < found.end() and "~" not in source:
            if written.endswith("%"):
                share = f"{float(plain) / 100:.12g}"
                return f"Write {written} as {share} for a share like r_squared, or {plain} for a value in %."
            return f"{PLAIN_NUMBERS}: {plain}, not {written}."
    return None


def parse(source: str, functions: Functions = ROW_FUNCTIONS) -> Node:
    parser = _Parser(source, functions)
    node = parser.expression()
    parser.finish()
    return node


def parse_sides(source: str) -> tuple[Node, Node, Node | None]:
    """The parts of `response ~ terms | fixed effects`. Several responses are `Choices`."""
    parser = _Parser(source, ROW_FUNCTIONS)
    response = parser.responses()
    parser.expect("~", "A formula has the form response ~ predictors.")
    terms = parser.expression()
    absorbed = parser.expression() if parser.accept("|") else None
    if absorbed and parser.next_operator() in ("|", "~"):
        raise parser.error("Only fixed effects can follow the bar. regreport fits no instrumental variables.")
    parser.finish()
    return response, terms, absorbed


def _check_count(function: str, count: int, allowed: range) -> None:
    if count not in allowed:
        wanted = library.COUNTS_IN_WORDS[allowed]
        raise Refusal(f"{function}() takes {wanted}, not {count}. {library.usage(function)}".rstrip())


class _Parser:
    def __init__(self, source: str, functions: Functions) -> None:
        self.source = unicodedata.normalize("NFC", source)
        self.functions = functions
        self.ahead = tokenize(self.source)[::-1]  # the next token last
        self.nesting = self.depth = self.calls = 0

    def expression(self, weakest: int = 0) -> Node:
        self.depth += 1
        if self.nesting > MAX_NESTING or self.depth > _MAX_TREE_DEPTH:
            raise self.error(f"This is nested more than {MAX_NESTING} deep, which is the limit.")
        node = self.operand()
        while (strength := PRECEDENCE.get(self.next_operator(), -1)) >= weakest:
            node = self.chain(node, strength)
        self.depth -= 1
        return node

    def responses(self) -> Node:
        start = [(token.kind, token.text) for token in self.ahead[:-3:-1]]
        if start not in ([("name", name), ("operator", "(")] for name in ("c", "cbind")):
            return self.expression()
        del self.ahead[-2:]
        return Choices(self.listed(")"))

    def chain(self, first: Node, strength: int) -> Chain:
        operators, operands = [], [first]
        while PRECEDENCE.get(operator := self.next_operator()) == strength:
            del self.ahead[-len(operator.split()) :]
            operators.append(operator)
            if operator.endswith("in"):
                self.expect("[", 'Write a list, like region in ["north", "south"].')
                operands.append(Choices(self.listed("]")))
            else:
                operands.append(self.expression(NEGATION if strength == POWER else strength + 1))
        return Chain(tuple(operators), tuple(operands))

    def operand(self) -> Node:
        token = self.ahead.pop()
        match token.kind, token.text:
            case "number", text if math.isfinite(float(text)):
                return NumberLiteral(float(text))
            case "text", text:
                return TextLiteral(text)
            case "name", name:
                return self.call(token) if self.accept("(") else Name(name)
            case "operator", "true" | "false":
                return NumberLiteral(float(token.text == "true"))
            case "operator", "-" | "not":
                return Prefix(token.text, (self.expression(NEGATION if token.text == "-" else NOT),))
            case "operator", "(":
                return self.bracketed()
            case "operator", "[" if self.calls:
                return Choices(self.listed("]"))
        found = "the end" if token.kind == "end" else f"'{token.text}'"
        raise self.error(f"A name or a number is expected here, not {found}.", token)

    def bracketed(self) -> Node:
        self.nesting += 1
        node = self.expression()
        if self.next_operator() == "|" and "~" in self.source and not self.calls:
            raise self.error(
                "This is a random effect, and regreport fits no mixed models. To absorb the groups as fixed "
                "effects, write y ~ x | group. To allow for them in the standard errors, set model.cluster."
            )
        self.expect(")", "A bracket is still open.")
        self.nesting -= 1
        return node

    def call(self, token: Token) -> Node:
        function = token.text.removeprefix("np.").removeprefix("numpy.").removeprefix("math.")
        function = library.SYNONYMS.get(function, function)
        is_list = function == "c" and self.calls > 0  # R's c(1, 2)
        is_name = function == "Q"
        if function not in self.functions and not (is_list or is_name):
            hint = library.our_way_to(function) or f"{did_you_mean(function, self.functions)} {BACKTICKS}"
            raise self.error(f"There is no function '{token.text}'. {hint}", token)
        self.calls += 1
        arguments = library.without_keywords(function, self.listed(")"))
        self.calls -= 1
        if is_list:
            return Choices(arguments)
        try:
            if is_name:
                return library.column_in_quotes(arguments)
            _check_count(function, len(arguments), self.functions[function])
            return library.canonical(function, arguments)
        except Refusal as refusal:
            raise self.error(str(refusal), token) from None

    def listed(self, closing: str) -> tuple[Node, ...]:
        self.nesting += 1
        items = [self.expression()]
        while self.accept(","):
            items.append(self.expression())
        self.expect(closing, "A bracket is still open.")
        self.nesting -= 1
        return tuple(items)

    def next_operator(self) -> str:
        token = self.ahead[-1]
        if token.kind != "operator":
            return ""
        return "not in" if (token.text, self.ahead[-2].text) == ("not", "in") else token.text

    def accept(self, operator: str) -> bool:
        if found := self.next_operator() == operator:
            self.ahead.pop()
        return found

    def expect(self, operator: str, advice: str) -> None:
        if not self.accept(operator):
            self.refuse_bar()
            advice = BACKTICKS if self.ahead[-1].kind == "name" else advice
            raise self.error(f"'{operator}' is expected here. {advice}")

    def finish(self) -> None:
        self.refuse_bar()
        token = self.ahead[-1]
        if token.kind != "end":
            advice = "" if token.kind == "operator" else f" Is an operator missing? {BACKTICKS}"
            raise self.error(f"'{token.text}' is not expected here.{advice}")

    def error(self, problem: str, token: Token | None = None) -> Refusal:
        return syntax_error(problem, self.source, (token or self.ahead[-1]).position)

    def refuse_bar(self) -> None:
        if self.next_operator() == "|":
            raise self.error("'|' cannot stand here. Write 'or'.")
