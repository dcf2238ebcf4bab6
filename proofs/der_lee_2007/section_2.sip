# Der and Lee, section 2: semi-inner-product spaces
#
# The s.i.p. is the limit (1), and is linear in its second argument.

claim additive "Definition 1, axiom 1: the s.i.p. of L^p adds in its second argument":
  forall p in (1, inf); x, y, z in lp(p): sip(x, y + z) = sip(x, y) + sip(x, z)

claim homogeneous "Definition 1, axiom 2: scalars come out of either argument":
  forall p in (1, inf); a in R; x, y in lp(p): sip(a*x, y) = sip(x, a*y) = a*sip(x, y)

claim induces_norm "Definition 1, axiom 3: the s.i.p. gives back the norm":
  forall p in (1, inf); x in lp(p): sip(x, x) = norm(x)^2

claim cauchy_schwarz "Definition 1, axiom 4: the Cauchy-Schwarz inequality":
  forall p in (1, inf); x, y in lp(p): sip(x, y) <= norm(x)*norm(y)

false symmetric "After Definition 1: symmetry, which the paper says can fail":
  forall p in (1, inf); x, y in lp(p): sip(x, y) = sip(y, x)

false additive_in_first "After Definition 1: additivity on the left, which the paper says can fail":
  forall p in (1, inf); x, y, z in lp(p): sip(x + y, z) = sip(x, z) + sip(y, z)

claim hilbert_bilinear "After Definition 1: in a Hilbert space both laws hold":
  forall x, y, z in hilbert: sip(x, y) = sip(y, x) and sip(x + y, z) = sip(x, z) + sip(y, z)

# The parallelogram law holds only in an inner-product space.
claim symmetric_is_hilbert "After Definition 1: only a Hilbert space has a symmetric s.i.p.":
  forall x, y in smooth: let s = x + y; let d = x - y;
    sip(s, x) = sip(x, s) and sip(s, y) = sip(y, s) and sip(d, x) = sip(x, d)
    and sip(d, y) = sip(y, d) => norm(s)^2 + norm(d)^2 = 2*norm(x)^2 + 2*norm(y)^2

claim limit_exists "Theorem 1: in a smooth space the limit (1) exists":
  forall x, y in smooth: sip_minus(x, y) = sip(x, y) = sip_plus(x, y)

claim limit_is_sip "Theorem 1: in a smooth space the limit (1) obeys all four axioms":
  forall a in R; x, y, z in smooth:
    sip(x, y + z) = sip(x, y) + sip(x, z) and sip(a*x, y) = sip(x, a*y) = a*sip(x, y)
    and sip(x, x) = norm(x)^2 and sip(x, y) <= norm(x)*norm(y)

# That dual(u) exists is Riesz's theorem for L^p, which the kernel takes as given. The next entries
# prove that it is the only such vector, and that no other functional norms it.
claim representer_exists "Theorem 2(i): a functional on L^p has a representer of the same norm":
  forall p in (1, inf); u in dual(lp(p)); x in lp(p): let w = dual(u);
    u(x) = sip(w, x) and norm(w) = norm(u)

claim representer_norms "Theorem 2(i): a functional that norms w is the one that w represents":
  forall u in dual(smooth); w in smooth: u(w) = norm(w)^2 and norm(u) = norm(w) => u = dual(w)

claim representer_unique "Theorem 2(i): a functional on L^p has at most one representer"
  using injective_duality(p = p, x = v, y = w):
  forall p in (1, inf); v, w in lp(p): dual(v) = dual(w) => v = w

claim dual_sip_of_functionals "Theorem 2(ii): the s.i.p. of two functionals, by their representers":
  forall p in (1, inf); u, v in dual(lp(p)):
    sip(u, v) = sip(dual(v), dual(u)) and sip(u, u) = norm(u)^2 and sip(u, v) <= norm(u)*norm(v)

claim dual_sip "Theorem 2(ii): the s.i.p. of the dual of L^p swaps the arguments":
  forall p in (1, inf); v, w in lp(p): sip(dual(v), dual(w)) = sip(w, v)

false dual_sip_unswapped "Remark on Theorem 2: the same without the swap, which the paper warns of":
  forall p in (1, inf); v, w in lp(p): sip(dual(v), dual(w)) = sip(v, w)

# So two points of the unit ball that lie far apart have their midpoint deep inside.
claim uniformly_convex_large "Example 1: L^p is uniformly convex for p >= 2"
  using clarkson_large(p = p, x = (x + y)/2, y = (x - y)/2):
  forall p in [2, inf); x, y in lp(p):
    norm(x) <= 1 and norm(y) <= 1 => norm((x + y)/2)^p <= 1 - norm((x - y)/2)^p

