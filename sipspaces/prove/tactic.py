"""What a proof method is: a function from a goal to attempts at it, in one file of `tactics`.

Every file there is loaded, so a new method needs no other change. A small one looks like this:

    @tactic(rank=RANK, atoms=["erf"])
    def by_the_lemma(goal: Goal) -> Iterator[Attempt]:
        for atom in goal.atoms("erf"):
            if not goal.has_had(by_the_lemma, atom):
                steps = [{"use": lemma("some_lemma", a=atom.arguments[0])}]
                yield Attempt.by((steps, goal.then(steps).marked(by_the_lemma, atom)), cost=1)
"""

from __future__ import annotations

import pkgutil
from collections.abc import Callable, Collection, Generator, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from itertools import islice

from sipspaces.kernel.logic import Formula, negate
from sipspaces.prove.goal import Goal, Move, Proof

Argument = Generator[Goal, Proof, Proof | None]
"""Yields subgoals one at a time, is sent the proof of each, and returns the proofs joined.

It starts only when its turn comes, and goes on only if the subgoal is proved. None gives up.
"""


@dataclass(frozen=True)
class Attempt:
    """One way to prove a goal."""

    argument: Argument
    cost: float = 0
    """Is added to the cost of everything below. A guess costs 1 or 2, and the search ends at 12."""
    delay: float = 0
    """Postpones the start as a cost does, but the subgoals do not inherit it."""
    share: float | None = None
    """Makes this a view of the whole claim, which gets this much work in each of its turns."""

    @classmethod
    def by(cls, move: Move, cost: float = 0, share: float | None = None) -> Attempt:
        """Some steps, and then a proof of the goal that they lead to."""
        return cls(after(move), cost, share=share)

    @classmethod
    def closing(cls, find: Callable[[], Proof | None], delay: float = 0) -> Attempt:
        """A computation that proves the goal outright, or fails."""

        def argument() -> Argument:
            yield from ()
            return find()

        return cls(argument(), delay=delay)


def after(move: Move | None) -> Argument:
    return None if move is None else [*move[0], *(yield move[1])]


def showing(goal: Goal, fact: Formula) -> Generator[Goal, Proof, Proof]:
    """Within an argument, `yield from` this gives the step that establishes a fact."""
    return [{"have": fact, "proof": (yield goal.suppose(negate(fact)))}]


Method = Callable[[Goal], Iterator[Attempt]]


@dataclass(frozen=True, eq=False)
class Tactic:
    """A method, which yields its cheapest attempts first, and when to ask it."""

    attempts: Method
    rank: float
    """The order among tactics. Simplifications are below 30, views below 40, and splits that the
    goal needs below 50. Then come sums, from 60 steps that may lead nowhere, and from 80 cases."""
    atoms: Collection[str] = ()
    """The kinds of atom of which the goal must have one, if any are given."""
    delay: float = 0
    """Postpones asking it, for a method that has work to do before its first attempt."""
    final: bool = False
    """Whether it loses nothing, so that once it has an attempt no later tactic is asked."""
    when: Callable[[Goal], bool] | None = None
    """A quick test of the goal, which spares other claims the work of asking it."""


def tactic(
    rank: float,
    atoms: Collection[str] = (),
    delay: float = 0,
    final: bool = False,
    when: Callable[[Goal], bool] | None = None,
) -> Callable[[Method], Tactic]:
    return lambda method: Tactic(method, rank, atoms, delay, final, when)


def simplification(
    rank: float, atoms: Collection[str] = (), when: Callable[[Goal], bool] | None = None
) -> Callable[[Callable[[Goal], Iterator[Move]]], Tactic]:
    """A tactic from moves that lose nothing. The first is always taken, and nothing else is."""
    return lambda moves: Tactic(
        lambda goal: map(Attempt.by, islice(moves(goal), 1)), rank, atoms, final=True, when=when
    )


@cache
def all_tactics() -> list[Tactic]:
    package = import_module(f"{__package__}.tactics")
    names = (module.name for module in pkgutil.iter_modules(package.__path__))
    modules = (import_module(f"{package.__name__}.{name}") for name in names)
    found = {x: None for module in modules for x in vars(module).values() if isinstance(x, Tactic)}
    return sorted(found, key=lambda tactic: tactic.rank)
