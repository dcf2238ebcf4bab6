"""Inequalities between norms in an opaque space, at the vectors and maps that a goal suggests."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, islice, product

from sipspaces.kernel.algebra import (
    DIMENSION,
    HALF,
    MAP,
    SPACE,
    ZERO,
    Atom,
    Poly,
    Rejected,
    apply,
    term,
    total,
)
from sipspaces.kernel.checker import Step
from sipspaces.kernel.logic import FALSE, NONNEGATIVE, NULL, POSITIVE, TRUE, Relation
from sipspaces.kernel.opaque.words import (
    IDENTITY,
    applied,
    derived,
    letter_atom,
    map_of,
    spelled,
    word,
)
from sipspaces.kernel.universals import variables_of
from sipspaces.prove.fact import Fact, distinct, fact, given
from sipspaces.prove.facts.instances import cite, lemma, rule
from sipspaces.prove.goal import Goal, remembered
from sipspaces.prove.maps.equations import equations, vanishing
from sipspaces.prove.maps.forms import positives, trace_forms
from sipspaces.prove.maps.gram import vector_degree
from sipspaces.prove.maps.vocabulary import (
    atoms_in,
    atoms_of,
    coordinates,
    is_hilbert,
    measured,
    sides_of,
    universals,
    vectors_in,
    with_quotients,
)
from sipspaces.prove.matching import values_for, zero_sums
from sipspaces.prove.terms import monic, relations

MAX_POOL, MAX_MEMBERS, MAX_SUPPORTS, MAX_INSTANCES = 24, 14, 6, 8


@remembered
def pool(goal: Goal) -> list[Poly]:
    """The goal's vectors and their parts, then those to which its equations and maps lead."""
    ctx, atoms = goal.ctx, atoms_of(goal)
    maps = measured(atoms, maps=True)
    found = with_quotients([*vectors_in(atoms), *vectors_in(atoms_in(maps))])
    found += (v for pair in sides_of(goal, atoms) for v in pair if v not in found)
    led = (w for _, zero in equations_at(goal, found) for w in coordinates(zero))
    found = with_quotients([*found, *led])[:MAX_POOL]
    words = {w for v in found for w in coordinates(v)}
    operators = [f for f in maps if SPACE in f.free and ctx.signs(apply("length", f)) != NULL]
    for a, b, v in product(operators, operators, [v for v in found if len(v.terms) == 1]):
        inner = ctx.normal(applied(b, v))  # A(B(v)) may be a part of a vector, as in a telescope.
        new = coordinates(value := ctx.normal(applied(a, inner))).keys() - words
        if len(value.terms) > 1 and len(new) < 2 and len(found) < MAX_POOL:
            found += [u for u in (inner, value) if monic(u) not in map(monic, found)]
    return found


def equations_at(goal: Goal, vectors: list[Poly]) -> Iterator[tuple[list[Step], Poly]]:
    """Each equation between operators at those words where it has a word of the vectors."""
    known = {w for v in vectors for w in coordinates(v)}
    for e, v in product(equations(goal), vectors):
        if IDENTITY.atoms <= e.zero.atoms and len(v.terms) == 1:
            words = coordinates(zero := goal.ctx.normal(applied(e.zero, v)))
            if not known.isdisjoint(words.keys() - {monic(v)}):
                yield [*e.steps, {"use": rule("zero", IDENTITY, e.zero, v)}], zero


@remembered
def instances(goal: Goal, rounds: int) -> list[Step]:
    """The bound of each map with a norm, and each fact about all vectors, where they fit."""
    ctx, vectors, found = goal.ctx, pool(goal), list[Step]()
    words, atoms = {w for v in vectors for w in coordinates(v)}, set(atoms_of(goal))
    for function, v in product(measured(atoms_of(goal), maps=True), vectors):
        value = ctx.normal(applied(function, v))
        is_own = v in vectors_in(atoms_in([function]))
        if SPACE not in function.free and (is_own or not atoms.isdisjoint(atoms_in([value]))):
            found += (rule("operator_norm", function, v * side) for side in (1, -1))
        elif SPACE in function.free and ctx.signs(apply("length", function)) != NULL:
            new = coordinates(value).keys() - words
            if value.terms and (not new or len(v.terms) == len(new) == 1 < len(value.terms)):
                found.append(rule("operator_norm", function, v))
            turned = (
                ctx.normal(applied(derived("adjoint", function), v)) if is_hilbert(goal) else value
            )
            if turned != value and turned.terms and words.issuperset(coordinates(turned)):
                found.append(lemma("adjoint_at_a_vector", A=function, x=v))
    found = [x for x in found if x.get("lemma", "triangle") in goal.search.draft.lemmas]
    return [*found, *_of_universals(goal, rounds)]


