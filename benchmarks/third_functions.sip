# Convex, smooth, Lipschitz and increasing functions, convex sets and first-order methods:
# statements from the literature, and plausible slips in them.
# The claims, their labels and their levels are model-written and model-labelled.
# Levels. claim: 1 an identity or one lemma, 2 a textbook exercise, 3 a named theorem.
#         false: 1 most inputs fail, 2 a region or an equality hypothesis is needed, 3 a needle.
# Every false claim has a numerically checked witness; the true ones rest on the result named
# under "basis" (attributions unchecked) and survived random tests.

# basis: Nesterov, Lectures on Convex Optimization, Theorem 2.1.5
# level: 3
claim fnc_01 "The Bregman distance bounds the change of gradient in L^p":
  forall p in (1, inf); L in (0, inf); f in convex(lp(p), smooth=L); x, y in lp(p): f(y) >= f(x) + grad(f, x)(y - x) + norm(grad(f, y) - grad(f, x))^2/(2*L)

# basis: Rockafellar, Convex Analysis, section 32
# level: 1
claim fnc_02 "A convex function on a segment is largest at an end":
  forall p in [1, inf); t in [0, 1]; f in convex(lp(p)); x, y in lp(p): f(x + t*(y - x)) <= max(f(x), f(y))

# basis: Polyak 1963; Karimi-Nutini-Schmidt 2016, Theorem 1
# level: 2
claim fnc_03 "Linear rate under the Polyak-Lojasiewicz condition":
  forall n in 0..inf; m in (0, inf); L in [m, inf); f in differentiable(hilbert, smooth=L); x[0..n] in hilbert: all(norm(grad(f, u))^2 >= 2*m*(f(u) - inf(f)) for u in hilbert) and all(x[k + 1] = x[k] - grad(f, x[k])/L for k in 0..n - 1) => f(x[n]) - inf(f) <= (1 - m/L)^n*(f(x[0]) - inf(f))

# witness: f(s) = g(s) = s, a = -1, b = 0
# level: 1
false fnc_04 "A product of increasing functions increases":
  forall f, g in increasing(R); a, b in R: a <= b => f(a)*g(a) <= f(b)*g(b)

# basis: Beck, First-Order Methods, chapter 3; the variational inequality
# level: 1
claim fnc_05 "A fixed point of the projected step is a minimiser":
  forall h in (0, inf); f in convex(hilbert); C in convex_set(hilbert); x in hilbert; y in C: proj(C, x - h*grad(f, x)) = x => f(x) <= f(y)

# witness: on the line, p = 2, K = M = 1, f(s) = g(s) = s, x = 2, y = 0
# level: 1
false fnc_06 "Lipschitz constants multiply under products":
  forall p in [1, inf); K, M in (0, inf); f in lipschitz(lp(p), K); g in lipschitz(lp(p), M); x, y in lp(p): abs(f(x)*g(x) - f(y)*g(y)) <= K*M*norm(x - y)

# witness: f(s) = abs(s); on atoms of mass 1/8, 3/8, 3/8, 1/8, X = (-1, -1, 1, 1) and Y = (-3, 0, 0, 3)
# level: 2
false fnc_07 "A larger variance gives convex order":
  forall f in convex(R); X, Y in random: E(X) = E(Y) and Var(X) <= Var(Y) => E(f(X)) <= E(f(Y))

# basis: Nesterov, Introductory Lectures, proof of Theorem 2.1.14
# level: 2
claim fnc_08 "A gradient step approaches every minimiser":
  forall L, h in (0, inf); f in convex(hilbert, smooth=L); x, z in hilbert: f(z) = inf(f) => norm(x - h*grad(f, x) - z)^2 <= norm(x - z)^2 - h*(2/L - h)*norm(grad(f, x))^2

# witness: on the line, m = h = 1, f(s) = s^2/2, x = 2, u = 1
# level: 2
false fnc_09 "Rate of a proximal step in function value":
  forall m, h in (0, inf); f in convex(hilbert, strong=m); x, u in hilbert: x - u = h*grad(f, u) => f(u) - inf(f) <= (f(x) - inf(f))/(1 + h*m)^3

