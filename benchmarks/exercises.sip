# True claims for the prover, mostly of the size of an exercise. They are model-labelled, and each
# survived the refuter.

claim lp_a: forall p in (1, inf); x, y in lp(p): sip(x, y) = 0 => norm(x + y) >= norm(x)
claim lp_b: forall p in (1, inf); x, y in lp(p): sip(x, y - sip(x, y)/norm(x)^2*x) = 0
claim lp_c: forall x, y in lp(4): norm(x + y)^4 + norm(x - y)^4 <= 8*(norm(x)^4 + norm(y)^4)
claim lp_d:
  forall x, y in lp(3):
    norm(x + y)^3 <= norm(x)^3 + 3*norm(x)*sip(x, y) + 3*norm(x)*norm(y)^2 + norm(y)^3
claim lp_e: forall x, y in lp(4): norm(x)^2*sip(x, y) + norm(y)^2*sip(y, x) <= norm(x)^4 + norm(y)^4
claim lp_f:
  forall p in (1, inf); x, y in lp(p): let q = p/(p - 1); sip(x, y) <= norm(x)^q/q + norm(y)^p/p
claim lp_g:
  forall p in [1, 2]; x, y in lp(p):
    norm(x + y)^2 + norm(x - y)^2 <= 2^(2/p)*(norm(x)^2 + norm(y)^2)
claim lp_h:
  forall p in [2, inf); t in [0, inf); x, y in lp(p):
    norm(x) = 1 and norm(y) = 1 => (norm(x + t*y) + norm(x - t*y))/2 <= 1 + (p - 1)*t^2/2
claim lp_i:
  forall p in (1, 2]; x, y in lp(p):
    norm(x) = 1 and norm(y) = 1 => norm((x + y)/2) <= 1 - (p - 1)*norm(x - y)^2/8
claim lp_j:
  forall t in [0, 1]; x, y in lp(4):
    norm(t*x + (1 - t)*y)^2 >= t*norm(x)^2 + (1 - t)*norm(y)^2 - 3*t*(1 - t)*norm(x - y)^2
claim lp_k: forall x, y in lp(2): sip(x, y) = sip(y, x) and dual(x + y) = dual(x) + dual(y)
claim lp_l: forall x, y in lp(1): sip_plus(x, y) - sip_minus(x, y) <= 2*norm(x)*norm(y)
claim lp_m: forall x, y in lp(3): sip(x, x - y) - sip(y, x - y) <= 2*norm(x - y)^2
claim lp_n:
  forall x, y in lp(5/2): norm(x + y)^(5/2) + norm(x - y)^(5/2) >= 2*norm(x)^(5/2) + 2*norm(y)^(5/2)
claim lp_o:
  forall x, y, z in lp(4):
    norm(x + y + z)^4 + norm(x + y - z)^4 + norm(x - y + z)^4 + norm(x - y - z)^4 <= 12*(norm(x)^2 +
      norm(y)^2 + norm(z)^2)^2
claim lp_p: forall p in (1, inf); x, y in lp(p): norm(dual(x) - dual(y)) >= abs(norm(x) - norm(y))
claim lp_q: forall x, y in lp(3): norm(x)*sip(x, x - y) - norm(y)*sip(y, x - y) >= norm(x - y)^3/2
claim lp_r:
  forall x, y in lp(1):
    norm(x + y) + norm(x - y) <= 2*norm(x) + 2*norm(y) and norm(x + y) + norm(x - y) >=
      2*max(norm(x), norm(y))
claim lp_s: forall p in (1, inf); x, y in lp(p): sip(dual(x), dual(y)) <= norm(x)*norm(y)
claim lp_t: forall x, y in lp(4): sip(x, y) = 0 and sip(y, x) = 0 => norm(x + y) = norm(x - y)

claim normed_a:
  forall x, y in normed:
    norm(x) >= 1 and norm(y) >= 1 => norm(x/norm(x) - y/norm(y)) <= 2*norm(x - y)
