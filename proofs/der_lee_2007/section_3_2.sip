# Der and Lee, section 3.2: the representer theorem
#
# In the formulas the labels y may be any real numbers.

# The constraint's functional is that which g represents.
claim feasible_step "Before (8): a step in a direction that a constraint allows stays feasible":
  forall delta in (0, inf); b in R; g, x, s in smooth:
    b + sip(g, x) >= 0 and sip(g, s) >= 0 => b + sip(g, x + delta*s) >= 0

# So the derivative of the squared norm is twice the s.i.p., as the proof of Theorem 6 says.
claim first_order "(8) and (9): the expansion of the squared norm of L^p, for p >= 2"
  using smoothness(p = p, x = x, y = delta*s):
  forall p in [2, inf); delta in R; x, s in lp(p):
    0 <= norm(x + delta*s)^2 - norm(x)^2 - 2*delta*sip(x, s) <= (p - 1)*delta^2*norm(s)^2

# The lemma is Theorem 2(ii), as the library states it.
claim stationarity_rewritten "(11) and (12): in L^p one left side is twice the other"
  using dual_sip(p = p, x = w, y = a), dual_sip:
  forall p in (1, inf); m in 1..inf; λ[1..m], y[1..m] in R; a, w, x[1..m] in lp(p):
    2*sip(dual(w), dual(a)) - sum(λ[i]*y[i]*sip(dual(x[i]), dual(a)) for i in 1..m)
    = 2*sip(a, w - sum(λ[i]/2*y[i]*x[i] for i in 1..m))

claim expansion "After (12): at one choice of a it gives the expansion (10)":
  forall m in 1..inf; λ[1..m], y[1..m] in R; w, x[1..m] in smooth:
    let v = sum(λ[i]/2*y[i]*x[i] for i in 1..m); let a = w - v;
    sip(a, w) = sum(λ[i]/2*y[i]*sip(a, x[i]) for i in 1..m) => w = v

# Here v is the combination of the data in (13).
claim corollary_exponents "(13): its two signed powers agree":
  forall p, q in (1, inf); v in functions: 1/p + 1/q = 1 => spow(v, 1/(q - 1)) = spow(v, p - 1)

claim corollary_representer "(14): the representer of the functional f in (13) is a multiple of v":
  forall p, q in (1, inf); v in functions:
    let f = spow(v, p - 1); let n = integral(abs(f)^q)^(1/q); let C = n^(q - 2);
    1/p + 1/q = 1 and n > 0 => spow(f, q - 1)/n^(q - 2) = v/C
