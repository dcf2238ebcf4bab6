# Convex and increasing functions on R. The methods for their values cite these by name.

claim slopes_rise "the monotonicity of slopes":
  forall f in convex(R); x, y in R: x <= y => grad(f, x) <= grad(f, y)

claim association "Chebyshev's association inequality":
  forall f, g in increasing(R); X in random: E(f(X))*E(g(X)) <= E(f(X)*g(X))
