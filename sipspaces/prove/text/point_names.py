"""Short names for the points and gradients that a proof about functions repeats."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from sipspaces.language import to_text
from sipspaces.prove.text.naming import Line, Part, listed
from sipspaces.syntax import tree
from sipspaces.syntax.building import compared
from sipspaces.syntax.fold import names_in
from sipspaces.syntax.substitution import rebuilt
from sipspaces.syntax.tree import Apply, Bind, Expr, Named, Variable

LEAST_SAVED = 27  # characters, for which a reader will learn a name
LEAST_USES = 3
_COMBINING = ("+", "-", "*", "/", "sum", "integral")
POINT_LETTERS = "uvwpqr"


def with_named_points(lines: Sequence[Line], statement: tree.Statement) -> list[Line]:
    """The lines with u for x - h*grad(f, x) and g0 for grad(f, x0), after one that says so."""
    own = {*statement.domains, *(let.name for let in statement.lets)}
    nodes = list(_nodes(lines))
    if not any(isinstance(u, Apply) and u.op in ("value", "grad", "proj") for u in nodes):
        return list(lines)
    taken = own | {u.name for u in nodes if isinstance(u, Variable | Named)}
    taken |= {u.op for u in nodes if isinstance(u, Apply)}
    bound = {name for u in nodes for name in getattr(u, "names", ())}
    fixed, taken, definitions = own - bound, taken | bound, list[Line]()
    while True:
        nodes = list(_nodes([*definitions, *lines]))
        candidates = {to_text(u): u for node in nodes for u in _candidates(node)}
        uses = Counter(to_text(u) for u in nodes if isinstance(u, Apply | Bind))
        has_gradient = any(getattr(u, "op", "") == "grad" for u in _nodes(definitions))
        worthy = (
            (name, text, u)
            for text, u in sorted(candidates.items(), key=lambda item: len(item[0]))
            if _is_worthy(text, uses[text]) or (has_gradient and u.op == "grad" and uses[text] > 2)
            if names_in(u) <= fixed and (name := _name(u, taken))
        )
        if not (found := next(worthy, None)):
            break
        name, text, node = found
        lines = [_with_name(line, text, Variable(name)) for line in lines]
        definitions.append(Line("", 0, (compared(Variable(name), "=", node),)))
        fixed, taken = fixed | {name}, taken | {name}
    opening = ("Write ", *listed([line.parts for line in definitions]), ".")
    return [*[Line("", 0, opening)] * bool(definitions), *lines]


def _is_worthy(text: str, uses: int) -> bool:
    return uses >= LEAST_USES and uses * (len(text) - 2) >= LEAST_SAVED


def _candidates(node: Expr | tree.Formula) -> Iterator[Apply | Bind]:
    """A gradient or a projection, and a point that has no name."""
    if isinstance(node, Apply) and node.op in ("value", "grad", "proj"):
        if node.op != "value":
            yield node
        x = node.arguments[1]
        if node.op != "proj" and isinstance(x, Apply | Bind) and x.op in _COMBINING:
            yield x


def _name(node: Apply | Bind, taken: set[str]) -> str:
    """A gradient is named after its point."""
    if isinstance(node, Bind) or node.op != "grad":
        return next((letter for letter in POINT_LETTERS if letter not in taken), "")
    at = to_text(node.arguments[1])
    names = [f"g{at[1:]}"] * at[1:].isdigit() + [f"g_{at}"] * at.isalnum()
    return next((name for name in names if name not in taken), "")


def _with_name(line: Line, text: str, name: Variable) -> Line:
    def change(node: Any) -> Any:
        return name if isinstance(node, Apply | Bind) and to_text(node) == text else node

    def shorter(part: Part) -> Part:
        return part if isinstance(part, str | tree.Statement) else rebuilt(part, change)

    return replace(line, parts=tuple(map(shorter, line.parts)))


def _nodes(lines: Sequence[Line]) -> Iterator[Expr | tree.Formula]:
    """Those that are written. A ``let`` name hides its definition."""
    stack: list[Any] = [
        u for line in lines for u in line.parts if not isinstance(u, str | tree.Statement)
    ]
    while stack:
        yield (node := stack.pop())
        stack += () if isinstance(node, Named) else tree.children(node)
