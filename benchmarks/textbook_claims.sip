# More true claims for the prover, model-labelled. Each survived the refuter. The search was tuned
# on these, so their score says little about new claims.

claim lp_hanner_large:
  forall p in [2, inf); x, y in lp(p):
    norm(x + y)^p + norm(x - y)^p <= (norm(x) + norm(y))^p + abs(norm(x) - norm(y))^p
claim lp_hanner_four:
  forall x, y in lp(4):
    norm(x + y)^4 + norm(x - y)^4 <= (norm(x) + norm(y))^4 + (norm(x) - norm(y))^4
claim lp_hanner_three:
  forall x, y in lp(3):
    norm(x + y)^3 + norm(x - y)^3 <= (norm(x) + norm(y))^3 + abs(norm(x) - norm(y))^3
claim lp_hanner_three_halves:
  forall x, y in lp(3/2):
    norm(x + y)^(3/2) + norm(x - y)^(3/2) >= (norm(x) + norm(y))^(3/2) + abs(norm(x) -
      norm(y))^(3/2)
claim lp_clarkson_small:
  forall p in [1, 2]; x, y in lp(p):
    norm((x + y)/2)^p + norm((x - y)/2)^p >= (norm(x)^p + norm(y)^p)/2
claim lp_cotype:
  forall p in [2, inf); x, y in lp(p): norm(x + y)^p + norm(x - y)^p >= 2*(norm(x)^p + norm(y)^p)
claim lp_clarkson_conjugate_large:
  forall p in [2, inf); x, y in lp(p):
    let q = p/(p - 1); norm(x + y)^p + norm(x - y)^p <= 2*(norm(x)^q + norm(y)^q)^(p - 1)
claim lp_clarkson_conjugate_reverse:
  forall p in [2, inf); x, y in lp(p):
    let q = p/(p - 1); norm(x + y)^q + norm(x - y)^q >= 2*(norm(x)^p + norm(y)^p)^(q - 1)
claim lp_clarkson_three_halves:
  forall x, y in lp(3/2): norm(x + y)^3 + norm(x - y)^3 <= 2*(norm(x)^(3/2) + norm(y)^(3/2))^2
claim lp_two_smooth:
  forall p in [2, inf); x, y in lp(p):
    norm(x + y)^2 + norm(x - y)^2 <= 2*norm(x)^2 + 2*(p - 1)*norm(y)^2
claim lp_two_convex:
  forall p in (1, 2]; x, y in lp(p):
    norm(x + y)^2 + norm(x - y)^2 >= 2*norm(x)^2 + 2*(p - 1)*norm(y)^2
claim lp_two_smooth_four:
  forall x, y in lp(4): norm(x + y)^2 + norm(x - y)^2 <= 2*norm(x)^2 + 6*norm(y)^2
claim lp_xu_four: forall x, y in lp(4): norm(x + y)^2 <= norm(x)^2 + 2*sip(x, y) + 3*norm(y)^2
claim lp_xu:
  forall p in [2, inf); x, y in lp(p): norm(x + y)^2 <= norm(x)^2 + 2*sip(x, y) + (p - 1)*norm(y)^2
claim lp_xu_small:
  forall p in (1, 2]; x, y in lp(p): norm(x + y)^2 >= norm(x)^2 + 2*sip(x, y) + (p - 1)*norm(y)^2
claim lp_strongly_monotone:
  forall p in (1, 2]; x, y in lp(p): sip(x, x - y) - sip(y, x - y) >= (p - 1)*norm(x - y)^2
claim lp_strongly_monotone_three_halves:
  forall x, y in lp(3/2): sip(x, x - y) - sip(y, x - y) >= norm(x - y)^2/2
claim lp_power_monotone_four:
  forall x, y in lp(4): norm(x)^2*sip(x, x - y) - norm(y)^2*sip(y, x - y) >= norm(x - y)^4/4
claim lp_power_monotone:
  forall p in [2, inf); x, y in lp(p):
    norm(x)^(p - 2)*sip(x, x - y) - norm(y)^(p - 2)*sip(y, x - y) >= 2^(2 - p)*norm(x - y)^p
claim lp_strictly_convex:
  forall p in (1, inf); x, y in lp(p): norm(x) = 1 and norm(y) = 1 and norm(x + y) = 2 => x = y
