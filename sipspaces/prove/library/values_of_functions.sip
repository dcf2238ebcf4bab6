# Convex and increasing functions on R. The methods for their values cite these by name.

claim slopes_rise "the monotonicity of slopes":
  forall f in convex(R); x, y in R: x <= y => grad(f, x) <= grad(f, y)

claim association "Chebyshev's association inequality":
  forall f, g in increasing(R); X in random: E(f(X))*E(g(X)) <= E(f(X)*g(X))

claim karamata "Karamata's inequality":
  forall m in 0..inf; n in m..inf; f in convex(R); x[m..n], y[m..n] in R:
    all(y[k] >= y[k + 1] for k in m..n - 1)
    and all(sum(x[i] for i in m..k) >= sum(y[i] for i in m..k) for k in m..n)
    => sum(f(x[i]) - f(y[i]) for i in m..n) >= grad(f, y[n])*sum(x[i] - y[i] for i in m..n)
