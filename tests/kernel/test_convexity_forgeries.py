"""Misuses of functions and convex sets, and why each is refused."""

import pytest

from sipspaces.kernel import replay

from .test_forgeries import UNFINISHED, certificate, have, lemma, mean_value, refused, rule, use
from .test_joint_law_forgeries import INFINITE
from .test_maps_forgeries import CHOSE, assumed, at

SETTING = (
    "forall a, b in R; x, y in V; f in convex(V); g in convex(R); C in convex_set(V);"
    " D in convex_set(R): 0 = 1"
)
MISPLACED, OTHER_KIND = "is missing, or is given a point", "a value of another kind"
TANGENT = "forall f in convex({0}); x, y in {0}: f(y) - f(x) >= {1}"
IN_HILBERT = lemma(
    TANGENT.format("hilbert", "sip(grad(f, x), y - x)"), rule("subgradient", "f", "x", "y")
)
JENSEN = lemma(
    "forall f in convex(R); X in random: f(E(X)) <= E(f(X))",
    rule("subgradient", "f", "E(X)", "X"),
    rule("integrate", "f(X) - f(E(X)) - grad(f, E(X))*(X - E(X))"),
)


def cite(values, **more):
    return {"use": use("lemma", **values)["use"] | more}


def below(f, bound):
    return {"infimum": f, "below": bound, "name": "z"}


@pytest.mark.parametrize("clause", ["C >= 0 for C in C", "u >= 0 for C, u in C"])
def test_a_bound_name_does_not_hide_the_set_that_it_runs_over(clause):
    names = ["w", "v"][-clause.count(",") - 1 :]
    everywhere = at(f"all(v >= 0 for {', '.join(names)} in R)", *["-1"] * len(names))
    refused(UNFINISHED, f"forall C in convex_set(R): all({clause}) => 0 = 1", everywhere)


def test_points_that_are_equal_at_one_outcome_do_not_make_means_equal():
    claim = "forall f in convex(normed); z in normed; X, Y in random(normed): {}"

    def forged(vector):
        a, b = (f"grad(f, {X})({vector.format(X)})" for X in "XY")
        said = f"indicator(X = Y)*({a} - {b}) = 0"
        return claim.format(said), have(said, rule("equal_points", a, b))

    replay(certificate(*forged("E(grad(f, X)(z))*z")))
    refused("not one operation", *forged("E(grad(f, {})(z))*z"))


@pytest.mark.parametrize(
    ("step", "reason"),
    [
        (rule("subgradient", "f", "a", "b"), MISPLACED),
        (rule("subgradient", "g", "x", "y"), MISPLACED),
        (rule("subgradient", "C", "x", "y"), MISPLACED),
        (rule("subgradient", "a", "x", "y"), MISPLACED),
        (rule("subgradient", "f + f", "x", "y"), MISPLACED),
        (rule("subgradient", "f", "x", "y", "x"), MISPLACED),
        (rule("infimum", "f", "Id"), "no meaning"),
        (rule("increasing", "f", "x", "y"), MISPLACED),
        (rule("segment", "f", "x", "y", "a"), MISPLACED),
        (rule("segment", "C", "x", "y", "x"), "no sign|not a linear"),
        (rule("lipschitz", "f", "x*y", "y", "a"), "not a linear"),
        (rule("equal_points", "g(a)", "grad(g, b)"), "not one operation"),
        (rule("equal_points", "g(a)", "f(x)"), "not one operation"),
        (rule("equal_points", "g(a) + a", "g(b) + a"), "no operation"),
        (below("C", "a"), MISPLACED),
        (below("f", "x"), "all points at once"),
        (mean_value("t", "grad(g, t)", "0", "1"), "does not differentiate"),
        (mean_value("t", "f(proj(C, t*x))", "0", "1"), "does not differentiate"),
        (mean_value("t", "indicator(t in D)", "0", "1"), "does not differentiate"),
    ],
)
def test_a_rule_takes_only_terms_of_its_sorts(step, reason):
    refused(reason, SETTING.replace("V", "hilbert"), step)


def test_a_letter_that_is_replaced_as_a_number_names_the_same_set():
    claim = "forall C, D in convex_set(R): 0 in C => 0 in D"
    refused("of step 1 of step 1", claim, have("C != D", {"replace": "C", "by": "D"}))


AXIOMS = {
    "subgradient 2": "f(1) >= f(0) + grad(f, 0) + 1",
    "lipschitz 1": "f(1) <= f(0) + 1",
    "lipschitz_gradient 1": "abs(grad(f, 1) - grad(f, 0)) <= 1",
    "increasing": "f(0) <= f(1)",
}