claim lp_strictly_convex_four:
  forall x, y in lp(4): norm(x) = 1 and norm(y) = 1 and norm(x - y) > 0 => norm(x + y) < 2
claim lp_strictly_monotone:
  forall p in (1, inf); x, y in lp(p): x != y => sip(x, x - y) - sip(y, x - y) > 0
claim lp_dual_homogeneous: forall p in (1, inf); a in R; x in lp(p): dual(a*x) = a*dual(x)
claim lp_dual_injective: forall x, y in lp(4): dual(x) = dual(y) => x = y
claim lp_dual_triangle:
  forall p in (1, inf); x, y in lp(p): norm(dual(x) + dual(y)) <= norm(x) + norm(y)
claim lp_dual_pairing:
  forall p in (1, inf); x, y, z in lp(p): sip(x, z) - sip(y, z) <= norm(dual(x) - dual(y))*norm(z)
claim lp_james_constant:
  forall x, y in lp(4): norm(x) = 1 and norm(y) = 1 => min(norm(x + y), norm(x - y)) <= 2^(3/4)
claim lp_james_constant_all:
  forall p in [2, inf); x, y in lp(p):
    norm(x) <= 1 and norm(y) <= 1 => min(norm(x + y), norm(x - y)) <= 2^(1 - 1/p)
claim lp_negative_type:
  forall x, y, z, w in lp(1):
    norm(x - z) + norm(y - w) <= norm(x - y) + norm(y - z) + norm(z - w) + norm(w - x)
claim lp_roundness:
  forall p in [1, 2]; x, y, z, w in lp(p):
    norm(x - z)^p + norm(y - w)^p <= norm(x - y)^p + norm(y - z)^p + norm(z - w)^p + norm(w - x)^p
claim lp_type_three:
  forall p in [1, 2]; x, y, z in lp(p):
    norm(x + y + z)^p + norm(x + y - z)^p + norm(x - y + z)^p + norm(x - y - z)^p <= 4*(norm(x)^p +
      norm(y)^p + norm(z)^p)
claim lp_orthogonal_four:
  forall x, y in lp(4): sip(x, y) = 0 => norm(x + y)^4 >= norm(x)^4 + norm(y)^4/3
claim lp_quartic_identity:
  forall x, y in lp(4):
    norm(x + y)^4 - norm(x - y)^4 = 8*norm(x)^2*sip(x, y) + 8*norm(y)^2*sip(y, x)
claim lp_sixth_bregman:
  forall x, y in lp(6): norm(x + y)^6 >= norm(x)^6 + 6*norm(x)^4*sip(x, y) + norm(y)^6/31
claim lp_bregman_upper:
  forall x, y in lp(3/2):
    norm(x + y)^(3/2) <= norm(x)^(3/2) + 3/2*sip(x, y)/sqrt(norm(x)) + 2*norm(y)^(3/2)
claim lp_infinity_triangle: forall x, y in lp(inf): abs(norm(x) - norm(y)) <= norm(x + y)
claim lp_line: forall p in (1, inf); x, y in lp(p, dim=1): sip(x, y)^2 = norm(x)^2*norm(y)^2
claim lp_plane_gram:
  forall x, y, z in lp(2, dim=2):
    norm(x) = 1 and norm(y) = 1 and sip(x, y) = 0 => sip(x, z)^2 + sip(y, z)^2 = norm(z)^2

claim normed_massera_schaffer:
  forall x, y in normed: norm(x/norm(x) - y/norm(y)) <= 2*norm(x - y)/max(norm(x), norm(y))
claim normed_maligranda_lower:
  forall x, y in normed:
    norm(x/norm(x) - y/norm(y)) >= (norm(x - y) - abs(norm(x) - norm(y)))/min(norm(x), norm(y))
claim normed_subadditive:
  forall x, y, z in normed: sip_plus(x, y + z) <= sip_plus(x, y) + sip_plus(x, z)
claim normed_lipschitz_derivative:
  forall x, y, z in normed: abs(sip_plus(x, y) - sip_plus(x, z)) <= norm(x)*norm(y - z)
