# Convex, smooth, Lipschitz and increasing functions, convex sets and first-order methods:
# statements from the literature, and plausible slips in them.
# The claims, their labels and their levels are model-written and model-labelled.
# Levels. claim: 1 an identity or one lemma, 2 a textbook exercise, 3 a named theorem.
#         false: 1 most inputs fail, 2 a region or an equality hypothesis is needed, 3 a needle.
# Every false claim has a numerically checked witness; the true ones rest on the result named
# under "basis" (attributions unchecked) and survived random tests.

# basis: the two quadratic bounds at the mean
# level: 2
claim fnb_01 "The Jensen gap lies between two multiples of the variance":
  forall m in (0, inf); L in [m, inf); f in convex(hilbert, strong=m, smooth=L); X in random(hilbert): let s = E(norm(X - E(X))^2); m*s/2 <= E(f(X)) - f(E(X)) <= L*s/2

# witness: f(s) = g(s) = h(s) = s, X = -2 or 1 with masses 1/3 and 2/3
# level: 2
false fnb_02 "Association of three increasing functions":
  forall f, g, h in increasing(R); X in random: E(f(X)*g(X)*h(X)) >= E(f(X))*E(g(X))*E(h(X))

# basis: Wright 1954; Niculescu-Persson, chapter 1
# level: 2
claim fnb_03 "A convex function has increasing increments":
  forall h in [0, inf); f in convex(R); a, b in R: a <= b => f(a + h) - f(a) <= f(b + h) - f(b)

# witness: on the line, h = 1, f(s) = abs(s), x0 = 2.001, x1 = 1.001, x2 = 0.001, z = 0 with subgradient 0
# level: 3
false fnb_04 "Length of the second proximal step":
  forall h in (0, inf); f in convex(hilbert); x0, x1, x2, z in hilbert: grad(f, z) = 0 and x0 - x1 = h*grad(f, x1) and x1 - x2 = h*grad(f, x2) => norm(x2 - x1)^2 <= 0.249*norm(x0 - z)^2

# basis: bound each function by the other point's maximum
# level: 1
claim fnb_05 "The maximum of two Lipschitz functions":
  forall K, M in (0, inf); f in lipschitz(hilbert, K); g in lipschitz(hilbert, M); x, y in hilbert: abs(max(f(x), g(x)) - max(f(y), g(y))) <= max(K, M)*norm(x - y)

# witness: on the line, C = [0, 1], x = -1, y = 1
# level: 1
false fnb_06 "A projection preserves midpoints":
  forall C in convex_set(hilbert); x, y in hilbert: proj(C, (x + y)/2) = (proj(C, x) + proj(C, y))/2

# basis: Karamata 1932; Hardy-Littlewood-Polya, Theorem 108
# level: 3
claim fnb_07 "Karamata's inequality for three numbers":
  forall f in convex(R); a1, a2, a3, b1, b2, b3 in R: b1 >= b2 >= b3 and a1 >= b1 and a1 + a2 >= b1 + b2 and a1 + a2 + a3 = b1 + b2 + b3 => f(a1) + f(a2) + f(a3) >= f(b1) + f(b2) + f(b3)

# basis: Shaked-Shanthikumar, Theorem 1.A.1
# level: 1
claim fnb_08 "An ordered coupling gives stochastic order":
  forall f in increasing(R); X, Y in random: X <= Y => E(f(X)) <= E(f(Y))

# witness: on the line, m = 1, L = 2, f(s) = s^2, x = 1, y = 0
# level: 1
false fnb_09 "The gradient is Lipschitz with the constant of strong convexity":
  forall m in (0, inf); L in [m, inf); f in convex(hilbert, strong=m, smooth=L); x, y in hilbert: norm(grad(f, x) - grad(f, y)) <= m*norm(x - y)

# basis: Jensen's inequality, conditionally and then plainly
# level: 2
claim fnb_10 "Conditioning lowers the mean of a convex function":
  forall f in convex(R); X, Y in random: f(E(X)) <= E(f(E(X | Y))) <= E(f(X))

