"""Close a goal about maps: by norms alone, by squares on a Gram matrix, or by plain vectors."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import islice

from sipspaces.kernel.algebra import DIMENSION, Poly
from sipspaces.kernel.logic import (
    POSITIVE,
)
from sipspaces.kernel.opaque.operators import reversed_word
from sipspaces.kernel.opaque.words import IDENTITY, map_of, spelled, word
from sipspaces.prove.closing.products import by_products
from sipspaces.prove.fact import Fact, distinct, given, multiplied
from sipspaces.prove.facts import lemmas, powers
from sipspaces.prove.goal import Goal, Proof, remembered
from sipspaces.prove.maps import bounds
from sipspaces.prove.maps.equations import equations
from sipspaces.prove.maps.forms import stated, trace_forms, vector_forms
from sipspaces.prove.maps.gram import Gram, vector_degree
from sipspaces.prove.maps.own_facts import has_odd_norm, own_facts, squared_facts
from sipspaces.prove.maps.vocabulary import (
    atoms_in,
    atoms_of,
    coordinates,
    has_maps,
    is_hilbert,
    letters_of,
    measured,
    vectors_in,
)
from sipspaces.prove.tactic import Attempt, tactic
from sipspaces.prove.tactics.outcomes import INSTANTIATED
from sipspaces.prove.tactics.sums_of_products import REACHES

MAX_WORDS = 24
# The level of the linear program, the stage of its facts, and the delay.
STAGES = (
    (0, 0, 0),
    (0, 1, 0),
    (0, 2, 0),
    (1, 1, 0.5),
    (1, 2, 0.75),
    (1, 3, 1.5),
    (2, 1, 2),
    (2, 3, 3),
)
# The words that are added, the extra degree in the numbers, the solver's work, and the delay.
LEVELS = ((0, 0, 3e5, 0), (1, 0, 6e5, 0), (1, 2, 2e6, 0.5), (2, 0, 3e6, 1.5), (2, 2, 6e6, 3))


def _is_open(goal: Goal) -> bool:
    return has_maps(goal) and not goal.has_had(INSTANTIATED)


def _by_products(goal: Goal, more: list[Fact], level: int) -> Proof | None:
    own = own_facts(goal)
    facts = [*own, *more, *lemmas.cited(goal), *powers.elementary(goal)]
    facts += powers.raised(goal, [*own, *more]) if level else ()
    return by_products(goal, distinct(goal.ctx, facts), len(own), REACHES[level])


@tactic(43, atoms=["length"])
def norms_of_maps(goal: Goal) -> Iterator[Attempt]:
    """A claim about nothing but the norms of maps often needs no vector."""
    atoms = atoms_of(goal)
    if _is_open(goal) and measured(atoms, maps=True) and not vectors_in(atoms):
        for level in (0, 1):
            yield Attempt.closing(partial(_by_norms_of_maps, goal, level), level / 2)


def _by_norms_of_maps(goal: Goal, level: int) -> Proof | None:
    return _by_products(goal, bounds.of_maps(goal), level)


@tactic(43.2, atoms=["trace", "det", "length"])
def traces_and_determinants(goal: Goal) -> Iterator[Attempt]:
    if _is_open(goal) and goal.search.claim.statement.is_finite_dimensional:
        yield Attempt.closing(lambda: _by_products(goal, bounds.of_traces(goal), 0), 0.125)


@tactic(46)
def bounds_at_vectors(goal: Goal) -> Iterator[Attempt]:
    """Apply each bound to the goal's vectors, and add up products of what that gives."""

    def proof(level: int, stage: int) -> Proof | None:
        more = bounds.of_vectors(goal, stage)
        return _by_products(goal, [*more, *(bounds.of_maps(goal) if level else ())], level)

    if _is_open(goal) and vectors_in(atoms_of(goal)):
        later = 0.125 * bool(is_hilbert(goal) and (stated(goal) or equations(goal)))  # than squares
        for level, stage, delay in STAGES:
            if stage < 2 or not is_hilbert(goal):
                yield Attempt.closing(partial(proof, level, stage), delay + later)