claim normed_reflect: forall x, y in normed: sip_plus(-x, y) = -sip_minus(x, y)
claim normed_quotients:
  forall s in (0, inf); t in [s, inf); x, y in normed:
    (norm(x + s*y) - norm(x))/s <= (norm(x + t*y) - norm(x))/t
claim normed_accretive: forall x, y in normed: sip_minus(x + y, y) >= sip_plus(x, y)
claim normed_three_generalised:
  forall x, y, z in normed:
    norm(x + y + z) + (3 - norm(x/norm(x) + y/norm(y) + z/norm(z)))*min(norm(x), norm(y), norm(z))
      <= norm(x) + norm(y) + norm(z)
claim normed_peter_paul:
  forall e in (0, inf); x, y in normed: norm(x + y)^2 <= (1 + e)*norm(x)^2 + (1 + 1/e)*norm(y)^2
claim normed_power:
  forall p in [1, inf); x, y in normed: norm(x + y)^p <= 2^(p - 1)*(norm(x)^p + norm(y)^p)
claim normed_snowflake:
  forall a in (0, 1]; x, y, z in normed: norm(x - z)^a <= norm(x - y)^a + norm(y - z)^a
claim normed_peetre: forall x, y in normed: 1 + norm(x + y)^2 <= 2*(1 + norm(x)^2)*(1 + norm(y)^2)
claim normed_log: forall x, y in normed: log(1 + norm(x + y)) <= log(1 + norm(x)) + log(1 + norm(y))
claim normed_exp: forall x, y in normed: exp(norm((x + y)/2)) <= (exp(norm(x)) + exp(norm(y)))/2
claim normed_james_lower:
  forall x, y in normed: norm(x) = 1 and norm(y) = 1 => max(norm(x + y), norm(x - y)) >= 1
claim normed_even_increasing:
  forall t in [0, 1]; x, y in normed: norm(x + t*y) + norm(x - t*y) <= norm(x + y) + norm(x - y)
claim normed_contraction:
  forall a, b in [-1, 1]; x, y in normed: norm(a*x + b*y) <= max(norm(x + y), norm(x - y))
claim normed_isosceles:
  forall t in [1, inf); x, y in normed: norm(x + y) = norm(x - y) => norm(x + t*y) >= norm(x + y)
claim normed_ptolemy_two:
  forall x, y, z in normed: norm(x - z)*norm(y) <= 2*(norm(x - y)*norm(z) + norm(y - z)*norm(x))
claim normed_hyperplane: forall w, x in smooth: norm(x) >= abs(sip(w, x))/norm(w)
claim normed_best_approximation:
  forall x, y, z in smooth: sip(x - y, z - y) <= 0 => norm(x - y) <= norm(x - z)
claim normed_both_ways:
  forall x, y in smooth: sip(x, y) = 0 and sip(y, x) = 0 => norm(x) + norm(y) <= 2*norm(x + y)
claim normed_equality:
  forall x, y in smooth: norm(x + y) = norm(x) + norm(y) <=> sip(x, y) = norm(x)*norm(y)
claim normed_bregman_power:
  forall p in (1, inf); x, y in smooth:
    norm(x + y)^p <= norm(x)^p + p*norm(x + y)^(p - 2)*sip(x + y, y)
claim normed_alber:
  forall x, y in smooth:
    (norm(x) - norm(y))^2 <= norm(x)^2 - 2*sip(y, x) + norm(y)^2 <= (norm(x) + norm(y))^2
claim normed_cyclic: forall x, y, z in smooth: sip(x, y - x) + sip(y, z - y) + sip(z, x - z) <= 0
claim normed_khinchin:
  forall x, y in normed: (norm(x + y)^2 + norm(x - y)^2)/2 <= 2*((norm(x + y) + norm(x - y))/2)^2
claim normed_median:
  forall x, y, z in normed:
    norm(x - (y + z)/2) + norm(y - (x + z)/2) + norm(z - (x + y)/2) >= 3/4*(norm(x - y) +
      norm(y - z) + norm(z - x))

claim hilbert_dunkl_williams:
  forall x, y in hilbert: norm(x/norm(x) - y/norm(y)) <= 2*norm(x - y)/(norm(x) + norm(y))
claim hilbert_retraction:
  forall x, y in hilbert: norm(x/max(1, norm(x)) - y/max(1, norm(y))) <= norm(x - y)
