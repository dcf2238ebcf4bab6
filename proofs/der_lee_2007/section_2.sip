# R. Der and D. Lee, "Large-Margin Classification in Banach Spaces" (2007).
# Section 2: semi-inner-product spaces. sip(x, y) is the limit (1), and is linear in y.

# Definition 1, for L^p with any 1 < p < inf and any measure.

claim additive "Definition 1, axiom 1":
  forall p in (1, inf); x, y, z in lp(p): sip(x, y + z) = sip(x, y) + sip(x, z)

claim homogeneous "Definition 1, axiom 2":
  forall p in (1, inf); a in R; x, y in lp(p): sip(a*x, y) = sip(x, a*y) = a*sip(x, y)

claim induces_norm "Definition 1, axiom 3":
  forall p in (1, inf); x in lp(p): sip(x, x) = norm(x)^2

claim cauchy_schwarz "Definition 1, axiom 4":
  forall p in (1, inf); x, y in lp(p): sip(x, y) <= norm(x)*norm(y)

# After Definition 1: two laws that need an inner product.

false symmetric "Symmetry of the s.i.p.":
  forall p in (1, inf); x, y in lp(p): sip(x, y) = sip(y, x)

false additive_in_first "Additivity in the first argument":
  forall p in (1, inf); x, y, z in lp(p): sip(x + y, z) = sip(x, z) + sip(y, z)

claim hilbert_bilinear "In a Hilbert space both laws hold":
  forall x, y, z in hilbert: sip(x, y) = sip(y, x) and sip(x + y, z) = sip(x, z) + sip(y, z)

# Theorem 1: in every smooth space the limit (1) exists and obeys the axioms.

claim limit_exists "Theorem 1: the two one-sided limits agree":
  forall x, y in smooth: sip_minus(x, y) = sip(x, y) = sip_plus(x, y)

claim limit_is_linear "Theorem 1: axioms 1 and 2":
  forall a in R; x, y, z in smooth:
    sip(x, a*y + z) = a*sip(x, y) + sip(x, z) and sip(a*x, y) = a*sip(x, y)

claim limit_is_bounded "Theorem 1: axioms 3 and 4":
  forall x, y in smooth: sip(x, x) = norm(x)^2 and abs(sip(x, y)) <= norm(x)*norm(y)

false limit_always_exists "Theorem 1 without smoothness":
  forall x, y in normed: sip_minus(x, y) = sip_plus(x, y)

# Theorem 2 in L^p, where dual(w) is the functional that w represents.

# Two representers of one functional agree on every vector. Agreeing on v - w is enough.
claim representer_unique "Theorem 2(i): one functional has one representer":
  forall p in (1, inf); v, w in lp(p): sip(v, v - w) = sip(w, v - w) => v = w

claim dual_sip "Theorem 2(ii): the dual s.i.p. swaps the arguments":
  forall p in (1, inf); v, w in lp(p): sip(dual(v), dual(w)) = sip(w, v)

false dual_sip_unswapped "The remark after Theorem 2: the swap matters":
  forall p in (1, inf); v, w in lp(p): sip(dual(v), dual(w)) = sip(v, w)

# Example 1: the duality map of L^p, and the geometry at p = 1 and p = inf.

claim duality_keeps_norms "Example 1: the duality map keeps norms":
  forall p in (1, inf); x in lp(p): norm(dual(x)) = norm(x)

claim duality_inverts "Example 1: the duality map of L^q undoes that of L^p":
  forall p in (1, inf); x in lp(p): dual(dual(x)) = x

claim clarkson "Clarkson's inequality, on which the next claim rests":
  forall p in [2, inf); x, y in lp(p):
    norm((x + y)/2)^p + norm((x - y)/2)^p <= (norm(x)^p + norm(y)^p)/2

claim uniformly_convex "Example 1: uniform convexity, with a modulus for p >= 2"
  using clarkson(p = p, x = x, y = y):
  forall p in [2, inf); x, y in lp(p):
    norm(x) <= 1 and norm(y) <= 1 => norm((x + y)/2)^p <= 1 - norm((x - y)/2)^p

false l1_smooth "Example 1: smoothness at p = 1":
  forall x, y in lp(1): sip_minus(x, y) = sip_plus(x, y)

false linf_smooth "Example 1: smoothness at p = inf":
  forall x, y in lp(inf): sip_minus(x, y) = sip_plus(x, y)

false l1_strictly_convex "Example 1: even strict convexity fails at p = 1":
  forall x, y in lp(1): norm(x) = 1 and norm(y) = 1 and norm(x + y) = 2 => x = y

false linf_strictly_convex "Example 1: even strict convexity fails at p = inf":
  forall x, y in lp(inf): norm(x) = 1 and norm(y) = 1 and norm(x + y) = 2 => x = y

# Example 2, in the Gaussian case alpha = 2. There the squared spread is half the variance.

claim gaussian_covariation "Equation (3) at alpha = 2: the quotient in (1) tends to Cov/2":
  forall t in R; S, T in gaussian:
    (Var(S + t*T)/2 - Var(S)/2)/(2*t) = Cov(S, T)/2 + t*Var(T)/4

claim cambanis "Equation (4) at alpha = 2, at the end p = 1 of its range":
  forall S, T in gaussian: Var(S)/2*E(sign(S)*T)/E(abs(S)) = Cov(S, T)/2

# Orthogonality. James's form says that norm(x + t*y) >= norm(x) for every t.

false orthogonality_symmetric "Symmetry of orthogonality":
  forall x, y in lp(4): sip(x, y) = 0 => sip(y, x) = 0

claim james_orthogonal "S.i.p. orthogonality gives James's":
  forall t in R; x, y in smooth: sip(x, y) = 0 => norm(x + t*y) >= norm(x)

# For the converse: a step that does not shorten x bounds the s.i.p. at its end. Letting t tend
# to 0 from both sides, which the language cannot say, gives sip(x, y) = 0.
claim james_converse "The step behind the converse":
  forall t in R; x, y in smooth: norm(x + t*y) >= norm(x) => t*sip(x + t*y, y) >= 0
