"""What to write instead, in the errors that people make with functions and convex sets."""

from __future__ import annotations

from lark import Token

from sipspaces.language.map_advice import MapAdviser, table
from sipspaces.language.samples import value_at
from sipspaces.syntax.domains import CLASSES, DOMAINS, REALS
from sipspaces.syntax.operations import FUNCTIONS
from sipspaces.syntax.parser import Node, own_tokens, subtrees
from sipspaces.syntax.tree import Apply, Expr, Formula, Interval, Space
from sipspaces.syntax.types import Type

_DOMAINS = table(
    {
        "strongly_convex stronglyconvex strong": "Write convex(V, strong=m).",
        "strictly_convex": "Write convex(V), or convex(V, strong=m). There is no strict class.",
        "smooth_convex convex_smooth": "Write convex(V, smooth=L).",
        "l_smooth lsmooth c1": "Write differentiable(V, smooth=L).",
        "concave strongly_concave": "Bind f in convex(V), and write -f(x) for the concave one.",
        "decreasing nonincreasing": "Bind f in increasing(R), and write -f(x) for the other.",
        "monotone nondecreasing": "Write increasing(R), which allows flat parts.",
        "nonexpansive lip": "Write lipschitz(V, M) for a function with real values.",
        "set sets closed_convex closed_convex_set": "Write convex_set(V).",
        "function continuous": "Write convex(V), lipschitz(V, M) or differentiable(V, smooth=L).",
    }
)
_FUNCTIONS = table(
    {
        "gradient nabla subgrad subgradient deriv derivative diff": "Write grad(f, x).",
        "project projection": "Write proj(C, x).",
        "dist distance": "Write norm(x - proj(C, x)).",
        "argmin": "Bind the minimiser z, and assume f(z) = inf(f), or grad(f, z) = 0.",
        "prox": "Bind the point u = prox(x), and assume u + h*grad(f, u) = x.",
        "hess hessian": "There are no second derivatives. Bound them by smooth=L or strong=m.",
        "sup infimum": "Only inf(f), the infimum of a bound function, can be written.",
    }
)
_KEYS = table({"mu μ m sigma σ alpha α": "strong", "l beta β": "smooth", "g lip": "lipschitz"})


