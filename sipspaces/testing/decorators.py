"""The decorators that turn a function into an entry of `sipspaces check`, and into a test."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from hypothesis.strategies import SearchStrategy

from sipspaces.language import InputError
from sipspaces.testing.sampling import Sampler, Strategy, required_arguments
from sipspaces.verdicts import Settings, Theorem
from sipspaces.verdicts.theorems import DEFINED, SAMPLER

Function = Callable[..., object]
Test = Callable[..., None]


def theorem(
    title: str, /, *, false: bool = False, instances: int = 100, **strategies: Strategy
) -> Callable[[Function], Test]:
    """Marks a function as a theorem, to be tried on that many `instances`.

    Each other keyword gives the strategy for an argument, or a function from earlier arguments to
    a strategy. `false` marks a statement that is expected to be refuted.

    Calling the result with no arguments runs the search, and fails unless the verdict is as
    marked. Calling it with values tries that one instance.
    """
    if not isinstance(instances, int) or instances < 1:
        raise InputError(f"instances must be a whole number from 1 up, not {instances!r}")
    _require_title(title, "theorem")

    def decorate(function: Function) -> Test:
        _require_strategies(function, strategies)
        described = replace(_described(function, title), expected_false=bool(false))
        return _as_test(Sampler(described, function, strategies, instances))

    return decorate


def unchecked(title: str, /) -> Callable[[Function], Test]:
    """Lists a statement that cannot be checked. The function's docstring says why."""
    _require_title(title, "unchecked")

    def decorate(function: Function) -> Test:
        described = _described(function, title)
        if not described.text:
            raise InputError(f"{described.name} needs a docstring that says why it is not checked")
        excused = replace(described, text="", excuse=described.text)
        return _as_test(Sampler(excused, function, {}, 0))

    return decorate


def _require_title(title: object, decorator: str) -> None:
    if not isinstance(title, str):
        raise InputError(f'a title comes first, as in @{decorator}("Lemma 1: ...")')


def _described(function: Function, title: str) -> Theorem:
    code, text = inspect.unwrap(function).__code__, " ".join((function.__doc__ or "").split())
    return Theorem(function.__name__, title, text, code.co_filename, code.co_firstlineno)


def _require_strategies(function: Function, strategies: dict[str, Strategy]) -> None:
    try:
        inspect.signature(function).bind(**strategies)
    except TypeError as error:
        cause = f"{function.__name__} needs one strategy for each argument, by name"
        raise InputError(f"{cause}: {error}") from None
    for index, (name, strategy) in enumerate(strategies.items()):
        if isinstance(strategy, SearchStrategy):
            continue
        if not callable(strategy):
            raise InputError(f"{name} needs a strategy, not {strategy!r}")
        if not (needed := required_arguments(strategy)):
            raise InputError(f"{name} needs a strategy: write {strategy.__name__}() with brackets")
        if later := set(needed) - set(list(strategies)[:index]):
            raise InputError(f"the strategy of {name} needs {min(later)}, which must come earlier")


def _as_test(sampler: Sampler) -> Test:
    """A function in which pytest sees a test that needs no fixtures, whatever its name."""

    def test(*arguments: Any, **values: Any) -> None:
        __tracebackhide__ = True
        if arguments or values:
            sampler.function(*arguments, **values)
        else:
            sampler.test(Settings())

    for name in ("__name__", "__qualname__", "__module__", "__doc__"):
        setattr(test, name, getattr(sampler.function, name))
    vars(test).update(vars(sampler.function), __test__=True, place_as=sampler.function)
    setattr(test, SAMPLER, sampler)
    defined = inspect.unwrap(sampler.function).__globals__.setdefault(DEFINED, [])
    defined.append((test.__qualname__, sampler))
    return test
