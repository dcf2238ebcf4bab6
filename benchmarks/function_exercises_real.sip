# Convex, Lipschitz and increasing functions of numbers, of random variables and in sums.
# Levels. 1 an identity or one lemma, 2 a textbook exercise, 3 a named theorem.
# Labels and levels are model-labelled. Each claim is a standard result, stated from memory, and
# the attributions in the titles are unchecked.

# level: 2
claim fr_01 "The slopes of two chords":
  forall f in convex(R); a, b, c, d in R: a < b <= c < d => (f(b) - f(a))/(b - a) <= (f(d) - f(c))/(d - c)

# level: 1
claim fr_02 "Jensen's inequality for three weights":
  forall f in convex(R); r, s, t in [0, 1]; a, b, c in R: r + s + t = 1 => f(r*a + s*b + t*c) <= r*f(a) + s*f(b) + t*f(c)

# level: 2
claim fr_03 "Karamata's inequality for two numbers":
  forall f in convex(R); a, b, x, y in R: a >= x >= y and a + b = x + y => f(a) + f(b) >= f(x) + f(y)

# level: 3
claim fr_04 "Karamata's inequality for three numbers":
  forall f in convex(R); a, b, c, x, y, z in R: x >= y >= z and a >= x and a + b >= x + y and a + b + c = x + y + z => f(a) + f(b) + f(c) >= f(x) + f(y) + f(z)

# level: 3
claim fr_05 "Karamata's inequality for four numbers":
  forall f in convex(R); a, b, c, d, x, y, z, w in R: x >= y >= z >= w and a >= x and a + b >= x + y and a + b + c >= x + y + z and a + b + c + d = x + y + z + w => f(a) + f(b) + f(c) + f(d) >= f(x) + f(y) + f(z) + f(w)

# level: 3
claim fr_06 "Petrović's inequality for three numbers":
  forall f in convex(R); a, b, c in [0, inf): f(a) + f(b) + f(c) <= f(a + b + c) + 2*f(0)

# level: 3
claim fr_07 "Popoviciu's inequality":
  forall f in convex(R); x, y, z in R: (f(x) + f(y) + f(z))/3 + f((x + y + z)/3) >= (2/3)*(f((x + y)/2) + f((y + z)/2) + f((z + x)/2))

# level: 2
claim fr_08 "Superadditivity":
  forall f in convex(R); a, b in [0, inf): f(0) <= 0 => f(a) + f(b) <= f(a + b)

# level: 2
claim fr_09 "The maximum is at an end":
  forall f in convex(R); a, b, x in R: a <= x <= b => f(x) <= max(f(a), f(b))

# level: 2
claim fr_10 "A convex function is star-shaped":
  forall f in convex(R); a, b in (0, inf): f(0) <= 0 and a <= b => f(a)/a <= f(b)/b

# level: 2
claim fr_11 "Increments grow":
  forall f in convex(R); x, y in R; h in [0, inf): x <= y => f(x + h) - f(x) <= f(y + h) - f(y)

# level: 3
claim fr_12 "The Jensen-Mercer inequality":
  forall f in convex(R); a, b, x, y in R; t in [0, 1]: a <= x <= b and a <= y <= b => f(a + b - t*x - (1 - t)*y) <= f(a) + f(b) - t*f(x) - (1 - t)*f(y)

# level: 3
claim fr_13 "Szegő's inequality for three numbers":
  forall f in convex(R); a, b, c in R: a >= b >= c => f(a - b + c) <= f(a) - f(b) + f(c)

# level: 2
claim fr_14 "A convex function that has risen goes on rising":
  forall f in convex(R); a, b, c in R: a < b <= c and f(a) <= f(b) => f(b) <= f(c)

# level: 2
claim fr_15 "The perspective is subadditive":
  forall f in convex(R); s, t in (0, inf); x, y in R: (s + t)*f((x + y)/(s + t)) <= s*f(x/s) + t*f(y/t)

