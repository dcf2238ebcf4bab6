# Convex, smooth, Lipschitz and increasing functions, convex sets and first-order methods:
# statements from the literature, and plausible slips in them.
# The claims, their labels and their levels are model-written and model-labelled.
# Levels. claim: 1 an identity or one lemma, 2 a textbook exercise, 3 a named theorem.
#         false: 1 most inputs fail, 2 a region or an equality hypothesis is needed, 3 a needle.
# Every false claim has a numerically checked witness; the true ones rest on the result named
# under "basis" (attributions unchecked) and survived random tests.

# basis: Beck, First-Order Methods, Lemma 10.4
# level: 2
claim fna_01 "Sufficient decrease of a projected gradient step":
  forall L, h in (0, inf); f in differentiable(hilbert, smooth=L); C in convex_set(hilbert); x in C: let y = proj(C, x - h*grad(f, x)); f(y) <= f(x) - (1/h - L/2)*norm(y - x)^2

# basis: Petrovic 1932
# level: 2
claim fna_02 "Petrovic's inequality for three numbers":
  forall f in convex(R); a, b, c in [0, inf): f(a) + f(b) + f(c) <= f(a + b + c) + 2*f(0)

# basis: Taylor-Hendrickx-Glineur 2017, Theorem 4
# level: 3
claim fna_03 "Interpolation inequality for smooth strongly convex functions":
  forall m in (0, inf); L in (m, inf); f in convex(hilbert, strong=m, smooth=L); x, y in hilbert: let d = grad(f, x) - grad(f, y); f(x) - f(y) - sip(grad(f, y), x - y) >= (norm(d)^2/L + m*norm(x - y)^2 - 2*(m/L)*sip(d, x - y))/(2*(1 - m/L))

# witness: L = 1, f(s) = s^2/2, X = 0 or 1 with equal mass
# level: 3
false fna_04 "Jensen gap of a smooth function on the unit interval":
  forall L in (0, inf); f in convex(R, smooth=L); X in random: 0 <= X <= 1 => E(f(X)) - f(E(X)) <= 0.124*L

# witness: on the line, L = h = 1, f(s) = -s^2/2, x = 1, y = 0
# level: 2
false fna_05 "A short gradient step is nonexpansive without convexity":
  forall L in (0, inf); h in (0, 1/L]; f in differentiable(hilbert, smooth=L); x, y in hilbert: norm(x - y - h*(grad(f, x) - grad(f, y))) <= norm(x - y)

# basis: Beck, First-Order Methods, Theorem 10.21
# level: 3
claim fna_06 "Sublinear rate of gradient descent":
  forall n in 1..inf; L in (0, inf); f in convex(hilbert, smooth=L); x[0..n], z in hilbert: f(z) = inf(f) and all(x[k + 1] = x[k] - grad(f, x[k])/L for k in 0..n - 1) => f(x[n]) - inf(f) <= L*norm(x[0] - z)^2/(2*n)

# witness: on the line, L = 1, f(s) = s^2/4, x = 0, y = 2
# level: 1
false fna_07 "The smoothness constant bounds the curvature from below":
  forall L in (0, inf); f in convex(normed, smooth=L); x, y in normed: f(y) >= f(x) + grad(f, x)(y - x) + (L/2)*norm(y - x)^2

# basis: Beck, First-Order Methods, Lemma 8.11
# level: 1
claim fna_08 "Basic inequality of the subgradient method":
  forall M, h in (0, inf); f in convex(hilbert, lipschitz=M); x, z in hilbert: norm(x - h*grad(f, x) - z)^2 <= norm(x - z)^2 - 2*h*(f(x) - f(z)) + h^2*M^2

# basis: Bauschke-Combettes, Theorem 3.16
# level: 1
claim fna_09 "The obtuse angle at a nearest point":
  forall C in convex_set(hilbert); x in hilbert; z in C: sip(x - proj(C, x), z - proj(C, x)) <= 0

# basis: Hardy-Littlewood-Polya, chapter 10
# level: 1
claim fna_10 "Rearrangement of two increasing functions":
  forall f, g in increasing(R); a, b in R: f(a)*g(b) + f(b)*g(a) <= f(a)*g(a) + f(b)*g(b)

# witness: f(s) = s^2, a = b = 1
# level: 1
false fna_11 "A convex function is subadditive":
  forall f in convex(R); a, b in [0, inf): f(a + b) <= f(a) + f(b)

# basis: Bubeck, Convex Optimization, Theorem 3.10
# level: 2
claim fna_12 "Linear convergence of gradient descent in distance":
  forall n in 0..inf; m in (0, inf); L in [m, inf); f in convex(hilbert, strong=m, smooth=L); x[0..n], z in hilbert: grad(f, z) = 0 and all(x[k + 1] = x[k] - grad(f, x[k])/L for k in 0..n - 1) => norm(x[n] - z)^2 <= (1 - m/L)^n*norm(x[0] - z)^2

# witness: on the line, L = 1, f(s) = s^2/2 for abs(s) <= 1 and abs(s) - 1/2 beyond, x = 2, z = 0
# level: 3
false fna_13 "Gradient norm after one step, by the initial distance":
  forall L in (0, inf); f in convex(hilbert, smooth=L); x, z in hilbert: grad(f, z) = 0 => norm(grad(f, x - grad(f, x)/L)) <= 0.499*L*norm(x - z)

# basis: the descent lemma at the inner point, twice
# level: 2
claim fna_14 "A smooth function stays near its chords":
  forall p in (1, inf); L in (0, inf); t in [0, 1]; f in differentiable(lp(p), smooth=L); x, y in lp(p): abs(t*f(x) + (1 - t)*f(y) - f(t*x + (1 - t)*y)) <= (L/2)*t*(1 - t)*norm(x - y)^2