def _of_universals(goal: Goal, rounds: int) -> list[Step]:
    """The instances of facts about all vectors. Each round matches what the one before brought."""
    found = [source for atom in universals(goal) for source in _closest(goal, atom)]
    if rounds < 2 or not found:
        return found
    richer = goal.then({"use": source} for source in found[:MAX_INSTANCES])
    more = [] if richer.ctx.absurd else _of_universals(richer, rounds - 1)
    return [*found, *(source for source in more if source not in found)]


def _closest(goal: Goal, said: Atom) -> list[Step]:
    """The instances that bring in fewest new atoms."""
    ctx, scored = goal.ctx, dict[object, tuple[float, Step]]()
    present, vectors = {*atoms_of(goal), *(Atom.of("length", v) for v in pool(goal))}, pool(goal)
    if variables_of(said)[1:]:
        pairs = combinations(measured(atoms_of(goal))[:MAX_SUPPORTS], 2)
        means = (ctx.normal((u + v * side) * HALF) for u, v in pairs for side in (1, -1))
        vectors = list(dict.fromkeys([*vectors, *means]))
    for values in islice(values_for(goal, said, vectors), 8 * MAX_INSTANCES):
        source = {"for_all": Relation(said.poly, POSITIVE), "at": values}
        with suppress(Rejected):
            premise, body = goal.search.draft.implication(ctx, source)
            polys = [ctx.normal(r.poly) for r in relations(body)]
            atoms = [a for a in atoms_in(polys) if a.below]
            new = sum(atom not in present for atom in atoms)
            if new < len(atoms) and ctx.simplify(premise) != FALSE and ctx.simplify(body) != TRUE:
                scored.setdefault(tuple(map(monic, polys)), (2 * new - len(atoms), source))
    best = sorted(scored.values(), key=lambda x: x[0])
    return [source for _, source in best[: MAX_INSTANCES * len(variables_of(said))]]


def triangles(goal: Goal, members: list[Poly]) -> list[Fact]:
    """For three dependent vectors or maps, and for each one and its terms."""
    triples = [*zero_sums(members[:MAX_MEMBERS]), *_combinations(goal, members[:MAX_MEMBERS])]
    for v in members[:MAX_MEMBERS]:
        parts = [w * c for w, c in coordinates(v).items()]
        triples += [
            [-total(parts[: k + 1]), total(parts[:k]), parts[k]] for k in range(1, len(parts))
        ][:3]
    sources = (lemma("triangle", x=x, y=y) for sides in triples for x, y in combinations(sides, 2))
    return [f for source in sources for f in cite(goal, _anywhere(source), cost=1.5, simple=True)]


def _combinations(goal: Goal, members: list[Poly]) -> Iterator[list[Poly]]:
    """-w, s u and t v, where w = s u + t v and the numbers s and t are not both constants."""
    words = {v: coordinates(v) for v in members}
    for w in (w for w in members if any(c.constant is None for c in words[w].values())):
        inside = [u for u in members if u != w and words[u].keys() <= words[w].keys()]
        for u, v in combinations(inside, 2):
            parts = []
            for a, b in ((u, v), (v, u)):
                own = ((x, c) for x, c in words[a].items() if x not in words[b] and c.constant)
                parts += [a * words[w][x] * (1 / c.lead) for x, c in islice(own, 1)]
            if len(parts) == 2 and not goal.ctx.normal(total(parts) - w).terms:
                yield [-w, *parts]


def _anywhere(source: Step) -> Step:
    return {**source, "at_outcome": True}