claim hilbert_gram:
  forall x, y, z in hilbert:
    norm(x)^2*sip(y, z)^2 + norm(y)^2*sip(x, z)^2 + norm(z)^2*sip(x, y)^2 <=
      norm(x)^2*norm(y)^2*norm(z)^2 + 2*sip(x, y)*sip(y, z)*sip(x, z)
claim hilbert_bombieri:
  forall x, u, v in hilbert:
    sip(x, u)^2 + sip(x, v)^2 <= norm(x)^2*(max(norm(u)^2, norm(v)^2) + abs(sip(u, v)))
claim hilbert_heilbronn:
  forall x, u, v in hilbert:
    abs(sip(x, u)) + abs(sip(x, v)) <= norm(x)*sqrt(norm(u)^2 + norm(v)^2 + 2*abs(sip(u, v)))
claim hilbert_sine_triangle:
  forall x, y, z in hilbert:
    norm(x) = 1 and norm(y) = 1 and norm(z) = 1 => sqrt(1 - sip(x, z)^2) <= sqrt(1 - sip(x, y)^2) +
      sqrt(1 - sip(y, z)^2)
claim hilbert_ostrowski:
  forall a, b, x in hilbert:
    sip(a, x) = 0 and sip(b, x) = 1 => norm(x)^2*(norm(a)^2*norm(b)^2 - sip(a, b)^2) >= norm(a)^2
claim hilbert_dragomir:
  forall x, y, e in hilbert:
    norm(e) = 1 => abs(sip(x, y) - sip(x, e)*sip(e, y)) + abs(sip(x, e)*sip(e, y)) <=
      norm(x)*norm(y)
claim hilbert_precupanu:
  forall a, b, x, y in hilbert:
    norm(x) = 1 and norm(y) = 1 => sip(x, a)*sip(x, b) + sip(y, a)*sip(y, b) -
      2*sip(x, a)*sip(y, b)*sip(x, y) <= (norm(a)*norm(b) + sip(a, b))/2
claim hilbert_cassels:
  forall m in (0, inf); M in [m, inf); x, y in hilbert:
    sip(M*y - x, x - m*y) >= 0 => norm(x)*norm(y) <= (M + m)/(2*sqrt(m*M))*sip(x, y)
claim hilbert_diaz_metcalf:
  forall r in [0, 1]; a, x, y in hilbert:
    norm(a) = 1 and sip(x, a) >= r*norm(x) and sip(y, a) >= r*norm(y) => r*(norm(x) + norm(y)) <=
      norm(x + y)
claim hilbert_triangle_equality:
  forall x, y in hilbert: norm(x + y) = norm(x) + norm(y) <=> norm(y)*x = norm(x)*y
claim hilbert_chordal:
  forall x, y, z in hilbert:
    norm(x - z)*sqrt(1 + norm(y)^2) <= norm(x - y)*sqrt(1 + norm(z)^2) + norm(y - z)*sqrt(1 +
      norm(x)^2)
claim hilbert_weitzenbock:
  forall x, y in hilbert:
    norm(x)^2 + norm(y)^2 + norm(x - y)^2 >= 2*sqrt(3)*sqrt(norm(x)^2*norm(y)^2 - sip(x, y)^2)
claim hilbert_welch:
  forall x, y, z in hilbert:
    norm(x) = 1 and norm(y) = 1 and norm(z) = 1 => norm(x - y) + norm(y - z) + norm(z - x) <=
      3*sqrt(3)
claim hilbert_four_laplace:
  forall x, y in hilbert: sip(norm(x)^2*x - norm(y)^2*y, x - y) >= norm(x - y)^4/4
claim hilbert_three_laplace:
  forall x, y in hilbert: sip(norm(x)*x - norm(y)*y, x - y) >= norm(x - y)^3/2
claim hilbert_clarkson:
  forall p in [2, inf); x, y in hilbert:
    norm(x + y)^p + norm(x - y)^p <= 2^(p - 1)*(norm(x)^p + norm(y)^p)
claim hilbert_aczel:
  forall a, b in R; x, y in hilbert:
    a^2 >= norm(x)^2 => (a*b - sip(x, y))^2 >= (a^2 - norm(x)^2)*(b^2 - norm(y)^2)