# basis: Madansky 1959; the chord lies above the graph
# level: 2
claim fna_15 "Edmundson-Madansky inequality":
  forall a in R; b in (a, inf); f in convex(R); X in random: a <= X <= b => E(f(X)) <= ((b - E(X))*f(a) + (E(X) - a)*f(b))/(b - a)

# basis: the tangent at the mean
# level: 1
claim fna_16 "Jensen's inequality":
  forall f in convex(R); X in random: f(E(X)) <= E(f(X))

# basis: Taylor-Hendrickx-Glineur 2017, composite case, Theorem 4.1
# level: 3
claim fna_17 "Tight bound for two proximal steps":
  forall s, t in (0, inf); f in convex(hilbert); x0, x1, x2, z in hilbert: grad(f, z) = 0 and x0 - x1 = s*grad(f, x1) and x1 - x2 = t*grad(f, x2) => f(x2) - f(z) <= norm(x0 - z)^2/(4*(s + t))

# witness: on the line, h = 1, f(s) = abs(s), x = 2, u = 1, z = 0 with subgradient 0
# level: 2
false fna_18 "Gap after one proximal step":
  forall h in (0, inf); f in convex(hilbert); x, u, z in hilbert: grad(f, z) = 0 and x - u = h*grad(f, u) => f(u) - f(z) <= norm(x - z)^2/(6*h)

# basis: Guler 1991, Lemma 2.2
# level: 2
claim fna_19 "Three-point inequality of a proximal step":
  forall h in (0, inf); f in convex(hilbert); x, u, z in hilbert: x - u = h*grad(f, u) => 2*h*(f(u) - f(z)) <= norm(x - z)^2 - norm(u - z)^2 - norm(x - u)^2

# witness: f(s) = min(s, 0), X = -1 or 1 with equal mass
# level: 1
false fna_20 "Jensen's inequality for an increasing function":
  forall f in increasing(R); X in random: f(E(X)) <= E(f(X))

# witness: C the segment from (0, 0) to (1, 0), D that from (0, 0) to (1, 1), x = (1, 1), z = 0
# level: 2
false fna_21 "One round of alternating projections reaches both sets":
  forall C, D in convex_set(hilbert); x, z in hilbert: let y = proj(C, proj(D, x)); z in C and z in D => proj(D, y) = y

# basis: Popoviciu 1965; Niculescu-Persson, chapter 1
# level: 3
claim fna_22 "Popoviciu's inequality on the line":
  forall f in convex(R); a, b, c in R: f(a) + f(b) + f(c) + 3*f((a + b + c)/3) >= 2*(f((a + b)/2) + f((b + c)/2) + f((c + a)/2))

# basis: Beck, First-Order Methods, Theorem 5.24
# level: 1
claim fna_23 "Strong monotonicity of the subdifferential":
  forall m in (0, inf); f in convex(hilbert, strong=m); x, y in hilbert: sip(grad(f, x) - grad(f, y), x - y) >= m*norm(x - y)^2

# basis: Beck-Teboulle 2009, Lemma 2.3
# level: 3
claim fna_24 "Fundamental inequality of the proximal gradient step":
  forall L in (0, inf); f in convex(hilbert, smooth=L); g in convex(hilbert); x, u, z in hilbert: L*(x - u) = grad(f, x) + grad(g, u) => f(u) + g(u) - f(z) - g(z) <= (L/2)*(norm(x - z)^2 - norm(u - z)^2)

# basis: Chen-Teboulle 1993, Lemma 3.1
# level: 1
claim fna_25 "Three-point identity for Bregman distances":
  forall f in convex(normed); x, y, z in normed: let D(u, v) = f(u) - f(v) - grad(f, v)(u - v); D(x, z) = D(x, y) + D(y, z) + (grad(f, y) - grad(f, z))(x - y)

# witness: on the line, L = 1, h = 1.51, f(s) = s^2/2, x = 1, z = 0
# level: 3
false fna_26 "The Drori-Teboulle bound for a longer step":
  forall L in (0, inf); h in (0, 1.51/L]; f in convex(hilbert, smooth=L); x, z in hilbert: grad(f, z) = 0 => (4*L*h + 2)*(f(x - h*grad(f, x)) - f(z)) <= L*norm(x - z)^2

# basis: Bauschke-Combettes, chapter 3
# level: 2
claim fna_27 "The projection is constant along a normal ray":
  forall t in [0, inf); C in convex_set(hilbert); x in hilbert: let u = proj(C, x); proj(C, u + t*(x - u)) = u

# witness: on the line, L = 1, f(s) = s^2/8, x = 4
# level: 2
false fna_28 "A gradient step halves the gap":
  forall L in (0, inf); f in convex(hilbert, smooth=L); x in hilbert: f(x - grad(f, x)/L) - inf(f) <= (f(x) - inf(f))/2

# basis: the Lipschitz bound at the mean, then Cauchy-Schwarz
# level: 2
claim fna_29 "Jensen gap of a Lipschitz function":
  forall M in (0, inf); f in lipschitz(normed, M); X in random(normed): (E(f(X)) - f(E(X)))^2 <= M^2*E(norm(X - E(X))^2)

# basis: Polyak 1963; minimise the quadratic lower bound
# level: 2
claim fna_30 "Strong convexity gives the Polyak-Lojasiewicz inequality":
  forall m in (0, inf); f in convex(hilbert, strong=m); x in hilbert: f(x) - inf(f) <= norm(grad(f, x))^2/(2*m)