# level: 1
claim fr_16 "Rearrangement":
  forall f, g in increasing(R); x, y in R: f(x)*g(y) + f(y)*g(x) <= f(x)*g(x) + f(y)*g(y)

# level: 2
claim fr_17 "Chebyshev's inequality for three numbers":
  forall f, g in increasing(R); x, y, z in R: (f(x) + f(y) + f(z))*(g(x) + g(y) + g(z)) <= 3*(f(x)*g(x) + f(y)*g(y) + f(z)*g(z))

# level: 3
claim fr_18 "Schur's inequality with an increasing weight":
  forall f in increasing(R); x, y, z in R: x >= y >= z and f(z) >= 0 => f(x)*(x - y)*(x - z) + f(y)*(y - x)*(y - z) + f(z)*(z - x)*(z - y) >= 0

# level: 1
claim fr_19 "A composition of increasing functions":
  forall f, g in increasing(R); x, y in R: x <= y => g(f(x)) <= g(f(y))

# level: 2
claim fr_20 "An increasing function of a convex one is quasiconvex":
  forall f in convex(R); g in increasing(R); x, y in R: g(f((x + y)/2)) <= max(g(f(x)), g(f(y)))

# level: 1
claim fr_21 "A composition of Lipschitz functions":
  forall K, M in (0, inf); f in lipschitz(R, K); g in lipschitz(R, M); x, y in R: abs(g(f(x)) - g(f(y))) <= K*M*abs(x - y)

# level: 1
claim fr_22 "A Lipschitz function of a norm":
  forall M in (0, inf); f in lipschitz(R, M); x, y in normed: abs(f(norm(x)) - f(norm(y))) <= M*norm(x - y)

# level: 1
claim fr_23 "An increasing function of the exponential":
  forall f in increasing(R); t in R: f(1 + t) <= f(exp(t))

# level: 1
claim fr_24 "An increasing function of a norm":
  forall f in increasing(R); x, y in normed: f(norm(x + y)) <= f(norm(x) + norm(y))

# level: 2
claim fr_25 "Fixed points of a contraction":
  forall q in [0, 1); f in lipschitz(R, q); x, z in R: f(z) = z => abs(x - z) <= abs(x - f(x))/(1 - q)

# level: 2
claim fr_26 "Jensen's inequality":
  forall f in convex(R); X in random: f(E(X)) <= E(f(X))

# level: 2
claim fr_27 "Jensen's inequality for vectors":
  forall f in convex(normed); X in random(normed): f(E(X)) <= E(f(X))

# level: 2
claim fr_28 "The conditional Jensen inequality":
  forall f in convex(R); X, Y in random: f(E(X | Y)) <= E(f(X) | Y)

# level: 3
claim fr_29 "The Rao-Blackwell theorem":
  forall f in convex(R); t in R; X, Y in random: E(f(E(X | Y) - t)) <= E(f(X - t))

# level: 2
claim fr_30 "Jensen's gap under strong convexity":
  forall m in (0, inf); f in convex(R, strong=m); X in random: E(f(X)) - f(E(X)) >= m*Var(X)/2

# level: 2
claim fr_31 "Jensen's gap of a smooth function":
  forall L in (0, inf); f in differentiable(R, smooth=L); X in random: E(f(X)) - f(E(X)) <= L*Var(X)/2

# level: 2
claim fr_32 "Jensen's gap of a smooth function of vectors":
  forall L in (0, inf); f in convex(hilbert, smooth=L); X in random(hilbert): E(f(X)) - f(E(X)) <= L*E(norm(X - E(X))^2)/2

# level: 2
claim fr_33 "Jensen's gap of a Lipschitz function":
  forall M in (0, inf); f in lipschitz(R, M); X in random: abs(E(f(X)) - f(E(X))) <= M*E(abs(X - E(X)))

