# False claims for the refuter, over every domain. Claims, labels and levels are model-labelled.
# Levels: 1 most inputs fail, 2 a region or an equation is needed, 3 a needle.

# Scalars

# level: 3
false real_am_gm: forall a, b, c in (0, inf): a + b + c >= 3.000001*(a*b*c)^(1/3)
# level: 3
false real_irrational_tangent: forall a in (0, inf): a + 2/a > 2*sqrt(2)
# level: 3
false real_exp_cubic: forall t in R: exp(t) >= 1 + t + t^2/2 + t^3/6 + t^4/1000000
# level: 3
false real_bernoulli: forall r in [0.9999, inf); t in (-1, inf): (1 + t)^r >= 1 + r*t
# level: 2
false real_conjugate: forall p, q in (1, inf): 1/p + 1/q = 1 => p*q > 4
# level: 3
false real_product_one: forall a, b, c in (0, inf): a*b*c = 1 => a^2 + b^2 + c^2 >= 1.000001*(a + b + c)
# level: 2
false real_root: forall a in R: a^3 != 5
# level: 3
false real_far_out: forall t in [2, inf): log(t) <= t^(1/20) or t < 1000000
# level: 3
false real_gamma_minimum: forall t in (0, inf): Gamma(t) >= 0.885604
# level: 3
false real_twenty_digits: forall t in [0, 1]: t*(1 - t) <= 0.24999999999999999999
# level: 2
false real_negative_base: forall a in (-inf, 0); n in [1, 10]: a^n < 0
# level: 3
false real_irrational_end: forall t in [0, sqrt(2)]: t^2 < 2
# level: 2
false real_iff: forall a, b in R: a < b <=> a^2 < b^2 or a < 0
# level: 3
false real_circle: forall a, b in R: a^2 + b^2 = 1 => 3*a + 7*b <= 7.61577
# level: 3
false real_entropy: forall t in (0, 1): -t*log(t) <= 0.36787944117144232159
# level: 1
false real_constant: pi < 3.14159265358979323846

# l^p

# level: 2
false lp_hlawka: forall x, y, z in lp(3):
  norm(x + y) + norm(y + z) + norm(z + x) <= norm(x) + norm(y) + norm(z) + norm(x + y + z)
# level: 3
false lp_hlawka_range: forall p in [1, 2.8]; x, y, z in lp(p):
  norm(x + y) + norm(y + z) + norm(z + x) <= norm(x) + norm(y) + norm(z) + norm(x + y + z)
# level: 3
false lp_hanner_range: forall p in [1, 2.0001]; x, y in lp(p):
  norm(x + y)^p + norm(x - y)^p >= (norm(x) + norm(y))^p + abs(norm(x) - norm(y))^p
# level: 3
false lp_two_convexity: forall x, y in lp(3/2):
  norm(x + y)^2 + norm(x - y)^2 >= 2*norm(x)^2 + 1.000001*norm(y)^2
# level: 3
false lp_two_smoothness: forall p in [2, inf); x, y in lp(p):
  norm(x + y)^2 + norm(x - y)^2 <= 2*norm(x)^2 + 2*(p - 1.0001)*norm(y)^2
# level: 3
false lp_smoothness_twelve_digits: forall x, y in lp(4):
  norm(x + y)^2 <= norm(x)^2 + 2*sip(x, y) + 2.999999999999*norm(y)^2
# level: 3
false lp_bregman_constant: forall x, y in lp(3):
  norm(x + y)^3 >= norm(x)^3 + 3*norm(x)*sip(x, y) + 0.585787*norm(y)^3
# level: 3
false lp_jordan_von_neumann: forall x, y in lp(3):
  norm(x + y)^2 + norm(x - y)^2 <= 2.51984*(norm(x)^2 + norm(y)^2)
# level: 2
false lp_unit_orthogonal: forall x, y in lp(3):
  norm(x) = 1 and norm(y) = 1 and sip(x, y) = 0 => norm(x + y) = norm(x - y)
