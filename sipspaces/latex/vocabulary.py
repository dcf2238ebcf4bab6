"""Tables of LaTeX's commands: which mean the same, which mean nothing, and which are refused."""

from __future__ import annotations

import re

from pylatexenc.latexencode import get_builtin_uni2latex_dict

from sipspaces.language.latex import GREEK, LOEWNER_SIGNS


def commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


def _synonyms(table: dict[str, str]) -> dict[str, str]:
    return {spelling: usual for usual, others in table.items() for spelling in others.split()}


SPELLINGS = _synonyms(
    {
        "<=": r"\le \leq \leqslant \leqq ≤ ⩽",
        ">=": r"\ge \geq \geqslant \geqq ≥ ⩾",
        "!=": r"\ne \neq ≠",
        "<": r"\lt",
        ">": r"\gt",
        r"\preceq": r"\preccurlyeq ⪯ ≼",
        r"\succeq": r"\succcurlyeq ⪰ ≽",
        ":=": r"\coloneqq \eqqcolon \triangleq \coloneq",
        ":": r"\colon",
        "-": "− –",
        "*": r"\ast ∗",
        "[": r"\lbrack",
        "]": r"\rbrack",
        "(": r"\lparen",
        ")": r"\rparen",
        "|": r"\vert",
        r"\|": r"\Vert \parallel ‖ ∥",
        r"\{": r"\lbrace",
        r"\}": r"\rbrace",
        r"\cdot": r"\cdotp · ⋅",
        r"\times": "×",
        r"\dots": r"\ldots \cdots \dotsb \dotsc \dotsm \dotso \hdots … ⋯",
        r"\frac": r"\dfrac \tfrac \cfrac \nicefrac \sfrac",
        r"\binom": r"\dbinom \tbinom",
        r"\bar": r"\overline \widebar",
        r"\hat": r"\widehat",
        r"\tilde": r"\widetilde",
        r"\top": r"\intercal",
        r"\implies": r"\Rightarrow \Longrightarrow ⇒ ⟹",
        r"\impliedby": r"\Leftarrow \Longleftarrow ⇐ ⟸",
        r"\iff": r"\Leftrightarrow \Longleftrightarrow ⇔ ⟺",
        r"\quad": r"\qquad \hfill \eqno \leqno",
        r"\\": r"\cr \newline",
        r"\mathbb{1}": "𝟙",
        r"\max": r"\sup",
        r"\min": r"\inf",
    }
)
SPELLINGS |= {letter: "\\" + name for letter, name in GREEK.items()}
for _point, _latex in get_builtin_uni2latex_dict().items():
    if _command := re.fullmatch(r"\\ensuremath\{(\\[a-zA-Z]+|\\mathbb\{[A-Z]\})\}", _latex):
        SPELLINGS.setdefault(chr(_point), SPELLINGS.get(_command[1], _command[1]))
LOEWNER = {sign: relation for relation, sign in LOEWNER_SIGNS.items()}
RELATIONS = frozenset(["=", "!=", "<", "<=", ">", ">=", ":=", *LOEWNER])
ARROWS = commands("implies impliedby iff")
TIMES = commands("cdot times circ otimes") | {"*"}
BRACKETS = ("()", "[]", "{}")
STARS = ("*", r"\star")
IDENTITIES = ("I", "Id", "id")
SCRIPTS = frozenset("^_'")
INFIX = (
    RELATIONS
    | ARROWS
    | TIMES
    | commands("land lor wedge vee cap cup in forall exists")
    | frozenset("+-/,;:")
)
"""What neither begins nor ends an operand."""
BIG_OPERATORS = commands("sum prod max min")
INDEX_LETTERS = frozenset("ijklmnr")

