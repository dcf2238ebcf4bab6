# Lemmas for the rates of iterative methods, which cite them by name.

claim average_of_points "Jensen's inequality":
  forall m in 0..inf; n in m..inf; f in convex(normed); w[m..n] in [0, inf); x[m..n] in normed:
    let c = sum(w[k] for k in m..n);
    c*f(sum(w[k]*x[k] for k in m..n)/c) <= sum(w[k]*f(x[k]) for k in m..n)

claim product_below_squares:
  forall s in (0, inf); a, b, c, d in R: c <= a*b and s*b^2 <= d => 2*c <= d + a^2/s

claim bregman_young "Young's inequality for the Bregman divergence"
  using convexity(p = p, x = x, y = y - x), own_sip(x = x),
    product_below_squares(s = p - 1, a = norm(u), b = norm(y - x), c = u(x - y), d = d):
  forall p in (1, 2]; x, y in lp(p); u in dual(lp(p)):
    let d = norm(y)^2 - 2*sip(x, y) + norm(x)^2; 2*u(x - y) <= d + norm(u)^2/(p - 1)

claim three_points:
  forall p in (1, inf); x, y, z in lp(p); u in dual(lp(p)):
    dual(y) = dual(x) - u => u(y - z) = sip(x, y - z) - sip(y, y - z)

claim mirror_step "the mirror descent lemma"
  using bregman_young(p = p, x = x, y = y, u = u), three_points(p = p, x = x, y = y, z = z, u = u):
  forall p in (1, 2]; x, y, z in lp(p); u in dual(lp(p)):
    dual(y) = dual(x) - u
    => 2*u(x - z) <= norm(x)^2 - 2*sip(x, z) - norm(y)^2 + 2*sip(y, z) + norm(u)^2/(p - 1)