# basis: Beck, First-Order Methods, Theorem 10.51
# level: 2
claim fnc_10 "The Moreau envelope is close to a Lipschitz function":
  forall M, h in (0, inf); f in convex(hilbert, lipschitz=M); x, u in hilbert: x - u = h*grad(f, u) => f(x) - h*M^2/2 <= f(u) + norm(x - u)^2/(2*h) <= f(x)

# witness: on the line, L = 1, b = 1/2, f(s) = s^2/2, x0 = 2
# level: 2
false fnc_11 "A heavy-ball step is a descent step":
  forall L in (0, inf); b in [0, 1/2]; f in convex(hilbert, smooth=L); x0 in hilbert: let x1 = x0 - grad(f, x0)/L; let x2 = x1 - grad(f, x1)/L + b*(x1 - x0); f(x2) <= f(x1)

# basis: strong convexity at the midpoint
# level: 2
claim fnc_12 "Near-minimisers of a strongly convex function are close":
  forall m in (0, inf); f in convex(normed, strong=m); x, y in normed: m*norm(x - y)^2 <= 4*(f(x) + f(y) - 2*inf(f))

# basis: Vershynin, chapter 6; Jensen's inequality in the copy
# level: 2
claim fnc_13 "Symmetrisation with an independent copy":
  forall f in convex(R); X, Y in random: iid(X, Y) => E(f(X - E(X))) <= E(f(X - Y))

# witness: C the segment from (0, 0) to (2, 12.5), x = (3.5, 5.25), whose nearest point is (1, 6.25), z = 0
# level: 3
false fnc_14 "Growth of the norm under a metric projection in L^3":
  forall C in convex_set(lp(3)); x in lp(3); z in C: norm(proj(C, x) - z) <= 1.09*norm(x - z)

# basis: the two definitions in turn
# level: 1
claim fnc_15 "Lipschitz constants multiply under composition":
  forall K, M in (0, inf); g in lipschitz(R, K); f in lipschitz(normed, M); x, y in normed: abs(g(f(x)) - g(f(y))) <= K*M*norm(x - y)

# basis: Nesterov 1983; Su-Boyd-Candes 2016
# level: 3
claim fnc_16 "Rate of Nesterov's accelerated method":
  forall n in 1..inf; L in (0, inf); f in convex(hilbert, smooth=L); x[0..n], y[0..n], z in hilbert: grad(f, z) = 0 and y[0] = x[0] and all(x[k + 1] = y[k] - grad(f, y[k])/L and y[k + 1] = x[k + 1] + (k/(k + 3))*(x[k + 1] - x[k]) for k in 0..n - 1) => f(x[n]) - f(z) <= 2*L*norm(x[0] - z)^2/(n + 1)^2

# witness: on the line, L = h = 1, f(s) = s^2/2, x = 1
# level: 1
false fnc_17 "A gradient step gains all that the tangent promises":
  forall L in (0, inf); h in (0, 1/L]; f in convex(hilbert, smooth=L); x in hilbert: f(x - h*grad(f, x)) <= f(x) - h*norm(grad(f, x))^2

# basis: Abbaszadehpeivasti-de Klerk-Zamani 2022
# level: 3
claim fnc_18 "Tight decrease of a gradient step without convexity":
  forall L in (0, inf); f in differentiable(hilbert, smooth=L); x in hilbert: let y = x - grad(f, x)/L; min(norm(grad(f, x))^2, norm(grad(f, y))^2) <= (4*L/3)*(f(x) - f(y))

# basis: Drori-Teboulle 2014; Kim-Fessler 2016, the optimised method with one step
# level: 3
claim fnc_19 "The best single gradient step":
  forall L in (0, inf); f in convex(hilbert, smooth=L); x, z in hilbert: grad(f, z) = 0 => f(x - 3*grad(f, x)/(2*L)) - f(z) <= L*norm(x - z)^2/8