# level: 2
false lp_isosceles: forall x, y in lp(4): norm(x + y) = norm(x - y) => sip(x, y) = 0
# level: 2
false lp_left_additive: forall x, y, z in lp(3):
  sip(x, z) = 0 and sip(y, z) = 0 => sip(x + y, z) = 0
# level: 3
false lp_mutual: forall x, y in lp(6): sip(x, y) = 0 and sip(y, x) = 0 => norm(x + y) = norm(x - y)
# level: 3
false lp_cotype_four: forall x, y, z, w in lp(1):
  norm(x + y + z + w) + norm(x + y + z - w) + norm(x + y - z + w) + norm(x + y - z - w)
    + norm(x - y + z + w) + norm(x - y + z - w) + norm(x - y - z + w) + norm(x - y - z - w)
    >= 3.01*(norm(x) + norm(y) + norm(z) + norm(w))
# level: 3
false lp_max_type: forall x, y, z, w in lp(inf):
  min(norm(x + y + z + w), norm(x + y + z - w), norm(x + y - z + w), norm(x + y - z - w),
    norm(x - y + z + w), norm(x - y + z - w), norm(x - y - z + w), norm(x - y - z - w))
    <= 3.5*max(norm(x), norm(y), norm(z), norm(w))
# level: 3
false lp_disjoint_five: forall x, y, z, u, v in lp(1):
  min(norm(x + y + z + u + v), norm(x - y)*5/2, norm(x - z)*5/2, norm(x - u)*5/2, norm(x - v)*5/2,
    norm(y - z)*5/2, norm(y - u)*5/2, norm(y - v)*5/2, norm(z - u)*5/2, norm(z - v)*5/2,
    norm(u - v)*5/2) <= 4.9*max(norm(x), norm(y), norm(z), norm(u), norm(v))
# level: 2
false lp_dual_linear: forall p in (1, inf); x, y in lp(p): dual(x + y) = dual(x) + dual(y)
# level: 3
false lp_dual_lipschitz: forall x, y in lp(4): norm(dual(x) - dual(y)) <= 2.9999*norm(x - y)
# level: 3
false lp_huge_p: forall p in [2, inf); x, y in lp(p, dim=2):
  norm(x + y)^2 + norm(x - y)^2 <= 3.999*(norm(x)^2 + norm(y)^2)
# level: 2
false lp_one_sided: forall p in [1, 3]; x, y in lp(p): sip_plus(x, y) = sip_minus(x, y)
# level: 2
false lp_sum_zero: forall x, y, z in lp(3, dim=5):
  x + y + z = 0 and norm(x) = norm(y) => sip(z, x) = sip(z, y)
# level: 3
false lp_irrational_p: forall x, y in lp(pi): norm(x) = 1 and norm(y) = 1 => sip(x, y) = sip(y, x)

# Any norm

# level: 3
false normed_retraction: forall x, y in normed:
  norm(x/max(1, norm(x)) - y/max(1, norm(y))) <= 1.9999*norm(x - y)
# level: 3
false normed_rectangular: forall x, y in smooth: sip(x, y) = 0 => norm(x) + norm(y) <= 2.99*norm(x + y)
# level: 2
false normed_ptolemy: forall x, y, z in normed:
  norm(x - z)*norm(y) <= 1.99*(norm(x - y)*norm(z) + norm(y - z)*norm(x))
# level: 3
false normed_square: forall x, y in smooth:
  norm(x) = 1 and norm(y) = 1 => norm(x + y) <= 1.999 or norm(x - y) <= 1.999
# level: 2
false normed_iff: forall x, y in normed:
  norm(x + y) = norm(x) + norm(y) <=> norm(y)*x = norm(x)*y
# level: 3
false normed_monotone: forall x, y in smooth: sip(x, x - y) - sip(y, x - y) >= 0.000001*norm(x - y)^2
# level: 3
false normed_large_vectors: forall x, y in normed: norm(x + y)^2 <= 1e9*(1 + norm(x) + norm(y))

