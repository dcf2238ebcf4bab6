"""From text to Lark's parse tree."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Iterator
from functools import cache

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from sipspaces.syntax.errors import InputError, Source
from sipspaces.syntax.limits import Limits

Node = Tree[Token]
Misfit = UnexpectedCharacters | UnexpectedToken

_KEYWORDS = {
    spelling: terminal
    for terminal, spellings in {
        "CLAIM": "claim",
        "FALSE": "false",
        "PI": "pi π",
        "INF": "inf ∞",
        "_FORALL": "forall ∀",
        "_IN": "in ∈",
        "_LET": "let",
        "_AND": "and ∧",
        "_OR": "or ∨",
    }.items()
    for spelling in spellings.split()
}
PREDICATES = ("independent", "same_law", "iid")
_BRACKET = re.compile(r"(\s|#[^\r\n]*[\r\n])*\(")
_adopted: list[bytes] = []


def _classify(word: Token) -> Token:
    word.type = _KEYWORDS.get(word, word.type)
    return word


@cache
def _parser() -> Lark:
    if _adopted:
        return Lark.load(io.BytesIO(_adopted[0]))
    return Lark.open(
        "grammar.lark",
        rel_to=__file__,
        start=["file", "typed", "statement", "term", "condition", "norm"],
        parser="lalr",
        lexer="basic",
        lexer_callbacks={"NAME": _classify},
    )


def saved_parser() -> bytes:
    """The parser's tables, which another process loads ten times faster than it builds them."""
    _parser().save(tables := io.BytesIO())
    return tables.getvalue()


def adopt_parser(tables: bytes) -> None:
    """Uses the `saved_parser` of the process that started this one."""
    _adopted.append(tables)


def _misfit(source: Source, read: list[Token], error: Misfit) -> InputError:
    ended = isinstance(error, UnexpectedToken) and error.token.type == "$END"
    place = len(source.text) if ended else error.pos_in_stream or 0
    return source.error(place, "the text does not fit the grammar here")


def _place_bar(token: Token, open_bars: list[int], wants_operand: bool) -> None:
    """A bar opens where an operand is expected. Else it closes one, or else it conditions."""
    if token.value in ("(", "[", "⟨"):
        open_bars.append(0)
    elif token.value in (")", "]", "⟩") and open_bars[1:]:
        open_bars.pop()
    elif token.type == "_GIVEN" and (wants_operand or open_bars[-1]):
        token.type = "OPENING_BAR" if wants_operand else "_CLOSING_BAR"
        open_bars[-1] += 1 if wants_operand else -1


def parse(
    source: Source,
    start: str,
    limits: Limits,
    explain: Callable[[Source, list[Token], Misfit], InputError] = _misfit,
) -> tuple[Node, list[Token]]:
    """The parse tree of `source` under the grammar's rule `start`, and all its tokens."""
    parser = _parser().parse_interactive(source.text, start=start)
    tokens: list[Token] = []
    claim_start, predicates = 0, set(PREDICATES)
    open_bars = [0]  # in the text as a whole, and within each bracket that is open
    try:
        for token in parser.iter_parse():
            if token.type in ("CLAIM", "FALSE"):
                claim_start, predicates = len(tokens), set(PREDICATES)
            # These two words are names, except where no name can stand.
            if token.value in ("for", "if") and "NAME" not in parser.choices():  # type: ignore[no-untyped-call]
                token.type = f"_{token.upper()}"
            if token in predicates and _BRACKET.match(source.text, token.end_pos or 0):
                if tokens and tokens[-1].type == "_LET":  # The claim defines its own function.
                    predicates.remove(token)
                elif "PREDICATE" in parser.choices():  # type: ignore[no-untyped-call]
                    token.type = "PREDICATE"
            if token.type == "_OPEN" and "ARGUMENT" in parser.choices():  # type: ignore[no-untyped-call]
                token.type = "ARGUMENT"
            _place_bar(token, open_bars, "NUMBER" in parser.choices())  # type: ignore[no-untyped-call]
            tokens.append(token)
            if len(tokens) - claim_start > limits.symbols:
                cause = f"this is too long: the limit is {limits.symbols} symbols"
                raise source.error(position(token), cause)
        return parser.feed_token(Token("$END", "")), tokens
    except (UnexpectedCharacters, UnexpectedToken) as error:
        refusal = explain(source, tokens, error)
    raise refusal  # Raised above, it would hold on to the parser, which cannot be pickled.


def position(item: Node | Token) -> int:
    """The index in the text of the first token that `item` keeps."""
    while isinstance(item, Tree):
        item = next(child for child in item.children if _has_tokens(child))
    return item.start_pos or 0


def _has_tokens(item: Node | Token | None) -> bool:
    return isinstance(item, Token) or (item is not None and bool(item.children))


def subtrees(node: Node) -> list[Node]:
    """The children of `node` that are trees."""
    return [child for child in node.children if isinstance(child, Tree)]


def own_tokens(node: Node) -> list[Token]:
    """The children of `node` that are tokens."""
    return [child for child in node.children if isinstance(child, Token)]


def parts_named(node: Node, rule: str) -> Iterator[Node]:
    """The children of `node` that the grammar's `rule` made."""
    return (child for child in subtrees(node) if child.data == rule)
