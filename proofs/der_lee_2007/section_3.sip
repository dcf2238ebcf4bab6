# Der and Lee, section 3: hard-margin classification

claim hilbert_self_dual "Before Lemma 1: in a Hilbert space the duality map is linear":
  forall a in R; v, w in hilbert: dual(a*v + w) = a*dual(v) + dual(w)

claim distance_bound "Lemma 1: no point of the hyperplane is nearer than the formula says":
  forall b in R; w, x, x0 in smooth:
    sip(w, x) + b = 0 => norm(x0 - x) >= abs(sip(w, x0) + b)/norm(w)

claim distance_bound_functional "Lemma 1: the same for any functional, in any normed space":
  forall b in R; u in dual(normed); x, x0 in normed:
    u(x) + b = 0 => norm(x0 - x) >= abs(u(x0) + b)/norm(u)

claim distance_attained_functional "Lemma 1: in L^p that distance is attained, for any functional":
  forall p in (1, inf); b in R; u in dual(lp(p)); x0 in lp(p):
    let x = x0 - (u(x0) + b)/norm(u)^2*dual(u);
    u(x) + b = 0 and norm(x0 - x) = abs(u(x0) + b)/norm(u)

claim distance_attained "Lemma 1: one point of the hyperplane is exactly that near":
  forall b in R; w, x0 in smooth: let x = x0 - (sip(w, x0) + b)/norm(w)^2*w;
    sip(w, x) + b = 0 and norm(x0 - x) = abs(sip(w, x0) + b)/norm(w)

claim canonical_form "Before (5): a separating hyperplane rescales to canonical form":
  forall m in 1..inf; b, y[1..m] in R; w, x[1..m] in smooth:
    let c = min(y[i]*(sip(w, x[i]) + b) for i in 1..m);
    c > 0 => min(y[i]*(sip(w/c, x[i]) + b/c) for i in 1..m) = 1

# Here x is a data point and z lies on the hyperplane. Lemma 1 gives equality at the closest points.
claim canonical_margin "Before (5): in canonical form the margin is at least the reciprocal norm":
  forall b, y in R; w, x, z in smooth:
    abs(y) = 1 and y*(sip(w, x) + b) >= 1 and sip(w, z) + b = 0 => norm(x - z) >= 1/norm(w)

claim same_program "(6): in L^p the duality map turns the cost and constraints of (5) into its own":
  forall p in (1, inf); b, y in R; w, x in lp(p):
    norm(dual(w)) = norm(w) and y*(sip(dual(x), dual(w)) + b) = y*(sip(w, x) + b)

false data_program_convex "After (6): convexity of a constraint of (5), which the paper denies":
  forall v, w, x in lp(4): sip(v, x) >= 1 and sip(w, x) >= 1 => sip((v + w)/2, x) >= 1

# The space here is the dual, with the functionals f and g and the image x of a data point. With no
# offsets this says that the sets of section 3.1 are convex.
claim dual_program_convex "After (6): its constraints and its cost are convex":
  forall t in [0, 1]; a, b, y in R; f, g, x in smooth: let h = t*f + (1 - t)*g;
    y*(sip(x, f) + a) >= 1 and y*(sip(x, g) + b) >= 1 =>
      y*(sip(x, h) + t*a + (1 - t)*b) >= 1 and norm(h) <= t*norm(f) + (1 - t)*norm(g)
