"""Bad input is refused with the place, the cause and the form to use."""

import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sipspaces.language import InputError, conditions, parse_claims, parse_statement, parse_typed

FAMILY = "∀ n in 1..inf; t, a[1..n] in R: "
RANDOM = "∀ n in 1..inf; X[1..n], Y in random: "
LP = "forall x, y in lp(3): "
MAPS = "∀ k in 1..9; A in linear(hilbert): "
AT_X = "∀ A in linear(hilbert); x in hilbert: "
DUAL = "∀ u in dual(hilbert); x in hilbert: "


# The caret is expected under the character that follows @.
@pytest.mark.parametrize(
    ("marked", "advice"),
    [
        (LP + "norm(2@x) > 0", "2*x"),
        (LP + "2@‖x‖ > 0", "with *"),
        (LP + "‖x‖@‖y‖ > 0", "with *"),
        (LP + "‖x/@‖x‖‖ = 1", "norm(x/norm(x))"),
        (LP + "@||x|| = 1", "norm(x)"),
        (LP + "@<x, y> = 1", "sip(x, y)"),
        (LP + r"norm(x) @\le 1", "Write <="),
        (LP + "norm(x) < 1@,5", "1.5"),
        (LP + "norm(x) < @sqrt(1,5)", "1.5"),
        ("forall x in lp(1,@5): x = 0", "1.5"),
        (LP + "‖x‖@_p = 1", "subscript"),
        (LP + "norm@(x = 1 + 2", "never closed"),
        (LP + "norm(x)@", "expected a comparison"),
        (LP + "@nrom(x) = 1", "Did you mean norm?"),
        (LP + "@sip(x) = 1", "sip(x, y)"),
        (LP + "norm(@z) = 1", "not bound"),
        (LP + "x @< y", "no order"),
        (LP + "x @= 1", "scalar"),
        (LP + "norm(x@*y) = 1", "sip(x, y)"),
        (LP + "x@² = 0", "norm(x)^2"),
        (LP + "x @+ dual(y) = 0", "dual vector"),
        (LP + "@sip(x, dual(y)) = 0", "dual vector"),
        (LP + "@abs(x) = 0", "norm(x)"),
        (AT_X + "A @x = x", "A(x)"),
        (AT_X + "@Ax = x", "A(x)"),
        (AT_X + "A^2@(x) = x", "(A^2)(x)"),
        (MAPS + "A^@k(0) = 0", "(A^k)(x)"),
        (MAPS + "A @+ 1 = A", "c*Id"),
        (MAPS + "@I = A", "Write Id"),
        (MAPS + "A^@T = A", "adjoint(A)"),
        (MAPS + "A^@* = A", "adjoint(A)"),
        (MAPS + "A@.T = A", "adjoint(A)"),
        (MAPS + "@transpose(A) = A", "adjoint(A)"),
        (MAPS + "@tr(A) = 0", "trace(A)"),
        (MAPS + "@sqrt(A) = A", "B^2 = A"),
        (MAPS + "A@^(1/2) = A", "B^2 = A"),
        (MAPS + "@abs(A) = A", "norm(A)"),
        (MAPS + "@prod(A for i in 1..k) = A", "A*B*C"),
        (DUAL + "u@*x = 0", "u(x)"),
        (DUAL + "Id@*u = u", "u*A"),
        (DUAL + "@sip(u, x) = 0", "u(x)"),
        (MAPS + "@norm(A, 2) = 0", "Frobenius"),
        (AT_X + "@B(x) = x", "B in linear(hilbert)"),
        (MAPS + "trace(@B) = 0", "B in linear(hilbert)"),
        (MAPS + "all(v = 0 for v in @V) => k = 1", "as in hilbert"),
        (MAPS + "A(v) = 0 @for v in hilbert => k = 1", "all("),
        (MAPS + "@all(v = 0 for v in hilbert)", "after forall"),
        ("forall A in @linear: A = A", "linear(hilbert)"),
        ("forall A in @operators: A = A", "linear(hilbert)"),
        ("forall x in normed; A in @matrices: A = A", "linear(normed)"),
        ("forall A in linear(normed): @trace(A) = 0", "linear(hilbert)"),
        (LP + "@norm(x, 1) = 0", "dim=n"),
        ("forall f in functions: @norm(f, 1/2) = 0", "at least 1"),
        (LP + "let @x = y; x = y", "bound twice"),
        ("forall a, b in R: @ab > 0", "a*b"),
        ("forall a, b in R: @a(b + 1) > 0", "a*("),
        ("forall a in R: a @=> 0", ">="),
        ("forall a in R: a < @inf", "interval"),
        ("forall a, @claim in R: 1 > 0", "reserved"),
        ("forall @pi in R: 1 > 0", "reserved"),
        ("forall a in R@, b in R: a > b", "; x, y in"),
        ("forall x in @Hilbert: x = 0", "Did you mean hilbert?"),
        ("forall x in hilbert; f in @functions: x = 0", "one space"),
        ("forall x in lp(2); y in @lp(3): x = y", "one space"),
        ("forall x in normed; a in [0, @norm(x)]: a >= 0", "earlier scalars"),
        ("forall a in [0, @b]; b in R: a >= 0", "not bound"),
        ("forall a in (@1, 1]: a > 0", "empty"),
        ("forall a in [@pi, 3]: a > 0", "empty"),
        ("forall p in [1, @inf]: p > 0", "[1, inf)"),
        ("forall x in lp(2, dim=@0): x = 0", "whole number"),
        ("forall x in lp(@1/2): x = 0", "at least 1"),
        ("forall p in (0.999, 2); x in lp(@p): x = 0", "at least 1"),
        ("forall p in (1, inf); x in lp(@1 + 2/p - 1/1000): x = 0", "at least 1"),
        ("forall r in (0, 2); p in (r, 3); x in lp(@p): x = 0", "at least 1"),
        ("forall p in [1, 2]; x in lp(p): @sip(x, x) = 0", "at p = 1"),
        ("forall x in lp(inf): @dual(x) = 0", "1 < p < inf"),
        ("forall x in normed: @⟨x, x⟩ = 0", "sip_plus"),
        ("forall x in normed: @dual(x) = 0", "lp, hilbert, smooth"),
        ("forall f in functions: @E(f) = 0", "integral("),
        ("forall f in functions: @P(f > 0) = 0", "random, gaussian"),
        ("forall X in random: @integral(X) = 0", "E("),
        ("forall a in R: @exp[a] = 0", "exp(a)"),
        ("forall X, P[1..2] in random: @P[X > 0] = 0", "expected an index"),
        ("forall X, E[1..2] in random: @E[1 | X] = 0", "expected an index"),
        ("forall X in random: @P[X] = 0", "P(X > 0)"),
        ("forall X in random: @||X|| >= 0", "norm(x)"),
        (LP + "@|x| >= 0", "norm(x)"),
        ("forall a in R: 2@|a| >= 0", "2*|a|"),
        ("forall a in R: |a|@a >= 0", "with *"),
        ("forall a in R: |a @>= 0", "between bars"),
        ("forall a in R: 0 <= @|a", "never closed"),
        ("forall a in R: let abs(b) = b; @|a| >= 0", "two readings"),
        ("forall a in R: let log(b) = b; @ln(a) >= 0", "two readings"),
        (FAMILY + "sum(a[@i + 1] for i in 1..n) > 0", "is 2, outside 1..1, at n = 1, i = 1"),
        (FAMILY + "sum(a[@i - j] for i, j in 1..n if i != j) > 0", "is -1, outside"),
        (FAMILY + "a[@2] > 0", "at n = 1"),
        (FAMILY + "let d[k] = a[@k + 1] - a[k]; d[n] > 0", "outside"),
        (FAMILY + "a[@n/2] > 0", "must be a whole number"),
        (FAMILY + "a[@t] > 0", "must be a whole number"),
        (FAMILY + "sum(i for i in 1..@t) > 0", "must be a whole number"),
        (FAMILY + "sum(i for i in 1..@inf) > 0", "inf can only"),
        (FAMILY + "sum(1 for i in 1..n if @t > 0) > 0", "whole numbers only"),
        (FAMILY + "@factorial(t) > 0", "Gamma"),
        (FAMILY + "@a > 0", "a[i]"),
        (FAMILY + "@a[1, 1] > 0", "has 1 index"),
        (FAMILY + "@t[1] > 0", "not a family"),
        (FAMILY + "sum(1 for i in 1..n) > @i", "not bound"),
        (FAMILY + "@mean(a[i] for i in 1..n) > 0", "sum, prod, max, min"),
        (FAMILY + "@sum(a[i] > 0 for i in 1..n)", "all, any"),
        ("@sum(k for k in 1..10^9) > 0", "too large to write out"),
        ("forall @a[1..inf] in R: a[1] > 0", "finite ranges"),
        ("forall t in R; n in 1..@t: n > 0", "must be a whole number"),
        ("forall n in @3..2: n > 0", "empty"),
        ("forall n in 1..inf; x[1..n] in normed: @prod(x[i] for i in 1..n) = 0", "not vectors"),
        ("forall X in random: @P(X) = 0", "P(X > 0)"),
        ("forall a in R: @arctan(a) <= 2", "Did you mean atan?"),
        ("forall a in R: @arcsin(a) <= 2", "Did you mean asin?"),
        ("forall a in R: @arccos(a) <= 2", "let arccos(a) = pi/2 - asin(a);"),
        ("forall X in random: P(X > 1 @| X > 0) <= 1", "P(A and B)/P(B)"),
        ("forall X in random: E(X @| X > 0) >= 0", "E(X*indicator(B))/P(B)"),
        ("forall X in random: P(X > 1 || X @< 0) <= 1", "'or'"),
        (RANDOM + "independent(Y, X[i] @for i in 1..n)", "brackets of its own"),
        (RANDOM + "iid(Y for i in 1..n@, Y)", "brackets of its own"),
        (RANDOM + "@independent(X[1], Y) = 1", "not a number"),
        (RANDOM + "1 = @iid(X[1], Y)", "not a number"),
        (RANDOM + "@indepedent(X[1], Y) => Y = 0", "Did you mean independent?"),
        (RANDOM + "iid(@X)", "X[i] for i in 1..n"),
        (RANDOM + "iid(Y, @Z)", "forall Z in random"),
        (RANDOM + "iid(Y, @n)", "expected a random variable"),
        (RANDOM + "iid(X[@i + 1] for i in 1..n)", "outside 1..1"),
        (RANDOM + "E(Y | X[@j - 1] for j in 1..n) = 0", "outside 1..1"),
        (RANDOM + "indicator(X[@0] > 0) = 0", "outside 1..1"),
        (RANDOM + "@E(Y > 0) = 0", "indicator(...)"),
        (RANDOM + "@P(independent(Y, Y)) = 0", "not an event"),
        (RANDOM + "Y = @normal(0, 1)", "forall X in normal(m, v)"),
        ("forall X in random(hilbert): @Var(X) >= 0", "E(norm(X - E(X))^2)"),
        ("forall x in hilbert: @E(x) = x", "random(hilbert)"),
        ("forall X in @bernouli(1/2): X >= 0", "Did you mean bernoulli?"),
        ("forall X in gaussian(@0, 1): X >= 0", "normal(m, v)"),
        ("forall X @~ normal(0, 1): X >= 0", "X in normal(m, v)"),
        ("forall X in @bernoulli(3/2): X >= 0", "0 <= q <= 1"),
        ("forall m in R; X in @normal(m, 0): m >= 0", "v > 0"),
        ("forall X in @uniform(pi, 3): X >= 0", "a < b"),
        ("forall x in lp(@p): x = 0", "forall p in (1, inf)"),
        (LP + "norm(@t*x) >= 0", "forall t in R"),
        (LP + "sip(x, @z) >= 0", "forall z in lp(3)"),
        ("E(@X) >= 0", "forall X in random"),
        (LP + "norm(x) = 1@, norm(y) = 1 => sip(x, y) <= 1", "with 'and'"),
        (LP + "@[x, y] <= 1", "sip(x, y)"),
        ("forall a, b in R: a^2 + b^2 >= 2@ab", "2*a*b"),
        ("forall f in functions: @norm(f) >= 0", "norm(f, p)"),
        ("forall a @!= 0: a^2 > 0", "c != 0 =>"),
        ("forall 0 < a @> 1: a > 0", "an interval"),
        ("forall 0 < a@, b < 1: a > 0", "two readings"),
        ("forall a, @0 < b < 1: a > 0", "one name"),
        ("forall @0 < a < b < 1: a > 0", "one name"),
        ("forall 0 < a < @b: a > 0", "not bound"),
        ("forall a in R; @a > 0: a > 0", "bound twice"),
        ("forall @1 < a < 0: a > 0", "empty"),
        ("forall 1 <= p <= @inf: p > 0", "[1, inf)"),
        ("forall a@: a > 0", "Binders read like"),
        ("forall a > 0 @and b > 0: a > 0", "Binders read like"),
        ("forall X in random: X @in [0, 1] => Var(X) <= 1/4", "0 <= X <= 1"),
        ("9^9@^9^9 > 0", "limit"),
        ("@1e999999999 > 0", "limit"),
    ],
)
def test_the_error_points_at_the_place_and_gives_the_form(marked, advice):
    text = marked.replace("@", "")
    with pytest.raises(InputError) as raised:
        parse_statement(text)
    cause, line, caret, *remedy = str(raised.value).splitlines()
    assert line.strip() == text
    assert caret.index("^") - line.index(text) == marked.index("@")
    assert advice in " ".join([cause, *remedy])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("claim a: 1 > 0\n\nfalse a: 0 > 1", "mine.sip:3: the name a is taken .* line 1"),
        ("claim a: 1 >\nclaim b: 1 > 0", "mine.sip:1: the statement ends too early"),
        ("\nforall a in R: a = a", "mine.sip:2: expected 'claim' or 'false'"),
        ("claim a/b: 1 > 0", "letters, digits and _"),
        ("claim a with b: 1 > 0", "unexpected 'with'"),
        ("claim a using b(p = 1, p = 2): 1 > 0", "p is given two values"),
    ],
)
def test_errors_in_files_give_the_line(text, message):
    with pytest.raises(InputError, match=message):
        parse_claims(text, "mine.sip")


