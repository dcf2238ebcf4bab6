"""A certificate as numbered steps that a person can read."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from sipspaces.kernel import Rejected
from sipspaces.kernel.checker import Checker, opening
from sipspaces.kernel.concrete.carrying import premises
from sipspaces.kernel.context import Context
from sipspaces.kernel.translate import Reader, meaning
from sipspaces.language import parse_statement, to_text
from sipspaces.prove.library import Entry, Library, cited_lemmas, standard_library
from sipspaces.prove.notation import Notation
from sipspaces.prove.text.blocks import Aim, Block
from sipspaces.prove.text.naming import Line, in_own_words
from sipspaces.prove.text.phrases import is_auxiliary, own_name
from sipspaces.syntax import tree

_KINDS = {
    "hilbert": "a Hilbert space",
    "lp": "a subspace of an L^p",
    "smooth": "a smooth normed space",
    "normed": "a normed space",
}


def explain(certificate: dict[str, Any]) -> tuple[Line, ...]:
    """The proof in a certificate that the kernel accepts, and the lemmas that it cites."""
    library = Library()
    for entry in certificate.get("lemmas", []):
        library.add(entry)
    if "space" not in certificate:
        return tuple(_explained(certificate, library, ""))
    general, *demands = premises(parse_statement(certificate["claim"]), certificate["space"])
    grounds = ", and by these facts, which the certificate proves:" if demands else "."
    lines = [Line("", 0, (f"The space is {_KINDS[certificate['space']]}, by its shape{grounds}",))]
    lines += [Line("", 1, (demand,)) for demand in demands]
    lines.append(Line("", 0, ("So it is enough to show that ", general)))
    return (*lines, *_explained(certificate["lemmas"][-1], library, ""))


def _explained(entry: Entry, library: Library, prefix: str) -> list[Line]:
    statement, vacuous = parse_statement(entry["claim"]), entry.get("vacuous") is True
    claim, ctx = opening(meaning(statement), vacuous=vacuous)
    plain = opening(claim, vacuous=True)[1]
    bare = Context(ctx.domain, ctx.p, ctx.scope).assume(claim.ranges)
    name = "the lemma" if prefix else "the claim"
    goal = Aim(None if statement.equivalence else statement.conclusion, name)
    block = Block(Checker(dict(library.meanings)), ctx, plain, bare, goal, prefix)
    for equation in _closed_forms(statement, bare):
        block.say("By the Gaussian moment formulas, ", equation, ".")
    block.write(entry["proof"])
    if vacuous or goal.denied:
        start = "The hypotheses cannot all hold." if vacuous else f"Suppose that {name} fails."
        block.lines.insert(0, Line("", 0, (start,)))
    lines = in_own_words(block.lines, statement, plain)
    for cited in dict.fromkeys(cited_lemmas(entry["proof"])):
        text = parse_statement(library.entries[cited]["claim"])
        if is_auxiliary(cited) and not prefix:
            lines.append(Line("", 0, ("Lemma: ", text)))
            lines += _explained(library.entries[cited], library, "L")
        else:
            title = standard_library().titles.get(cited)
            heading = f"Lemma {own_name(cited)}" + f" ({title})" * bool(title)
            lines.append(Line("", 0, (f"{heading}, proved in the certificate: ", text)))
    return lines


def _closed_forms(statement: tree.Statement, ctx: Context) -> Iterator[tree.Comparison]:
    """Each Gaussian expectation of the claim that is more than a covariance, with its value."""
    formulas = filter(None, (statement.hypothesis, statement.conclusion))
    nodes = (node for f in formulas for node in tree.walk(f)) if ctx.domain.is_gaussian else ()
    for node in dict.fromkeys(nodes):
        match node:
            case tree.Probability() | tree.Apply("E" | "moment" | "Var" | "Cov"):
                try:
                    value = Notation(ctx).term(ctx.normal(Reader(ctx.scope, None)(node)))
                except Rejected:
                    continue
                solved = not any(isinstance(part, tree.Probability) for part in tree.walk(value))
                one_mean = isinstance(value, tree.Apply) and value.op == "E"
                if solved and not one_mean and to_text(value) != to_text(node):
                    yield tree.Comparison((node, value), ("=",))
