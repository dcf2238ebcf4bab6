"""What to write instead, in the errors that people make with functionals and operators."""

from __future__ import annotations

from lark import Token

from sipspaces.language.samples import value_at
from sipspaces.language.text import TextPrinter
from sipspaces.syntax.domains import HILBERT, MAPS
from sipspaces.syntax.errors import InputError, Source
from sipspaces.syntax.operations import FUNCTIONS
from sipspaces.syntax.parser import Node, own_tokens, subtrees
from sipspaces.syntax.statements import StatementBuilder
from sipspaces.syntax.tree import Bind, Expr, Interval, Quantifier, Space
from sipspaces.syntax.types import Type


def table(rows: dict[str, str]) -> dict[str, str]:
    """The advice for each word, from rows whose keys list several."""
    return {word: advice for words, advice in rows.items() for word in words.split()}


_ROOT = "For a square root, bind B in positive(hilbert) and assume B^2 = A."
_MODULUS = "Write norm(A) or det(A), or bind B in positive(hilbert) and assume B^2 = adjoint(A)*A."
_OF_OPERATORS = {"sqrt": _ROOT, "abs": _MODULUS}
_ALLOWED = "An operator has norm, inv, adjoint, trace, det and whole powers."
_IDENTITY = "Write Id for the identity."
_FUNCTIONS = table(
    {
        "i id eye identity": _IDENTITY,
        "tr": "Write trace(A).",
        "t transpose conj dagger": "Write adjoint(A).",
        "inverse": "Write inv(A).",
        "kron tensor otimes": "Write outer(x, y) for the map that sends z to sip(y, z)*x.",
        "commutator": "Write A*B - B*A.",
        "rank ker eig eigenvalue spectrum pinv": _ALLOWED,
    }
)
_DOMAINS = table(
    {
        "operator operators matrix matrices bounded b l end": "Write linear(V).",
        "functional functionals": "Write dual(V).",
        "hermitian selfadjoint self_adjoint sym": "Write symmetric(hilbert).",
        "psd spd pd semidefinite": "Write positive(hilbert). For a definite A, assume A > 0.",
        "projections projector": "Write projection(hilbert).",
        "unitary orthogonal isometry": "Write linear(hilbert), and assume adjoint(A)*A = Id.",
        "invertible": "Write linear(V). A claim with inv(A) speaks of invertible A only.",
    }
)
_VALUE = "Write u(x) for the value of a functional u at x."
_PRODUCTS = {
    ("dual vector", "vector"): _VALUE,
    ("vector", "dual vector"): _VALUE,
    ("vector", "operator"): "Write A(x). For a row times a matrix, write adjoint(A)(x).",
    ("operator", "dual vector"): "Write u*A for the functional that sends x to u(A(x)).",
}


