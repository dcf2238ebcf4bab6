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
# level: 3
false lp_second_clarkson_range: forall p in (1, 2.001]; x, y in lp(p):
  let q = p/(p - 1);
  norm(x + y)^q + norm(x - y)^q <= 2*(norm(x)^p + norm(y)^p)^(q - 1)
# level: 3
false lp_convexity_near_one: forall p in (1, 2]; x, y in lp(p):
  norm(x + y)^2 >= norm(x)^2 + 2*sip(x, y) + 1.00001*(p - 1)*norm(y)^2 or p > 1.1
# level: 3
false lp_bregman_quartic: forall x, y in lp(4):
  norm(x + y)^4 >= norm(x)^4 + 4*norm(x)^2*sip(x, y) + 0.333334*norm(y)^4
# level: 3
false lp_holder_duality: forall x, y in lp(3/2):
  norm(x) = 1 and norm(y) = 1 => norm(dual(x) - dual(y)) <= 100*norm(x - y)^0.51
# level: 3
false lp_asymmetry_size: forall x, y in lp(4):
  norm(x) = 1 and norm(y) = 1 => abs(sip(x, y) - sip(y, x)) <= 0.5
# level: 2
false lp_signs_agree: forall p in (1, inf); x, y in lp(p): sip(x, y) > 0 <=> sip(y, x) > 0
# level: 3
false lp_projection_norm: forall x, y in lp(3):
  norm(x) = 1 => norm(y - sip(x, y)*x) <= 1.09*norm(y)
# level: 3
false lp_modulus_of_convexity: forall x, y in lp(3/2):
  norm(x) = 1 and norm(y) = 1 => norm((x + y)/2) <= 1 - 0.06251*norm(x - y)^2
# level: 3
false lp_negative_type: forall a, b, c, u, v in lp(inf):
  norm(a - b) + norm(b - c) + norm(a - c) + norm(u - v)
    <= norm(a - u) + norm(b - u) + norm(c - u) + norm(a - v) + norm(b - v) + norm(c - v)
# level: 3
false lp_ptolemy_near_two: forall x, y, z in lp(2.001):
  norm(x - z)*norm(y) <= norm(x - y)*norm(z) + norm(y - z)*norm(x)
# level: 3
false lp_cyclic_three: forall x, y, z in lp(4):
  sip(x, y)*sip(y, z)*sip(z, x) >= -0.3*norm(x)^2*norm(y)^2*norm(z)^2
# level: 3
false lp_equilateral_median: forall x, y in lp(3):
  norm(x) = 1 and norm(y) = 1 and norm(x - y) = 1 => norm(x + y)^2 = 3
# level: 3
false lp_pythagorean_orthogonal: forall x, y in lp(3):
  norm(x + y)^2 = norm(x)^2 + norm(y)^2 => sip(x, y) = 0
# level: 3
false lp_both_orthogonalities: forall x, y in lp(4):
  sip(x, y) = 0 and sip(y, x) = 0 and norm(x) = 1 and norm(y) = 1 => norm(x + y)^4 <= 7.9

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
# level: 3
false normed_maligranda: forall x, y in normed:
  norm(x + y) <= norm(x) + norm(y) - 1.0001*(2 - norm(x/norm(x) + y/norm(y)))*min(norm(x), norm(y))
# level: 3
false normed_massera: forall x, y in normed:
  norm(x/norm(x) - y/norm(y)) <= 1.9999*norm(x - y)/max(norm(x), norm(y))
# level: 3
false normed_upper_continuous: forall x, y, z in normed:
  abs(sip_plus(x, z) - sip_plus(y, z)) <= 1000000*norm(x - y)*norm(z)
# level: 2
false normed_james_additive: forall x, y, z in normed:
  sip_minus(x, y) <= 0 <= sip_plus(x, y) and sip_minus(x, z) <= 0 <= sip_plus(x, z)
    => sip_minus(x, y + z) <= 0 <= sip_plus(x, y + z)
