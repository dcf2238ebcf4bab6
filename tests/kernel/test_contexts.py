"""A context built from true facts keeps every value and never excludes the true instance."""

from sipspaces.kernel.algebra import Atom, Rejected, lift, replace, term
from sipspaces.kernel.checker import Checker
from sipspaces.kernel.factoring import cleared, lowered
from sipspaces.kernel.logic import ANY, NULL, Quantified, Relation, both, either, negate

from .draw import DOMAINS, fuzz
from .model import agree, sign_set


def random_formula(draw, ctx, depth=2):
    if depth == 0 or draw.random() < 0.4:
        return Relation(draw.read(ctx, draw.term(draw.randint(0, 2))), draw.randint(1, ANY - 1))
    parts = [random_formula(draw, ctx, depth - 1) for _ in range(2)]
    return draw.choice([both(*parts), either(*parts), Quantified(draw.random() < 0.5, parts[0])])


def one_more_fact(draw, ctx, points):
    """A context that knows more, and the points that it speaks of."""
    model, choice = draw.model, draw.random()
    if choice < 0.25:  # An equation that is true by construction, or an unfolding.
        old = draw.choice([draw.term(0), draw.scalar(1)])
        new = draw.choice([draw.term(1), "0", "1", "2", "-1", "y", "-2*x", "b"])
        if "x" not in ctx.scope and ("x" in new or "y" in new):
            return ctx, points
        gap = draw.read(ctx, f"{old} - ({new})")
        equal = not any(model.value(gap, point) for point in points)
        step = {"replace": old, "by": new} if equal else {"unfold": old}
        draw.log.append(str(step))
        try:
            return Checker({}).step(ctx.assume(Relation(gap, NULL if equal else ANY)), step), points
        except Rejected:
            return ctx, points
    at = points if draw.random() < 0.75 else [draw.choice(points)]
    if choice < 0.8:
        fact = draw.true_relation(draw.read(ctx, draw.term(draw.choice([0, 0, 1, 1, 2]))), at)
    else:
        fact = random_formula(draw, ctx)
        fact = fact if model.holds(fact, at[0]) else negate(fact)
        at = [point for point in at if model.holds(fact, point)]
    draw.log.append(f"{fact} at {at}")
    ctx = ctx.assume(fact) if list(at) == list(points) else ctx.suppose(fact)
    return ctx, model.points if ctx.universal is ctx else at


def contexts(draw):
    """A chain of contexts, each with the points at which its facts hold."""
    chain = [(draw.context(), draw.model.points)]
    for _ in range(draw.randint(0, 6)):
        chain.append(one_more_fact(draw, *chain[-1]))
    return chain


def test_true_facts_give_true_facts():
    def check(draw):
        for ctx, points in contexts(draw):
            assert not ctx.absurd
            facts = [
                *(Relation(atom.poly, ctx.atom_signs(atom)) for atom in ctx.known),
                *(Relation(term(m), signs) for m, signs in ctx.products.items()),
                *(Relation(atom.poly - f, NULL) for atom, f in ctx.equals.items()),
                *ctx.clauses,
            ]
            for fact in facts:
                assert all(draw.model.holds(fact, point) for point in points), fact

    fuzz(check, 600)


def test_simplified_terms_keep_their_values_and_signs():
    def check(draw):
        chain, model = contexts(draw), draw.model
        f = draw.read(chain[0][0], draw.term(draw.randint(1, 3)))
        f = draw.choice([f, f, f - draw.read(chain[0][0], draw.term(2))])
        for ctx, points in (chain[-1], chain[0]):  # The later must leave the earlier's memory true.
            (c, m), (outside, rest) = ctx.factored(f), cleared(ctx, ctx.normal(f))
            forms = {
                "normal": ctx.normal(f),
                "tidy": lift(ctx.tidy(f)),
                "factored": term(m, c),
                "cleared": term(outside) * rest,
                "lowered": lowered(ctx, [f])[0],
            }
            for point in points:
                expected = model.value(f, point)
                assert sign_set(expected) & ctx.signs(f)
                for name, form in forms.items():
                    assert agree(model.value(form, point), expected), name

    fuzz(check, 900, ["none", "none", *DOMAINS])


def test_simplified_formulas_are_equivalent():
    def check(draw):
        ctx, points = contexts(draw)[-1]
        formula = random_formula(draw, ctx)
        for point in points:
            truth = draw.model.holds(formula, point)
            assert draw.model.holds(ctx.simplify(formula), point) == truth
            assert draw.model.holds(negate(formula), point) != truth

    fuzz(check, 300)


def test_replacing_a_variable_is_evaluating_at_its_value():
    def check(draw):
        ctx = draw.context()
        f, value = draw.read(ctx, draw.term(3)), draw.read(ctx, draw.scalar(1))
        moved = draw.model.given(a=draw.model.value(value))
        replaced = replace(f, {Atom.of("scalar", "a"): value})
        assert agree(draw.model.value(replaced), moved.value(f))

    fuzz(check, 200)
