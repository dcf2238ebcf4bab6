"""The terms and comparisons that a claim about sums spells out, ready to be used at other indices.

The kernel multiplies out and splits every sum. These are what a proof's text folds it back into.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, product
from typing import Any, TypeVar

from sipspaces.kernel.algebra import (
    OVER_INDICES,
    VARIABLES,
    Atom,
    Poly,
    Rejected,
    as_atom,
    index_of,
    is_member,
    lift,
)
from sipspaces.kernel.binding import replace
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import ANY, Relation, Signs
from sipspaces.kernel.translate import Reader
from sipspaces.language import to_text
from sipspaces.prove.notation import Notation
from sipspaces.prove.terms import relations
from sipspaces.syntax import tree
from sipspaces.syntax.domains import REALS
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.substitution import rebuilt, substituted
from sipspaces.syntax.tree import Apply, Bind, Comparison, Expr, Named, Quantifier, Variable, walk

Tree = TypeVar("Tree", bound=Expr | tree.Formula)
Hidden = dict[str, set[str]]  # the variables on which each ``let`` name depends
MAX_CHOICES = 40  # of values for the whole numbers of one term


@dataclass(frozen=True)
class OwnTerm:
    """A part of the claim, and its value. That of a comparison is a gap that has these `signs`.

    `wholes` are the names for which other whole numbers may be put.
    """

    node: Any
    value: Poly
    signs: Signs
    wholes: tuple[tuple[str, Atom], ...]


class Setting(Context):
    """A context that knows how its claim is written. Those that are made from it know that too."""

    own_terms: tuple[OwnTerm, ...] = ()
    index_names: tuple[str, ...] = ()
    written: tuple[Expr, ...] = ()  # every term that is more than a name or a number
    general: tuple[tuple[tree.Formula, str], ...] = ()  # what is said of all values, and where

    def learn(self, statement: tree.Statement) -> None:
        roots, reader = statement.roots[::-1], Reader(self.scope, self.p)
        self.general = tuple(_general_statements(statement))
        binders = (n for root in roots for n in walk(root) if isinstance(n, Bind | Quantifier))
        self.index_names = tuple(dict.fromkeys(name for n in binders for name in n.names))
        hidden = {named.name: names_in(named.definition) for named in statement.lets}
        found = (own for root in roots for own in _own_terms(root, reader, hidden))
        self.own_terms = tuple(dict.fromkeys(found))
        nodes = (node for root in roots for node in walk(root) if isinstance(node, Expr))
        self.written = tuple(dict.fromkeys(node for node in nodes if tree.children(node)))


def _general_statements(statement: tree.Statement) -> Iterator[tuple[tree.Formula, str]]:
    for root in filter(None, (statement.hypothesis, statement.conclusion)):
        source = "the hypothesis" * (root is statement.hypothesis or statement.equivalence)
        for node in walk(root):
            if isinstance(node.body if isinstance(node, Quantifier) else node, tree.Universal):
                assert isinstance(node, Quantifier | tree.Universal)
                yield node, source
            for a, r, b in node.links() if isinstance(node, Comparison) else ():
                if _is_loewner(link := Comparison((a, b), (r,))):
                    yield link, source


def _is_loewner(link: Comparison) -> bool:
    return link.relations[0] not in ("=", "!=") and any(u.type.is_map for u in link.operands)


def general_statement(ctx: Context, atom: Atom) -> tuple[tree.Formula, str] | None:
    """The written statement about all values that this atom stands for, and where it is made."""
    for said, source in ctx.general if isinstance(ctx, Setting) else ():
        with suppress(Rejected):
            reader = Reader(ctx.scope, ctx.p)
            reader.defined = []
            fact = reader.claimed(said)
            own = ctx.normal(fact.poly) if isinstance(fact, Relation) else None
            if own and own.atoms and own == ctx.normal(atom.poly):
                return said, source
    return None


def with_general(ctx: Context, said: tree.Formula, source: str) -> Context:
    """The context that also knows where this statement about all values is made."""
    if isinstance(ctx := copy(ctx), Setting):
        ctx.general += ((said, source),)
    return ctx


def forgetting(ctx: Context, is_gone: Callable[[Any], bool]) -> Context:
    """The context that no longer spells a value by a term of the claim with such a part."""
    if isinstance(ctx := copy(ctx), Setting):
        ctx.written = tuple(u for u in ctx.written if not any(map(is_gone, walk(u))))
        ctx.own_terms = tuple(u for u in ctx.own_terms if not any(map(is_gone, walk(u.node))))
    return ctx


def spellings(ctx: Context) -> dict[Poly, Expr]:
    """The shortest way in which the claim writes each value."""
    written = ctx.written if isinstance(ctx, Setting) else ()
    key = (spellings, len(written), *ctx.scope)
    if key not in ctx.memory:
        ctx.memory[key] = {}
        for node in sorted(written, key=lambda node: -len(to_text(node))):
            with suppress(Rejected):
                ctx.memory[key][ctx.normal(Reader(ctx.scope, ctx.p)(node))] = node
    found: dict[Poly, Expr] = ctx.memory[key]
    return found


def resembling(
    ctx: Context, f: Poly, write: Callable[[Poly], Expr], *, comparisons: bool
) -> Iterator[OwnTerm]:
    """The claim's terms or comparisons that have only atoms of f, at the indices in f."""
    terms = ctx.own_terms if isinstance(ctx, Setting) else ()
    terms = tuple(
        t for t in terms if (t.signs != ANY) == comparisons and _letters(t.value) <= _letters(f)
    )
    places = _places(f) if terms else []
    for own in terms:
        for choice in islice(product(places, repeat=len(own.wholes)), MAX_CHOICES):
            pairs = list(zip(own.wholes, choice, strict=True))
            with suppress(Rejected):
                value = ctx.normal(_value_at(own.value, tuple((atom, k) for (_, atom), k in pairs)))
                if value.atoms and value.atoms <= f.atoms:
                    node = at(own.node, {name: write(k) for (name, _), k in pairs})
                    yield OwnTerm(node, value, own.signs, ())


