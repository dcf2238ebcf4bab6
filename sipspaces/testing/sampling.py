"""Tries a theorem on instances that Hypothesis draws, and shrinks and confirms a counterexample."""

from __future__ import annotations

import inspect
import math
import time
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from unittest import SkipTest

import hypothesis
import numpy as np
import sympy
from hypothesis import Phase, reject
from hypothesis import strategies as st
from hypothesis.control import current_build_context
from hypothesis.core import encode_failure
from hypothesis.errors import DidNotReproduce, InvalidArgument, Unsatisfiable, UnsatisfiedAssumption

from sipspaces.language import InputError
from sipspaces.numbers import Real, Undecided, Undefined, decimal_text, exact_text
from sipspaces.report import Result
from sipspaces.report.wording import spelled
from sipspaces.spaces.symbolic import is_number, to_real
from sipspaces.strategies.drawn import leaving_no_files, quietly
from sipspaces.testing.comparisons import Violation, recording
from sipspaces.testing.floats import ADVICE, noting_rounded_floats
from sipspaces.verdicts.outcome import Json, Outcome, Settings, Theorem
from sipspaces.verdicts.theorems import explained, line_in

Strategy = st.SearchStrategy[Any] | Callable[..., st.SearchStrategy[Any]]
"""A strategy, or a function that makes one from earlier arguments, which it names."""

_SHRINKING_SHARE = 1 / 3
__tracebackhide__ = True  # pytest leaves out the frames of this module


class _Enough(BaseException):
    """Ends the search. Hypothesis lets through what is not an `Exception`."""


@dataclass(frozen=True)
class Sampler:
    """A theorem's function, with a strategy for each of its arguments."""

    theorem: Theorem
    function: Callable[..., object]
    strategies: Mapping[str, Strategy]
    instances: int

    def run(self, theorem: Theorem, settings: Settings, publish: Callable[[Outcome], None]) -> None:
        """Publishes the outcome as it improves."""
        Trial(self, theorem, settings, publish).run()

    def test(self, settings: Settings, *, require_proof: bool = False) -> None:
        """Runs the search in this process, and fails unless the verdict is as marked."""
        if self.theorem.excuse:
            raise SkipTest(f"not checked: {self.theorem.excuse}")
        outcomes: list[Outcome] = []
        trial = Trial(self, self.theorem, settings, outcomes.append)
        trial.run()
        if not outcomes[-1].as_expected(require_proof=require_proof):
            frames = trial.error.__traceback__ if trial.error else None
            while frames and frames.tb_frame.f_code.co_filename != self.theorem.source:
                frames = frames.tb_next  # What is left begins in the user's function.
            raise AssertionError(complaint(outcomes[-1])).with_traceback(frames) from None

    def call(self, values: dict[str, Any]) -> None:
        """Tries one instance. A returned truth value would be ignored, so it is refused."""
        if (answer := self.function(**values)) is not None:
            raise InputError(
                f"the function returned {answer!r}, which is no evidence;"
                " use assert_equal or another comparison of sipspaces.testing"
            )

    def draw(self, draw: st.DrawFn) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for name, strategy in self.strategies.items():
            if not isinstance(strategy, st.SearchStrategy):
                strategy = strategy(**{n: values[n] for n in required_arguments(strategy)})
            values[name] = draw(strategy)
        return values


def complaint(outcome: Outcome) -> str:
    """What a test says of a verdict that is not as marked."""
    return f"{Result.of(outcome)}" + "\nIt is marked as false." * outcome.claim.expected_false


def required_arguments(function: Callable[..., object]) -> list[str]:
    """The names of those that have no default."""
    parameters = inspect.signature(function).parameters.values()
    starred = (inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD)
    return [p.name for p in parameters if p.default is p.empty and p.kind not in starred]