# witness: f(s, t) = max(0, (33*s + 56*abs(t))/65), x = (1, 0) with subgradient (33/65, 56/65), z = 0 with subgradient 0
# level: 3
false fnc_20 "Last iterate after one subgradient step":
  forall f in convex(hilbert, lipschitz=1); x, z in hilbert: grad(f, z) = 0 and norm(x - z) <= 1 => f(x - grad(f, x)/2) - f(z) <= 0.749

# basis: the Hermite-Hadamard chain, without the integral
# level: 2
claim fnc_21 "Midpoint and trapezoid rules on two halves":
  forall f in convex(R); a, b in R: let c = (a + b)/2; f(c) <= (f((a + c)/2) + f((c + b)/2))/2 <= (f(a) + 2*f(c) + f(b))/4 <= (f(a) + f(b))/2

# basis: Bauschke-Combettes, chapter 1; the triangle inequality
# level: 1
claim fnc_22 "The distance to a convex set is nonexpansive":
  forall p in (1, inf); C in convex_set(lp(p)); x, y in lp(p): abs(norm(x - proj(C, x)) - norm(y - proj(C, y))) <= norm(x - y)

# basis: Boucheron-Lugosi-Massart, 2.1; one event holds the other
# level: 1
claim fnc_23 "Tails under an increasing map":
  forall t in R; f in increasing(R); X in random: P(f(X) > f(t)) <= P(X > t)

# witness: on the line, g(s) = -s, f(s) = s^2, x = 1, y = -1
# level: 2
false fnc_24 "A convex function of a convex function is convex":
  forall g in convex(R); f in convex(normed); x, y in normed: g(f((x + y)/2)) <= (g(f(x)) + g(f(y)))/2

# basis: Rockafellar, Convex Analysis, Theorem 4.3
# level: 2
claim fnc_25 "Jensen's inequality for finitely many points":
  forall n in 1..inf; w[1..n] in [0, 1]; f in convex(normed); x[1..n] in normed: sum(w[i] for i in 1..n) = 1 => f(sum(w[i]*x[i] for i in 1..n)) <= sum(w[i]*f(x[i]) for i in 1..n)

# basis: Friedlander-Schmidt 2012, Lemma 2.1
# level: 1
claim fnc_26 "Descent with an inexact gradient":
  forall L in (0, inf); f in differentiable(hilbert, smooth=L); x, d in hilbert: f(x - d/L) <= f(x) - (norm(grad(f, x))^2 - norm(d - grad(f, x))^2)/(2*L)

# basis: Ledoux-Talagrand, Theorem 4.12; Boucheron-Lugosi-Massart, chapter 11
# level: 3
claim fnc_27 "Contraction principle for two signs and two points":
  forall M in (0, inf); f in lipschitz(R, M); a1, a2, b1, b2 in R; e1, e2 in rademacher: E(max(e1*f(a1) + e2*f(a2), e1*f(b1) + e2*f(b2))) <= M*E(max(e1*a1 + e2*a2, e1*b1 + e2*b2))

# basis: Bottou-Curtis-Nocedal 2018, Lemma 4.2
# level: 2
claim fnc_28 "Expected decrease of a stochastic gradient step":
  forall L, h in (0, inf); f in differentiable(hilbert, smooth=L); x in hilbert; G in random(hilbert): E(G) = grad(f, x) => E(f(x - h*G)) <= f(x) - h*norm(grad(f, x))^2 + (L*h^2/2)*E(norm(G)^2)

# witness: L = h = 1, f(s) = s*abs(s)/2, a = 0
# level: 3
false fnc_29 "Error of the central difference":
  forall L, h in (0, inf); f in differentiable(R, smooth=L); a in R: abs((f(a + h) - f(a - h))/(2*h) - grad(f, a)) <= 0.49*L*h

# basis: Pythagoras' inequality in the larger set
# level: 2
claim fnc_30 "Projections onto nested convex sets":
  forall C, D in convex_set(hilbert); x in hilbert: all(u in D for u in C) => norm(proj(C, x) - proj(D, x))^2 <= norm(x - proj(C, x))^2 - norm(x - proj(D, x))^2
