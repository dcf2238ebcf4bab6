"""A certificate as numbered steps that a person can read."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from sipspaces.kernel import Rejected
from sipspaces.kernel.checker import Checker, opening
from sipspaces.kernel.concrete.carrying import premises
from sipspaces.kernel.context import Context
from sipspaces.kernel.logic import ANY, RELATIONS, negate
from sipspaces.kernel.statements import meaning
from sipspaces.kernel.translate import Reader
from sipspaces.language import InputError, parse_statement, to_text
from sipspaces.prove.library import Entry, Library, citing_facts, standard_library
from sipspaces.prove.notation import SYMBOLS
from sipspaces.prove.text.abbreviations import abbreviated
from sipspaces.prove.text.counting import Counting, CountingAt, NoFormForSums
from sipspaces.prove.text.display import Display
from sipspaces.prove.text.editing import edited
from sipspaces.prove.text.function_facts import is_about_functions
from sipspaces.prove.text.functions import FunctionBlock
from sipspaces.prove.text.joint_laws import JointBlock
from sipspaces.prove.text.links import Fact, Values
from sipspaces.prove.text.map_facts import equations_of
from sipspaces.prove.text.naming import Line, Part, in_own_words
from sipspaces.prove.text.own_terms import Setting
from sipspaces.prove.text.page import Aim, nested
from sipspaces.prove.text.phrases import is_auxiliary, is_common, own_name
from sipspaces.prove.text.point_names import with_named_points
from sipspaces.syntax import tree
from sipspaces.syntax.building import compared, number
from sipspaces.syntax.substitution import rebuilt

MAX_POLISHED = 5000  # characters of a proof; a longer one is told step by step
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
        return tuple(edited(_explained(certificate, library, "")))
    general, *demands = premises(parse_statement(certificate["claim"]), certificate["space"])
    grounds = ", and by these facts, which the certificate proves:" if demands else "."
    lines = [Line("", 0, (f"The space is {_KINDS[certificate['space']]}, by its shape{grounds}",))]
    lines += [Line("", 1, (demand,)) for demand in demands]
    lines.append(Line("", 0, ("So it is enough to show that ", general)))
    return (*lines, *edited(_explained(certificate["lemmas"][-1], library, "")))


def _explained(entry: Entry, library: Library, prefix: str) -> list[Line]:
    statement, vacuous = parse_statement(entry["claim"]), entry.get("vacuous") is True
    if (own := _as_library_lemma(entry, statement, library)) and not prefix:
        title = standard_library().titles.get(own["name"])
        return [Line("", 0, (f"This is {title}.",))] * bool(title) + _explained(own, library, "")
    if not prefix and (lines := _as_a_lemma_for_sums(entry, statement, library)):
        return lines
    claim, opened = opening(meaning(statement), vacuous=vacuous)
    if statement.has_coordinates and claim.exponent is None and not statement.is_opaque:
        statement = rebuilt(statement, _as_supremum)
    setting = Setting(claim.domain, claim.p, claim.scope, opened.dimension, opened.measure)
    setting.stated = opened.stated
    setting.learn(statement)
    bare = setting.assume(claim.ranges)
    plain = bare.assume(claim.premise)
    ctx = plain if vacuous else plain.assume(negate(claim.conclusion))
    name = "the lemma" if prefix else "the claim"
    goal = Aim(None if statement.equivalence else statement.conclusion, name)
    kind = JointBlock if statement.has_joint_law else FunctionBlock
    block = kind(Checker(dict(library.meanings)), ctx, plain, bare, goal, prefix)
    shown = [u for name, u in library.entries.items() if is_auxiliary(name) and u is not entry]
    block.is_brief = len(json.dumps([u["proof"] for u in (entry, *shown)])) <= MAX_POLISHED
    block.known = _given(statement, bare)
    block.equations = () if statement.equivalence else equations_of(statement.hypothesis)
    for equation in _closed_forms(statement, bare):
        block.say("By the Gaussian moment formulas, ", equation, ".")
    try:
        if isinstance(block, JointBlock):
            block.apply_laws(statement.hypothesis, None if goal.said else statement.conclusion)
        is_two_proofs = statement.equivalence and statement.has_maps and not vacuous
        if not (is_two_proofs and block.both_ways(statement, entry["proof"])):
            block.write(entry["proof"])
    except (Rejected, RecursionError):  # The text forms terms that the proof does not need.
        block.lines, block.count, goal.denied = [], 0, True
        for step in entry["proof"]:
            block.say(f"The certificate has the step {json.dumps(step)}.")
        block.say("What is known then is contradictory.")
    if vacuous or goal.denied:
        block.lines.insert(0, Line("", 0, _denial(statement, name, vacuous=vacuous)))
    lines = in_own_words(block.lines, statement, plain)
    if statement.has_joint_law:
        lines = abbreviated(lines, statement, plain)
    lines = with_named_points(lines, statement)
    for cited, uses in _citations(entry["proof"]).items():
        if is_common(cited) or all(is_about_functions(block.checker, use) for use in uses):
            continue
        text = parse_statement(library.entries[cited]["claim"])
        title = standard_library().titles.get(cited)
        heading = f"Lemma {own_name(cited)}" + f" ({title})" * bool(title)
        standing = (
            "only tested" if "tested" in library.entries[cited] else "proved in the certificate"
        )
        heading, proof = f"{heading}, {standing}: ", []
        if is_auxiliary(cited) and not prefix:
            heading, proof = "Lemma: ", _explained(library.entries[cited], library, "L")
        if all("over" in use for use in uses):
            with suppress(NoFormForSums):
                sums = Counting(text, weighted=any(use.get("weight", "1") != "1" for use in uses))
                text, proof = sums.statement(), list(map(sums.line, proof))
        lines += [Line("", 0, (heading, text)), *proof]
    return lines


def _as_supremum(node: Any) -> Any:
    """The norm of lp(inf, dim=n) by its other name, which needs no exponent to be read."""
    is_norm = isinstance(node, tree.Apply) and node.op == "norm" and len(node.arguments) == 1
    return replace(node, op="norm_inf") if is_norm else node


def _as_a_lemma_for_sums(entry: Entry, statement: tree.Statement, library: Library) -> list[Line]:
    """If one lemma about integrals is the whole proof, its own proof in the claim's sums."""
    use = entry["proof"][0].get("use", {}) if len(entry["proof"]) == 1 else {}
    if "over" not in use or not is_auxiliary(use.get("lemma", "")) or statement.has_joint_law:
        return []
    lemma = library.entries[use["lemma"]]
    own, steps = parse_statement(lemma["claim"]), list(nested(lemma["proof"]))
    if own.lets or any("mean_value" in step for step in steps):
        return []  # Its own names might be the claim's.
    lines = _explained(lemma, library, "L")
    if any(isinstance(part, tree.Statement) or part == " := " for u in lines for part in u.parts):
        return []
    with suppress(NoFormForSums):
        sums = CountingAt(own, use, [*statement.domains, *(let.name for let in statement.lets)])
        lines = [*map(sums.line, lines)]
        said = (to_text(part) for part in lines[-1].parts if not isinstance(part, str))
        is_there = to_text(statement.conclusion) in said
        return lines + [Line("", 0, ("This rearranges to the claim.",))] * (not is_there)
    return []