# level: 3
claim fr_34 "The Edmundson-Madansky inequality":
  forall f in convex(R); a, b in R; X in random: a < b and a <= X <= b => E(f(X)) <= ((b - E(X))*f(a) + (E(X) - a)*f(b))/(b - a)

# level: 2
claim fr_35 "Jensen's inequality with a density":
  forall f in convex(R); w, u in functions: w >= 0 and integral(w) = 1 => f(integral(w*u)) <= integral(w*f(u))

# level: 2
claim fr_36 "An f-divergence is nonnegative":
  forall f in convex(R); u, v in functions: u >= 0 and v > 0 and integral(u) = 1 and integral(v) = 1 and f(1) = 0 => integral(v*f(u/v)) >= 0

# level: 2
claim fr_37 "The variance of a Lipschitz function of a vector":
  forall M in (0, inf); f in lipschitz(hilbert, M); X in random(hilbert): Var(f(X)) <= M^2*E(norm(X - E(X))^2)

# level: 1
claim fr_38 "A variable and an increasing function of it":
  forall f in increasing(R); X in random: Cov(X, f(X)) >= 0

# level: 2
claim fr_39 "Association, with an independent copy":
  forall f, g in increasing(R); X, Y in random: iid(X, Y) => E(f(X)*g(X)) >= E(f(X))*E(g(Y))

# level: 2
claim fr_40 "Adding centred noise":
  forall f in convex(R); X, Y in random: independent(X, Y) and E(Y) = 0 => E(f(X + Y)) >= E(f(X))

# level: 2
claim fr_41 "Adding a martingale difference":
  forall f in convex(hilbert); X, Y in random(hilbert): E(Y | X) = 0 => E(f(X + Y)) >= E(f(X))

# level: 2
claim fr_42 "Symmetrisation":
  forall f in convex(R); X, Y in random: iid(X, Y) => E(f(X - E(X))) <= E(f(X - Y))

# level: 2
claim fr_43 "Contraction for one sign":
  forall f in convex(normed); t in [-1, 1]; x, y in normed; e in rademacher: E(f(x + t*e*y)) <= E(f(x + e*y))

# level: 2
claim fr_44 "A stochastic gradient step":
  forall L, h in (0, inf); f in differentiable(hilbert, smooth=L); x in hilbert; G in random(hilbert): E(G) = grad(f, x) => E(f(x - h*G)) <= f(x) - h*norm(grad(f, x))^2 + L*h^2*E(norm(G)^2)/2

# level: 2
claim fr_45 "A stochastic subgradient step":
  forall h in (0, inf); f in convex(hilbert); x, z in hilbert; G in random(hilbert): E(G) = grad(f, x) => E(norm(x - h*G - z)^2) <= norm(x - z)^2 - 2*h*(f(x) - f(z)) + h^2*E(norm(G)^2)

# level: 2
claim fr_46 "Jensen's inequality for averages":
  forall n in 1..inf; f in convex(R); x[1..n] in R: f(sum(x[i] for i in 1..n)/n) <= sum(f(x[i]) for i in 1..n)/n

# level: 2
claim fr_47 "Jensen's inequality with weights":
  forall n in 1..inf; f in convex(normed); w[1..n] in [0, inf); x[1..n] in normed: sum(w[i] for i in 1..n) = 1 => f(sum(w[i]*x[i] for i in 1..n)) <= sum(w[i]*f(x[i]) for i in 1..n)

# level: 2
claim fr_48 "The log-sum inequality for any convex function":
  forall n in 1..inf; f in convex(R); a[1..n] in R; b[1..n] in (0, inf): sum(b[i] for i in 1..n)*f(sum(a[i] for i in 1..n)/sum(b[i] for i in 1..n)) <= sum(b[i]*f(a[i]/b[i]) for i in 1..n)

# level: 2
claim fr_49 "Jensen's gap for an average":
  forall n in 1..inf; m in (0, inf); f in convex(hilbert, strong=m); x[1..n] in hilbert: let c = sum(x[i] for i in 1..n)/n; f(c) + m*sum(norm(x[i] - c)^2 for i in 1..n)/(2*n) <= sum(f(x[i]) for i in 1..n)/n