claim normed_b: forall a in [0, inf); x, y in normed: sip_plus(a*x, y) = a*sip_plus(x, y)
claim normed_c: forall x, y in normed: sip_plus(x, x) = norm(x)^2 and sip_minus(x, x) = norm(x)^2
claim normed_d: forall x, y in normed: norm(x + y)^2 >= norm(x)^2 + 2*sip_plus(x, y)
claim normed_e: forall x, y in normed: sip_minus(x, x - y) >= sip_plus(y, x - y)
claim normed_f: forall x, y, z in normed: norm(x + y + z)^2 <= 3*(norm(x)^2 + norm(y)^2 + norm(z)^2)
claim normed_g:
  forall k in [0, 1); x, y in normed:
    norm(x - y) <= k*norm(x) => norm(y) >= (1 - k)*norm(x) and norm(x - y) <= k/(1 - k)*norm(y)
claim normed_h: forall x, y in normed: norm(x/(1 + norm(x)) - y/(1 + norm(y))) <= 2*norm(x - y)
claim normed_i:
  forall x, y in normed: norm(norm(x)*x - norm(y)*y) <= (norm(x) + norm(y))*norm(x - y)
claim normed_j: forall x, y in smooth: sip(x, y) = 0 => norm(y) <= 2*norm(x + y)
claim normed_k:
  forall s, t in [0, 1]; x, y in normed:
    norm(s*x + (1 - s)*y - (t*x + (1 - t)*y)) = abs(s - t)*norm(x - y)
claim normed_l:
  forall x, y, z in normed:
    abs(norm(x - z)/(1 + norm(x - z)) - norm(y - z)/(1 + norm(y - z))) <= norm(x - y)
claim normed_m: forall x, y in normed: sqrt(1 + norm(x + y)^2) <= sqrt(1 + norm(x)^2) + norm(y)
claim normed_n:
  forall b in R; w, x, y in smooth:
    sip(w, x) + b >= 1 and sip(w, y) + b <= -1 => norm(x - y) >= 2/norm(w)
claim normed_o: forall x, y in normed: norm(x + y)*norm(x - y) <= 2*(norm(x)^2 + norm(y)^2)
claim normed_p:
  forall p in [1, inf); x, y in normed:
    abs(norm(x)^p - norm(y)^p) <= p*max(norm(x), norm(y))^(p - 1)*norm(x - y)
claim normed_q: forall x, y in normed: norm(x) = 1 and norm(y) = 1 => norm(x + y) + norm(x - y) >= 2
claim normed_r: forall t in (0, inf); x, y in normed: sip_plus(x, y) < 0 or norm(x + t*y) >= norm(x)

claim hilbert_a:
  forall x, y, z in hilbert:
    norm(x - y)^2 + norm(y - z)^2 + norm(z - x)^2 <= 3*(norm(x)^2 + norm(y)^2 + norm(z)^2)
claim hilbert_b: forall x, y in hilbert: norm(x - sip(x, y)/norm(y)^2*y) <= norm(x)
claim hilbert_c: forall x, y in hilbert: norm(x - 2*sip(x, y)/norm(y)^2*y) = norm(x)
claim hilbert_d: forall x, y in hilbert: norm(x + y)*norm(x - y) <= norm(x)^2 + norm(y)^2
claim hilbert_e:
  forall x, y, z in hilbert: sip(x, y)*sip(y, z)*sip(z, x) >= -norm(x)^2*norm(y)^2*norm(z)^2/8
claim hilbert_f:
  forall x, y in hilbert: sip(x, y)^2 = norm(x)^2*norm(y)^2 and y != 0 => x = sip(x, y)/norm(y)^2*y
claim hilbert_g:
  forall x, y, z in hilbert:
    norm(x) = 1 and norm(y) = 1 and norm(z) = 1 => abs(sip(x, y) - sip(x, z)) <= sqrt(2 -
      2*sip(y, z))
claim hilbert_h:
  forall r in [0, inf); x, y in hilbert:
    norm(x - y) <= r and r <= norm(y) => sip(x, y) >= norm(x)*sqrt(norm(y)^2 - r^2)
claim hilbert_i:
  forall x, y in hilbert:
    sip(x/norm(x) - y/norm(y), x - y) = (norm(x) + norm(y))*norm(x/norm(x) - y/norm(y))^2/2
claim hilbert_j:
  forall p in (1, inf); x, y in hilbert: sip(norm(x)^(p - 2)*x - norm(y)^(p - 2)*y, x - y) >= 0
