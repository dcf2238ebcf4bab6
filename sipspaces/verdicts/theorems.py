"""Files of theorems. They are the user's code, so only a worker ever runs one."""

from __future__ import annotations

import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, Protocol

from sipspaces.language import InputError
from sipspaces.verdicts.channel import Channel, describe
from sipspaces.verdicts.outcome import Outcome, Settings, Theorem
from sipspaces.verdicts.workers import Pool

PATTERN = "theorems_*.py"
"""The Python files that are looked for in a directory."""
SAMPLER = "_sipspaces_sampler"
"""The attribute in which a decorated function keeps its `Sampler`."""
DEFINED = "_sipspaces_defined"
"""The global in which a module lists each theorem made in it: its dotted name and `Sampler`."""
_LOADING = 60.0  # seconds allowed for running a file


class Sampler(Protocol):
    """A theorem, and the means of trying it on instances."""

    @property
    def theorem(self) -> Theorem: ...

    def run(self, theorem: Theorem, settings: Settings, publish: Callable[[Outcome], None]) -> None:
        """Publishes the outcome as it improves."""


def read_theorems(path: Path, pool: Pool) -> list[Theorem]:
    """The theorems that a file defines."""
    ending = pool.run(_list, (str(path),), _LOADING)
    if ending.mishap:
        raise InputError(f"{path}: this file could not be run: {ending.mishap}")
    if not ending.answer:
        raise InputError(f"{path}: no function here has the decorator sipspaces.testing.theorem")
    return list(ending.answer)


def sample(channel: Channel, theorem: Theorem, settings: Settings) -> None:
    """The task of checking one theorem."""
    with _loaded(theorem.source) as samplers:
        channel.start_clock()
        samplers[theorem.name].run(theorem, settings, channel.publish)


def _list(channel: Channel, source: str) -> None:
    channel.start_clock()
    with _loaded(source) as samplers:
        channel.publish([replace(sampler.theorem, source=source) for sampler in samplers.values()])


@contextmanager
def _loaded(source: str) -> Iterator[dict[str, Sampler]]:
    """Runs a file. The modules beside it can be imported, and are forgotten afterwards."""
    path = Path(source).absolute()
    sys.path.insert(0, str(path.parent))
    module = sys.modules[f"_{path.stem}"] = ModuleType(f"_{path.stem}")
    module.__file__ = str(path)
    before = set(sys.modules)
    try:
        _execute(module, path, source)
        yield _samplers(module, source)
    finally:
        sys.path.remove(str(path.parent))
        for name in sys.modules.keys() - before:
            home = path.parent / name.partition(".")[0]
            beside = home.with_suffix(".py").exists() or (home / "__init__.py").exists()
            if beside and home.name != "sipspaces":
                del sys.modules[name]


def _execute(module: ModuleType, path: Path, source: str) -> None:
    try:
        exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    except SyntaxError as error:
        file = source if error.filename == str(path) else error.filename
        raise InputError(f"{file}:{error.lineno}: SyntaxError: {error.msg}") from None
    except BaseException as error:  # pytest.importorskip, for one, raises no `Exception`.
        raise InputError(f"{source}{line_in(str(path), error)}: {explained(error)}") from None


def _samplers(module: ModuleType, source: str) -> dict[str, Sampler]:
    """Those that the file itself defines, by name."""
    require_reachable(vars(module), source, nested=True)
    found: dict[str, Sampler] = {}
    for sampler in _reachable(vars(module)):
        if sampler.theorem.source != module.__file__:
            continue
        if found.setdefault(sampler.theorem.name, sampler) is not sampler:
            raise InputError(f"{source}: two theorems have the name {sampler.theorem.name}")
    return found


def _reachable(namespace: Mapping[str, Any]) -> list[Sampler]:
    functions = (value for value in namespace.values() if isinstance(value, FunctionType))
    return [vars(function)[SAMPLER] for function in functions if SAMPLER in vars(function)]


def require_reachable(namespace: Mapping[str, Any], source: str, *, nested: bool) -> None:
    """Refuses a module with a theorem that would never be run, as a later definition hides it.

    If `nested`, a theorem that was left inside a class or a function counts too.
    """
    reachable = _reachable(namespace)
    for name, sampler in namespace.get(DEFINED, ()):
        if sampler not in reachable and (name.partition(".")[0] if nested else name) in namespace:
            cause = "is not at the top level" if "." in name else "is defined a second time"
            raise InputError(
                f"{source}:{sampler.theorem.line}: {name} {cause}, so this theorem would not be run"
                "\nGive each theorem a name of its own, at the top level of the file."
            )


def line_in(file: str, error: BaseException) -> str:
    """The last line of that file on the way to the error, as in ":12"."""
    frames = traceback.extract_tb(error.__traceback__)
    return next((f":{frame.lineno}" for frame in reversed(frames) if frame.filename == file), "")


def explained(error: BaseException) -> str:
    """An error in the user's code, in one line."""
    return " ".join(str(error).split()) if isinstance(error, InputError) else describe(error)