# basis: convexity at the midpoint
# level: 1
claim fnb_11 "Second differences of a convex function":
  forall p in [1, inf); f in convex(lp(p)); x, y in lp(p): f(x + y) - 2*f(x) + f(x - y) >= 0

# basis: the subgradient inequality at the new point
# level: 1
claim fnb_12 "A proximal step decreases the value":
  forall h in (0, inf); f in convex(hilbert); x, u in hilbert: u + h*grad(f, u) = x => f(u) + norm(x - u)^2/h <= f(x)

# witness: on the line, L = 1, f(s) = s, C = [0, 2], x = 2, z = 0
# level: 2
false fnb_13 "A projected step obeys the unconstrained tight bound":
  forall L in (0, inf); f in convex(hilbert, smooth=L); C in convex_set(hilbert); x, z in C: let T(u) = proj(C, u - grad(f, u)/L); T(z) = z => f(T(x)) - f(z) <= L*norm(x - z)^2/6

# basis: Nesterov, Introductory Lectures, Theorem 2.1.15
# level: 3
claim fnb_14 "Contraction of the best constant step":
  forall m in (0, inf); L in [m, inf); f in convex(hilbert, strong=m, smooth=L); x, y in hilbert: let T(u) = u - 2*grad(f, u)/(m + L); norm(T(x) - T(y)) <= ((L - m)/(L + m))*norm(x - y)

# basis: Alber 1996; differentiate the distance along a segment
# level: 2
claim fnb_15 "Variational inequality of the metric projection in L^p":
  forall p in (1, inf); C in convex_set(lp(p)); x in lp(p); z in C: sip(x - proj(C, x), z - proj(C, x)) <= 0

# witness: on the line, p = 2, f(s) = s, g(s) = -s, x = 1, y = -1
# level: 2
false fnb_16 "The minimum of two convex functions is convex":
  forall p in [1, inf); f, g in convex(lp(p)); x, y in lp(p): let h(u) = min(f(u), g(u)); h((x + y)/2) <= (h(x) + h(y))/2

# basis: Bonnans-Shapiro, Proposition 4.32
# level: 2
claim fnb_17 "A Lipschitz perturbation moves the minimiser little":
  forall m, M in (0, inf); f in convex(hilbert, strong=m); g in convex(hilbert, lipschitz=M); x, y in hilbert: grad(f, x) = 0 and grad(f, y) + grad(g, y) = 0 => norm(x - y) <= M/m

# basis: Srebro-Sridharan-Tewari 2010, Lemma 2.1; the descent lemma in the steepest direction
# level: 2
claim fnb_18 "A smooth function bounded below bounds its own gradient":
  forall L in (0, inf); f in differentiable(normed, smooth=L); x in normed: norm(grad(f, x))^2 <= 2*L*(f(x) - inf(f))

# witness: f(s) = s^2, X = -1 or 2 with masses 2/3 and 1/3
# level: 1
false fnb_19 "The delta method as an upper bound":
  forall f in convex(R); X in random: Var(f(X)) <= grad(f, E(X))^2*Var(X)

# basis: Bubeck, Convex Optimization, Lemma 3.1
# level: 1
claim fnb_20 "Pythagoras' inequality for a projection":
  forall C in convex_set(hilbert); x, z in hilbert: z in C => norm(proj(C, x) - z)^2 + norm(x - proj(C, x))^2 <= norm(x - z)^2

# basis: Nesterov, Introductory Lectures, Theorem 2.2.7
# level: 3
claim fnb_21 "Lower bound from the gradient mapping":
  forall m in (0, inf); L in [m, inf); f in convex(hilbert, strong=m, smooth=L); C in convex_set(hilbert); x in hilbert; y in C: let u = proj(C, x - grad(f, x)/L); let g = L*(x - u); f(y) >= f(u) + sip(g, y - x) + norm(g)^2/(2*L) + (m/2)*norm(y - x)^2