claim hilbert_k:
  forall x, y, z, w in hilbert: 2*abs(sip(x - y, z - w)) <= norm(x - y)^2 + norm(z - w)^2
claim hilbert_l:
  forall x, y, z, w in hilbert:
    norm(x - z)*norm(y - w) <= norm(x - y)*norm(z - w) + norm(x - w)*norm(y - z)
claim hilbert_m:
  forall x, y in hilbert:
    norm(x) <= 1 and norm(y) <= 1 => norm((x + y)/2) <= sqrt(1 - norm(x - y)^2/4)
claim hilbert_n:
  forall x, u, v in hilbert:
    norm(u) = 1 and norm(v) = 1 => sip(x, u)^2 + sip(x, v)^2 <= (1 + abs(sip(u, v)))*norm(x)^2
claim hilbert_o: forall x, y in hilbert: exp(sip(x, y))^2 <= exp(norm(x)^2)*exp(norm(y)^2)
claim hilbert_p:
  forall x, y, z in hilbert:
    x + y + z = 0 and norm(x) = 1 and norm(y) = 1 and norm(z) = 1 => norm(x - y) = sqrt(3)
claim hilbert_q:
  forall x, y, u, v in hilbert:
    (sip(x, u)*sip(y, v) - sip(x, v)*sip(y, u))^2 <= (norm(x)^2*norm(y)^2 -
      sip(x, y)^2)*(norm(u)^2*norm(v)^2 - sip(u, v)^2)
claim hilbert_r: forall x, y in hilbert: abs(norm(x)^2 - norm(y)^2) <= norm(x + y)*norm(x - y)

claim moment_a:
  forall X, Y in random:
    Cov(X, Y)^2 = Var(X)*Var(Y) and Var(X) > 0 => Y - E(Y) = Cov(X, Y)/Var(X)*(X - E(X))
claim moment_b: forall X in random: X >= 0 => E(X^2)^2 <= E(X)*E(X^3)
claim moment_c: forall X in random: E(abs(X - E(X))) <= sqrt(Var(X))
claim moment_d: forall X in random: Var(abs(X)) <= Var(X)
claim moment_e: forall X, Y in random: Var(max(X, Y)) <= Var(X) + Var(Y)
claim moment_f:
  forall X in random: X >= 0 => E(sqrt(X)) <= sqrt(E(X)) and E(X/(1 + X)) <= E(X)/(1 + E(X))
claim moment_g:
  forall k in (0, inf); X in random: P(abs(X - E(X)) >= k*sqrt(Var(X))) <= 1/k^2 or Var(X) = 0
claim moment_h: forall X in random: X >= 0 => P(X = 0) <= Var(X)/E(X)^2
claim moment_i:
  forall p in [1, inf); f, g in functions:
    abs(integral(abs(f)^p)^(1/p) - integral(abs(g)^p)^(1/p)) <= integral(abs(f - g)^p)^(1/p)
claim moment_j:
  forall f, g in functions:
    f >= 0 and g >= 0 and integral(f) = 1 and integral(g) = 1 => integral(abs(f - g)) <= 2*sqrt(1 -
      integral(sqrt(f*g))^2)
claim moment_k:
  forall f, g in functions:
    f > 0 and g > 0 and integral(f) = 1 and integral(g) = 1 => integral(f*log(f/g)) <=
      log(integral(f^2/g))
claim moment_l:
  forall f, g in functions:
    f >= 0 and g >= 0 => integral(min(f, g)) + integral(max(f, g)) = integral(f) + integral(g)
claim moment_m:
  forall p in (0, 1]; f, g in functions:
    integral(abs(f + g)^p) <= integral(abs(f)^p) + integral(abs(g)^p)
claim moment_n: forall X in random: E(X) = 0 => E(abs(X)) = 2*E(max(X, 0))
claim moment_o: forall X in random: E(X)^2*E(X^4) + E(X^3)^2 <= 2*E(X^2)*E(X^4)
claim moment_p:
  forall X, Y in random: E(X^2*Y^2) <= (E(X^4) + E(Y^4))/2 and E(X^3*Y) <= (3*E(X^4) + E(Y^4))/4
