# Classical inequalities about norms. The search tries each one that has a title wherever its
# vectors occur in a claim; the others are steps towards them.

claim clarkson_large "Clarkson's inequality for p >= 2":
  forall p in [2, inf); x, y in lp(p):
    norm(x + y)^p + norm(x - y)^p >= 2*(norm(x)^p + norm(y)^p)

claim clarkson_small "Clarkson's inequality for p <= 2":
  forall p in [1, 2]; x, y in lp(p):
    norm(x + y)^p + norm(x - y)^p <= 2*(norm(x)^p + norm(y)^p)

# Hanner's inequality. The function (a + b)^p + |a - b|^p of a^p and b^p is convex for p <= 2 and
# concave for p >= 2, so it lies on one side of its tangent plane at s, t.

claim hanner_ordered_small:
  forall p in (1, 2); b in [0, inf); a in [b, inf); t in (0, inf); s in [t, inf):
    ((s + t)^(p - 1) + (s - t)^(p - 1))*s^(1 - p)*a^p + ((s + t)^(p - 1) - (s - t)^(p - 1))*t^(1 - p)*b^p
      <= (a + b)^p + (a - b)^p