@pytest.mark.parametrize(
    ("domain", "marked", "advice"),
    [
        ("lp(3)", "@q", "not bound"),
        ("lp(3)", "@nrom(x)", "Did you mean norm?"),
        ("lp(3)", "@sip(x)", "sip(x, y)"),
        ("lp(3)", "@norm(2)", "needs a vector"),
        ("lp(3)", "x @+ dual(x)", "cannot be added"),
        ("lp(3)", "@E(x)", "no meaning"),
        ("lp(1)", "@dual(x)", "1 < p < inf"),
        ("normed", "x@^2", "no powers"),
        ("random", "@norm(x)", "no meaning"),
    ],
)
def test_values_in_a_citation_are_checked_like_the_claim(domain, marked, advice):
    marked = f"claim c using b(a = {marked}): forall x in {domain}: x = x"
    with pytest.raises(InputError) as raised:
        parse_claims(marked.replace("@", ""))
    _, line, caret, *_ = str(raised.value).splitlines()
    assert caret.index("^") - line.index("claim") == marked.index("@")
    assert advice in str(raised.value)


DOUBLINGS = "".join(f"let a{k + 1} = a{k} + a{k};" for k in range(50))


@pytest.mark.parametrize(
    "text",
    [
        "(" * 50_000 + "1" + ")" * 50_000 + " > 0",
        "-" * 4000 + "1 > 0",
        "abs(" * 1000 + "1" + ")" * 1000 + " > 0",
        "1 + " * 2000 + "1 > 0",
        "1" * 5000 + " > 0",
        f"forall a0 in R: {DOUBLINGS} a50 > 0",
    ],
    ids=["brackets", "signs", "calls", "terms", "digits", "definitions"],
)
def test_oversized_input_is_refused_briefly(text):
    with pytest.raises(InputError, match="limit") as raised:
        parse_statement(text)
    assert len(str(raised.value)) < 500


PIECES = """forall a x X in R lp random : ; , ( ) [ ] ‖ ⟨ ⟩ = <= => <=> and or let claim false using
    "t" + - * / ^ ² 0 1 2.5 1e400 inf pi norm sip dual E P log exp Gamma dim \\ |
    iid for if .. indicator normal"""
OPENINGS = ["", "claim c", "forall a in", "forall a in R; x in lp(", "forall X in gaussian: ", LP]
OPENINGS += [RANDOM + "E(Y", RANDOM + "iid("]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.sampled_from(OPENINGS), st.lists(st.sampled_from(PIECES.split()), max_size=10))
def test_no_text_raises_anything_but_an_input_error(opening, pieces):
    with contextlib.suppress(InputError):
        for claim in parse_typed(" ".join([opening, *pieces])):
            assert conditions(parse_statement(claim.text)) == conditions(claim.statement)
