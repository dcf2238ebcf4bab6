"""Formulas about all vectors or all real numbers, each of which is one atom that is 1 or 0.

| kind         | arguments     | value                                                    |
| bound number | name          | a variable of such an atom, and a coordinate             |
| bound vector | name          | likewise                                                 |
| always       | G, F, v, ...  | 1 if F holds at all values of the v at which G does      |
| assumed      | G, F, v, ...  | the same, where G or F reads a function or an integral   |

An `assumed` atom speaks of the real measure at infinitely many values, which no measure on finitely
many points can match. So it is never simplified, and has neither a witness nor a place in a lemma.
"""

from __future__ import annotations

from collections.abc import Sequence

from flint import fmpq

from sipspaces.kernel.algebra import (
    FOR_ALL,
    ONE,
    POINT,
    SPACE,
    Atom,
    Poly,
    Rejected,
    apply,
    as_atom,
    index_of,
    inside,
    lift,
)
from sipspaces.kernel.binding import bind, replace
from sipspaces.kernel.logic import (
    FALSE,
    POSITIVE,
    TRUE,
    Formula,
    Junction,
    Quantified,
    Ranging,
    Relation,
    sign_of,
    times,
)
from sipspaces.kernel.measures import Facts


def for_all(variables: Sequence[Atom], guard: Formula, body: Formula) -> Relation:
    """The variables are named by the depth of such atoms inside, so that none is captured."""
    parts = [_encoded(guard), _encoded(body)]
    below = list(inside(*parts))
    depth = 1 + max((_depth(atom) for atom in below if atom.kind in FOR_ALL), default=0)
    own = {v: Atom.of(v.kind, f"{depth}.{n}").poly for n, v in enumerate(variables)}
    kind = "assumed" if any(POINT in a.free or a.kind == "integral" for a in below) else "always"
    whole = apply(kind, *(replace(part, own) for part in parts), *own.values())
    if POINT in whole.free:
        raise Rejected("what is said of all vectors or numbers varies from point to point")
    return Relation(whole, POSITIVE)


def _depth(atom: Atom) -> int:
    return int(variables_of(atom)[0].arguments[0].partition(".")[0])


def variables_of(atom: Atom) -> list[Atom]:
    return [v for f in atom.arguments[2:] if (v := as_atom(f))]


def at_values(atom: Atom, values: Sequence[Poly]) -> tuple[Formula, Formula]:
    """The guard and the body, with these values for the variables."""
    own = dict(zip(variables_of(atom), values, strict=True))
    if any(f.terms and SPACE in f.free ^ v.free for v, f in own.items()):
        raise Rejected("a vector is put for a number, or a number for a vector")
    guard, body = (_decoded(replace(f, own)) for f in atom.arguments[:2])
    return guard, body


def value(ctx: Facts, atom: Atom) -> Poly:
    """No fact speaks of the variables, so a simplification holds at each of their values."""
    guard, body = (ctx.simplify(_decoded(f)) for f in atom.arguments[:2])
    if guard == FALSE or body == TRUE:
        return ONE
    return apply(atom.kind, _encoded(guard), _encoded(body), *atom.arguments[2:])


def _encoded(formula: Formula) -> Poly:
    """The formula as a term, into which values can be put. It is never read as a number."""
    if isinstance(formula, Relation):
        f, signs = formula.poly, formula.signs
        lead = f.lead or 1
        return apply("relation", f * (1 / fmpq(lead)), lift(times(signs, sign_of(lead))))
    every = lift(int(formula.every))
    if isinstance(formula, Junction):
        return apply("junction", every, *sorted(map(_encoded, formula.parts), key=repr))
    if isinstance(formula, Ranging):
        return bind("each", formula.index, _encoded(formula.body), every)
    return apply("surely", _encoded(formula.body), every)


def _decoded(f: Poly) -> Formula:
    atom = as_atom(f)
    assert atom is not None
    match atom.kind, atom.arguments:
        case "relation", (g, signs):
            return Relation(g, int(signs.constant))
        case "junction", (every, *parts):
            return Junction(every == ONE, tuple(map(_decoded, parts)))
        case "each", (_, body, every):
            return Ranging(every == ONE, index_of(atom), _decoded(body))
    return Quantified(atom.arguments[1] == ONE, _decoded(atom.arguments[0]))
