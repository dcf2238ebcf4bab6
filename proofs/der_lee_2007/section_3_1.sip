# Der and Lee, section 3.1: existence and uniqueness

# The data are a unit vector x and its negative. No feasible functional has a norm below 1, so u
# and v are both minimisers.
false l1_unique "Opening of 3.1: uniqueness for (6) in L^1, which the paper denies; 2 points":
  forall x, u, v in functions:
    integral(abs(x)) = 1 and abs(u) <= 1 and abs(v) <= 1
    and integral(u*x) >= 1 and integral(v*x) >= 1 => u = v

# Likewise, with u and v the densities of two measures. On finitely many atoms x is continuous.
false continuous_unique "Opening of 3.1: uniqueness in C(K), which the paper denies; 2 points":
  forall x, u, v in functions:
    abs(x) <= 1 and integral(abs(u)) <= 1 and integral(abs(v)) <= 1
    and integral(u*x) >= 1 and integral(v*x) >= 1 => u = v

# If no generality were lost, data that can be separated could be separated with b = 0. On a line,
# two such points could then not lie on the same side of the origin. The gap is only in the
# argument, and the correction closes it.
false zero_offset "Before Theorem 3: b = 0 without loss of generality; 2 points on a line":
  forall w, b, x1, x2 in R: w*x1 + b >= 1 and -(w*x2 + b) >= 1 => x1*x2 <= 0

# The points x are positive and the points z negative. The constraints on their differences hold
# whenever some offset is feasible, and are enough to find one. They cut out a closed convex set of
# functionals, to which the paper's argument applies.
claim zero_offset_corrected "Before Theorem 3: b can be eliminated instead":
  forall m, n in 1..inf; w, x[1..m], z[1..n] in smooth: let b = 1 - min(sip(w, x[i]) for i in 1..m);
    all(sip(w, x[i] - z[j]) >= 2 for i in 1..m for j in 1..n)
    => all(sip(w, x[i]) + b >= 1 for i in 1..m) and all(sip(w, z[j]) + b <= -1 for j in 1..n)

claim zero_offset_corrected_necessary "Before Theorem 3: eliminating b loses no feasible w":
  forall b in R; w, x, z in smooth: sip(w, x) + b >= 1 and sip(w, z) + b <= -1 => sip(w, x - z) >= 2

# This reading is true, but the new origin depends on the solution whose existence is to be shown.
claim zero_offset_corrected_origin "Before Theorem 3: b = 0 once the origin is on the hyperplane":
  forall b in R; w, x, z in smooth: sip(w, z) + b = 0 => sip(w, x) + b = sip(w, x - z)

# The midpoint of two nearest points lies in the convex set too, so it is no nearer.
claim nearest_unique "Before Theorem 3: a convex set in L^p has at most one point nearest to 0"
  using strict_convexity(p = p, x = u, y = v):
  forall p in (1, inf); u, v in lp(p): norm(u) = norm(v) and norm(u + v) >= 2*norm(u) => u = v