def _as_library_lemma(entry: Entry, statement: tree.Statement, library: Library) -> Entry | None:
    """The proof of the one library lemma that is cited, in the claim's letters, if it is the claim.

    The kernel decides that: it must accept the lemma's steps, so renamed, as a proof of the claim.
    """
    facts = list(citing_facts(entry["proof"]))
    if len(facts) != 1 or facts[0]["lemma"] not in standard_library().entries:
        return None
    lemma, names = library.entries[facts[0]["lemma"]], dict[str, str]()
    if any(step.get("of", "").startswith(("E(", "P(")) for step in nested(lemma["proof"])):
        return None  # Its proof picks a value of a variable, in a way that only suits the kernel.
    for name, value in facts[0]["values"].items():
        text = value if isinstance(value, str) else value[-1].partition("[")[0]
        names[name] = text if text.isidentifier() or not text.startswith("-") else text[1:]
    if len({*names.values()} & statement.domains.keys()) < len(names):
        return None

    def renamed(value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {k: renamed(v, k * (key != "values")) for k, v in value.items()}
        if isinstance(value, list):
            return [renamed(part) for part in value]
        is_term = isinstance(value, str) and key not in ("lemma", "rule")
        return (
            re.sub(r"\b\w+\b(?!\()", lambda u: names.get(u[0], u[0]), value) if is_term else value
        )

    proof = renamed(lemma["proof"])
    try:
        Checker(dict(library.meanings)).refutes(opening(meaning(statement))[1], proof)
    except (Rejected, InputError):
        return None
    return {"name": lemma["name"], "claim": entry["claim"], "proof": proof}


def _denial(statement: tree.Statement, name: str, *, vacuous: bool) -> tuple[Part, ...]:
    if vacuous:
        return ("The hypotheses cannot all hold.",)
    match statement.conclusion:
        case tree.Comparison((a, b), (relation,)) if not statement.equivalence:
            is_total = relation in ("=", "!=") or not (a.type.is_map or b.type.is_map)
            if is_total and not (a.type.is_pointwise or b.type.is_pointwise):
                contrary = compared(a, SYMBOLS[ANY ^ RELATIONS[relation]], b)
                return "Suppose, for a contradiction, that ", contrary, "."
    return (f"Suppose that {name} fails.",)


def _given(statement: tree.Statement, ctx: Context) -> tuple[Fact, ...]:
    """The hypotheses, and the ends of the variables' ranges that are more than a sign."""
    value = Values(ctx)
    facts = value.facts(None if statement.equivalence else statement.hypothesis, "as ", quote=True)
    for name, ends in statement.scalars.items():
        bounds = [compared(tree.Variable(name), ">=" if ends.low_closed else ">", ends.low or 0)]
        bounds += [compared(tree.Variable(name), "<=" if ends.high_closed else "<", ends.high or 0)]
        for said in (said for said in bounds if said.operands[1] != number(0)):
            facts += value.facts(said, "as ", quote=True)
    return tuple(facts)


def _citations(proof: list[Any]) -> dict[str, list[Any]]:
    """The facts in which a proof cites each lemma."""
    found: dict[str, list[Any]] = {}
    for fact in citing_facts(proof):
        found.setdefault(fact["lemma"], []).append(fact)
    return found


def _closed_forms(statement: tree.Statement, ctx: Context) -> Iterator[tree.Comparison]:
    """Each Gaussian expectation of the claim that is more than a covariance, with its value."""
    formulas = filter(None, (statement.hypothesis, statement.conclusion))
    nodes = (node for f in formulas for node in tree.walk(f)) if ctx.domain.is_gaussian else ()
    for node in dict.fromkeys(nodes):
        match node:
            case tree.Probability() | tree.Apply("E" | "moment" | "Var" | "Cov"):
                try:
                    value = Display(ctx, norms=False).term(
                        ctx.normal(Reader(ctx.scope, None)(node))
                    )
                except Rejected:
                    continue
                solved = {tree.Probability, tree.Indicator}.isdisjoint(map(type, tree.walk(value)))
                one_mean = isinstance(value, tree.Apply) and value.op == "E"
                if solved and not one_mean and to_text(value) != to_text(node):
                    yield tree.Comparison((node, value), ("=",))
