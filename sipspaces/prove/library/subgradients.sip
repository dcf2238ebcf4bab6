# Lemmas about convex, smooth and Lipschitz functions. The kernel knows a class only by its
# definition. Each lemma may also be cited for a function on R.

claim descent "the descent lemma":
  forall L in R; f in differentiable(normed, smooth=L); x, y in normed:
    f(y) <= f(x) + grad(f, x)(y - x) + L*norm(y - x)^2/2

claim lower_descent "the descent lemma":
  forall L in R; f in differentiable(normed, smooth=L); x, y in normed:
    f(y) >= f(x) + grad(f, x)(y - x) - L*norm(y - x)^2/2

claim gap_at_a_step using descent(f = f, L = L, x = y, y = y - w):
  forall L, m in R; f in convex(normed, strong=m, smooth=L); x, y, w in normed:
    f(x) + grad(f, x)(y - w - x) + m*norm(y - w - x)^2/2 <= f(y) - grad(f, y)(w) + L*norm(w)^2/2

claim gap_in_a_direction using gap_at_a_step(f = f, L = L, m = 0, x = x, y = y, w = d(w)*w/L):
  forall L in (0, inf); f in convex(normed, smooth=L); x, y, w in normed:
    let d = grad(f, y) - grad(f, x);
    norm(w) <= 1 => d(w)^2 <= 2*L*(f(y) - f(x) - grad(f, x)(y - x))

claim baillon_haddad "cocoercivity" using gap_in_a_direction(f = f, L = L, x = x, y = y):
  forall L in (0, inf); f in convex(normed, smooth=L); x, y in normed:
    f(y) >= f(x) + grad(f, x)(y - x) + norm(grad(f, y) - grad(f, x))^2/(2*L)

claim interpolation_apart
  using gap_at_a_step(f = f, L = L, m = m, x = x, y = y, w = d/(L - m)):
  forall m in R; L in (m, inf); f in convex(hilbert, strong=m, smooth=L); x, y in hilbert:
    let d = grad(f, y) - grad(f, x) - m*(y - x);
    (L - m)*(f(y) - f(x) - sip(grad(f, x), y - x) - m*norm(y - x)^2/2) >= norm(d)^2/2

claim quadratic_at_a_step using gap_at_a_step(f = f, L = L, m = m, x = x, y = y, w = w):
  forall m in R; L in (-inf, m]; f in convex(hilbert, strong=m, smooth=L); x, y, w in hilbert:
    sip(grad(f, y) - grad(f, x) - m*(y - x), w) <= 0

claim quadratic_function using quadratic_at_a_step(f = f, L = L, m = m, x = x, y = y, w = d):
  forall m in R; L in (-inf, m]; f in convex(hilbert, strong=m, smooth=L); x, y in hilbert:
    let d = grad(f, y) - grad(f, x) - m*(y - x); d = 0

claim interpolation "the interpolation inequality of Taylor, Hendrickx and Glineur"
  using interpolation_apart(f = f, L = L, m = m, x = x, y = y),
    quadratic_function(f = f, L = L, m = m, x = x, y = y):
  forall m, L in R; f in convex(hilbert, strong=m, smooth=L); x, y in hilbert:
    let d = grad(f, y) - grad(f, x) - m*(y - x);
    (L - m)*(f(y) - f(x) - sip(grad(f, x), y - x) - m*norm(y - x)^2/2) >= norm(d)^2/2

claim smooth_interpolation "the interpolation inequality for a smooth function"
  using descent(f = f, L = L, x = y, y = w), lower_descent(f = f, L = L, x = x, y = w):
  forall L in (0, inf); f in differentiable(hilbert, smooth=L); x, y in hilbert:
    let d = grad(f, y) - grad(f, x); let w = (x + y)/2 - d/(2*L);
    f(y) >= f(x) + sip(grad(f, x) + d/2, y - x) + norm(d)^2/(4*L) - L*norm(y - x)^2/4

claim subgradient_at_a_step:
  forall M in R; f in convex(normed, lipschitz=M); x, w in normed:
    grad(f, x)(w) <= f(x + w) - f(x) <= M*norm(w)