claim uniformly_convex_small "Example 1: L^p is uniformly convex for 1 < p <= 2"
  using convex_parallelogram(p = p, x = (x + y)/2, y = (x - y)/2):
  forall p in (1, 2]; x, y in lp(p):
    norm(x) <= 1 and norm(y) <= 1 => norm((x + y)/2)^2 <= 1 - (p - 1)*norm((x - y)/2)^2

# The excess over 2 vanishes faster than the norm of y, which is what uniform smoothness asks.
claim uniformly_smooth_large "Example 1: L^p is uniformly smooth for p >= 2"
  using smooth_parallelogram(p = p, x = x, y = y):
  forall p in [2, inf); x, y in lp(p):
    norm(x) = 1 => norm(x + y) + norm(x - y) <= 2 + (p - 1)*norm(y)^2

claim uniformly_smooth_small "Example 1: L^p is uniformly smooth for 1 < p <= 2"
  using clarkson_small(p = p, x = x, y = y), tangent_convex(r = p, a = norm(x + y), b = 1),
    tangent_convex(r = p, a = norm(x - y), b = 1):
  forall p in (1, 2]; x, y in lp(p):
    norm(x) = 1 => norm(x + y) + norm(x - y) <= 2 + 2*norm(y)^p/p

false l1_smooth "Example 1: smoothness at p = 1, which the paper denies":
  forall x, y in lp(1): sip_minus(x, y) = sip_plus(x, y)

false linf_smooth "Example 1: smoothness at p = inf, which the paper denies":
  forall x, y in lp(inf): sip_minus(x, y) = sip_plus(x, y)

# Uniform convexity would imply this.
false l1_strictly_convex "Example 1: strict convexity at p = 1, which the paper denies":
  forall x, y in lp(1): norm(x) = 1 and norm(y) = 1 and norm(x + y) = 2 => x = y

false linf_strictly_convex "Example 1: strict convexity at p = inf, which the paper denies":
  forall x, y in lp(inf): norm(x) = 1 and norm(y) = 1 and norm(x + y) = 2 => x = y

claim duality_keeps_norms "Example 1: the duality map of L^p keeps norms":
  forall p in (1, inf); x in lp(p): norm(dual(x)) = norm(x)

claim duality_inverts "Example 1: the duality map of L^q undoes that of L^p":
  forall p in (1, inf); x in lp(p): dual(dual(x)) = x

# Axiom 1 is the linearity of the integral.
claim integral_is_sip "Example 1: the integral against the signed power obeys axioms 3 and 4":
  forall p in (1, inf); x, y in functions:
    let n = integral(abs(x)^p)^(1/p); let phi = spow(x, p - 1)/n^(p - 2);
    n > 0 => integral(phi*x) = n^2 and integral(phi*y) <= n*integral(abs(y)^p)^(1/p)

# Any s.i.p. gives a functional of y for each x. By Theorem 2(i) some w represents it, and axioms 3
# and 4 then give these hypotheses.
claim lp_sip_unique "Example 1: L^p has no other s.i.p."
  using equality_cauchy_schwarz(p = p, x = w, y = x):
  forall p in (1, inf); w, x in lp(p): norm(w) = norm(x) and sip(w, x) = norm(x)^2 => w = x

# The squared spread of a Gaussian variable is half its variance. Let t tend to 0.
claim gaussian_covariation "(3): at alpha = 2 the quotient in (1) tends to half the covariance":
  forall t in R; S, T in gaussian:
    (Var(S + t*T)/2 - Var(S)/2)/(2*t) = Cov(S, T)/2 + t*Var(T)/4

claim cambanis_gaussian "(4): at alpha = 2 the ratio of moments is that s.i.p., whatever p is":
  forall p in (1, 2); S, T in gaussian:
    Var(S)/2*E(spow(S, p - 1)*T)/E(abs(S)^p) = Cov(S, T)/2

false orthogonality_symmetric "After (4): symmetry of orthogonality, which the paper says can fail":
  forall x, y in lp(4): sip(x, y) = 0 => sip(y, x) = 0

claim james_orthogonal "After (4): s.i.p. orthogonality implies James's":
  forall t in R; x, y in smooth: sip(x, y) = 0 => norm(x + t*y) >= norm(x)

# James's condition says that no step t along y shortens x. One step is enough to try.
claim james_converse "After (4): James's orthogonality implies that of the s.i.p., for p >= 2"
  using smoothness(p = p, x = x, y = t*y):
  forall p in [2, inf); x, y in lp(p): let t = -sip(x, y)/((p - 1)*norm(y)^2);
    norm(x + t*y) >= norm(x) => sip(x, y) = 0