@pytest.mark.parametrize(
    ("axiom", "true", "false"),
    [
        ("subgradient 2", "convex(R, strong=2)", "convex(R, strong=-2)"),
        ("subgradient 2", "convex(R, strong=2)", "differentiable(R, smooth=2)"),
        ("lipschitz 1", "convex(R, lipschitz=1)", "lipschitz(R, 2)"),
        ("lipschitz_gradient 1", "convex(R, smooth=1)", "convex(R, lipschitz=1)"),
        ("increasing", "increasing(R)", "convex(R)"),
    ],
)
def test_an_axiom_needs_its_class(axiom, true, false):
    name, *constant = axiom.split()
    claim, proof = AXIOMS[axiom], rule(name, "f", "0", "1", *constant)
    replay(certificate(f"forall f in {true}: {claim}", proof))
    refused(UNFINISHED, f"forall f in {false}: {claim}", proof)


def test_a_member_is_in_its_class_only_in_range():
    claim = "forall n in 0..9; f[1..n] in lipschitz(R, -1): {} => 0 = 1"
    proof = [{"instance": ["1"]}, *(rule("lipschitz", "f[1]", *u, "-1") for u in ("01", "10"))]
    replay(certificate(claim.format("n >= 1"), *proof))
    refused(UNFINISHED, claim.format("n >= 0"), *proof)


def test_a_negative_constant_leaves_the_zero_space():
    claim = "forall f in lipschitz(normed, -1); x in normed: {} => 0 = 1"
    rows = [[rule("lipschitz", "f", *ends, "-1")["use"]] for ends in ("x0", "0x")]
    proof = [{"sum": [*rows, ["2*norm(x)"]]}]
    replay(certificate(claim.format("x != 0"), *proof))
    refused(UNFINISHED, claim.format("0 = 0"), *proof)


def test_an_infimum_is_a_bound_only_if_the_claim_reads_it():
    proof = [below("f", "inf(f) + 1"), rule("infimum", "f", "z - 1")]
    claim = "forall f in convex(R): all(f(u - 1) = f(u) - 1 for u in R) => {}"
    proof.append(at("all(f(u - 1) = f(u) - 1 for u in R)", "z"))
    proof.append({"sum": [["inf(f) + 1 - f(z)"], ["f(z - 1) - inf(f)"], ["f(z) - 1 - f(z - 1)"]]})
    replay(certificate(claim.format("inf(f) = 7"), *proof))
    refused(UNFINISHED, claim.format("0 = 1"), *proof)


def test_a_point_near_the_infimum_is_not_exact_and_not_random():
    claim = "forall f in convex(R); X in random{}: all(P(X >= t) > 0 for t in R) => inf(f) = 0"
    for more in ("", "; U in uniform(0, 1)"):
        refused(CHOSE, claim.format(more), below("f", "E(X)"), assumed("z"))
        refused("all points at once", claim.format(more), below("f", "X"))


def test_only_a_smooth_function_has_a_mean_value():
    claim = "forall f in {}: all(grad(f, u) = 0 for u in (0, 1)) => f(1) = f(0)"
    proof = [mean_value("t", "f(t)", "0", "1"), at("all(grad(f, u) = 0 for u in (0, 1))", "t")]
    replay(certificate(claim.format("convex(R, smooth=1)"), *proof))
    refused(UNFINISHED, claim.format("convex(R)"), *proof)


@pytest.mark.parametrize(
    ("space", "reason"),
    [
        *(
            (space, "no nearest point")
            for space in ("normed", "smooth", "lp(inf)", "lp(inf, dim=2)")
        ),
        *((space, "of step 1 of step 1") for space in ("lp(1)", "lp(p)", "lp(1, dim=2)")),
    ],
)
def test_there_is_a_nearest_point_only_for_an_exponent_above_one(space, reason):
    claim = "forall p in [1, inf); C in convex_set({}): 0 = 1"
    step = have("proj(C, 0) in C", rule("projected", "C", "0"))
    refused("at the end of step 1: a proof ends", claim.format("lp(3)"), step)
    refused(reason, claim.format(space), step)


@pytest.mark.parametrize(
    ("values", "more", "reason"),
    [
        ({"f": "g", "x": "x", "y": "y"}, {}, OTHER_KIND),
        ({"f": "C", "x": "x", "y": "y"}, {}, OTHER_KIND),
        ({"f": "-1*f", "x": "x", "y": "y"}, {}, OTHER_KIND),
        ({"f": "f", "x": "a", "y": "b"}, {"on_line": True}, OTHER_KIND),
        ({"f": "g", "x": "x", "y": "y"}, {"on_line": True}, "a vector for a number"),
        ({"f": "f", "x": "x", "y": "y"}, {"over": ["i", "1", "2"]}, "a joint law, or maps"),
    ],
)
def test_a_lemma_takes_only_values_of_its_kinds(values, more, reason):
    refused(reason, SETTING.replace("V", "hilbert"), cite(values, **more), lemmas=[IN_HILBERT])