claim hilbert_hua:
  forall a, d in (0, inf); x, y in hilbert: (d - sip(x, y))^2 + a*norm(x)^2 >= a*d^2/(a + norm(y)^2)
claim hilbert_gaussian_kernel:
  forall a, b in R; x, y in hilbert: a^2 + b^2 + 2*a*b*exp(-norm(x - y)^2) >= 0
claim hilbert_polynomial_kernel:
  forall a, b, c in R; x, y, z in hilbert:
    a^2*norm(x)^4 + b^2*norm(y)^4 + c^2*norm(z)^4 + 2*a*b*sip(x, y)^2 + 2*b*c*sip(y, z)^2 +
      2*a*c*sip(x, z)^2 >= 0
claim hilbert_mobius:
  forall x, y in hilbert:
    norm(x) < 1 and norm(y) < 1 => norm(x - y)^2 < 1 - 2*sip(x, y) + norm(x)^2*norm(y)^2
claim hilbert_bessel_three:
  forall x, u, v, w in hilbert:
    norm(u) = 1 and norm(v) = 1 and norm(w) = 1 and sip(u, v) = 0 and sip(u, w) = 0 and sip(v, w) =
      0 => sip(x, u)^2 + sip(x, v)^2 + sip(x, w)^2 <= norm(x)^2
claim hilbert_mean_curvature:
  forall x, y in hilbert: sip(x/sqrt(1 + norm(x)^2) - y/sqrt(1 + norm(y)^2), x - y) >= 0

claim moment_markov:
  forall a in (0, inf); p in (0, inf); X in random: P(abs(X) >= a) <= E(abs(X)^p)/a^p
claim moment_chernoff: forall t in (0, inf); a in R; X in random: P(X >= a) <= exp(-t*a)*E(exp(t*X))
claim moment_paley_zygmund:
  forall t in [0, 1]; X in random: X >= 0 => P(X > t*E(X))*E(X^2) >= (1 - t)^2*E(X)^2
claim moment_popoviciu: forall a, b in R; X in random: a <= X <= b => Var(X) <= (b - a)^2/4
claim moment_gruss: forall X, Y in random: 0 <= X <= 1 and 0 <= Y <= 1 => abs(Cov(X, Y)) <= 1/4
claim moment_deviation: forall X, Y in random: sqrt(Var(X + Y)) <= sqrt(Var(X)) + sqrt(Var(Y))
claim moment_interpolation:
  forall t in (0, 1); r, s in (0, inf); f in functions:
    integral(abs(f)^(t*r + (1 - t)*s)) <= integral(abs(f)^r)^t*integral(abs(f)^s)^(1 - t)
claim moment_generalised_holder:
  forall f, g, h in functions:
    integral(abs(f*g*h)) <= integral(f^2)^(1/2)*integral(abs(g)^3)^(1/3)*integral(h^6)^(1/6)
claim moment_reverse_minkowski:
  forall p in (0, 1); f, g in functions:
    f >= 0 and g >= 0 => integral((f + g)^p)^(1/p) >= integral(f^p)^(1/p) + integral(g^p)^(1/p)
claim moment_log_sum:
  forall f, g in functions:
    f > 0 and g > 0 => integral(f*log(f/g)) >= integral(f)*log(integral(f)/integral(g))
claim moment_pinsker: forall X in random: X > 0 and E(X) = 1 => E(abs(X - 1))^2 <= 2*E(X*log(X))
claim moment_hellinger: forall X in random: X > 0 and E(X) = 1 => E((sqrt(X) - 1)^2) <= E(X*log(X))
claim moment_cumulant_convex:
  forall s, t in R; X in random: E(exp((s + t)/2*X))^2 <= E(exp(s*X))*E(exp(t*X))
claim moment_gibbs:
  forall X, Y in random: Y > 0 and E(Y) = 1 => E(X*Y) <= E(Y*log(Y)) + log(E(exp(X)))
claim moment_hoeffding:
  forall t in R; X in random: E(X) = 0 and abs(X) <= 1 => E(exp(t*X)) <= exp(t^2/2)