# Inner products

# level: 3
false hilbert_tsirelson: forall x, y, u, v in hilbert:
  norm(x) <= 1 and norm(y) <= 1 and norm(u) <= 1 and norm(v) <= 1
    => sip(x, u) + sip(x, v) + sip(y, u) - sip(y, v) <= 2.828426
# level: 2
false hilbert_four_orthonormal: forall x, y, z, w in hilbert:
  norm(x) = 1 and norm(y) = 1 and norm(z) = 1 and sip(x, y) = 0 and sip(x, z) = 0 and sip(y, z) = 0
    => norm(w)^2 = sip(w, x)^2 + sip(w, y)^2 + sip(w, z)^2
# level: 3
false hilbert_simplex: forall a, b, c, d, e in hilbert:
  sip(a, b) >= 0 or sip(a, c) >= 0 or sip(a, d) >= 0 or sip(a, e) >= 0 or sip(b, c) >= 0
    or sip(b, d) >= 0 or sip(b, e) >= 0 or sip(c, d) >= 0 or sip(c, e) >= 0 or sip(d, e) >= 0
# level: 2
false hilbert_equilateral: forall x, y in hilbert:
  norm(x) = 1 and norm(y) = 1 and norm(x - y) = 1 => norm(x + y) = 2
# level: 3
false hilbert_equiangular: forall x, y, z in hilbert:
  norm(x) = 1 and norm(y) = 1 and norm(z) = 1 and sip(x, y) = 1/3 and sip(y, z) = 1/3
    => sip(x, z) >= -0.7777
# level: 3
false hilbert_three_angles: forall x, y, z in hilbert:
  norm(x) = 1 and norm(y) = 1 and norm(z) = 1 => sip(x, y) + sip(y, z) + sip(z, x) > -3/2
# level: 3
false hilbert_p_laplace: forall p in [2, inf); x, y in hilbert:
  sip(norm(x)^(p - 2)*x - norm(y)^(p - 2)*y, x - y) >= 2^(2.00001 - p)*norm(x - y)^p
# level: 3
false hilbert_product_of_angles: forall x, y, z in hilbert:
  sip(x, y)*sip(y, z)*sip(z, x) >= -0.124999*norm(x)^2*norm(y)^2*norm(z)^2
# level: 2
false hilbert_cancel: forall x, y, z in hilbert: z != 0 and sip(x, z) = sip(y, z) => x = y

# Integrals and expectations

# level: 3
false random_pearson: forall X in random:
  E(X) = 0 and E(X^2) = 1 => E(X^4) >= 1.000001*E(X^3)^2 + 1
# level: 3
false random_centring: forall X in random: E(abs(X - E(X))^3) <= 1.31556*E(abs(X)^3)
# level: 3
false random_four_moments: forall X in random:
  E(X) = 0 and E(X^2) = 1 and E(X^3) = 0 and E(X^4) = 3 => E(X^6) >= 9.5
# level: 3
false random_odd_moments: forall X in random:
  E(X) = 0 and E(X^3) = 0 and E(X^5) = 0 => E(X^7) = 0
# level: 3
false random_chebyshev: forall t in (0, inf); X in random:
  P(abs(X - E(X)) >= t) <= 0.999999*Var(X)/t^2
# level: 3
false random_cantelli: forall t in (0, inf); X in random:
  E(X) = 0 and Var(X) = 1 => P(X >= t) <= 0.999/(1 + t^2)
# level: 2
false random_uncorrelated: forall X, Y in random: Cov(X, Y) = 0 => Cov(X^2, Y^2) = 0
# level: 2
false random_almost_surely: forall X in random: X >= 0 or X < 0
# level: 3
false random_bounded: forall X in random: 0 <= X <= 1 => E(X^3) - E(X)^3 <= 0.3849
# level: 3
false random_five_values: forall X in random:
  P(X = 1) = 0 or P(X = 2) = 0 or P(X = 3) = 0 or P(X = 4) = 0 or P(X = 5) = 0