class Trial:
    """One search. `error` is the exception behind an outcome that is refuted or unknown."""

    def __init__(
        self,
        sampler: Sampler,
        theorem: Theorem,
        settings: Settings,
        publish: Callable[[Outcome], None],
    ) -> None:
        self._sampler, self._theorem, self._settings = sampler, theorem, settings
        self._publish = publish
        self._deadline = time.monotonic() + settings.timeout
        self._held: set[str] = set()
        self._digits = math.inf
        self._undecided: Counter[str] = Counter()
        self._refuted: Outcome | None = None
        self._simplest: tuple[Violation, Json, str] | None = None
        self._fault: str | None = None
        self._late = False
        self.error: BaseException | None = None

    def run(self) -> None:
        with leaving_no_files():
            self._search(self._theorem.replay)
            if self._simplest:
                self._confirm(*self._simplest)
        self._publish(self._outcome())

    def _search(self, code: str | None) -> None:
        try:
            with suppress(_Enough, Violation, Unsatisfiable):
                self._drive(self._attempt, code)
        except Exception as error:
            if code is None or not isinstance(error, DidNotReproduce | InvalidArgument):
                self._break_down(error, "while drawing an instance")
            elif not self._held and not self._undecided:
                self._fault = "this code gives no instance of the theorem as it now stands"

    def _drive(self, body: Callable[[dict[str, Any]], object], code: str | None) -> None:
        """Calls `body` on the instance with that code, or else on many."""

        @hypothesis.seed(self._settings.seed)
        @quietly(self._sampler.instances, Phase.generate, Phase.shrink)
        @hypothesis.given(st.composite(self._sampler.draw)())
        def test(values: dict[str, Any]) -> None:
            body(values)

        if code is not None:
            test = hypothesis.reproduce_failure(hypothesis.__version__, code.encode())(test)
        test()

    def _attempt(self, values: dict[str, Any]) -> None:
        if time.monotonic() > self._deadline:
            self._late = True
            raise _Enough
        written = _plain(values)
        try:
            with recording() as digits:
                self._sampler.call(values)
        except Violation as violation:
            self._keep(violation, written)
            raise
        except (UnsatisfiedAssumption, Undefined):
            reject()
        except Undecided as doubt:
            self._undecided[str(doubt)] += 1
            reject()
        except (Exception, SystemExit) as error:
            if self._refuted:
                reject()
            self._break_down(error, f"at {spelled(written)}" if written else "")
            raise _Enough from None
        if digits and not self._refuted:
            self._held.add(str(written))
            self._digits = min(self._digits, *digits)
            self._publish(self._outcome())

    def _keep(self, violation: Violation, written: Json) -> None:
        """The first failure is confirmed at once, so that it survives a kill while shrinking."""
        if self._refuted:
            self._simplest = violation, written, _code()
            return
        self._confirm(violation, written, _code())
        if not self._refuted:
            raise _Enough
        shrinking = self._settings.timeout * _SHRINKING_SHARE
        self._deadline = min(self._deadline, time.monotonic() + shrinking)

    def _confirm(self, violation: Violation, written: Json, code: str) -> None:
        """Takes a counterexample only if the instance, rebuilt from its code, fails alike."""
        rounded: list[float] = []

        def again(values: dict[str, Any]) -> None:
            with noting_rounded_floats(rounded):
                self._sampler.call(values)

        failure = None
        try:
            self._drive(again, code)
        except Exception as error:
            failure = error.failure if isinstance(error, Violation) else None
        if failure != violation.failure:
            self._fault = f"{violation}, but not when the same instance was tried again"
        elif rounded:
            self._fault = f"{violation}, perhaps by rounding, since {rounded[0]} {ADVICE}"
        else:
            self._refute(violation, written, code)

    def _refute(self, violation: Violation, written: Json, code: str) -> None:
        replay = {"replay": f"{self._theorem.name}:{code}"} if written else {}
        self.error = violation
        self._refuted = Outcome(
            self._theorem,
            "refuted",
            counterexample={"values": written, **replay},
            failures=(violation.failure,),
        )
        self._publish(self._refuted)

    def _break_down(self, error: BaseException, when: str) -> None:
        source = self._sampler.theorem.source
        cause = explained(error)
        if isinstance(error, AssertionError):
            cause = (
                "a plain assert failed, which confirms nothing, as it may rest on rounding;"
                " use assert_equal or another comparison of sipspaces.testing"
            )
        place = " ".join(filter(None, (f"in {Path(source).name}{line_in(source, error)}", when)))
        self._fault = f"{place}: {cause}"
        self.error = self.error or error

    def _outcome(self) -> Outcome:
        if self._refuted:
            return self._refuted
        if self._fault:
            return Outcome(self._theorem, reasons=(self._fault,))
        reasons = []
        if count := self._undecided.total():
            cause = self._undecided.most_common(1)[0][0]
            reasons.append(f"{count} instance{'s' * (count > 1)} left undecided ({cause})")
        if self._late:
            reasons.append(f"the time limit of {self._settings.timeout:g} s was reached")
        if not self._held:
            reasons = reasons or ["no instance met its hypotheses and reached a comparison"]
            return Outcome(self._theorem, reasons=tuple(reasons))
        exactly = self._digits == math.inf
        how = "all certain" if exactly else f"certain or equal to {self._digits} digits at least"
        tested = Outcome(self._theorem, "tested", instances=len(self._held), reasons=tuple(reasons))
        return replace(tested, tried=(f"comparisons that were {how}",))


def _code() -> str:
    """The choices that the strategies made for the instance being tried."""
    return encode_failure(current_build_context().data.choices).decode()


def _plain(value: Any) -> Any:
    """A value as JSON: numbers and spaces in the claim language, and records by their fields."""
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {str(name): _plain(entry) for name, entry in value.items()}
    if isinstance(value, list | tuple | np.ndarray):
        return [_plain(entry) for entry in value]
    if isinstance(value, Real) or (isinstance(value, sympy.Basic) and is_number(value)):
        return exact_text(to_real(value)) or decimal_text(to_real(value), 20)
    return str(value)