# basis: Beck, First-Order Methods, Example 5.5
# level: 2
claim fnb_22 "The squared distance to a convex set is smooth":
  forall C in convex_set(hilbert); x, y in hilbert: let r(u) = u - proj(C, u); 0 <= norm(r(y))^2 - norm(r(x))^2 - 2*sip(r(x), y - x) <= norm(y - x)^2

# basis: Guler 1991, Theorem 2.1
# level: 3
claim fnb_23 "Rate of the proximal point method":
  forall n in 1..inf; h[1..n] in (0, inf); f in convex(hilbert); x[0..n], z in hilbert: all(x[k - 1] - x[k] = h[k]*grad(f, x[k]) for k in 1..n) => f(x[n]) - f(z) <= norm(x[0] - z)^2/(2*sum(h[k] for k in 1..n))

# witness: on the line, L = 1, f(s) = s^2/2 for abs(s) <= 1 and abs(s) - 1/2 beyond, x0 = 7.582, z = 0
# level: 3
false fnb_24 "The best two step lengths":
  forall L in (0, inf); f in convex(hilbert, smooth=L); x0, z in hilbert: let x1 = x0 - 1.414*grad(f, x0)/L; let x2 = x1 - 1.877*grad(f, x1)/L; grad(f, z) = 0 => f(x2) - f(z) <= 0.0659*L*norm(x0 - z)^2

# basis: Bauschke-Combettes, chapter 23
# level: 2
claim fnb_25 "The proximal map of a strongly convex function contracts":
  forall m, h in (0, inf); f in convex(hilbert, strong=m); x, y, u, v in hilbert: x - u = h*grad(f, u) and y - v = h*grad(f, v) => norm(u - v) <= norm(x - y)/(1 + h*m)

# witness: M = 1, x = (1, 0), y = (0, 1), f(-1, -1) = 0, f(1, -1) = f(-1, 1) = 2, f(1, 1) = 2.8
# level: 3
false fnb_26 "The Gaussian Poincare constant for two signs":
  forall M in (0, inf); f in lipschitz(hilbert, M); x, y in hilbert; e1, e2 in rademacher: norm(x) = 1 and norm(y) = 1 and sip(x, y) = 0 => Var(f(e1*x + e2*y)) <= M^2

# basis: Nesterov, Introductory Lectures, Theorem 2.1.10
# level: 1
claim fnb_27 "Subgradients of a strongly convex function move apart":
  forall m in (0, inf); f in convex(normed, strong=m); x, y in normed: norm(grad(f, x) - grad(f, y)) >= m*norm(x - y)

# witness: on the line, M = 1, f(s) = abs(s - 3), x = 1
# level: 2
false fnb_28 "The gap of a Lipschitz convex function by the norm of the point":
  forall M in (0, inf); f in convex(normed, lipschitz=M); x in normed: f(x) - inf(f) <= M*norm(x)

# basis: Kim-Fessler 2021, Theorem 5.1
# level: 3
claim fnb_29 "Gradient norm after two steps, by the initial gap":
  forall L in (0, inf); f in convex(hilbert, smooth=L); x0 in hilbert: let x1 = x0 - grad(f, x0)/L; let x2 = x1 - grad(f, x1)/L; norm(grad(f, x2))^2 <= 2*L*(f(x0) - inf(f))/5

# basis: Bubeck, Convex Optimization, Theorem 3.2
# level: 2
claim fnb_30 "Rate of the averaged subgradient method":
  forall n in 1..inf; M, h in (0, inf); f in convex(hilbert, lipschitz=M); x[0..n], z in hilbert: all(x[k + 1] = x[k] - h*grad(f, x[k]) for k in 0..n - 1) => f(sum(x[k] for k in 0..n - 1)/n) - f(z) <= norm(x[0] - z)^2/(2*n*h) + h*M^2/2