class FunctionAdviser(MapAdviser):
    """Words the errors of the kernel's reader for the functions and sets that are in them."""

    def remedy(self, fault: str, word: str) -> str | None:
        key, (stem, _, rest) = word.casefold(), word.partition("_")
        match fault:
            case "domain" if advice := _DOMAINS.get(key):
                return advice.replace("(V", f"({self._likely_space}")
            case "domain" if self._is(word, Type.SET):
                return "A function is bound on a whole space. Bind only its points in the set."
            case "domain" if word in ("C", "D", "K"):
                return self._binding_of(word, "convex_set")
            case "law" if word == "smooth":
                return (
                    "The domain smooth is a space of vectors. For a function write"
                    " differentiable(V, smooth=L) or convex(V, smooth=L)."
                )
            case "function" if word not in self.names and key in _FUNCTIONS:
                return _FUNCTIONS[key]
            case "function" if stem in ("proj", "P", "Pi", "Π") and self._is(rest, Type.SET):
                return f"Write proj({rest}, x)."
            case "function" if word not in self.names and (own := self._differentiated(word)):
                return f"Write grad({own}, x)."
            case "function" if word not in self.names and word in ("f", "g", "h", "F", "phi", "φ"):
                linear = f"A linear one is bound as in  {word} in dual({self.vector_space})."
                defined = f"Or define it:  let {word}(a) = a^2;"
                other = linear if self.domain.member.is_vector else defined
                return f"{self._binding_of(word, 'convex')} {other}"
            case "name" if word.endswith("star") and self._is(word[:-4].rstrip("_"), Type.FUNCTION):
                return (
                    f"For the least value, define it:  let {word} = inf({word[:-4].rstrip('_')});"
                )
        return super().remedy(fault, word)

    @property
    def _likely_space(self) -> str:
        return self.vector_space if self.domain.member.is_vector else "V"

    def _is(self, name: str, kind: Type) -> bool:
        return name in self.names and self.names[name].type is kind

    def _differentiated(self, word: str) -> str | None:
        """The f of grad_f, gradf, df or Df."""
        rests = (word.removeprefix(sign).lstrip("_") for sign in ("grad", "nabla", "d", "D"))
        return next((name for name in rests if self._is(name, Type.FUNCTION)), None)

    def _binding_of(self, name: str, row: str) -> str:
        space = self.vector_space if self.domain.member.is_vector else "R"
        return f"Bind it before its first use, as in  {name} in {row}({space})."

    def expression(self, node: Node) -> Expr:
        op = own_tokens(node)[0] if node.data in ("call", "infimum") else ""
        if (op in ("grad", "proj") and op not in self.names) or node.data == "infimum":
            first = subtrees(node)[0]
            if first.data == "name" and (name := own_tokens(first)[0]) not in self.names:
                binding = self._binding_of(name, "convex_set" if op == "proj" else "convex")
                raise self.error(name, f"the name {name} is not bound", binding)
            last = subtrees(node)[-1]
            is_swapped = last is not first and last.data == "name"
            is_swapped = is_swapped and own_tokens(last)[0] in self.classes
            if is_swapped or (first.data == "call" and op != "proj"):
                form = FUNCTIONS[op].form if op in FUNCTIONS else "inf(f)"
                raise self.error(first, f"this is not the form of {op}", f"Write {form}.")
        return super().expression(node)

    def call(self, at: Token, op: str, arguments: tuple[Expr, ...]) -> Expr:
        is_lone = len(arguments) == 1 and arguments[0].type is Type.FUNCTION
        if op == "min" and is_lone and not self.own_function(op):
            raise self.error(at, "a function may have no minimum", "Write inf(f).")
        return super().call(at, op, arguments)

    def formula(self, node: Node) -> Formula:
        if node.data == "membership" and (last := subtrees(node)[1]).data == "name":
            name = own_tokens(last)[0]
            if name not in self.names:
                is_domain = name in (*DOMAINS, REALS.name, "ℝ")
                remedy = "Bind it there." if is_domain else self._binding_of(name, "convex_set")
                cause = "a domain belongs to binders" if is_domain else f"{name} is not bound"
                raise self.error(name, cause, remedy)
        return super().formula(node)

    def _named(self, node: Node) -> Interval | Space:
        name = next(iter(own_tokens(node)), "")
        if name not in CLASSES or self.set_named(node):
            return super()._named(node)
        row, parts = CLASSES[name], subtrees(node)[1:]
        for part in parts:
            key = own_tokens(part)[0] if part.data == "assignment" else ""
            meant = "lipschitz" if key == "M" or name == "lipschitz" else _KEYS.get(key.casefold())
            if key and key not in row.options and meant in row.options:
                form = row.form if meant == name else f"{meant}=... in place of {key}=..."
                raise self.error(part, f"{name} has no key {key}", f"Write {form}")
            if not key and row.options and name not in row.options:
                keys = " or ".join(f"{option}=..." for option in row.options)
                raise self.error(part, "this number needs its key", f"Write {keys} before it.")
        space = super()._named(node)
        if isinstance(space, Space) and space.nonlinear:
            self._require_members(node, dict(space.nonlinear.options))
        return space

    def _require_members(self, node: Node, numbers: dict[str, Expr]) -> None:
        """Refuses constants that leave a class empty, so that every claim about it would hold."""
        for key in sorted(numbers.keys() - {"strong"}):
            if _is_negative(numbers[key]):
                raise self.error(node, f"the constant of {key} must not be negative")
        m, most = numbers.get("strong"), numbers.get("smooth")
        if m and most and _is_negative(Apply("-", (most, m))):
            remedy = "The number of strong is at most that of smooth."
            raise self.error(node, "no function has these constants", remedy)


def _is_negative(constant: Expr) -> bool:
    return (value := value_at(constant, {})) is not None and value.sign() == -1