@remembered
def of_vectors(goal: Goal, stage: int) -> list[Fact]:
    """Stage 0 has the `instances`, 1 triangle inequalities too, and 2 and 3 support functionals."""
    sources = instances(goal, 1 + (stage > 0))
    facts = [f for source in sources for f in cite(goal, source, cost=1, simple=True)]
    for steps, zero in equations_at(goal, pool(goal)) if stage == 1 else ():
        size = goal.ctx.normal(apply("length", zero))
        facts.append(Fact(size, NULL, (steps[-1]["use"],), tuple(steps[:-1])))
    atoms = atoms_in([*(atom.poly for atom in atoms_of(goal)), *(f.poly for f in facts)])
    if stage and is_hilbert(goal):
        facts += _inner_products(goal, atoms)
    elif stage:
        facts += _supports(goal, atoms, (0, 0, 2, MAX_SUPPORTS)[stage])
    if stage == 1 or (stage and is_hilbert(goal)):
        facts += triangles(goal, measured(atoms))
    linear = atoms_in([*(atom.poly for atom in atoms), *(f.poly for f in facts)])
    return distinct(goal.ctx, [*facts, *vanishing(goal, linear, bare=stage > 1, most=80)])


def _supports(goal: Goal, atoms: list[Atom], more: int) -> Iterator[Fact]:
    """f(v) = norm(v) and |f(u)| <= norm(u), for the goal's support functionals and so many more.

    Those come first at vectors whose norms the facts say to be large.
    """
    named = dict.fromkeys(a.arguments[:2] for a in atoms if a.kind == "functional")
    large = (
        Poly({m: c for m, c in f.poly.terms.items() if c > 0})
        for f in given(goal)
        if f.signs == POSITIVE
    )
    rest = [v for v in measured([*atoms_in(large), *atoms]) if all(v != w for w, _ in named)]
    arguments = (a.arguments[2] for a in atoms if a.kind == "functional")
    others = list(dict.fromkeys([*measured(atoms), *arguments]))[:MAX_POOL]
    for v, y in [*named, *((v, ZERO) for v in rest[:more])][:MAX_SUPPORTS]:
        yield from cite(goal, rule("attained", v, y), cost=1)
        for u, side in product(others, (1, -1)):
            yield from cite(goal, rule("bounded", v, u * side, y), simple=not more)


@remembered
def of_traces(goal: Goal) -> list[Fact]:
    """What equations, forms and the Cauchy-Schwarz inequality say of traces and determinants."""
    ctx, atoms, facts = goal.ctx, atoms_of(goal), list[Fact]()
    for e in (e for e in equations(goal) if MAP in e.zero.free):
        granted, (first, *_) = Relation(apply("length", e.zero), NULL), e.zero.terms.items()
        sources = [lemma("trace_of_zero", A=e.zero, B=IDENTITY)]
        sources += [lemma("equal_determinants", A=term(*first), B=term(*first) - e.zero)] * bool(
            goal.atoms("det")
        )
        facts += (f for s in sources for f in cite(goal, s, steps=e.steps, granted=granted, cost=1))
    for form in trace_forms(goal):
        said = Relation(form.between(IDENTITY, IDENTITY), NONNEGATIVE)
        own = fact(ctx, said, steps=form.steps, cost=1.2)
        facts.append(replace(own, factors=(*form.cite(IDENTITY), *own.factors[1:])))
    operators = [map_of(a.arguments[0]) for a in atoms if a.kind == "det"][:MAX_SUPPORTS]
    for a, b in product(operators, repeat=2):
        found = cite(goal, rule("multiplicative", a, b))
        facts += (f for f in found if set(atoms).issuperset(atoms_in([f.poly])))
    words = [spelled(map_of(a.arguments[0]))[0] for a in atoms if a.kind == "trace"]
    for letters, k in ((w, k) for w in words for k in range(len(w))):
        a, b = derived("adjoint", word(letters[:k])), word(letters[k:])
        found = cite(goal, lemma("trace_cauchy_schwarz", A=a, B=b))
        facts += (f for f in found if {*atoms, DIMENSION}.issuperset(atoms_in([f.poly])))
    return distinct(ctx, [*facts, *vanishing(goal, atoms, bare=False, most=40)])