claim moment_geometric_mean: forall X in random: X > 0 => 1/E(1/X) <= exp(E(log(X))) <= E(X)
claim moment_centring_four: forall X in random: E((X - E(X))^4) <= 16*E(X^4)
claim moment_centring_p: forall p in [1, inf); X in random: E(abs(X - E(X))^p) <= 2^p*E(abs(X)^p)
claim moment_berger: forall X in random: E(abs(X)) >= E(X^2)^(3/2)/sqrt(E(X^4))
claim moment_fourth_sign: forall X in random: E(X) = 0 and E(X^2) = 1 => P(X >= 0) >= 1/(4*E(X^4))
claim moment_stop_loss:
  forall k in R; X in random: E(X) = 0 => E(max(X - k, 0)) <= (sqrt(E(X^2) + k^2) - k)/2
claim moment_maximum:
  forall X, Y in random:
    E(X) = 0 and E(Y) = 0 and E(X^2) = 1 and E(Y^2) = 1 => E(max(X, Y)) <= sqrt((1 - E(X*Y))/2)
claim moment_callebaut:
  forall s in [0, 1]; f, g in functions:
    f > 0 and g > 0 => integral(f*g)^2 <=
      integral(f^(1 + s)*g^(1 - s))*integral(f^(1 - s)*g^(1 + s))
claim moment_milne:
  forall f, g in functions: integral(f*g)^2 <= integral(f^2 + g^2)*integral(f^2*g^2/(f^2 + g^2))
claim moment_radon:
  forall p in (0, inf); f, g in functions:
    f > 0 and g > 0 => integral(f^(p + 1)/g^p) >= integral(f)^(p + 1)/integral(g)^p
claim moment_chebyshev_exp: forall X in random: Cov(X, exp(X)) >= 0
claim moment_chebyshev_powers:
  forall r, s in (0, inf); X in random: E(abs(X)^r)*E(abs(X)^s) <= E(abs(X)^(r + s))
claim moment_union: forall X, Y in random: P(X + Y > 2) <= P(X > 1) + P(Y > 1)
claim moment_events: forall X, Y in random: abs(P(X > 0 and Y > 0) - P(X > 0)*P(Y > 0)) <= 1/4
claim moment_constant: forall X in random: Var(X) = 0 <=> X = E(X)
claim moment_vector_jensen:
  forall f, g in functions: sqrt(integral(f)^2 + integral(g)^2) <= integral(sqrt(f^2 + g^2))
claim moment_mean_deviation:
  forall X in random: 0 <= X <= 1 => E(abs(X - E(X))) <= 2*E(X)*(1 - E(X))
claim moment_six:
  forall f, g in functions: moment(f, f, f, f, f, g)^6 <= integral(f^6)^5*integral(g^6)
claim moment_third_sharp: forall X in random: 0 <= X <= 1 => E((X - E(X))^4) <= 1/12

claim gaussian_sheppard:
  forall X, Y in gaussian:
    E(X^2) = 1 and E(Y^2) = 1 => P(X > 0 and Y > 0) = 1/4 + asin(E(X*Y))/(2*pi)
claim gaussian_goemans_williamson:
  forall X, Y in gaussian: E(X^2) = 1 and E(Y^2) = 1 => 1 - E(sign(X)*sign(Y)) >= 0.878*(1 - E(X*Y))
claim gaussian_sign_correlation:
  forall X, Y in gaussian: E(X^2) = 1 and E(Y^2) = 1 => abs(E(sign(X)*sign(Y))) <= abs(E(X*Y))
claim gaussian_absolute_product: forall X, Y in gaussian: E(abs(X*Y)) >= E(abs(X))*E(abs(Y))
claim gaussian_absolute_moments: forall p in [2, inf); X in gaussian: E(abs(X)^p) >= E(X^2)^(p/2)
claim gaussian_moment_recursion:
  forall p in [0, inf); X in gaussian: E(abs(X)^(p + 2)) = (p + 1)*E(X^2)*E(abs(X)^p)
claim gaussian_slepian:
  forall X, Y, Z in gaussian:
    E(X^2) = 1 and E(Y^2) = 1 and E(Z^2) = 1 and E(X*Z) <= E(Y*Z) => E(max(Y, Z)) <= E(max(X, Z))
claim gaussian_slepian_orthant:
  forall X, Y, Z in gaussian:
    E(X^2) = 1 and E(Y^2) = 1 and E(Z^2) = 1 and E(X*Z) <= E(Y*Z) => P(X > 0 and Z > 0) <=
      P(Y > 0 and Z > 0)