# level: 3
claim fr_50 "Chebyshev's sum inequality":
  forall n in 1..inf; f, g in increasing(R); x[1..n] in R: sum(f(x[i]) for i in 1..n)*sum(g(x[i]) for i in 1..n) <= n*sum(f(x[i])*g(x[i]) for i in 1..n)

# level: 1
claim fr_51 "A sum of convex functions":
  forall n in 1..inf; t in [0, 1]; f[1..n] in convex(hilbert); x, y in hilbert: sum(f[i](t*x + (1 - t)*y) for i in 1..n) <= t*sum(f[i](x) for i in 1..n) + (1 - t)*sum(f[i](y) for i in 1..n)

# level: 1
claim fr_52 "Regret is at most its linearisation":
  forall n in 1..inf; f[1..n] in convex(hilbert); x[1..n], z in hilbert: sum(f[i](x[i]) - f[i](z) for i in 1..n) <= sum(sip(grad(f[i], x[i]), x[i] - z) for i in 1..n)

# level: 3
claim fr_53 "Petrović's inequality":
  forall n in 1..inf; f in convex(R); x[1..n] in [0, inf): sum(f(x[i]) for i in 1..n) <= f(sum(x[i] for i in 1..n)) + (n - 1)*f(0)

# level: 2
claim fr_54 "Doubly stochastic matrices":
  forall n in 1..inf; f in convex(R); a[1..n, 1..n] in [0, inf); x[1..n] in R: all(sum(a[i, j] for j in 1..n) = 1 for i in 1..n) and all(sum(a[i, j] for i in 1..n) = 1 for j in 1..n) => sum(f(sum(a[i, j]*x[j] for j in 1..n)) for i in 1..n) <= sum(f(x[i]) for i in 1..n)

# level: 2
claim fr_55 "An average of copies is smaller in the convex order":
  forall n in 1..inf; f in convex(R); X[1..n] in random: iid(X[i] for i in 1..n) => E(f(sum(X[i] for i in 1..n)/n)) <= E(f(X[1]))

# level: 2
claim fr_56 "Online to batch":
  forall n in 1..inf; f in convex(hilbert); x[1..n], z in hilbert: f(sum(x[i] for i in 1..n)/n) - f(z) <= sum(sip(grad(f, x[i]), x[i] - z) for i in 1..n)/n

# level: 3
claim fr_57 "Chebyshev's sum inequality with weights":
  forall n in 1..inf; f, g in increasing(R); w[1..n] in [0, inf); x[1..n] in R: sum(w[i] for i in 1..n) = 1 => sum(w[i]*f(x[i]) for i in 1..n)*sum(w[i]*g(x[i]) for i in 1..n) <= sum(w[i]*f(x[i])*g(x[i]) for i in 1..n)

# level: 2
claim fr_58 "Conditional association":
  forall f, g in increasing(R); X, Y in random: E(f(X) | Y)*E(g(X) | Y) <= E(f(X)*g(X) | Y)

# level: 2
claim fr_59 "The covariance of Lipschitz functions":
  forall K, M in (0, inf); f in lipschitz(R, K); g in lipschitz(R, M); X in random: abs(Cov(f(X), g(X))) <= K*M*Var(X)

# level: 2
claim fr_60 "Grüss's bound for an increasing function":
  forall f in increasing(R); a, b in R; X in random: a <= X <= b => Var(f(X)) <= (f(b) - f(a))^2/4

# level: 3
claim fr_61 "Talagrand's contraction for one sign":
  forall M in (0, inf); f in lipschitz(R, M); x, y in R; e, d in rademacher: E(max(e*f(x), e*f(y))) <= M*E(max(e*x, e*y))

