"""Trees as NumPy source: what the printers of norms and of moments share."""

from __future__ import annotations

from sipspaces.language.text import Binding, Printed, TextPrinter

UFUNCS = {name: f"np.{name}" for name in ("abs", "sign", "sqrt", "exp", "log")}
UFUNCS["asin"] = "np.arcsin"


class NumPyPrinter(TextPrinter):
    """Python's operators, and NumPy's constants."""

    def word(self, word: str) -> str:
        return f"np.{word}" if word in ("pi", "inf") else word

    def operation(self, operator: str, left: Printed, right: Printed) -> Printed:
        if operator != "^":
            return super().operation(operator, left, right)
        base, exponent = (self.at_least(Binding.ATOM, side) for side in (left, right))
        return f"{base}**{exponent}", Binding.POWER