# level: 3
false normed_isosceles_scaled: forall t in R; x, y in normed:
  norm(x + y) = norm(x - y) => norm(x + t*y) >= 0.83*norm(x)
# level: 3
false normed_strictly_monotone: forall x, y in normed:
  sip_plus(x, x - y) = sip_minus(y, x - y) => x = y
# level: 3
false normed_weak_hlawka: forall x, y, z in normed:
  norm(x + y) + norm(y + z) + norm(z + x) <= 1.499*(norm(x) + norm(y) + norm(z) + norm(x + y + z))
# level: 3
false normed_reverse_orthogonality: forall x, y in smooth:
  sip(x, y) = 0 => norm(x + y) >= 0.51*norm(y)
# level: 3
false normed_p_angular: forall a in [0, 1]; x, y in normed:
  norm(norm(x)^(a - 1)*x - norm(y)^(a - 1)*y) <= (1.999 - a)*norm(x - y)/max(norm(x), norm(y))^(1 - a) or a > 0.9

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
# level: 3
false hilbert_buzano: forall x, y, e in hilbert:
  norm(e) = 1 => abs(sip(x, e)*sip(e, y)) <= 0.49999*norm(x)*norm(y) + 0.50001*abs(sip(x, y))
# level: 3
false hilbert_dunkl_williams: forall x, y in hilbert:
  norm(x/norm(x) - y/norm(y)) <= norm(x - y)/max(norm(x), norm(y))*1.9999
# level: 3
false hilbert_gram_positive: forall x, y, z in hilbert:
  norm(x) = 1 and norm(y) = 1 and norm(z) = 1
    => 1 + 2*sip(x, y)*sip(y, z)*sip(z, x) = sip(x, y)^2 + sip(y, z)^2 + sip(z, x)^2
# level: 3
false hilbert_absolute_gram: forall a, b, c, d in hilbert:
  norm(a)^2 + norm(b)^2 + norm(c)^2 + norm(d)^2 + 2*abs(sip(a, c)) + 2*abs(sip(b, d))
    >= 2*(abs(sip(a, b)) + abs(sip(b, c)) + abs(sip(c, d)) + abs(sip(d, a)))
# level: 3
false hilbert_acute_transitive: forall x, y, z in hilbert:
  norm(x) = 1 and norm(y) = 1 and norm(z) = 1 and sip(x, y) >= 0.7071 and sip(y, z) >= 0.7071
    => sip(x, z) >= 0
# level: 3
false hilbert_welch: forall a, b, c, d in hilbert:
  norm(a) = 1 and norm(b) = 1 and norm(c) = 1 and norm(d) = 1
    => max(sip(a, b), sip(a, c), sip(a, d), sip(b, c), sip(b, d), sip(c, d)) >= -0.333
# level: 3
false hilbert_singular_p_laplace: forall p in (1, 2]; x, y in hilbert:
  sip(norm(x)^(p - 2)*x - norm(y)^(p - 2)*y, x - y)
    >= 1.0001*(p - 1)*2^(2 - p)*norm(x - y)^2*(norm(x) + norm(y))^(p - 2) or p > 1.5
# level: 2
false hilbert_ptolemy_equality: forall x, y, z in hilbert:
  x != 0 and y != 0 and z != 0 and x != y and y != z and x != z
    and sip(x, y)^2 < norm(x)^2*norm(y)^2
    => norm(x - z)*norm(y) < norm(x - y)*norm(z) + norm(y - z)*norm(x)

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
# level: 3
false random_paley_zygmund: forall t in (0, 1); X in random:
  X >= 0 => P(X > t*E(X)) >= 1.001*(1 - t)^2*E(X)^2/E(X^2) or P(X > t*E(X)) > 0.01
# level: 3
false random_third_moment_bound: forall X in random: E(X) = 0 and E(X^4) = 1 => E(X^3) <= 0.6204
# level: 3
false random_sign_probability: forall X in random:
  E(X) = 0 and E(X^2) = 1 => P(X >= 0) >= 0.4642/E(X^4)
