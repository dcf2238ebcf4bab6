# Der and Lee, section 3.4: non-linear classifiers
#
# The functions f, g and h are the features of data points.

claim conjugate_costs "Before (19): the powers of the norms of L^p and L^q are conjugate":
  forall p in (1, inf); u, v in functions: let q = p/(p - 1);
    integral(u*v) <= integral(abs(v)^p)/p + integral(abs(u)^q)/q

# Here u is a feasible functional, in L^q, and the right side is its cost.
claim weak_duality_19 "(19): none of its values exceeds a feasible cost"
  using conjugate_costs(p = p, u = u, v = v):
  forall p in (1, inf); m in 1..inf; λ[1..m] in [0, inf); b, y[1..m] in R; u, f[1..m] in functions:
    let q = p/(p - 1); let v = sum(λ[i]*y[i]*f[i] for i in 1..m);
    sum(λ[i]*y[i] for i in 1..m) = 0 and all(y[i]*(integral(u*f[i]) + b) >= 1 for i in 1..m)
    => sum(λ[i] for i in 1..m) - integral(abs(v)^p)/p <= integral(abs(u)^q)/q

# If the classifier were a function of the s.i.p.s of the data with the test point, it could not
# tell this z from the zero vector.
false classifier_from_sips
  "First obstacle: s.i.p.s with the data fix the classifier, which the paper denies; 2 points":
  forall x1, x2, z in lp(4): sip(x1, z) = 0 and sip(x2, z) = 0 => sip(x1 + x2, z) = 0

# An inner product with these values on x and y gives 2.
false sip_from_basis
  "Second obstacle: the values on a basis fix an s.i.p., which the paper denies; 2 dimensions":
  forall x, y in smooth:
    sip(x, x) = 1 and sip(y, y) = 1 and sip(x, y) = 0 and sip(y, x) = 0 => sip(x + y, x + y) = 2

claim objective_in_moments "Before (20): the integral in (19) is a polynomial; p = 4":
  forall m in 1..inf; a[1..m] in R; f[1..m] in functions:
    integral(sum(a[i]*f[i] for i in 1..m)^4)
    = sum(a[i]*a[j]*a[k]*a[l]*moment(f[i], f[j], f[k], f[l]) for i, j, k, l in 1..m)

claim classifier_in_moments "Before (20): so is the classifier at h; p = 4":
  forall m in 1..inf; a[1..m] in R; f[1..m], h in functions:
    integral(sum(a[i]*f[i] for i in 1..m)^3*h)
    = sum(a[i]*a[j]*a[k]*moment(f[i], f[j], f[k], h) for i, j, k in 1..m)

# A misprint. With -1/p in front of the maximum, it is the moment sum itself that is maximised. In a
# convex program that would be concave. For one point of each class, both multipliers are equal,
# here to r or to s.
false program_20 "(20): a convex program, with -1/p outside the maximum; p = 4 and 2 points":
  forall r, s in [0, inf); f, g in functions: let t = (r + s)/2;
    2*(integral((t*f - t*g)^4) + 2*t)
    >= (integral((r*f - r*g)^4) + 2*r) + (integral((s*f - s*g)^4) + 2*s)

# Two choices of multipliers give the functions u and v, and the sums r and s. The objective is
# continuous, so it is enough that it be concave at midpoints.
claim program_20_corrected "(20): a convex program, with -1/p inside; p = 4":
  forall r, s in R; u, v in functions: let w = (u + v)/2; let t = (r + s)/2;
    2*(t - 1/4*integral(w^4)) >= (r - 1/4*integral(u^4)) + (s - 1/4*integral(v^4))
