# Der and Lee, section 3.3: the Lagrange dual
#
# A functional is given by its representer u, as Theorem 2 allows. In the formulas the labels y may
# be any real numbers.

claim lagrangian_minimum "Before (15): the Lagrangian is least at the w of (11)":
  forall m in 1..inf; λ[1..m] in [0, inf); b, y[1..m] in R; u, x[1..m] in smooth:
    let w = sum(λ[i]*y[i]*x[i] for i in 1..m);
    let L(v) = norm(v)^2/2 + sum(λ[i]*(1 - y[i]*(b + sip(v, x[i]))) for i in 1..m);
    L(u) >= L(w)

# These are the terms of the Lagrangian that hold the offset. At a minimum, neither of two other
# offsets makes them smaller.
claim offset_stationary "Before (15): a minimum over b balances the multipliers":
  forall m in 1..inf; λ[1..m] in [0, inf); b, y[1..m] in R:
    let s = sum(λ[i]*y[i] for i in 1..m);
    -b*s <= -(b + 1)*s and -b*s <= -(b - 1)*s => s = 0

claim step_15 "(15): the offset drops out of the Lagrangian":
  forall m in 1..inf; λ[1..m] in [0, inf); b, y[1..m] in R; w, x[1..m] in smooth:
    sum(λ[i]*y[i] for i in 1..m) = 0 =>
      sum(λ[i]*(1 - y[i]*(b + sip(w, x[i]))) for i in 1..m)
      = sum(λ[i]*(1 - y[i]*sip(w, x[i])) for i in 1..m)

claim step_16 "(16): the sum moves into the s.i.p.":
  forall m in 1..inf; λ[1..m] in [0, inf); y[1..m] in R; w, x[1..m] in smooth:
    sum(λ[i]*(1 - y[i]*sip(w, x[i])) for i in 1..m)
    = sum(λ[i] for i in 1..m) - sip(w, sum(λ[i]*y[i]*x[i] for i in 1..m))

claim step_17 "(17): the dual function, from (15)":
  forall m in 1..inf; λ[1..m] in [0, inf); y[1..m] in R; x[1..m] in smooth:
    let w = sum(λ[i]*y[i]*x[i] for i in 1..m);
    norm(w)^2/2 + sum(λ[i]*(1 - y[i]*sip(w, x[i])) for i in 1..m)
    = -norm(w)^2/2 + sum(λ[i] for i in 1..m)

# Two choices of multipliers give the vectors v and w, and the sums r and s, which are linear in
# the multipliers.
claim dual_concave "(18): its objective is concave":
  forall t in [0, 1]; r, s in R; v, w in normed:
    t*r + (1 - t)*s - norm(t*v + (1 - t)*w)^2/2 >= t*(r - norm(v)^2/2) + (1 - t)*(s - norm(w)^2/2)

claim weak_duality "(18): none of its values exceeds a feasible cost of (6)":
  forall m in 1..inf; λ[1..m] in [0, inf); b, y[1..m] in R; u, x[1..m] in smooth:
    let w = sum(λ[i]*y[i]*x[i] for i in 1..m);
    sum(λ[i]*y[i] for i in 1..m) = 0 and all(y[i]*(sip(u, x[i]) + b) >= 1 for i in 1..m)
    => -norm(w)^2/2 + sum(λ[i] for i in 1..m) <= norm(u)^2/2

claim offset_from_slackness "After (18): complementary slackness gives the formula for the offset":
  forall λ in (0, inf); y, b in R; w, x in smooth:
    λ*(1 - y*(sip(w, x) + b)) = 0 => b = 1/y - sip(w, x)

claim multipliers_from_slackness "After (18): it also gives the sum of the multipliers":
  forall m in 1..inf; b, λ[1..m], y[1..m] in R; x[1..m] in smooth:
    let w = sum(λ[i]*y[i]*x[i] for i in 1..m);
    sum(λ[i]*y[i] for i in 1..m) = 0 and all(λ[i]*(1 - y[i]*(sip(w, x[i]) + b)) = 0 for i in 1..m)
    => sum(λ[i] for i in 1..m) = norm(w)^2

# So if w is feasible itself it solves (6), and by the last claim (18) has the same value.
claim optimality "After (18): at the optimality conditions no feasible u is shorter than w":
  forall m in 1..inf; λ[1..m] in [0, inf); b, c, y[1..m] in R; u, x[1..m] in smooth:
    let w = sum(λ[i]*y[i]*x[i] for i in 1..m);
    sum(λ[i]*y[i] for i in 1..m) = 0 and all(λ[i]*(1 - y[i]*(sip(w, x[i]) + b)) = 0 for i in 1..m)
    and all(y[i]*(sip(u, x[i]) + c) >= 1 for i in 1..m) => norm(w) <= norm(u)
