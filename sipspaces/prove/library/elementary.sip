# The lemmas on which all others rest. Each is proved from the kernel's rules and the lemmas before
# it. After a change, run `python -m sipspaces.prove.build_library`.

claim absolute_value "the definition of the absolute value":
  forall a in R: a <= abs(a)

claim absolute_sum "the triangle inequality for numbers":
  forall a, b in R: abs(a + b) <= abs(a) + abs(b)

claim triangle "the triangle inequality":
  forall x, y in normed: norm(x + y) <= norm(x) + norm(y)

claim power_increasing "the strict monotonicity of powers":
  forall r in (0, inf); a in [0, inf); b in (a, inf): a^r < b^r

claim power_monotone "the monotonicity of powers":
  forall r in (0, inf); a in [0, inf); b in [a, inf): a^r <= b^r

claim power_decreasing "the monotonicity of negative powers":
  forall r in (-inf, 0); a in (0, inf); b in [a, inf): a^r >= b^r

claim cauchy_schwarz "the Cauchy-Schwarz inequality":
  forall x, y in hilbert: sip(x, y) <= norm(x)*norm(y)

claim exp_increasing "the monotonicity of exp":
  forall a in R; b in (a, inf): exp(a) < exp(b)

claim exp_tangent "the convexity of exp":
  forall a, b in R: exp(a) >= exp(b)*(1 + a - b)

claim log_tangent "the concavity of log":
  forall a, b in (0, inf): log(a) <= log(b) + (a - b)/b

claim exp_strictly "the strict convexity of exp":
  forall a, b in R: a != b => exp(a) > exp(b)*(1 + a - b)

claim log_strictly "the strict concavity of log":
  forall a, b in (0, inf): a != b => log(a) < log(b) + (a - b)/b

claim log_increasing "the strict monotonicity of log":
  forall a in (0, inf); b in (a, inf): log(a) < log(b)

claim log_monotone "the monotonicity of log":
  forall a in (0, inf); b in [a, inf): log(a) <= log(b)

claim power_in_exponent "the monotonicity of a power in its exponent":
  forall a in [1, inf); r in R; s in [r, inf): a^r <= a^s

claim asin_range "the range of asin":
  forall a in [-1, 1]: -pi/2 <= asin(a) <= pi/2

claim tangent_convex "the tangent of a convex power":
  forall r in [1, inf); a, b in [0, inf): a^r >= b^r + r*spow(b, r - 1)*(a - b)

claim tangent_concave "the tangent of a concave power":
  forall r in (0, 1]; a in [0, inf); b in (0, inf): a^r <= b^r + r*b^(r - 1)*(a - b)

claim tangent_negative "the tangent of a negative power":
  forall r in (-inf, 0); a, b in (0, inf): a^r >= b^r + r*b^(r - 1)*(a - b)

claim young "Young's inequality" using tangent_concave(r = t, a = a, b = b):
  forall t in (0, 1); a, b in [0, inf): a^t*b^(1 - t) <= t*a + (1 - t)*b

claim power_superadditive "the superadditivity of a convex power":
  forall r in [1, inf); a, b in [0, inf): a^r + b^r <= (a + b)^r

claim power_subadditive "the subadditivity of a concave power":
  forall r in (0, 1]; a, b in [0, inf): (a + b)^r <= a^r + b^r

claim power_convex "the convexity of a power"
  using tangent_convex(r = r, a = a, b = (s*a + t*b)/(s + t)),
    tangent_convex(r = r, a = b, b = (s*a + t*b)/(s + t)):
  forall r in [1, inf); s, t, a, b in [0, inf):
    (s*a + t*b)^r <= spow(s + t, r - 1)*(s*a^r + t*b^r)

claim power_concave "the concavity of a power"
  using tangent_concave(r = r, a = a, b = (s*a + t*b)/(s + t)),
    tangent_concave(r = r, a = b, b = (s*a + t*b)/(s + t)):
  forall r in (0, 1]; s, t, a, b in [0, inf):
    (s*a + t*b)^r >= (s + t)^(r - 1)*(s*a^r + t*b^r)

claim holder_positive "Hölder's inequality":
  forall t in (0, 1); f, g in functions:
    integral(abs(f)^t*abs(g)^(1 - t)) <= integral(abs(f))^t*integral(abs(g))^(1 - t)

claim absolute_integral "the triangle inequality for integrals":
  forall f in functions: abs(integral(f)) <= integral(abs(f))

claim holder "Hölder's inequality" using holder_positive(t = t, f = f, g = g):
  forall t in (0, 1); f, g, h in functions:
    abs(h) <= abs(f)^t*abs(g)^(1 - t) =>
      abs(integral(h)) <= integral(abs(f))^t*integral(abs(g))^(1 - t)

claim holder_chain "Hölder's inequality"
  using holder(t = t, f = f, g = g, h = h):
  forall t in (0, 1); c in R; f, g, h in functions:
    abs(h) <= abs(f)^t*abs(g)^(1 - t) and integral(abs(g)) <= c =>
      abs(integral(h)) <= integral(abs(f))^t*c^(1 - t)

claim weighted_sum
  using power_convex(r = p, s = s, t = t, a = abs(a)/s, b = abs(b)/t),
    power_monotone(r = p, a = abs(a + b), b = abs(a) + abs(b)):
  forall p in [1, inf); s, t in (0, inf); a, b in R:
    abs(a + b)^p <= (s + t)^(p - 1)*(s^(1 - p)*abs(a)^p + t^(1 - p)*abs(b)^p)

claim minkowski "Minkowski's inequality"
  using weighted_sum(p = p, a = f, b = g, s = integral(abs(f)^p)^(1/p), t = integral(abs(g)^p)^(1/p)):
  forall p in [1, inf); f, g in functions:
    integral(abs(f + g)^p)^(1/p) <= integral(abs(f)^p)^(1/p) + integral(abs(g)^p)^(1/p)

claim event_bound:
  forall a, m, s in R: m >= 0 and s >= 0 =>
    2*m*s*a <= m^2*a^2 + s^2*(sign(a)^2 + sign(a))/2

claim second_moment "the second moment method" using event_bound(a = X, m = E(X), s = E(X^2)):
  forall X in random: E(X) >= 0 => E(X)^2 <= P(X > 0)*E(X^2)

claim chernoff "Chernoff's bound":
  forall X in random: P(X >= 0) <= E(exp(X))

claim markov "Markov's inequality":
  forall r, t in (0, inf); X in random: t^r*P(X >= t) <= E(abs(X)^r)

claim dual_norm "the norm of the duality map":
  forall p in (1, inf); x in lp(p): norm(dual(x)) = norm(x)
