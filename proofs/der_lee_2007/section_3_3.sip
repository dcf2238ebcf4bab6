# Der and Lee, section 3.3: the Lagrange dual
#
# A functional is given by its representer u, as Theorem 2 allows. In the formulas the labels y may
# be any real numbers.

claim lagrangian_minimum "Before (15): the Lagrangian is least at the w of (11); 3 points":
  forall λ1, λ2, λ3 in [0, inf); y1, y2, y3, b in R; u, x1, x2, x3 in smooth:
    let w = λ1*y1*x1 + λ2*y2*x2 + λ3*y3*x3;
    norm(u)^2/2 + λ1*(1 - y1*(b + sip(u, x1))) + λ2*(1 - y2*(b + sip(u, x2)))
      + λ3*(1 - y3*(b + sip(u, x3)))
    >= norm(w)^2/2 + λ1*(1 - y1*(b + sip(w, x1))) + λ2*(1 - y2*(b + sip(w, x2)))
      + λ3*(1 - y3*(b + sip(w, x3)))

# These are the terms of the Lagrangian that hold the offset. At a minimum, neither of two other
# offsets makes them smaller.
claim offset_stationary "Before (15): a minimum over b balances the multipliers; 3 points":
  forall λ1, λ2, λ3 in [0, inf); y1, y2, y3, b in R: let s = λ1*y1 + λ2*y2 + λ3*y3;
    -b*s <= -(b + 1)*s and -b*s <= -(b - 1)*s => s = 0

claim step_15 "(15): the offset drops out of the Lagrangian; 3 points":
  forall λ1, λ2, λ3 in [0, inf); y1, y2, y3, b in R; w, x1, x2, x3 in smooth:
    λ1*y1 + λ2*y2 + λ3*y3 = 0 =>
      λ1*(1 - y1*(b + sip(w, x1))) + λ2*(1 - y2*(b + sip(w, x2))) + λ3*(1 - y3*(b + sip(w, x3)))
      = λ1*(1 - y1*sip(w, x1)) + λ2*(1 - y2*sip(w, x2)) + λ3*(1 - y3*sip(w, x3))

claim step_16 "(16): the sum moves into the s.i.p.; 3 points":
  forall λ1, λ2, λ3 in [0, inf); y1, y2, y3 in R; w, x1, x2, x3 in smooth:
    λ1*(1 - y1*sip(w, x1)) + λ2*(1 - y2*sip(w, x2)) + λ3*(1 - y3*sip(w, x3))
    = λ1 + λ2 + λ3 - sip(w, λ1*y1*x1 + λ2*y2*x2 + λ3*y3*x3)

claim step_17 "(17): the dual function, from (15); 3 points":
  forall λ1, λ2, λ3 in [0, inf); y1, y2, y3 in R; x1, x2, x3 in smooth:
    let w = λ1*y1*x1 + λ2*y2*x2 + λ3*y3*x3;
    norm(w)^2/2 + λ1*(1 - y1*sip(w, x1)) + λ2*(1 - y2*sip(w, x2)) + λ3*(1 - y3*sip(w, x3))
    = -norm(w)^2/2 + λ1 + λ2 + λ3

# Two choices of multipliers give the vectors v and w, and the sums r and s, which are linear in
# the multipliers.
claim dual_concave "(18): its objective is concave, for any number of points":
  forall t in [0, 1]; r, s in R; v, w in normed:
    t*r + (1 - t)*s - norm(t*v + (1 - t)*w)^2/2 >= t*(r - norm(v)^2/2) + (1 - t)*(s - norm(w)^2/2)

claim weak_duality "(18): none of its values exceeds a feasible cost of (6); 3 points":
  forall λ1, λ2, λ3 in [0, inf); y1, y2, y3, b in R; u, x1, x2, x3 in smooth:
    let w = λ1*y1*x1 + λ2*y2*x2 + λ3*y3*x3;
    λ1*y1 + λ2*y2 + λ3*y3 = 0
    and y1*(sip(u, x1) + b) >= 1 and y2*(sip(u, x2) + b) >= 1 and y3*(sip(u, x3) + b) >= 1
    => -norm(w)^2/2 + λ1 + λ2 + λ3 <= norm(u)^2/2

claim offset_from_slackness "After (18): complementary slackness gives the formula for the offset":
  forall λ in (0, inf); y, b in R; w, x in smooth:
    λ*(1 - y*(sip(w, x) + b)) = 0 => b = 1/y - sip(w, x)

claim multipliers_from_slackness "After (18): it also gives the sum of the multipliers; 3 points":
  forall λ1, λ2, λ3, y1, y2, y3, b in R; x1, x2, x3 in smooth:
    let w = λ1*y1*x1 + λ2*y2*x2 + λ3*y3*x3;
    λ1*y1 + λ2*y2 + λ3*y3 = 0 and λ1*(1 - y1*(sip(w, x1) + b)) = 0
    and λ2*(1 - y2*(sip(w, x2) + b)) = 0 and λ3*(1 - y3*(sip(w, x3) + b)) = 0
    => λ1 + λ2 + λ3 = norm(w)^2