claim subgradient_in_a_direction using subgradient_at_a_step(f = f, M = M, x = x, w = w):
  forall M in R; f in convex(normed, lipschitz=M); x, w in normed: grad(f, x)(w) <= M*norm(w)

claim bounded_subgradient "the bound on the subgradients of a Lipschitz function"
  using subgradient_in_a_direction(f = f, M = M, x = x):
  forall M in [0, inf); f in convex(normed, lipschitz=M); x in normed: norm(grad(f, x)) <= M

claim descent_in_a_direction using descent(f = f, L = L, x = x, y = x - grad(f, x)(w)*w/L):
  forall L in (0, inf); c in R; f in differentiable(normed, smooth=L); x, w in normed:
    all(c <= f(u) for u in normed) and norm(w) <= 1 => grad(f, x)(w)^2 <= 2*L*(f(x) - c)

claim gradient_below_a_bound "the descent lemma"
  using descent_in_a_direction(f = f, L = L, c = c, x = x):
  forall L in (0, inf); c in R; f in differentiable(normed, smooth=L); x in normed:
    all(c <= f(u) for u in normed) => norm(grad(f, x))^2 <= 2*L*(f(x) - c)

claim gradient_below_gap "the descent lemma"
  using gradient_below_a_bound(f = f, L = L, c = inf(f), x = x):
  forall L in (0, inf); f in differentiable(normed, smooth=L); x in normed:
    norm(grad(f, x))^2 <= 2*L*(f(x) - inf(f))

claim fermat "Fermat's rule" using gradient_below_a_bound(f = f, L = L, c = f(z), x = z):
  forall L in (0, inf); f in differentiable(normed, smooth=L); z in normed:
    all(f(z) <= f(u) for u in normed) => grad(f, z) = 0

claim gap_below_gradient "the Polyak-Łojasiewicz inequality":
  forall m in (0, inf); f in convex(normed, strong=m); x in normed:
    2*m*(f(x) - inf(f)) <= norm(grad(f, x))^2

claim strong_chord "strong convexity":
  forall m in R; t in [0, 1]; f in convex(normed, strong=m); x, y in normed:
    f(x + t*(y - x)) <= (1 - t)*f(x) + t*f(y) - m*t*(1 - t)*norm(y - x)^2/2

claim slope_at_zero:
  forall a, b in R: all(a*t + b*t^2 >= 0 for t in [0, 1]) => a >= 0

claim growth_at_a_step using strong_chord(f = f, m = m, t = t, x = z, y = x):
  forall m in R; t in [0, 1]; f in convex(normed, strong=m); x, z in normed:
    let b = m*norm(x - z)^2/2; f(z) <= f(z + t*(x - z)) => (f(x) - f(z) - b)*t + b*t^2 >= 0

claim quadratic_growth "the growth of a strongly convex function"
  using slope_at_zero(a = f(x) - f(z) - b, b = b), growth_at_a_step(f = f, m = m, x = x, z = z):
  forall m in R; f in convex(normed, strong=m); x, z in normed:
    let b = m*norm(x - z)^2/2; all(f(z) <= f(u) for u in normed) => f(x) >= f(z) + b

claim growth_in_a_set "the growth of a strongly convex function"
  using slope_at_zero(a = f(x) - f(z) - b, b = b), growth_at_a_step(f = f, m = m, x = x, z = z):
  forall m in R; f in convex(normed, strong=m); C in convex_set(normed); x, z in C:
    let b = m*norm(x - z)^2/2; all(f(z) <= f(u) for u in C) => f(x) >= f(z) + b

claim slope_at_a_step:
  forall L in R; t in [0, 1]; f in differentiable(normed, smooth=L); x, z in normed:
    f(z) <= f(z + t*(x - z)) => grad(f, z)(x - z)*t + L*norm(x - z)^2*t^2/2 >= 0

claim optimality "the first-order condition for a minimum"
  using slope_at_zero(a = grad(f, z)(x - z), b = L*norm(x - z)^2/2),
    slope_at_a_step(f = f, L = L, x = x, z = z):
  forall L in R; f in differentiable(normed, smooth=L); C in convex_set(normed); x, z in C:
    all(f(z) <= f(u) for u in C) => grad(f, z)(x - z) >= 0