# level: 2
claim fr_62 "A sign is largest in the convex order":
  forall f in convex(R); X in random; e in rademacher: -1 <= X <= 1 and E(X) = 0 => E(f(X)) <= E(f(e))

# level: 2
claim fr_63 "Scaling a centred variable":
  forall f in convex(R); t in [0, 1]; X in random: E(X) = 0 => E(f(t*X)) <= E(f(X))

# level: 2
claim fr_64 "Contraction of a coefficient":
  forall f in convex(normed); t in [-1, 1]; x, y in normed; e in rademacher: E(f(x + t*e*y)) <= E(f(x + e*y))

# level: 2
claim fr_65 "A rising convex function of the exponential":
  forall f in convex(R); s, t in R: grad(f, 0) >= 0 => f(exp((s + t)/2)) <= (f(exp(s)) + f(exp(t)))/2

# level: 2
claim fr_66 "The Dragomir-Ionescu inequality":
  forall f in convex(R); X in random: E(f(X)) - f(E(X)) <= Cov(X, grad(f, X))

# level: 3
claim fr_67 "The progress of a stochastic gradient step":
  forall m, L in (0, inf); h in (0, 1/L]; s in R; f in convex(hilbert, strong=m, smooth=L); x, z in hilbert; G in random(hilbert): E(G) = grad(f, x) and E(norm(G - E(G))^2) <= s^2 => E(f(x - h*G)) - f(z) <= (1 - h*m)*(f(x) - f(z)) + L*h^2*s^2/2

# level: 1
claim fr_68 "Jensen's inequality for a Gaussian variable":
  forall f in convex(R); X in gaussian: E(f(X)) >= f(0)

# level: 3
claim fr_69 "Harris's inequality for two variables":
  forall f, g in increasing(R); X, Y in random: independent(X, Y) => Cov(f(X + Y), g(X)) >= 0

# level: 3
claim fr_70 "Karamata's inequality":
  forall n in 1..inf; f in convex(R); x[1..n], y[1..n] in R: all(y[k] >= y[k + 1] for k in 1..n - 1) and all(sum(x[i] for i in 1..k) >= sum(y[i] for i in 1..k) for k in 1..n) and sum(x[i] for i in 1..n) = sum(y[i] for i in 1..n) => sum(f(x[i]) for i in 1..n) >= sum(f(y[i]) for i in 1..n)

# level: 3
claim fr_71 "The variance bound of variance-reduced gradients":
  forall n in 1..inf; L in (0, inf); f[1..n] in convex(hilbert, smooth=L); x, z in hilbert: sum(grad(f[i], z) for i in 1..n) = 0 => sum(norm(grad(f[i], x) - grad(f[i], z))^2 for i in 1..n) <= 2*L*sum(f[i](x) - f[i](z) for i in 1..n)

# level: 2
claim fr_72 "Midpoints around a cycle":
  forall n in 1..inf; f in convex(R); x[1..n + 1] in R: x[n + 1] = x[1] => sum(f((x[i] + x[i + 1])/2) for i in 1..n) <= sum(f(x[i]) for i in 1..n)

# level: 3
claim fr_73 "The Jensen-Mercer inequality with weights":
  forall n in 1..inf; f in convex(R); a, b in R; w[1..n] in [0, 1]; x[1..n] in [a, b]: sum(w[i] for i in 1..n) = 1 => f(a + b - sum(w[i]*x[i] for i in 1..n)) <= f(a) + f(b) - sum(w[i]*f(x[i]) for i in 1..n)

# level: 2
claim fr_74 "Smooth functions of variables with one mean":
  forall L in (0, inf); f in differentiable(R, smooth=L); X, Y in random: E(X) = E(Y) => abs(E(f(X)) - E(f(Y))) <= L*(Var(X) + Var(Y))/2

# level: 2
claim fr_75 "Association under a density":
  forall f in increasing(R); w, X in random: w >= 0 and E(w) = 1 => E(w*X)*E(w*f(X)) <= E(w*X*f(X))