class MapAdviser(StatementBuilder):
    """Words the errors of the kernel's reader for the maps that are in them."""

    def __init__(self, source: Source) -> None:
        super().__init__(source)
        self._types: dict[int, Type] = {}  # Of the nodes that have been read, by their ids.

    def written_space(self) -> str:
        return TextPrinter().space(self.space) if self.space else ""

    @property
    def vector_space(self) -> str:
        """The claim's space of vectors, or one to suggest."""
        return self.written_space() if self.domain.member.is_vector else HILBERT.name

    def remedy(self, fault: str, word: str) -> str | None:
        has_maps = any(map(self.is_map, self.names))
        match fault:
            case "name" if word.casefold() in ("id", "identity") or (word == "I" and has_maps):
                if not self.domain.member.is_vector:
                    return "The identity Id needs a space: bind a vector or an operator."
                return _IDENTITY
            case "name" if word[1:] and self.is_map(word[0]) and self._is_vector(word[1:]):
                return f"Write {word[0]}({word[1:]})."
            case "function" if self._is_vector(word) and self.has_functionals:
                return _VALUE
            case "function" if word not in self.names and self.domain.member.is_vector:
                if advice := _FUNCTIONS.get(word.casefold()):
                    return advice if has_maps or word[1:] else self._binding(word)
                return None if word[1:] else self._binding(word)
            case "domain" if advice := _DOMAINS.get(word.casefold()):
                return advice.replace("(V)", f"({self.vector_space})")
            case "domain" if word in ("V", "X", "H", "E"):
                return f"Write the space itself, as in {self.vector_space}."
            case "place" if word in FUNCTIONS and FUNCTIONS[word].needs == "adjoint":
                return "It belongs to hilbert. Bind the operators in linear(hilbert)."
        return None

    def _is_vector(self, name: str) -> bool:
        return name in self.names and self.names[name].type.shape == "vector"

    def _binding(self, name: str) -> str:
        kind = "linear" if name.isupper() else "dual"
        return f"To apply it, bind it first, as in  {name} in {kind}({self.vector_space})."

    def expression(self, node: Node) -> Expr:
        is_call = node.data == "call" and own_tokens(node)[0] not in (*self.names, "dim", "outer")
        row = FUNCTIONS.get(own_tokens(node)[0]) if is_call else None
        if row and row.takes == "maps" and (first := subtrees(node)[0]).data == "name":
            name = own_tokens(first)[0]
            if name not in (*self.names, "Id", "I"):
                binding = f"Bind it as in  forall {name} in linear({self.vector_space}): ..."
                raise self.error(name, f"the name {name} is not bound", binding)
        try:
            result = super().expression(node)
        except InputError:
            if node.data == "power":
                self._require_plain_power(*subtrees(node))
            raise
        self._types[id(node)] = result.type
        return result

    def _require_plain_power(self, base: Node, power: Node) -> None:
        """Explains ``A^T``, and ``A^k(x)``, whose brackets belong to the exponent."""
        kind = self._types.get(id(base), Type.SCALAR)
        word = own_tokens(power)[0] if power.data in ("name", "call") else ""
        is_mark = power.data == "name" and word in ("T", "t", "H") and word not in self.names
        if is_mark and kind.is_vector:
            remedy = "Write adjoint(A) for an operator, and sip(x, y) or outer(x, y) for vectors."
            raise self.error(power, "the claim language has no sign for a transpose", remedy)
        is_applied = power.data == "applied" or (power.data == "call" and word in self.names)
        if is_applied and kind.is_operator and id(power) not in self._types:
            raise self.error(power, "a power is applied in brackets", "Write (A^k)(x), or A^k*x.")

    def operation(self, at: Token, op: str, *operands: Expr) -> Expr:
        try:
            return super().operation(at, op, *operands)
        except InputError:
            left, right = operands[0].type, operands[-1].type
            if op == "*" and (remedy := _PRODUCTS.get((left.shape, right.shape))):
                cause = f"{left.indefinite} cannot be multiplied by {right.indefinite}"
                raise self.error(at, cause, remedy) from None
            if op == "^" and right.is_operator:
                raise self.error(at, "an operator cannot be an exponent", _ALLOWED) from None
            if op == "^" and left.is_operator:
                remedy = f"Bind an exponent as in  k in 0..inf.  {_ROOT}"
                raise self.error(at, "an operator has only whole powers", remedy) from None
            raise

    def call(self, at: Token, op: str, arguments: tuple[Expr, ...]) -> Expr:
        row = None if self.own_function(op) else FUNCTIONS.get(op)
        shapes = {argument.type.shape for argument in arguments}
        if row and row.needs is None and "operator" in shapes:
            remedy = _OF_OPERATORS.get(op, _ALLOWED)
            raise self.error(at, f"{op} takes numbers, not operators", remedy)
        if row and op.startswith("sip") and shapes == {"vector", "dual vector"}:
            remedy = f"{_VALUE} That of dual(x) at y is also sip(x, y)."
            raise self.error(at, f"{op} mixes a vector with a dual vector", remedy)
        if row and op == "sip" and shapes == {"operator"}:
            remedy = "Write trace(adjoint(A)*B), or sip(A(x), B(x))."
            raise self.error(at, "sip takes vectors, not operators", remedy)
        return super().call(at, op, arguments)

    def q_norm(self, at: Token, f: Expr, q: Expr | None) -> Expr:
        if f.type.is_operator:
            remedy = "Write norm(A), or sqrt(trace(adjoint(A)*A)) for the Frobenius norm."
            raise self.error(at, "an operator has no q-norm", remedy)
        if q and (value := value_at(q, {})) is not None and (value - 1).sign() == -1:
            remedy = "Write the power of an integral out, as in integral(abs(f)^q)^(1/q)."
            raise self.error(at, "the q of norm(f, q) must be at least 1", remedy)
        return super().q_norm(at, f, q)

    def generated(self, node: Node) -> Bind | Quantifier:
        op = next(iter(own_tokens(node)), "")
        if op == "prod" and self._is_of_operators(subtrees(node)[0]):
            remedy = "Write A*B*C or A^n: the order of the factors matters."
            raise self.error(node, "prod takes numbers, not operators", remedy)
        return super().generated(node)

    def _is_of_operators(self, term: Node) -> bool:
        """Whether it is an operator's name, or a member, sum or product with one."""
        if term.data in ("sum", "product"):
            return any(map(self._is_of_operators, subtrees(term)))
        name = own_tokens(term)[0] if term.data in ("name", "member") else ""
        return name in self.names and self.names[name].type.is_operator

    def continuum(self, node: Node) -> Interval | Space:
        is_space = node.data == "space" and self.domain.member.is_vector
        words = own_tokens(node) if is_space else []
        if words and words[0] in MAPS:
            remedy = f"Write  for v in {self.vector_space}."
            raise self.error(node, "all(...) runs over vectors or numbers, not over maps", remedy)
        return super().continuum(node)
