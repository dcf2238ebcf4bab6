"""The rules and lemmas about functions and convex sets, in the form in which papers state them."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from sipspaces.kernel.algebra import LETTERS, PROPERTIES, SPACE, Poly, Rejected, as_atom
from sipspaces.kernel.checker import Checker, Step
from sipspaces.kernel.context import Context
from sipspaces.kernel.convexity.terms import is_real
from sipspaces.kernel.logic import ANY, NONNEGATIVE, Formula, Relation, terms_in, times
from sipspaces.kernel.statements import Meaning
from sipspaces.language import parse_formula, to_text
from sipspaces.prove.library import standard_library
from sipspaces.prove.terms import conjuncts
from sipspaces.prove.text.display import Display, length
from sipspaces.prove.text.links import Values, ascending, difference, is_order, scaled, tidied
from sipspaces.prove.text.map_facts import Saying, as_written, multiple_of
from sipspaces.prove.text.means import lawless
from sipspaces.prove.text.naming import Part, listed
from sipspaces.prove.text.own_terms import spellings
from sipspaces.syntax import tree
from sipspaces.syntax.building import compared, negative, number
from sipspaces.syntax.tree import Apply, Comparison, Expr, Named, Variable
from sipspaces.syntax.types import Type

BY_INFIMUM = "by the definition of the infimum"
# The names of a rule's terms, what it says of them, and its words.
_RULES = {
    "subgradient": ("f x y", "f(y) >= f(x) + g(y - x)", "by convexity"),
    "strong": ("f x y m", "f(y) >= f(x) + g(y - x) + m*norm(y - x)^2/2", "by strong convexity"),
    "lipschitz": ("f x y M", "f(y) - f(x) <= M*norm(y - x)", "by the Lipschitz bound"),
    "lipschitz_gradient": (
        "f x y L",
        "norm(grad(f, y) - grad(f, x)) <= L*norm(y - x)",
        "by the Lipschitz bound on the gradient",
    ),
    "increasing": ("f x y", "f(x) <= f(y)", "by monotonicity"),
    "infimum": ("f x", "inf(f) <= f(x)", BY_INFIMUM),
    "nearest": ("C x y", "norm(x - proj(C, x)) <= norm(x - y)", "as the projection is nearest"),
}
_OTHER_RULES = {
    "segment": "since the set is convex",
    "projected": "by the definition of the projection",
    "equal_points": "as the points are equal",
}
_CLASSES = {
    "convex": "is convex with the modulus ",
    "lipschitz": "is Lipschitz with the constant ",
    "smooth": "has a gradient with the Lipschitz constant ",
}
_OF_PAIRS = ("subgradient", "strong", "baillon_haddad", "interpolation", "smooth_interpolation")
FEW_TERMS = 2  # in a value that may be shorter to write than the term which has it


def is_well_known(name: str, lemma: Meaning) -> bool:
    """Whether it is a lemma of the library about functions or sets, shown in full where cited."""
    has_letters = any(atom.kind in LETTERS for atom in lemma.variables.values())
    return has_letters and name in standard_library().titles and not lemma.families


def is_about_functions(checker: Checker, fact: Any) -> bool:
    if not isinstance(fact, dict):
        return False
    if name := fact.get("lemma"):
        return is_well_known(name, checker.lemmas[name]) and not fact.keys() & {"over", "given"}
    return fact.get("rule") in _RULES or fact.get("rule") in _OTHER_RULES


def function_saying(checker: Checker, ctx: Context, fact: Step) -> Saying | None:
    """What the fact concludes, with its inner products as they stand in the rule or lemma."""
    if not is_about_functions(checker, fact):
        return None
    ctx, conclusion = lawless(ctx), checker.implication(ctx, fact)[1]
    if (name := fact.get("rule") or fact["lemma"]) in _OTHER_RULES:
        reason: tuple[Part, ...] = (_OTHER_RULES[name],)
        if name == "segment":
            reason = ("since ", point(ctx, checker.term(ctx, fact["terms"][0])), " is convex")
        return Saying(Display(ctx).formula(conclusion), reason)
    if "rule" in fact:
        name = "strong" if name == "subgradient" and fact["terms"][3:] else name
        letters, text, words = _RULES[name]
        general = parse_formula(text.replace("g(y", "grad(f, x)(y"), frozenset("f"))
        texts = dict(zip(letters.split(), fact["terms"], strict=True))
    else:
        general, texts = checker.lemmas[name].statement.conclusion, fact["values"]
        words = "by " + standard_library().titles[name].partition(" of Taylor")[0]
    terms = {key: checker.term(ctx, text) for key, text in texts.items()}
    values = {key: point(ctx, f) for key, f in terms.items()}
    on_line = any(map(is_real, terms.values()))
    reason = (words,)
    if name in _OF_PAIRS and length(values["x"]) + length(values["y"]) < 50:
        reason += (" at ", values["x"], " and ", values["y"])
    with suppress(Rejected):
        if isinstance(general, Comparison) and isinstance(conclusion, Relation):
            instance = _Instance(ctx, values, on_line)
            said = Comparison(tuple(map(instance.of, general.operands)), general.relations)
            if not said.operands[2:] and (not is_order(general) or _states(ctx, said, conclusion)):
                zeros = listed([[compared(u, "=")] for u in instance.zeros])
                return Saying(said, (*reason, *[", with ", *zeros] * bool(zeros)))
    return Saying(Display(ctx).formula(conclusion), reason)


def as_cited(
    checker: Checker, ctx: Context, fact: Formula, steps: list[Step]
) -> tree.Formula | None:
    """The fact as a multiple of a rule or lemma about functions, if its proof cites only that."""
    while len(steps) == 1 and "have" in steps[0]:
        steps = steps[0]["proof"]
    rows = [row for step in steps for row in step.get("sum", [[step.get("use")]])]
    sources = [x for row in rows for x in row if is_about_functions(checker, x)]
    with suppress(Rejected):
        found = function_saying(checker, ctx, sources[0]) if len(sources) == 1 else None
        said = found.said if found else None
        if isinstance(fact, Relation) and isinstance(said, Comparison) and is_order(said):
            (small, big, signs), value = ascending(said), Values(lawless(ctx))
            k = value.ratio(value.ctx.normal(fact.poly), value(difference(big, small)))
            if k and signs == NONNEGATIVE and times(signs, ctx.signs(k)) == fact.signs != ANY:
                if k.constant is not None:
                    return said
                weight = as_written(ctx, k if fact.signs == NONNEGATIVE else -k)
                return Comparison(tuple(scaled(weight, u) for u in said.operands), said.relations)
    return None


def is_of_a_class(fact: Formula) -> bool:
    """Whether it says that a function is convex or the like, which its binder has said."""
    return any(atom.kind in PROPERTIES for f in terms_in(fact) for atom in f.atoms)


def point(ctx: Context, f: Poly) -> Expr:
    """A term as the claim spells it, if it does."""
    if len(f.terms) > 1:
        names = (name for name, g in ctx.scope.items() if as_atom(g) and ctx.normal(g) == f)
        if name := next(names, ""):
            return Variable(name)
    own = spellings(ctx).get(ctx.normal(f)) if len(f.terms) > 1 else None
    plain = as_written(ctx, f)
    return Display(ctx).renamed(own) if own and length(own) <= 2 * length(plain) else plain


def in_words(ctx: Context, premise: Formula) -> list[Part]:
    """A condition, in which the class of a function is said in prose."""
    display, items = Display(ctx), list[list[Part]]()
    for part in conjuncts(premise):
        atom = as_atom(part.poly) if isinstance(part, Relation) else None
        if atom and atom.kind in PROPERTIES:
            f, *constants = map(display.term, atom.arguments)
            items.append([f, " " + _CLASSES.get(atom.kind, f"is {atom.kind}"), *constants])
        else:
            items.append([display.formula(part)])
    return listed(items)


@dataclass
class _Instance:
    """The terms of a lemma about any space, at the values and in the notation of this one.

    `zeros` gathers the gradients that are left out.
    """

    ctx: Context
    values: dict[str, Expr]
    on_line: bool
    zeros: dict[Expr, None] = field(default_factory=dict)

    def of(self, node: Expr) -> Expr:
        match node:
            case Named():
                return self.of(node.definition)
            case Variable(name):
                return self.values[name]
            case tree.Number():
                return node
            case Apply("()", (Variable("f", Type.OPERATOR), x)):
                return Apply("value", (self.values["f"], self.of(x)))
            case Apply(op, arguments):
                return self._lightened(self._applied(op, tuple(map(self.of, arguments))))
        raise Rejected("a lemma binds a name of its own")

    def _applied(self, op: str, parts: tuple[Expr, ...]) -> Apply:
        is_hilbert = self.ctx.measure.is_hilbert and not self.on_line
        if self.on_line:
            op = {"()": "*", "sip": "*", "norm": "abs"}.get(op, op)
        match op, parts:
            case "()", _ if is_hilbert:
                return Apply("sip", parts)
            case "^", (Apply("abs", (base,)), two) if two == number(2):
                return Apply("^", (base, two))
        return Apply(op, parts, Type.VECTOR if is_hilbert and op == "grad" else Type.SCALAR)

    def _lightened(self, node: Apply) -> Expr:
        """The term, or its value if that is short. A difference of two points stays."""
        f, written = Values(self.ctx)(node), tidied(node)
        match node:
            case Apply("-", (a, b)) if a == number(0):
                written = negative(b)
            case Apply("-", (Apply("+" | "-" as op, (a, step)), b)) if to_text(a) == to_text(b):
                written = step if op == "+" else negative(step)
        if node.op == "grad" and not f.terms:
            self.zeros[node] = None
        if node.op in ("value", "infimum") or len(f.terms) > (1 if SPACE in f.free else FEW_TERMS):
            return written
        short = Display(self.ctx).term(f)
        return short if length(short) < length(written) + (node.op == "^") else written


def _states(ctx: Context, said: Comparison, fact: Relation) -> bool:
    small, big, _ = ascending(said)
    return multiple_of(ctx, fact.poly, difference(big, small)) is not None