def _inner_products(goal: Goal, atoms: list[Atom]) -> Iterator[Fact]:
    """Cauchy-Schwarz inequalities that hold an inner product of the goal, for each form."""
    known, sizes = set(atoms), measured(atoms)

    def is_known(u: Poly, v: Poly) -> bool:
        found = atoms_in([goal.ctx.normal(apply("inner", u, v))])
        return u != v and known.issuperset(a for a in found if a.below)

    pairs = [(u, v) for u, v in sides_of(goal, atoms) if u != v][:MAX_POOL]
    pairs += (pair for pair in combinations(sizes[:MAX_MEMBERS], 2) if is_known(*pair))
    for x, y in dict.fromkeys(pairs):
        for side in (1, -1):
            source = _anywhere(lemma("cauchy_schwarz", x=x, y=y * side))
            yield from cite(goal, source, cost=1.5, simple=True)
    is_quartic = any(vector_degree(f.poly) > 2 for f in given(goal))
    vectors = with_quotients(vectors_in(atoms))[:MAX_SUPPORTS] if is_quartic else ()
    for a, (x, y) in product([IDENTITY, *positives(goal)], combinations(vectors, 2)):
        if is_known(applied(a, x), y) or applied(a, x) == y:
            yield from cite(goal, lemma("form_cauchy_schwarz", A=a, x=x, y=y))


def between_norms(goal: Goal, polys: list[Poly]) -> list[Fact]:
    """The bounds that join the norms in these terms to their other atoms, and bring in none."""
    ctx, atoms = goal.ctx, atoms_in(polys)
    vectors, maps = measured(atoms)[:MAX_MEMBERS], measured(atoms, maps=True)[:MAX_MEMBERS]
    if is_hilbert(goal):
        odd = {
            x[0] for f in polys for m in f.terms for x in m if x[0].kind == "length" and x[2] == 1
        }
        vectors = [v for v in vectors if Atom.of("length", v) in odd]
        pairs = ((x, y * side) for x, y in combinations(vectors, 2) for side in (1, -1))
        sources = [_anywhere(lemma("cauchy_schwarz", x=x, y=y)) for x, y in pairs]
    else:
        sources = [
            rule("operator_norm", u, v * side) for u in maps for v in vectors for side in (1, -1)
        ]
    facts = [f for source in sources for f in cite(goal, source)]
    others = [*triangles(goal, vectors), *triangles(goal, maps), *_supports(goal, atoms, 0)]
    kept, others = (facts, others) if is_hilbert(goal) else ([], [*facts, *others])
    return distinct(ctx, [*kept, *(f for f in others if {*atoms_in([f.poly])} <= {*atoms})])


@remembered
def of_maps(goal: Goal) -> list[Fact]:
    """The triangle inequality for maps, and the laws of the norm of a product and its kin."""
    ctx, facts = goal.ctx, list[Fact]()
    for e in equations(goal):
        if e.steps and IDENTITY.atoms <= e.zero.atoms:
            facts.append(
                Fact(ctx.normal(apply("length", e.zero)), NULL, (apply("length", e.zero),), e.steps)
            )
    own = measured(
        atoms_in([*(a.poly for a in atoms_of(goal)), *(f.poly for f in facts)]), maps=True
    )
    sources, known = list[Step](), {monic(f) for f in own}
    for a, b in product(own, repeat=2):
        words = coordinates(ctx.normal(applied(a, b))) if SPACE in b.free else {}
        if words and any(words.keys() <= coordinates(f).keys() for f in own):
            sources.append(_product(a, b))
            own += [f] if monic(f := ctx.normal(applied(a, b))) not in known else []
    for f in with_quotients(own)[:MAX_POOL]:
        sources += _of_one_word(f) if len(f.terms) == 1 else ()
    facts += (f for source in sources for f in cite(goal, source, cost=1, simple=True))
    for is_operator in (True, False):
        facts += triangles(goal, [f for f in own if (SPACE in f.free) == is_operator])
    return distinct(ctx, facts)


def _product(a: Poly, b: Poly) -> Step:
    if SPACE in a.free:
        return lemma("submultiplicative", A=a, B=b)
    return lemma("functional_product", u=a, A=b)


def _of_one_word(f: Poly) -> Iterator[Step]:
    (own,) = coordinates(f)
    letters, end = spelled(own)
    if own == IDENTITY:
        yield lemma("identity_norm", x=ZERO)
    elif letters[1:] and end == IDENTITY:
        yield from (_product(word(letters[:k]), word(letters[k:])) for k in range(1, len(letters)))
        yield from (s for name in letters for s in _of_one_word(map_of(name)))
    elif letters and end == IDENTITY:
        atom = letter_atom(letters[0])
        if atom.kind == "adjoint":
            yield lemma("adjoint_norm", A=map_of(atom.arguments[0]))
        elif atom.kind == "iterate":
            yield lemma("power_norm", A=map_of(atom.arguments[0]), k=atom.arguments[1])
