"""Any character, as pdflatex can set it with amsmath, amssymb and their fonts alone."""

from __future__ import annotations

import re
import unicodedata

from sipspaces.language.latex import GREEK


def _pairs(characters: str, commands: str) -> dict[str, str]:
    return dict(zip(characters, commands.split(), strict=True))


_TEXT = {
    **{character: "\\" + character for character in "#$%&_{}"},
    **_pairs("\\^~", r"\textbackslash{} \textasciicircum{} \textasciitilde{}"),
    **_pairs("<>|", r"\textless{} \textgreater{} \textbar{}"),
    **_pairs('"“”‘’«»–—‐', "'' `` '' ` ' `` '' -- --- -"),
    **_pairs("ßæÆœŒøØłŁı", r"\ss{} \ae{} \AE{} \oe{} \OE{} \o{} \O{} \l{} \L{} \i{}"),
    "--": "-{}-",
    **_pairs("§¶†…", r"\S{} \P{} \dag{} \dots{}"),
}
_SYMBOLS = {
    **{letter: "\\" + name for letter, name in GREEK.items()},
    **_pairs("πςϕϵϑο", r"\pi \varsigma \phi \epsilon \vartheta o"),
    **{c: rf"\mathrm{{{a}}}" for c, a in zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABEZHIKMNOPTX", strict=True)},
    **{c: rf"\mathbb{{{a}}}" for c, a in zip("ℝℕℤℚℂℙ𝔼", "RNZQCPE", strict=True)},
    **_pairs(
        "≤⩽≥⩾≠≈≡∼∈∉⊂⊆⊥",
        r"\le \le \ge \ge \ne \approx \equiv \sim \in \notin \subset \subseteq \perp",
    ),
    **_pairs("→↦⇒⟹⇔⟺", r"\to \mapsto \Rightarrow \implies \Leftrightarrow \iff"),
    **_pairs(
        "−±·⋅×÷∘⊗⊕∧∨∩∪", r"- \pm \cdot \cdot \times \div \circ \otimes \oplus \wedge \vee \cap \cup"
    ),
    **_pairs("∀∃∞∂∇∫∑∏√ℓ", r"\forall \exists \infty \partial \nabla \int \sum \prod \surd \ell"),
    **_pairs("‖∥⟨⟩′°⁄", r"\| \| \langle \rangle ' ^\circ /"),
}
_ACCENTS = _pairs(
    "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
    "` ' ^ ~ = u . \" r H v c",
)
_MATH_ACCENTS = _pairs("\u0300\u0301\u0306\u0308", r"\grave \acute \breve \ddot")
# The places of the letters in the Cyrillic font of the AMS.
_CAPITALS = {
    **dict(zip("АБВГДЕЗИЈКЛМНОПРСТУФХЦЧШЩЪЫЬ", b"ABVGDEZIJKLMNOPRSTUFHCQXW_Y^", strict=True)),
    **dict(zip("ЊЉЏЭІЄЂЋЮЖЙЁЯ", (*range(8), 16, 17, 18, 19, 23), strict=True)),
}
_CYRILLIC = _CAPITALS | {c.lower(): n + (32 if n > 32 else 8) for c, n in _CAPITALS.items()}
_CYRILLIC_WORD = f"[{''.join(_CYRILLIC)}]+"


def in_prose(text: str) -> str:
    r"""`text` for a paragraph. A character that these fonts lack is shown by its code.

    >>> print(in_prose("Hölder, 5% ≤ α, 中"))
    H\"{o}lder, 5\% \ensuremath{\le} \ensuremath{\alpha}, [U+4E2D]
    """
    composed = re.sub(r'(?<![^\s(])"(?=\w)', "“", unicodedata.normalize("NFC", text))
    return re.sub(f"{_CYRILLIC_WORD}|--|.", lambda match: _set(match[0]), composed)


def in_mathematics(latex: str) -> str:
    """`latex`, with each letter beyond ASCII replaced."""
    return re.sub(r"[^\x00-\x7f]+", lambda match: rf"\text{{{in_prose(match[0])}}}", latex)


def _set(piece: str) -> str:
    """One character, a double hyphen, or one Cyrillic word."""
    if piece[0] in _CYRILLIC:
        letters = "".join(rf"\char{_CYRILLIC[letter]}\kern0pt" for letter in piece)
        return rf"{{\font\cyr=wncyr10 at 1em\cyr{letters}}}"
    if piece in _SYMBOLS:
        return rf"\ensuremath{{{_SYMBOLS[piece]}}}"
    if piece in _TEXT or piece.isascii():
        return _TEXT.get(piece, piece)
    kind, plain = unicodedata.decomposition(piece), unicodedata.normalize("NFKC", piece)
    if kind.startswith(("<super>", "<sub>")):
        return rf"\text{'super' if 'super' in kind else 'sub'}script{{{in_prose(plain)}}}"
    if plain != piece:
        return in_prose(plain)
    parts = unicodedata.normalize("NFD", piece)
    base, mark = parts[:-1], parts[-1]
    if base.isascii() and base and mark in _ACCENTS:
        letter = r"\i" if base == "i" else in_prose(base)
        return f"\\{_ACCENTS[mark]}{{{letter}}}"
    if base and mark in _MATH_ACCENTS:
        return rf"\ensuremath{{{_MATH_ACCENTS[mark]}{{\text{{{in_prose(base[0])}}}}}}}"
    return f"[U+{ord(piece):04X}]"