claim moment_q: forall M in (0, inf); X in random: abs(X) <= M => E(X^4) <= M^2*E(X^2)
claim moment_r: forall X in random: log(E(exp(X))) >= E(X)
claim moment_s: forall r in (0, inf); X in random: X > 0 => E(X^(-r)) >= E(X)^(-r)
claim moment_t:
  forall f, g, h in functions: moment(f, f, g, h)^2 <= moment(f, f, g, g)*moment(f, f, h, h)
claim moment_u: forall X, Y in random: P(X > 0 or Y > 0) = P(X > 0) + P(Y > 0) - P(X > 0 and Y > 0)
claim moment_v: forall X in random: 0 <= X <= 1 => P(X >= 1/2) >= 2*E(X) - 1
claim moment_w: forall X in random: E(X) = 0 and X <= 1 => E(exp(X)) <= 1 + (exp(1) - 2)*E(X^2)
claim moment_x:
  forall p, q in (1, inf); f, g in functions:
    1/p + 1/q = 1 => integral(f*g) <= integral(abs(f)^p)/p + integral(abs(g)^q)/q
claim moment_y: forall X in random: E(X) = 0 and E(X^2) = 1 => abs(E(X^3)) <= sqrt(E(X^4) - 1)
claim moment_z: forall f in functions: integral(f^4)^2 <= integral(f^2)*integral(f^6)

claim gaussian_a: forall X, Y in gaussian: Var(X*Y) = E(X^2)*E(Y^2) + E(X*Y)^2
claim gaussian_b: forall X, Y, Z in gaussian: Cov(X^2, Y*Z) = 2*E(X*Y)*E(X*Z)
claim gaussian_c: forall X, Y in gaussian: E(X^4*Y^4) >= 9*E(X^2)^2*E(Y^2)^2
claim gaussian_d: forall X, Y in gaussian: E(abs(X + Y)) <= E(abs(X)) + E(abs(Y))
claim gaussian_e: forall X, Y in gaussian: E(X^2) = 1 and E(Y^2) = 1 => E(abs(X*Y)) <= 1
claim gaussian_f: forall X, Y in gaussian: E(X*Y) = 0 => E(abs(X + Y)) >= E(abs(X))
claim gaussian_g: forall X, Y in gaussian: E(X^2) = 1 and E(Y^2) = 1 => P(X > 0 and Y < 0) <= 1/2
claim gaussian_h: forall X in gaussian: E(X^2) > 0 => P(X > 0) = 1/2
claim gaussian_i: forall X in gaussian: E(exp(abs(X))) <= 2*exp(E(X^2)/2)
claim gaussian_j: forall X in gaussian: Var(abs(X)) = (1 - 2/pi)*E(X^2)
claim gaussian_k: forall a in (0, inf); X, Y in gaussian: E(abs(X)^a*Y^2) >= E(abs(X)^a)*E(Y^2)
claim gaussian_l: forall X, Y, Z in gaussian: E(X*Y*exp(Z)) = (E(X*Y) + E(X*Z)*E(Y*Z))*E(exp(Z))
claim gaussian_m:
  forall X, Y in gaussian: E(X^2) = 1 and E(Y^2) = 1 => E(max(X, Y)) <= sqrt(2*log(2))
claim gaussian_n: forall X, Y in gaussian: E(X*max(Y, 0)) = E(X*Y)/2
claim gaussian_o:
  forall a, b in R; X, Y in gaussian: E((a*X^2 + b*X*Y)^4) <= 81*E((a*X^2 + b*X*Y)^2)^2
claim gaussian_p: forall X, Y, Z in gaussian: E(X^2*Y^2*Z^2)^2 <= E(X^4*Y^4)*E(Z^4)
claim gaussian_q:
  forall t in (0, inf); X in gaussian: E(X^2) = 1 => P(X > t) <= exp(-t^2/2)/(t*sqrt(2*pi))
claim gaussian_r:
  forall X, Y in gaussian: E(X^2) <= E(Y^2) => E(exp(X)) <= E(exp(Y)) and E(abs(X)^3) <= E(abs(Y)^3)
claim gaussian_s: forall X, Y, Z in gaussian: P(X*Z < 0) <= P(X*Y <= 0) + P(Y*Z <= 0)
claim gaussian_t: forall X, Y in gaussian: Cov(exp(X), exp(Y))^2 <= Var(exp(X))*Var(exp(Y))