@tactic(48, delay=0.75)
def with_plain_vectors(goal: Goal) -> Iterator[Attempt]:
    """Add the same bounds to the goal, so that a claim with no maps is left."""
    if _is_open(goal) and vectors_in(atoms_of(goal)):
        steps: Proof = [{"use": source} for source in bounds.instances(goal, 1)]
        steps += (step for more, _ in bounds.equations_at(goal, bounds.pool(goal)) for step in more)
        yield Attempt.by((steps, goal.then(steps).marked(INSTANTIATED)), cost=0.75)


@tactic(46.5)
def squares_of_words(goal: Goal) -> Iterator[Attempt]:
    if not (_is_open(goal) and is_hilbert(goal)):
        return
    for level, (_, _, _, delay) in enumerate(LEVELS):
        for k, target in enumerate(_targets(goal)):
            for n, multiplier in enumerate(islice(_multipliers(goal, target), 1 + 3 * (level > 0))):
                own = multiplied(goal.ctx, [target, *multiplier])
                yield Attempt.closing(partial(_by_squares, goal, own, level), delay + (k + n) / 4)


def _targets(goal: Goal) -> list[Fact]:
    strict = [f for f in squared_facts(goal) if f.signs == POSITIVE and vector_degree(f.poly)]
    strict = [f for f in strict if f.poly.atoms != {DIMENSION}]
    return sorted(strict, key=lambda f: -len(repr(f.poly)))[:2]


def _multipliers(goal: Goal, target: Fact) -> Iterator[list[Fact]]:
    """Positive things to multiply the target by."""
    yield []
    short = [f for f in given(goal) if f.signs == POSITIVE and not vector_degree(f.poly)]
    atoms = [a.poly for a in atoms_of(goal) if goal.ctx.atom_signs(a) == POSITIVE]
    norms = [f for f in atoms if vector_degree(f) and has_odd_norm(target.poly)]
    numbers = [f for f in atoms if f == DIMENSION.poly or not vector_degree(f)]
    facts = [Fact(f, POSITIVE, (f,)) for f in numbers if not f.atoms & _truth_values(goal)]
    yield from [[Fact(f, POSITIVE, (f,)) for f in norms]] * bool(norms)
    yield from ([f] for f in (*short, *facts))


def _truth_values(goal: Goal) -> set[object]:
    return {a for a in atoms_of(goal) if a.kind in ("always", "invertible")}


def _by_squares(goal: Goal, target: Fact, level: int) -> Proof | None:
    longer, slack, work, _ = LEVELS[level]
    facts = [f for f in squared_facts(goal) if not f.poly.atoms & _truth_values(goal)]
    of_traces = not vectors_in(atoms_in([target.poly]))
    forms = trace_forms(goal) if of_traces else vector_forms(goal, level > 0)
    words = _words(goal, of_traces, longer)
    if level and (words, slack) == (
        _words(goal, of_traces, LEVELS[level - 1][0]),
        LEVELS[level - 1][1],
    ):
        return None
    zeros = [e.zero for e in equations(goal)]
    return Gram(goal, target, facts, forms).attempt(words, zeros, slack, work)


@remembered
def _words(goal: Goal, of_traces: bool, longer: int) -> list[Poly]:
    """The halves of the goal's words and their ends, each with up to so many more letters."""
    ctx, letters = goal.ctx, letters_of(goal)
    if longer:
        short = _words(goal, of_traces, longer - 1)
        both = dict.fromkeys([*letters, *reversed_word(ctx, letters)])
        new = (w for v in short for name in both for w in coordinates(ctx.normal(word([name], v))))
        return list(dict.fromkeys([*short, *new]))[: max(MAX_WORDS, len(short))]
    found = [IDENTITY] * of_traces
    for atom in atoms_in(f.poly for f in squared_facts(goal)):
        if atom.kind == "trace" and of_traces:
            own = spelled(map_of(atom.arguments[0]))[0]
            turns = (own[k:] + own[:k] for k in range(len(own)))
            halves = [w[len(own) // 2 :] for u in turns for w in (u, reversed_word(ctx, u))]
            found += (word(half[k:]) for half in halves for k in range(len(half)))
        elif not of_traces:
            for own, end in (spelled(w) for v in vectors_in([atom]) for w in coordinates(v)):
                found += (word(own[k:], end) for k in range(len(own) + 1))
    return sorted(dict.fromkeys(found), key=lambda w: len(spelled(w)[0]))
