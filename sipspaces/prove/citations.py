"""The lemmas that a claim cites after `using`, as the first steps of its proof."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from sipspaces.kernel.algebra import Atom, Rejected, index_of, inverse
from sipspaces.kernel.convexity.terms import is_real
from sipspaces.kernel.logic import both
from sipspaces.kernel.statements import Meaning, meaning
from sipspaces.kernel.translate import Reader
from sipspaces.language import InputError, parse_statement
from sipspaces.prove.goal import Goal, Proof, Search
from sipspaces.prove.summands import length, sums_in, terms_in
from sipspaces.syntax.domains import REALS
from sipspaces.syntax.tree import Bind, Citation, Claim, Expr, Statement


def require_fitting(claim: Claim, citation: Citation, cited: Meaning) -> None:
    """Refuse values for names that the lemma lacks, or of the wrong kind."""
    variables = cited.variables | cited.families
    for name, value in citation.values:
        if name not in variables:
            known = ", ".join(variables)
            raise InputError(f"{citation.name} has no variable {name}; it has {known}")
        abstract = claim.statement.domain.is_any_norm
        if abstract and value.type.is_vector and not variables[name].free:
            raise InputError(f"{name} is a number in {citation.name}, and is given a vector")


def cited_steps(search: Search, name: str, citation: Citation) -> Proof:
    """A lemma with all its values is used at once. Any other is left to the matcher."""
    cited, ctx = search.draft.lemmas[name], search.ctx
    arities = _arities(parse_statement(search.library.entries[name]["claim"]))
    values = {key: _value(search, value) for key, value in citation.values}
    over = any(isinstance(value, list) for value in values.values()) and not arities
    if over and cited.domain != REALS:
        arities = {key: 1 for key, atom in cited.variables.items() if atom.free}
    for key, value in values.items():
        if (len(value) - 1 if isinstance(value, list) else 0) != arities.get(key, 0):
            form = f"{key}[{', '.join('ijklmn'[: arities[key]])}]" if key in arities else key
            raise InputError(f"{citation.name} takes the value of {key} as {form} = ...")
    if len(values) == len(cited.variables | cited.families):
        source: dict[str, Any] = {"lemma": name, "values": values}
        source |= _over(search, cited, values) if over else {}
        if cited.statement.has_maps and any(map(_is_on_line, values.values())):
            source["on_line"] = True
        try:
            search.draft.implication(ctx, source)
        except Rejected as error:
            raise InputError(f"{citation.name} cannot be cited so: {error}") from None
        return [{"use": source}]
    search.cited.append((name, {} if over else values))
    if cited.families:
        with suppress(Rejected):
            source = {"lemma": name, "values": _namesakes(search, cited, arities) | values}
            search.draft.implication(ctx, source)
            return [{"use": source}]
    return []


def _is_on_line(value: Any) -> bool:
    return is_real(value[-1] if isinstance(value, list) else value)


def _over(search: Search, cited: Meaning, values: dict[str, Any]) -> dict[str, Any]:
    """What makes a lemma about functions one about the claim's first sum; a mean is an average."""
    said = meaning(search.claim.statement)
    sums = sums_in(terms_in(both(said.conclusion, said.premise)))
    if not sums:
        raise InputError(f"{search.claim.name} gives a function an index, and has no sum")
    k, terms = (
        index_of(sums[0]),
        {key: v[-1] if isinstance(v, list) else v for key, v in values.items()},
    )
    found = {"values": terms, "over": [*_indices(search, 1)[0], *k.arguments[1:]]}
    return found | ({"weight": inverse(length(k))} if cited.domain.is_probability else {})


def _value(search: Search, node: Expr) -> Any:
    """A term, or for a family the names of its indices and then a term."""
    reader = Reader(search.ctx.scope, search.ctx.p)
    if not (isinstance(node, Bind) and node.op == "family"):
        return reader(node)
    names, indices = _indices(search, len(node.names))
    return [*names, reader.within(node.names, indices)(node.body)]


def _namesakes(search: Search, cited: Meaning, arities: dict[str, int]) -> dict[str, Any]:
    """The claim's own variable for each of the lemma's that has its name and its shape."""
    own, found = _arities(search.claim.statement), dict[str, Any]()
    for name in cited.variables | cited.families:
        if name in search.ctx.scope and own.get(name) == arities.get(name):
            found[name] = value = search.ctx.scope[name]
            if name in own:
                names, indices = _indices(search, own[name])
                (atom,) = value.atoms
                found[name] = [*names, Atom.of(atom.kind, name, *indices).poly]
    return found


def _indices(search: Search, count: int) -> tuple[list[str], list[Any]]:
    fresh = Goal(search, search.ctx).fresh_names("ijkl")
    names = [next(fresh) for _ in range(count)]
    return names, [Atom.of("whole", name).poly for name in names]


def _arities(statement: Statement) -> dict[str, int]:
    return {name: len(family.ranges) for name, family in statement.families.items()}