# level: 3
false random_fourth_central: forall X in random: 0 <= X <= 1 => E((X - E(X))^4) <= 0.08333
# level: 3
false random_log_convex_signed: forall X in random:
  E(X) > 0 and E(X^3) > 0 and E(X^5) > 0 => E(X^3)^2 <= 1000*E(X)*E(X^5)
# level: 3
false random_correlation_transitive: forall X, Y, Z in random:
  Var(X) = 1 and Var(Y) = 1 and Var(Z) = 1 and Cov(X, Y) >= 0.7 and Cov(Y, Z) >= 0.7 => Cov(X, Z) >= 0
# level: 3
false random_standard_pair: forall X, Y in random:
  E(X) = 0 and E(Y) = 0 and E(X^2) = 1 and E(Y^2) = 1 and E(X*Y) = 0 => E(X^2*Y^2) >= 0.001
# level: 3
false random_hankel_strict: forall X in random:
  E(X) = 0 and E(X^2) = 1 and E(X^3) = 1 => E(X^4) > 2
# level: 3
false random_kantorovich: forall X in random: 1 <= X <= 7 => E(X)*E(1/X) <= 2.2857
# level: 3
false random_moment_determined: forall X, Y in random:
  E(X) = E(Y) and E(X^2) = E(Y^2) and E(X^3) = E(Y^3) => E(X^4) = E(Y^4)
# level: 3
false functions_interpolation: forall t in (0, 1); f in functions:
  integral(abs(f)^(2 + 2*t)) <= integral(f^2)^(1.0001 - t)*integral(f^4)^(t - 0.0001)
# level: 3
false functions_minkowski_range: forall p in [0.9999, 3]; f, g in functions:
  integral(abs(f + g)^p)^(1/p) <= integral(abs(f)^p)^(1/p) + integral(abs(g)^p)^(1/p)
# level: 2
false functions_holder_equality: forall f, g in functions:
  moment(f, f, g, g)^2 = moment(f, f, f, f)*moment(g, g, g, g)
    <=> integral(f*g)^2 = integral(f^2)*integral(g^2)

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
# level: 3
false gaussian_product_of_three: forall X, Y, Z in gaussian:
  E(X^2*Y^2*Z^2) >= 0.9*E(X^2*Y^2)*E(Z^2)
# level: 3
false gaussian_sign_correlation: forall X, Y in gaussian:
  E(X^2) = 1 and E(Y^2) = 1 => abs(E(sign(X)*sign(Y)) - E(X*Y)) <= 0.21051
# level: 3
false gaussian_relu_kernel: forall X, Y in gaussian:
  E(X^2) = 1 and E(Y^2) = 1 => E(max(X, 0)*max(Y, 0)) >= 0.1*(1 + E(X*Y))^1.49
# level: 3
false gaussian_chaos_kurtosis: forall X, Y, Z, W in gaussian:
  E((X*Y + Z*W - E(X*Y + Z*W))^4) <= 14.999*Var(X*Y + Z*W)^2
# level: 3
false gaussian_lognormal_correlation: forall X, Y in gaussian:
  E(X^2) = 1 and E(Y^2) = 1 => Cov(exp(X), exp(Y)) >= -0.3678*Var(exp(X))
# level: 3
false gaussian_opposite_exponents: forall a in (0, 1); X, Y in gaussian:
  E(abs(X)^(-a)*abs(Y)^a) >= 0.64*E(abs(X)^(-a))*E(abs(Y)^a)
# level: 3
false gaussian_mills: forall t in (0, inf); X in gaussian:
  E(X^2) = 1 => P(X > t) <= 0.999*exp(-t^2/2)/(t*sqrt(2*pi))
# level: 3
false gaussian_poincare_absolute: forall a in R; X in gaussian: Var(abs(X + a)) <= 0.9999*Var(X)
# level: 3
false gaussian_pairwise_fourth: forall X, Y, Z, W in gaussian:
  E(X^2) = 1 and E(Y^2) = 1 and E(Z^2) = 1 and E(W^2) = 1 and E(X*Y) = 0 and E(Z*W) = 0
    => abs(moment(X, Y, Z, W)) < 1
