"""A lemma that the search states has all the facts of its goal. Keep those that its proof uses."""

from __future__ import annotations

import json
import re
from collections import Counter
from copy import deepcopy
from dataclasses import replace

from sipspaces.kernel.algebra import Rejected
from sipspaces.kernel.checker import Checker, opening
from sipspaces.kernel.statements import meaning
from sipspaces.language import parse_statement, to_text
from sipspaces.prove.library import Entry, Library, cited_lemmas, citing_facts
from sipspaces.prove.work import Meter, Price
from sipspaces.syntax.building import all_of
from sipspaces.syntax.tree import Conjunction, Interval, Quantifier, Statement

MAX_LENGTH = 1500  # characters of a proof, which is checked again for each hypothesis


def without_idle_hypotheses(lemma: Entry, library: Library, meter: Meter) -> Entry:
    """The lemma with the same proof, less the hypotheses and scalars that it does not need."""
    old, proof = parse_statement(lemma["claim"]), json.dumps(lemma["proof"])
    if len(proof) > MAX_LENGTH or old.equivalence or old.domain.may_be_null or old.families:
        return lemma
    given = old.hypothesis
    needed = [*given.parts] if isinstance(given, Conjunction) else [given] if given else []
    new = old
    for part in needed[::-1]:
        rest = [other for other in needed if other is not part]
        meter.spend(Price.CHARACTER, len(proof))
        trial = replace(old, hypothesis=all_of(rest) if rest else None)
        if _is_proved(trial, lemma, library):
            needed, new = rest, trial
    new = _without_idle_scalars(new, proof)
    return lemma if new == old else lemma | {"claim": to_text(new)}


def without_idle_bounds(lemma: Entry, library: Library, meter: Meter) -> Entry:
    """A lemma about eigenvalues, less what it assumes of each of them and does not need."""
    old = new = parse_statement(lemma["claim"])
    given, proof = old.hypothesis, json.dumps(lemma["proof"])
    first, *rest = given.parts if isinstance(given, Conjunction) else [given]
    if not isinstance(first, Quantifier) or not isinstance(first.body, Conjunction):
        return lemma
    needed = [*first.body.parts]
    for part in needed[::-1]:
        if fewer := [other for other in needed if other is not part]:
            meter.spend(Price.CHARACTER, len(proof))
            trial = replace(
                old, hypothesis=all_of([replace(first, body=all_of(fewer)), *filter(None, rest)])
            )
            if _is_proved(trial, lemma, library):
                needed, new = fewer, trial
    return lemma if new == old else lemma | {"claim": to_text(_without_idle_scalars(new, proof))}


def _without_idle_scalars(said: Statement, proof: str) -> Statement:
    words = Counter(re.findall(r"\w+", f"{to_text(said)} {proof}"))
    binders = (
        replace(
            b, names=tuple(n for n in b.names if words[n] > 1 or not isinstance(b.domain, Interval))
        )
        for b in said.binders
    )
    return replace(said, binders=tuple(b for b in binders if b.names))


def with_values_for(entry: Entry, lemmas: dict[str, Entry]) -> Entry:
    """The entry, with no values for variables that these lemmas no longer have."""
    entry = deepcopy(entry)
    for fact in citing_facts(entry["proof"]):
        if lemma := lemmas.get(fact["lemma"]):
            names = parse_statement(lemma["claim"]).domains
            fact["values"] = {name: u for name, u in fact["values"].items() if name in names}
    return entry


def _is_proved(statement: Statement, lemma: Entry, library: Library) -> bool:
    try:
        lemmas = {name: library.meanings[name] for name in cited_lemmas(lemma)}
        Checker(lemmas).refutes(opening(meaning(statement))[1], lemma["proof"])
    except Rejected:
        return False
    return True