def test_a_lemma_about_hilbert_serves_the_line_and_no_other_space():
    values = {name: name for name in "fxy"}
    claim = TANGENT.format("R", "grad(f, x)*(y - x)")
    replay(certificate(claim, cite(values, on_line=True), lemmas=[IN_HILBERT]))
    claim = TANGENT.format("lp(3)", "sip(dual(grad(f, x)), y - x)")
    refused("another space", claim, cite(values), lemmas=[IN_HILBERT])


@pytest.mark.parametrize(
    "binders",
    [
        "f in convex(lp(3)): 0 = 0",
        "f in convex(hilbert): dim(hilbert) >= 1",
        "f in convex(hilbert): norm(Id) >= 0",
        "f in convex(hilbert): all(f(u) >= 0 for u in hilbert) => 0 = 0",
        "f in convex(hilbert); X in random(hilbert): 0 = 0",
        "f in convex(R); X in random: 0 = 0",
    ],
)
def test_other_lemmas_have_no_form_on_the_line(binders):
    step, cited = cite({"f": "f"}, on_line=True), [lemma(f"forall {binders}")]
    refused("no form for numbers", "forall f in convex(R): 0 = 1", step, lemmas=cited)


def test_the_function_of_a_lemma_does_not_vary_over_a_sum():
    claim = "forall f[1..2] in convex(R); a[1..2] in R: f[1]((a[1] + a[2])/2) <= {}"
    over = {"over": ["i", "1", "2"], "weight": "1/2"}
    step = cite({"f": "f[1]", "X": "a[i]"}, **over)
    true = claim.format("(f[1](a[1]) + f[1](a[2]))/2")
    replay(certificate(true, {"instance": ["1"]}, step, lemmas=[JENSEN]))
    step = cite({"f": "f[i]", "X": "a[i]"}, **over)
    refused("varies with the index", claim.format("0"), step, lemmas=[JENSEN])


def test_a_function_of_a_gaussian_variable_need_not_have_a_mean():
    claim, step = "forall f in convex(R); X in gaussian: f(0) <= {}", cite({"f": "f", "X": "X"})
    refused("not known to be finite", claim.format("E(X^2)"), step, lemmas=[JENSEN])


@pytest.mark.parametrize(
    ("binder", "term", "is_finite"),
    [
        ("f in lipschitz(V, 2)", "f(X)", True),
        ("f in convex(V, lipschitz=2)", "f(2*X + Y)", True),
        ("f[0..n] in lipschitz(V, 2)", "f[n](X)", True),
        ("f[0..n] in lipschitz(V, 2)", "sum(f[i](X) for i in 1..n)", True),
        ("f[1..n] in lipschitz(V, 2)", "f[n](X)", False),
        ("f[0..n] in lipschitz(V, 2)", "sum(f[i + 1](X) for i in 1..n)", False),
        ("f in lipschitz(V, 2)", "f(X)^2", False),
        ("f in lipschitz(V, 2)", "f(Z)", False),
        ("f in convex(V, smooth=2)", "f(X)", False),
        ("f in convex(V)", "norm(grad(f, X))", False),
        ("f in convex(V); g in lipschitz(V, 2)", "f(X)", False),
    ],
)
def test_only_a_lipschitz_function_keeps_the_moments_of_its_argument(binder, term, is_finite):
    claim = f"forall n in 0..9; {binder}; X, Y, Z in random(V): iid(X, Y) and E(X) = 0 => 0 = 1"
    step = rule("tower", f"E({term})", given="Y")
    refused(UNFINISHED if is_finite else INFINITE, claim.replace("V", "normed"), step)


def test_a_function_of_random_vectors_follows_their_law():
    claim = "forall f in convex(hilbert); X, Y in random(hilbert): {}(X, Y) => E(f(X)) = E(f(Y))"
    replay(certificate(claim.format("iid")))
    refused(UNFINISHED, claim.format("independent"))


def test_a_gradient_at_a_random_point_comes_out_of_a_mean_only_if_it_is_independent():
    claim = "forall f in convex(normed); X, Y in random(normed): {}E(Y) = 0 => E(grad(f, X)(Y)) = 0"
    replay(certificate(claim.format("independent(X, Y) and ")))
    refused(UNFINISHED, claim.format(""))


def test_the_zero_measure_puts_no_value_in_a_set():
    claim = "forall C in convex_set(R); h in functions: h in C and 0*h + 1 in C => 1 in C"
    refused("zero measure", claim)


def test_no_proof_with_a_function_is_carried_to_a_particular_space():
    claim = "forall f in convex(R); x in {}: norm(x) >= 0"
    cited = [lemma(claim.format("normed"))]
    particular = claim.format("gram([[2, 1], [1, 2]])")
    refused("cannot stand beside a function", particular, space="normed", lemmas=cited)
