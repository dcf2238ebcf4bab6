# True claims for the prover. Claims and levels are model-labelled, and each survived the refuter.
# Levels: 1 an identity or one lemma, 2 a textbook exercise, 3 a named theorem.

# level: 1
claim lp_homogeneous: forall p in (1, inf); a in R; x, y in lp(p): sip(a*x, y) = a*sip(x, y)
# level: 2
claim lp_quartic_upper:
  forall x, y in lp(4): norm(x + y)^4 + norm(x - y)^4 <= 2*norm(x)^4 + 12*norm(x)^2*norm(y)^2 + 2*norm(y)^4
# level: 2
claim lp_bregman: forall p in (1, inf); x, y in lp(p): norm(y)^p >= norm(x)^p + p*norm(x)^(p - 2)*sip(x, y - x)
# level: 2
claim lp_jordan_von_neumann:
  forall x, y in lp(4): norm(x + y)^2 + norm(x - y)^2 <= 2*sqrt(2)*(norm(x)^2 + norm(y)^2)
# level: 2
claim lp_modulus_of_convexity:
  forall e in (0, 2]; x, y in lp(3): norm(x) = 1 and norm(y) = 1 and norm(x - y) >= e => norm((x + y)/2)^3 <= 1 - (e/2)^3
# level: 3
claim lp_hlawka_one:
  forall x, y, z in lp(1): norm(x + y) + norm(y + z) + norm(z + x) <= norm(x) + norm(y) + norm(z) + norm(x + y + z)

# level: 1
claim normed_sum_and_difference: forall x, y in normed: 2*max(norm(x), norm(y)) <= norm(x + y) + norm(x - y)
# level: 2
claim normed_upper_derivative_shift:
  forall a in R; x, y in normed: sip_plus(x, a*x + y) = a*norm(x)^2 + sip_plus(x, y)
# level: 2
claim normed_flat_segment:
  forall a, b in [0, inf); x, y in normed: norm(x + y) = norm(x) + norm(y) => norm(a*x + b*y) = a*norm(x) + b*norm(y)
# level: 2
claim normed_convex_power:
  forall p in [1, inf); t in [0, 1]; x, y in normed: norm(t*x + (1 - t)*y)^p <= t*norm(x)^p + (1 - t)*norm(y)^p
# level: 2
claim normed_bounded_metric:
  forall x, y in normed: norm(x + y)/(1 + norm(x + y)) <= norm(x)/(1 + norm(x)) + norm(y)/(1 + norm(y))
# level: 3
claim normed_kato:
  forall t in (0, inf); x, y in smooth: sip(x, y) >= 0 => norm(x) <= norm(x + t*y)

# level: 1
claim hilbert_stewart:
  forall t in R; x, y, z in hilbert:
    norm(t*x + (1 - t)*y - z)^2 = t*norm(x - z)^2 + (1 - t)*norm(y - z)^2 - t*(1 - t)*norm(x - y)^2
# level: 2
claim hilbert_firmly_nonexpansive:
  forall x, y, u, v in hilbert: sip(x - u, v - u) <= 0 and sip(y - v, u - v) <= 0 => norm(u - v) <= norm(x - y)
# level: 2
claim hilbert_inversion:
  forall x, y in hilbert: norm(x/norm(x)^2 - y/norm(y)^2) = norm(x - y)/(norm(x)*norm(y))
# level: 2
claim hilbert_obtuse_four:
  forall x, y, z, w in hilbert: norm(x) = 1 and norm(y) = 1 and norm(z) = 1 and norm(w) = 1 =>
    max(sip(x, y), sip(x, z), sip(x, w), sip(y, z), sip(y, w), sip(z, w)) >= -1/3
# level: 3
claim hilbert_krein:
  forall x, y, z in hilbert: norm(x) = 1 and norm(y) = 1 and norm(z) = 1 =>
    sip(x, z) >= sip(x, y)*sip(y, z) - sqrt(1 - sip(x, y)^2)*sqrt(1 - sip(y, z)^2)
# level: 3
claim hilbert_hlawka:
  forall x, y, z in hilbert: norm(x + y) + norm(y + z) + norm(z + x) <= norm(x) + norm(y) + norm(z) + norm(x + y + z)

# level: 1
claim moment_mean_minimises: forall c in R; X in random: Var(X) <= E((X - c)^2)
# level: 2
claim moment_cantelli:
  forall a in (0, inf); X in random: E(X) = 0 => P(X >= a) <= E(X^2)/(E(X^2) + a^2)
# level: 2
claim moment_entropy: forall X in random: X > 0 => E(X*log(X)) >= E(X)*log(E(X))
# level: 2
claim moment_kantorovich:
  forall m in (0, inf); M in [m, inf); X in random: m <= X <= M => E(X)*E(1/X) <= (m + M)^2/(4*m*M)
# level: 2
claim moment_association: forall X in random: E(X)*E(X^3) <= E(X^4)
# level: 3
claim moment_mean_and_median:
  forall m in R; X in random: P(X >= m) >= 1/2 and P(X <= m) >= 1/2 => (E(X) - m)^2 <= Var(X)

# level: 1
claim gaussian_stein_quintic: forall X, Y in gaussian: E(X^5*Y) = 5*E(X*Y)*E(X^4)
# level: 2
claim gaussian_mean_of_maximum: forall X, Y in gaussian: E(max(X, Y)) = sqrt(E((X - Y)^2)/(2*pi))
# level: 2
claim gaussian_product_442: forall X, Y, Z in gaussian: E(X^4*Y^4*Z^2) >= E(X^4)*E(Y^4)*E(Z^2)
# level: 2
claim gaussian_same_sign: forall X, Y in gaussian: E(X*Y) > 0 => P(X*Y > 0) > 1/2
# level: 3
claim gaussian_hypercontractive:
  forall a, b in R; X in gaussian: E(X^2) = 1 => E((a + b*X/sqrt(3))^4) <= E((a + b*X)^2)^2
# level: 3
claim gaussian_tail: forall t in (0, inf); X in gaussian: E(X^2) = 1 => P(X >= t) <= exp(-t^2/2)