THIN_SPACES = commands(", ; : > enspace thinspace medspace thickspace space") | {"~", "\\ ", "\\\n"}
SILENT = commands(
    "! / par relax displaystyle textstyle scriptstyle limits nolimits nonumber notag qedhere qed"
    " allowbreak nobreak displaybreak mathstrut strut xspace protect delimsize nonscript"
    " negthinspace rm bf it sf cal boldmath small footnotesize scriptsize normalsize"
    " normalfont upshape"
)
FONTS = commands(
    "mathbf boldsymbol bm pmb mathcal mathscr mathfrak mathbb Bbb mathbbm mathds mathnormal vec"
)
UPRIGHT = commands("mathrm mathit mathsf mathtt operatorname")
"""The fonts in which several letters make one word."""
TEXTS = commands("text textrm textnormal textup textit textbf textsf textsc emph mbox hbox")
ACCENTS = commands("bar hat tilde check")
WRAPPERS = commands(
    "boxed ensuremath mathop mathrel mathbin mathord mathopen mathclose mathinner smash lefteqn"
    " mathclap mathllap mathrlap shoveleft shoveright underbrace overbrace"
)
"""Each prints its argument as it is."""
UNPRINTED = commands("tag phantom vphantom hphantom color vspace mspace")
ARGUMENTS = {
    **dict.fromkeys(
        FONTS | UPRIGHT | TEXTS | ACCENTS | WRAPPERS | UNPRINTED | commands("sqrt substack"), 1
    ),
    **dict.fromkeys(commands("frac binom overset underset stackrel textcolor"), 2),
}
"""How many arguments a command takes."""

PHRASES = {
    re.compile(words, re.IGNORECASE): meaning
    for words, meaning in {
        "and": r"\land",
        "or": r"\lor",
        "implies( that)?": r"\implies",
        "iff|if and only if": r"\iff",
        "(and )?for( all| every| each| any)?|(and )?(all|every)|if|when(ever)?|where|with"
        "|provided( that)?|such that|as long as": r"\forall",
        "for some": r"\exists",
        "then": ":",
        "otherwise|else": r"\otherwise",
        r"a\. ?[se]|almost (surely|everywhere)": "",
    }.items()
}
"""The words that are part of a formula. Every condition is introduced by the same token."""

FUNCTION_NAMES = _synonyms(
    {
        "log": "ln",
        "asin": "arcsin",
        "atan": "arctan",
        "acos": "arccos",
        "sign": "sgn",
        "Var": r"var \mathbb{V}",
        "Cov": "cov",
        "cumulant": "cum Cum",
        "E": r"\mathbb{E}",
        "P": r"P Pr Prob \mathbb{P}",
        "trace": "tr Tr Trace",
        "det": "Det",
        "dual": r"J \mathbb{J}",
    }
)
"""Other names of the functions of the claim language."""
FUNCTION_COMMANDS = commands(
    "exp log ln sin cos tan cot sec csc sinh cosh tanh coth arcsin arccos arctan Gamma Pr det dim"
)

LACKING = _synonyms(
    {
        "kernels, ranges or ranks": r"\ker ker ran range rank",
        "entrywise products": r"\odot",
        "limits or infinite sums": r"\lim \limsup \liminf \to \rightarrow \infty",
        "bounds up to a constant": r"\lesssim \gtrsim \ll \gg \approx \sim \simeq \asymp \propto O",
        "floors or ceilings": r"\lfloor \lceil",
        "double signs": r"\pm \mp",
    }
)
"""What the claim language cannot state."""

PROJECTIONS = ("P", r"\pi", "proj", "Proj")
"""Other signs for ``\\Pi``, before the subscript of a convex set."""
OF_FUNCTIONS = _synonyms(
    {
        r"Bind a function, as in  f in convex(hilbert),  and write \nabla f(x).": r"\nabla",
        r"The claim language has no partial derivatives or subdifferentials. For a convex f,"
        r" \nabla f(x) is any subgradient.": r"\partial",
        r"Bind a set, as in  C in convex_set(hilbert),  and write \Pi_C(x).": r"\Pi Proj",
        r"Bind the point u = prox(x), and assume u + h \nabla f(u) = x.": "prox Prox",
        r"Bind the minimiser z, and assume f(z) = \inf f.": r"\arg \argmin argmin",
        r"A point is outside a convex set if x \ne \Pi_C(x).": r"\notin \not",
    }
)
"""What to write in place of a sign of convex analysis that cannot be read where it stands."""
