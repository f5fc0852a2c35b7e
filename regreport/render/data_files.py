"""The files that programs read: results.json, index.json and history.json."""

import json
from dataclasses import replace
from functools import partial
from typing import Any

from regreport.features.history.records import History
from regreport.report.page_one.answer import lead_of
from regreport.report.page_one.layout import lead
from regreport.report.wording import Wording
from regreport.report.writer import Writer
from regreport.results.answer import Answer
from regreport.results.index import Entry, Index
from regreport.results.plain import plain, stored_form
from regreport.results.root import Results


def results_json(results: Results, wording: Wording) -> bytes:
    return _strict_json(stored_form(with_sentences(results, wording), worded=True))


def with_sentences(results: Results, wording: Wording) -> Results:
    """The results with every `Worded` field filled in."""
    w = Writer(results, wording)
    message = partial(w.statement, is_for_analyst=True)
    findings = [replace(each, message=message(each.statement)) for each in results.findings]
    verdicts = {
        topic: replace(verdict, message=" ".join(map(message, verdict.statements)))
        for topic, verdict in results.verdicts.items()
    }

    def worded(answer: Answer) -> Answer:
        return replace(answer, sentence=lead_of(w, answer).sentence)

    return replace(
        results,
        findings=findings,
        verdicts=verdicts,
        answer=results.answer and worded(results.answer),
        further_answers=[worded(answer) for answer in results.further_answers],
    )


def with_headlines(index: Index, wording: Wording) -> Index:
    """The index with every `Worded` field filled in."""

    def worded(entry: Entry) -> Entry:
        if entry.results is None:
            return entry
        w, answer = Writer(entry.results, wording), entry.answer
        if answer and entry.results.answer:
            answer = replace(answer, sentence=lead_of(w, entry.results.answer).sentence)
        return replace(entry, headline=lead(w).headline, answer=answer)

    return index.with_entries(list(map(worded, index.entries)))


def baseline_json(baseline: Results) -> bytes:
    return _strict_json(stored_form(baseline))


def index_json(index: Index) -> bytes:
    return _strict_json(plain(index, worded=True))


def history_json(history: History) -> bytes:
    return _strict_json(plain(history))


def _strict_json(content: dict[str, Any]) -> bytes:
    return json.dumps(content, ensure_ascii=False, allow_nan=False, indent=1).encode() + b"\n"