@lru_cache(maxsize=1 << 12)
def _value_at(f: Poly, values: tuple[tuple[Atom, Poly], ...]) -> Poly:
    return replace(f, dict(values))


def at(node: Tree, values: dict[str, Expr]) -> Tree:
    """The tree at other whole numbers, with k + 2 for k + 1 + 1."""

    def added_up(part: Any) -> Any:
        if not (isinstance(part, Apply) and part.op in ("+", "-") and _is_sum_of_names(part)):
            return part
        scope = {name: Atom.of("scalar", name).poly for name in names_in(part)}
        added = Notation(Context(REALS, None, scope)).term(Reader(scope, None)(part))
        return min(part, added, key=lambda form: len(to_text(form)))

    return rebuilt(substituted(node, values), added_up)


def _is_sum_of_names(node: Expr) -> bool:
    leaves = Variable | tree.Number
    return all(isinstance(n, leaves) or getattr(n, "op", "") in ("+", "-") for n in walk(node))


def _own_terms(node: Expr | tree.Formula, reader: Reader, hidden: Hidden) -> Iterator[OwnTerm]:
    match node:
        case tree.Universal():
            return
        case Apply() | Bind() if node.type.is_map:
            pass
        case Comparison():
            links = (Comparison((a, b), (r,)) for a, r, b in node.links())
            for link in (link for link in links if not _is_loewner(link)):
                (said,) = relations(reader.claimed(link))
                yield OwnTerm(link, said.poly, said.signs, _wholes(link, reader, hidden))
        case Bind() | Named() | Apply("^") | tree.Probability() | tree.Conditional():
            yield OwnTerm(node, reader(node), ANY, _wholes(node, reader, hidden))
        case Apply() if node.is_call:
            yield OwnTerm(node, reader(node), ANY, _wholes(node, reader, hidden))
    if isinstance(node, Bind | Quantifier):
        reader = reader.within(node.names, [Atom.of("whole", "?" + n).poly for n in node.names])
    for child in tree.children(node):
        yield from _own_terms(child, reader, hidden)


def _wholes(
    node: Expr | tree.Formula, reader: Reader, hidden: Hidden
) -> tuple[tuple[str, Atom], ...]:
    """A ``let`` name would hide a change in a whole number on which it depends, so that stays."""
    fixed = [hidden.get(n.name, set()) for n in walk(node) if isinstance(n, Named)]
    fixed += [names_in(n.arguments[0]) for n in walk(node) if isinstance(n, Apply) and n.op == "[]"]
    atoms = (
        (name, as_atom(reader.scope[name])) for name in sorted(names_in(node).difference(*fixed))
    )
    return tuple((name, atom) for name, atom in atoms if atom and atom.kind == "whole")


def _places(f: Poly) -> list[Poly]:
    """The whole numbers of f, the indices of its members, and the ends of its ranges."""
    atoms = sorted(f.atoms, key=repr)
    found = [a.poly for a in atoms if a.kind in ("whole", "index") and not is_member(a)]
    found += [k for a in atoms if is_member(a) for k in a.arguments[1:]]
    found += [index_of(a).arguments[2] for a in atoms if a.kind in OVER_INDICES]
    return list(dict.fromkeys(found))


@lru_cache(maxsize=1 << 12)
def _letters(f: Poly) -> frozenset[str]:
    """The names of the families and variables in f, but for single whole numbers."""
    found: set[str] = set()
    for atom, _, e in (x for m in f.terms for x in m):
        named = atom.kind in VARIABLES and (atom.kind != "whole" or is_member(atom))
        inner = (a for a in (*atom.arguments, lift(e)) if isinstance(a, Poly) and a.atoms)
        found.update(atom.arguments[:named], *map(_letters, inner))
    return frozenset(found)
