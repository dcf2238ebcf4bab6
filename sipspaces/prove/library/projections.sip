# The kernel knows proj(C, x) only as a point of C that is no further from x than any other.

claim nearest_on_a_segment "the derivative of the norm":
  forall x, y in smooth: all(norm(x) <= norm(x + t*y) for t in [0, 1]) => sip(x, y) >= 0

claim variational_inequality_in_lp "the variational inequality of the projection"
  using nearest_on_a_segment(x = x - proj(C, x), y = proj(C, x) - y):
  forall p in (1, inf); C in convex_set(lp(p)); x in lp(p); y in C:
    sip(x - proj(C, x), y - proj(C, x)) <= 0

claim variational_inequality "the variational inequality of the projection"
  using variational_inequality_in_lp(p = 2, C = C, x = x, y = y):
  forall C in convex_set(hilbert); x in hilbert; y in C: sip(x - proj(C, x), y - proj(C, x)) <= 0
