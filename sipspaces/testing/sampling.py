"""Tries a theorem on instances that Hypothesis draws, and shrinks and confirms a counterexample."""

from __future__ import annotations

import inspect
import math
import re
import time
from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from unittest import SkipTest

import hypothesis
import numpy as np
import sympy
from hypothesis import HealthCheck, Phase, Verbosity, reject
from hypothesis import strategies as st
from hypothesis.errors import DidNotReproduce, InvalidArgument, Unsatisfiable

from sipspaces.calculus.sympy_bridge import is_number, to_real
from sipspaces.language import InputError
from sipspaces.numbers import Real, Undecided, Undefined, decimal_text, exact_text
from sipspaces.report import Result
from sipspaces.report.wording import spelled
from sipspaces.testing.comparisons import Violation, recording
from sipspaces.testing.machine_numbers import OVERFLOW, noting_doubts, widened, with_python_integers
from sipspaces.verdicts.outcome import Failure, Json, Outcome, Settings, Theorem
from sipspaces.verdicts.theorems import explained, line_in

Strategy = st.SearchStrategy[Any] | Callable[..., st.SearchStrategy[Any]]
"""A strategy, or a function that makes one from earlier arguments, which it names."""

_SHRINKING = 150  # instances that may be tried for a simpler counterexample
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
        if not isinstance(trial.error, Exception | SystemExit | None):
            raise trial.error  # It is pytest's own way to skip or fail a test.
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
        self._fault: str | None = None
        self._late = False
        self._calls, self._most_calls = 0, math.inf
        self._latest: tuple[Violation, Json] | None = None
        """The latest failure, with its instance as it is shown."""
        self.error: BaseException | None = None

    def run(self) -> None:
        """The first failure is confirmed at once, so that it survives a kill while shrinking."""
        self._search()
        if self._refuted and self._sampler.strategies and self._theorem.replay is None:
            self._most_calls = 2 * self._calls + _SHRINKING  # The failure is first found again.
            self._search(Phase.generate, Phase.shrink)
        self._publish(self._outcome())

    def _search(self, *phases: Phase) -> None:
        code = self._theorem.replay
        try:
            with suppress(_Enough, Unsatisfiable):
                self._drive(self._attempt, code, *phases)
        except Violation as violation:
            # Hypothesis gives an instance's code only in a note on the error that it lets through.
            notes = "\n".join(getattr(violation, "__notes__", ()))
            self._confirm(code or re.findall(r"reproduce_failure\(.*, b'(.*)'\)", notes)[-1])
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            if code is None or not isinstance(error, DidNotReproduce | InvalidArgument):
                self._break_down(error, "while drawing an instance")
            elif not self._held and not self._undecided:
                self._fault = "this code gives no instance of the theorem as it now stands"

    def _drive(self, body: Callable[[Json], object], code: str | None, *phases: Phase) -> None:
        """Calls `body` on the instance with that code, or else on many."""

        @hypothesis.seed(self._settings.seed)
        @hypothesis.settings(
            max_examples=self._sampler.instances,
            phases=phases or [Phase.generate],
            database=None,
            deadline=None,
            suppress_health_check=list(HealthCheck),
            verbosity=Verbosity.quiet,
            report_multiple_bugs=False,
            print_blob=True,
        )
        @hypothesis.given(st.composite(self._sampler.draw)())
        def test(values: dict[str, Any]) -> None:
            body(values)

        if code is not None:
            test = hypothesis.reproduce_failure(hypothesis.__version__, code.encode())(test)
        test()

    def _attempt(self, values: dict[str, Any]) -> None:
        if self._latest and not self._refuted:
            raise self._latest[0]  # Hypothesis repeats the first failure, as `_confirm` will.
        written = _plain(values)
        self._calls += 1
        self._late = time.monotonic() > self._deadline
        if self._late or self._calls > self._most_calls:
            if not self._latest:
                raise _Enough
            if written != self._latest[1]:
                return  # Shrinking ends when nothing simpler fails.
        try:
            with recording() as digits:
                self._sampler.call(values)
        except Violation as violation:
            self._latest = violation, written
            raise
        except Undefined:
            reject()
        except Undecided as doubt:
            self._undecided[str(doubt)] += 1
            reject()
        except BaseException as error:
            steers_hypothesis = type(error).__module__ == "hypothesis.errors"  # as `assume` does
            if steers_hypothesis or isinstance(error, KeyboardInterrupt):
                raise
            if self._refuted:
                reject()
            self._break_down(error, f"at {spelled(written)}" if written else "")
            raise _Enough from None
        if digits and not self._refuted:
            self._held.add(str(written))
            self._digits = min(self._digits, *digits)
            self._publish(self._outcome())

    def _confirm(self, code: str) -> None:
        """Takes the latest failure only if its instance, rebuilt from the code, fails alike."""
        assert self._latest
        violation, written = self._latest
        wide, doubts = self._again(code, widen=True)
        if wide != violation.failure:
            plain, doubts = self._again(code, widen=False)
            if plain != violation.failure:
                self._fault = f"{violation}, but not when the same instance was tried again"
                return
            # An error shows only that the function needs NumPy's integers, as indices for one.
            doubts += [] if isinstance(wide, BaseException) else [OVERFLOW]
        if doubts:
            self._fault = f"{violation}, perhaps {doubts[0]}"
            return
        replay = {"replay": f"{self._theorem.name}:{code}"} if written else {}
        self.error = violation
        self._refuted = Outcome(
            self._theorem,
            "refuted",
            counterexample={"values": written, **replay},
            failures=(violation.failure,),
        )
        self._publish(self._refuted)

    def _again(self, code: str, *, widen: bool) -> tuple[Failure | BaseException | None, list[str]]:
        """How that instance fails, if it does, and what casts doubt on its numbers."""
        doubts: list[str] = []
        namespace = inspect.unwrap(self._sampler.function).__globals__

        def watched(values: dict[str, Any]) -> None:
            with with_python_integers(namespace if widen else {}), noting_doubts(doubts):
                self._sampler.call({n: widened(v) if widen else v for n, v in values.items()})

        # A profiler belongs to one thread, so the caller's own is left as it is.
        with ThreadPoolExecutor(1) as thread:
            error = thread.submit(copy_context().run, self._drive, watched, code).exception()
        if isinstance(error, Violation):
            return error.failure, doubts
        return None if isinstance(error, DidNotReproduce) else error, doubts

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