claim gaussian_product_upper: forall X, Y, Z in gaussian: E(X^2*Y^2*Z^2) <= 15*E(X^2)*E(Y^2)*E(Z^2)
claim gaussian_product_kurtosis: forall X, Y in gaussian: E(X^4*Y^4) <= 15*E(X^2*Y^2)^2
claim gaussian_poincare_exp: forall X in gaussian: Var(exp(X)) <= E(X^2)*E(exp(2*X))
claim gaussian_log_sobolev_exp:
  forall X in gaussian: E(X*exp(X)) - E(exp(X))*log(E(exp(X))) = E(X^2)*E(exp(X))/2
claim gaussian_relu:
  forall X, Y in gaussian:
    E(X^2) = 1 and E(Y^2) = 1 => E(max(X, 0)*max(Y, 0)) >= E(X*Y)/4 + 1/(2*pi)
claim gaussian_bussgang: forall X, Y in gaussian: E(X^2) = 1 => E(sign(X)*Y) = sqrt(2/pi)*E(X*Y)
claim gaussian_tilt: forall X, Y in gaussian: E(Y^2*exp(X)) = (E(Y^2) + E(X*Y)^2)*exp(E(X^2)/2)
claim gaussian_maximum_variance: forall X, Y in gaussian: Var(max(X, Y)) <= max(E(X^2), E(Y^2))
claim gaussian_chebyshev: forall t in (0, inf); X in gaussian: P(abs(X) >= t) <= E(X^2)/t^2
claim gaussian_interval:
  forall t in (0, inf); X in gaussian: E(X^2) = 1 => P(abs(X) <= t) = erf(t/sqrt(2))
claim gaussian_small_ball:
  forall t in (0, inf); X in gaussian: E(X^2) = 1 => P(abs(X) <= t) <= t*sqrt(2/pi)
claim gaussian_shifted_absolute: forall m in R; X in gaussian: E(abs(X + m)) >= E(abs(X))
claim gaussian_lognormal_kernel: forall X, Y in gaussian: E(exp(X + Y))^2 <= E(exp(2*X))*E(exp(2*Y))
claim gaussian_four_bound:
  forall X, Y, Z, W in gaussian: moment(X, Y, Z, W)^2 <= 9*E(X^2)*E(Y^2)*E(Z^2)*E(W^2)
claim gaussian_three_maximum: forall X, Y, Z in gaussian: E(max(X, Y, Z)) >= E(max(X, Y))
claim gaussian_square_exponential:
  forall t in (-inf, 1/2); X in gaussian: E(X^2) = 1 => E(exp(t*X^2)) = 1/sqrt(1 - 2*t)

claim real_am_gm: forall a, b, c in [0, inf): a + b + c >= 3*(a*b*c)^(1/3)
claim real_bernoulli: forall r in [1, inf); x in [-1, inf): (1 + x)^r >= 1 + r*x
claim real_nesbitt: forall a, b, c in (0, inf): a/(b + c) + b/(a + c) + c/(a + b) >= 3/2
claim real_schur:
  forall a, b, c in [0, inf): a*(a - b)*(a - c) + b*(b - a)*(b - c) + c*(c - a)*(c - b) >= 0
claim real_logarithmic_mean:
  forall a in (0, inf); b in (a, inf): sqrt(a*b) < (b - a)/(log(b) - log(a)) < (a + b)/2
claim real_cosh: forall t in R: (exp(t) + exp(-t))/2 <= exp(t^2/2)
claim real_fenchel: forall a in R; b in (0, inf): a*b <= exp(a) + b*log(b) - b
claim real_self_power: forall x in (0, inf): x^x >= exp(-1/exp(1))
claim real_signed_power:
  forall p in [2, inf); a, b in R:
    (spow(a, p - 1) - spow(b, p - 1))*(a - b) >= 2^(2 - p)*abs(a - b)^p
claim real_binary_entropy: forall t in (0, 1): -t*log(t) - (1 - t)*log(1 - t) <= log(2)
claim real_motzkin: forall a, b in R: a^4*b^2 + a^2*b^4 + 1 >= 3*a^2*b^2
claim real_compound: forall n in (0, inf): (1 + 1/n)^n < exp(1)
