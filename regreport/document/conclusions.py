"""Which of the model's sentences a page gives, when it may not have room for them all."""

from collections.abc import Collection, Hashable, Iterator
from dataclasses import replace
from itertools import accumulate

from regreport.document import effects
from regreport.document.blocks import Paragraph
from regreport.document.writer import Writer, joined
from regreport.results.conclusions import Effect, TurningPoint, Unreadable

MOST_PER_VARIABLE = 12
MOST_TOGETHER = 4
MOST_MERGED = 6

Item = Effect | TurningPoint | Unreadable
Bundle = list[Item]  # given whole or not at all


def conclusions(
    w: Writer, most: int, merges_levels: bool = False, told: Collection[Effect] = ()
) -> tuple[list[Paragraph], int]:
    """The sentences of up to `most` bundles, a variable's together, and the number of results left out.

    Each variable gets its first bundle before any gets a second, so that one with 300 levels
    does not crowd out the rest.
    """
    results = w.results
    central = [effect for effect in results.effects if not _is_outer(effect)]
    outer = (effect for effect in results.effects if _is_outer(effect) and effect not in told)
    items: list[Item] = [*central, *results.turning_points, *results.unreadable, *outer]
    by_variable: dict[str, list[Item]] = {}
    for item in items:
        by_variable.setdefault(item.variable, []).append(item)
    places = sorted(
        (isinstance(bundle[0], Effect) and not bundle[0].headline, rank, order, bundle)
        for order, members in enumerate(by_variable.values())
        for rank, bundle in enumerate(_bundles(members, merges_levels))
    )
    chosen = [bundle for *_, bundle in sorted(places[:most], key=lambda place: (place[2], place[1]))]
    sentences = [sentence for bundle in chosen for sentence in _sentences(w, bundle)]
    return sentences, len(items) - sum(map(len, chosen))


def _is_outer(effect: Effect) -> bool:
    return effect.position in ("low", "high")


def _bundles(items: list[Item], merges_levels: bool) -> list[Bundle]:
    """A slope for women without the one for men would mislead, as would a low value's without the high's."""
    levels = _plain_levels([item for item in items if not (isinstance(item, Effect) and _is_outer(item))])
    merged: Bundle = [*levels] if merges_levels else []
    sides: dict[Hashable, Bundle] = {}
    for item in items[len(merged) :]:
        key = (item.level, _is_outer(item), item.headline) if isinstance(item, Effect) else None
        sides.setdefault(key, []).append(item)
    bundles = [merged] if merged else []
    bundles += (
        side[i : i + MOST_TOGETHER] for side in sides.values() for i in range(0, len(side), MOST_TOGETHER)
    )
    totals = accumulate(map(len, bundles))
    return [bundle for bundle, total in zip(bundles, totals, strict=True) if total <= MOST_PER_VARIABLE]


def _plain_levels(items: list[Item]) -> list[Effect]:
    """The items, if they are a few levels of a category that one sentence can compare at one point."""
    levels = [
        i for i in items if isinstance(i, Effect) and i.level and i.ci_low is not None and not i.assumed_zero
    ]
    is_plain = 1 < len(levels) == len(items) <= MOST_MERGED and all(i.at == levels[0].at for i in levels)
    return levels if is_plain else []


def _sentences(w: Writer, bundle: Bundle) -> Iterator[Paragraph]:
    if levels := _plain_levels(bundle):
        yield effects.levels_sentence(w, levels)
        return
    for item in bundle:
        match item:
            case Effect():
                sentence = effects.effect_sentence(w, item)
                doubt = _doubt_of_difference(w, bundle) if item is bundle[-1] else ""
                yield replace(sentence, text=joined(sentence.text, doubt))
            case TurningPoint():
                yield effects.turning_sentence(w, item)
            case Unreadable():
                yield effects.unreadable_sentence(w, item)


def _doubt_of_difference(w: Writer, bundle: Bundle) -> str:
    """Slopes for women and for men, side by side, read as different even if their interaction is in doubt."""
    slopes = [item for item in bundle if isinstance(item, Effect) and not item.level and len(item.at) == 1]
    if len(slopes) < max(2, len(bundle)) or slopes[0].position:
        return ""
    pair = {slopes[0].variable, *slopes[0].at}
    tests = (term.p_value for term in w.results.terms if set(term.name.split(":")) == pair and len(pair) == 2)
    p = next(tests, None)
    return w.say("effects.same_slopes", p=p) if p is not None and p >= w.wording.alpha else ""
