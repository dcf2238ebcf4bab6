"""The tasks of a worker: estimates, each with an exact counterexample just short of it."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import numpy as np

from sipspaces.constants.estimates import Edge, Estimator
from sipspaces.constants.evidence import ESTIMATING_SHARE, Lead, Trial, short_of
from sipspaces.constants.fitting import fitted
from sipspaces.constants.question import Question, Values, float_at
from sipspaces.language import InputError, parse_term
from sipspaces.numbers import simplest_between
from sipspaces.refute import Refuter, confirm
from sipspaces.refute.counterexample import confirmed
from sipspaces.refute.refuter import compiled
from sipspaces.verdicts import Outcome, Settings
from sipspaces.verdicts.channel import Channel
from sipspaces.verdicts.outcome import Json
from sipspaces.verdicts.refuting import Refutation
from sipspaces.verdicts.side_proofs import proves

GLANCE, SEARCH = 150, 1500
"""Work for the refuter: before the estimate's own points are tried, and where there are none."""
_LADDER = (0, 1, 2, 5, 10, 30, 100, 1000, 10**6)


class Scout:
    """Publishes a list of leads, which is kept as it stands if time runs out."""

    def __init__(self, channel: Channel, question: Question, settings: Settings) -> None:
        channel.start_clock()
        self._publish, self._question, self._seed = channel.publish, question, settings.seed
        now = time.monotonic()
        self._deadline = now + settings.timeout
        limit = now + ESTIMATING_SHARE * settings.timeout
        self._estimator = Estimator(question, deadline=limit, seed=settings.seed)

    def numbers(self) -> None:
        """A lead for each value at which the claim stops failing."""
        edges, statement = self._estimator.edges(), self._question.statement
        leads = [
            Lead(e.side, e.value, e.forms(statement), is_positive=e.is_positive) for e in edges
        ]
        self._publish(leads)
        for k, (edge, lead) in enumerate(zip(edges, leads, strict=True)):
            best = float_at(parse_term(lead.forms[0]), {}) if lead.forms else edge.value
            leads[k] = replace(lead, refutation=self._just_short(edge, best, {}))
            self._publish(leads)

    def formula(self, names: Sequence[str]) -> None:
        """One lead, whose counterexample is at the first sample at which the constant is not 0."""
        with np.errstate(all="ignore"):
            fit = fitted(self._estimator, names)
        if fit.samples:
            at, edge = min(fit.samples, key=lambda sample: abs(sample[1].value) < 1e-7)
            samples = tuple((values, found.value) for values, found in fit.samples)
            lead = Lead(edge.side, edge.value, fit.forms, samples=samples)
            self._publish([lead])
            if fit.forms:
                self._publish([replace(lead, refutation=self._just_short(edge, edge.value, at))])

    def bisection(self, side: int, start: Fraction) -> None:
        """One lead from the refuter alone: for a whole number, or where floats fell short.

        The claim fails at `start`. With a `side` of 0, the direction is still to be found.
        """
        is_whole = self._question.is_whole
        probes = [(start, side)]
        if not side:
            ends = (0, 100) if is_whole else (-1000, 1000)
            probes = [(Fraction(ends[0]), 1), (Fraction(ends[1]), -1), (start, 1)]
        found = ((c, sign, self._refuted(c, {}, SEARCH)) for c, sign in probes)
        failing, side, trial = next((u for u in found if u[2]), (start, side, None))
        rungs = {Fraction(sign * k) for k in _LADDER for sign in (1, -1)}
        rungs |= set() if is_whole else {failing + side * abs(failing) / k for k in (100, 10)}
        ladder = iter(sorted((u for u in rungs if side * (u - failing) > 0), reverse=side < 0))
        holding: Fraction | None = None
        while trial and time.monotonic() < self._deadline:
            forms = [str(holding)] if holding is not None and holding.denominator <= 64 else []
            estimate = side * math.inf if holding is None else float(holding)
            self._publish([Lead(side, estimate, forms, trial)])
            value = next(ladder, None) if holding is None else _between(failing, holding, is_whole)
            if value is None:
                return
            if refutation := self._refuted(value, {}, SEARCH):
                failing, trial = value, refutation
            else:
                holding = value

    def _just_short(self, edge: Edge, best: float, at: Values) -> Trial | None:
        """A counterexample as near to the best value as can be had, or else a large one."""
        side = edge.side
        values = [short_of(x, side) for x in (best, edge.reached) if abs(x) < 1e9]
        if len(values) > 1 and side * (values[0] - edge.reached) > 0:
            # The value was extrapolated, and a nearer counterexample would be far dearer.
            values = values[abs(values[1] - best) < abs(best) / 1100 :]
        if math.isinf(best):
            values[:0] = [Fraction(side * 10**k) for k in (6, 3)[side * edge.reached < 1e6 :]]
        trials = (u for c in dict.fromkeys(values) for u in self._attempts(edge, c, at))
        return next(filter(None, trials), None)

    def _attempts(self, edge: Edge, value: Fraction, at: Values) -> Iterator[Trial | None]:
        yield self._refuted(value, at, GLANCE)
        for data in edge.witnesses(value):
            if simple := confirm(self._question.pinned(at).at(value), data, proves=self._proves):
                yield self._trial(value, at, simple.to_json())
        yield self._refuted(value, at, SEARCH)

    def _proves(self, text: str, work: int) -> tuple[bool, float]:
        return proves(text, work, self._deadline)

    def _refuted(self, value: Fraction, at: Values, work: int) -> Trial | None:
        with suppress(InputError):
            self._question.claim(value)
            refuter = Refuter(self._question.pinned(at).at(value), self._seed, proves=self._proves)
            if found := refuter.run(work, self._deadline):
                return self._trial(value, at, found.to_json())
        return None

    def _trial(self, value: Fraction, at: Values, data: Json) -> Trial | None:
        """The counterexample is confirmed against the claim as a user would type it."""
        claim = self._question.claim(value)
        refutation = Refutation(claim.statement, self._seed, lambda: None)
        refutation.found = confirmed(compiled(claim.statement, self._proves), data)
        if refutation.found is None:
            return None
        return Trial(str(value), refutation.record(Outcome(claim, "refuted")), at)


def _between(a: Fraction, b: Fraction, is_whole: bool) -> Fraction | None:
    """A plain number near the middle, unless the two are close enough."""
    if is_whole:
        return Fraction((a + b) // 2) if abs(a - b) > 1 else None
    if abs(a - b) <= (abs(b) / 1200 or 1e-4):
        return None
    return simplest_between(*sorted([(3 * a + b) / 4, (a + 7 * b) / 8]))