# level: 3
false random_hankel_four: forall X in random:
  E(X) = 0 and E(X^2) = 1 and E(X^3) = 0 and E(X^5) = 0 => E(X^6) <= 1000*E(X^4)^2
# level: 3
false random_nontransitive: forall X, Y, Z in random:
  min(P(X > Y), P(Y > Z), P(Z > X)) < 2/3
# level: 2
false random_signs: forall X, Y in random: X^2 = 1 and E(X*Y) = E(Y) => X*Y = Y
# level: 3
false random_subgaussian: forall t in R; X in random:
  E(X) = 0 and abs(X) <= 1 => E(exp(t*X)) <= exp(0.4999*t^2)
# level: 3
false functions_holder_range: forall p in (1, inf); f, g in functions:
  let q = p/(p - 1) + 0.0001;
  integral(abs(f*g)) <= integral(abs(f)^p)^(1/p)*integral(abs(g)^q)^(1/q)
# level: 3
false functions_far_scale: forall f in functions: integral(f^2)^2 <= 1e12*integral(f^4)
# level: 2
false functions_entropy: forall f, g in functions:
  f > 0 and g > 0 and integral(f) = 1 and integral(g) = 1
    => integral(f*log(f/g)) >= 0.5001*integral(abs(f - g))^2

# Gaussian variables

# level: 3
false gaussian_negative_exponent: forall a in [-0.0001, 1]; X, Y in gaussian:
  E(abs(X)^a*Y^2) >= E(abs(X)^a)*E(Y^2)
# level: 3
false gaussian_tail: forall t in (0, inf); X in gaussian:
  E(X^2) = 1 => P(X > t) <= 0.4999*exp(-t^2/2)
# level: 2
false gaussian_sidak_reversed: forall X, Y in gaussian:
  P(abs(X) <= 1 and abs(Y) <= 1) <= P(abs(X) <= 1)*P(abs(Y) <= 1)
# level: 3
false gaussian_maximum_of_three: forall X, Y, Z in gaussian:
  E(X^2) = 1 and E(Y^2) = 1 and E(Z^2) = 1 => E(max(X, Y, Z)) <= 1.03648
# level: 2
false gaussian_orthant: forall X, Y, Z in gaussian:
  E(X^2) > 0 and E(Y^2) > 0 and E(Z^2) > 0 and E(X*Y) >= 0 and E(Y*Z) >= 0
    => P(X > 0 and Y > 0 and Z > 0) >= 1/8
# level: 2
false gaussian_square_exponent: forall t in R; X in gaussian: E(exp(t*X^2)) <= exp(2*abs(t)*E(X^2))
# level: 2
false gaussian_call_price: forall k in (0, inf); X in gaussian: E(max(exp(X) - k, 0)) <= 1 + E(X^2)
# level: 2
false gaussian_softplus: forall X in gaussian: E(log(1 + exp(X))) <= log(2) + E(X^2)/9
# level: 2
false gaussian_stein: forall X, Y in gaussian: E(Y*erf(X)) = 2*E(X*Y)/sqrt(pi)
# level: 2
false gaussian_almost_surely: forall X, Y in gaussian: X^2 + Y^2 >= 2.1*X*Y
# level: 3
false gaussian_hypercontractive: forall a, b in R; X in gaussian:
  E((a + b*X)^4) <= (a^2 + 1.73*b^2*E(X^2))^2
# level: 3
false gaussian_three_absolute: forall X, Y, Z in gaussian:
  E(abs(X*Y*Z)) >= 1.0001*E(abs(X))*E(abs(Y))*E(abs(Z))
# level: 2
false gaussian_iff: forall X, Y in gaussian: E(X*Y)^2 = E(X^2)*E(Y^2) <=> X = Y or X = -Y
