# Exercises on convex and smooth functions and on projections, at finitely many points.
# The methods were developed on these claims. Their labels are model-labelled.

claim convex_ratio: forall f in convex(normed); x, y, z in normed: f((x + y + z)/3) <= (f(x) + f(y) + f(z))/3
claim strong_monotone: forall m in (0, inf); f in convex(normed, strong=m); x, y in normed: (grad(f, x) - grad(f, y))(x - y) >= m*norm(x - y)^2
claim strong_expansive: forall m in (0, inf); f in convex(normed, strong=m); x, y in normed: norm(grad(f, x) - grad(f, y)) >= m*norm(x - y)
claim strong_expansive_hilbert: forall m in (0, inf); f in convex(hilbert, strong=m); x, y in hilbert: norm(grad(f, x) - grad(f, y)) >= m*norm(x - y)
claim strong_upper: forall m in (0, inf); f in convex(hilbert, strong=m); x, y in hilbert: f(y) <= f(x) + sip(grad(f, x), y - x) + norm(grad(f, x) - grad(f, y))^2/(2*m)
claim polyak_lojasiewicz: forall m in (0, inf); f in convex(hilbert, strong=m); x in hilbert: f(x) - inf(f) <= norm(grad(f, x))^2/(2*m)
claim error_bound: forall m in (0, inf); f in convex(hilbert, strong=m); x, z in hilbert: f(z) = inf(f) => m*norm(x - z) <= norm(grad(f, x))
claim unique_minimiser: forall m in (0, inf); f in convex(normed, strong=m); x, z in normed: f(z) = inf(f) and f(x) = inf(f) => x = z
claim zero_gradient: forall f in convex(normed); z in normed: grad(f, z) = 0 => f(z) = inf(f)
claim self_bounding: forall L in (0, inf); f in differentiable(hilbert, smooth=L); x in hilbert: all(f(u) >= 0 for u in hilbert) => norm(grad(f, x))^2 <= 2*L*f(x)
claim smooth_chord: forall L in (0, inf); t in [0, 1]; f in convex(hilbert, smooth=L); x, y in hilbert: t*f(x) + (1 - t)*f(y) <= f(t*x + (1 - t)*y) + L*t*(1 - t)*norm(x - y)^2/2
claim smooth_chord_gradients: forall L in (0, inf); t in [0, 1]; f in convex(hilbert, smooth=L); x, y in hilbert: t*f(x) + (1 - t)*f(y) >= f(t*x + (1 - t)*y) + t*(1 - t)*norm(grad(f, x) - grad(f, y))^2/(2*L)
claim contraction: forall m in (0, inf); L in [m, inf); h in (0, 2/(m + L)]; f in convex(hilbert, strong=m, smooth=L); x, y in hilbert: norm(x - h*grad(f, x) - y + h*grad(f, y)) <= (1 - h*m)*norm(x - y)
claim best_contraction: forall m in (0, inf); L in [m, inf); f in convex(hilbert, strong=m, smooth=L); x, z in hilbert: grad(f, z) = 0 => norm(x - 2/(m + L)*grad(f, x) - z) <= (L - m)/(L + m)*norm(x - z)
claim value_contraction: forall m, L in (0, inf); f in convex(hilbert, strong=m, smooth=L); x in hilbert: f(x - grad(f, x)/L) - inf(f) <= (1 - m/L)*(f(x) - inf(f))
claim order_of_constants: forall m, L in (0, inf); f in convex(normed, strong=m, smooth=L); x in normed: x != 0 => m <= L
claim subgradient_step: forall M, h in (0, inf); f in convex(hilbert, lipschitz=M); x, z in hilbert: norm(x - h*grad(f, x) - z)^2 <= norm(x - z)^2 - 2*h*(f(x) - f(z)) + h^2*M^2
claim projected_step: forall M, h in (0, inf); f in convex(hilbert, lipschitz=M); C in convex_set(hilbert); x in hilbert; z in C: norm(proj(C, x - h*grad(f, x)) - z)^2 <= norm(x - z)^2 - 2*h*(f(x) - f(z)) + h^2*M^2
claim polyak_step: forall f in convex(hilbert); x, z in hilbert: let g = grad(f, x); f(z) <= f(x) => norm(x - (f(x) - f(z))/norm(g)^2*g - z)^2 <= norm(x - z)^2 - (f(x) - f(z))^2/norm(g)^2
claim gradient_mapping: forall L in (0, inf); f in convex(hilbert, smooth=L); C in convex_set(hilbert); x, y in C: let u = proj(C, x - grad(f, x)/L); let g = L*(x - u); f(u) - f(y) <= sip(g, x - y) - norm(g)^2/(2*L)
claim fixed_point: forall h in (0, inf); f in convex(hilbert); C in convex_set(hilbert); x in hilbert; y in C: x = proj(C, x - h*grad(f, x)) => f(x) <= f(y)
claim minimiser_is_fixed: forall h, L in (0, inf); f in convex(hilbert, smooth=L); C in convex_set(hilbert); z in C: all(f(z) <= f(u) for u in C) => proj(C, z - h*grad(f, z)) = z
claim nonexpansive: forall C in convex_set(hilbert); x, y in hilbert: norm(proj(C, x) - proj(C, y)) <= norm(x - y)
claim reflection: forall C in convex_set(hilbert); x, y in hilbert: norm(2*proj(C, x) - x - 2*proj(C, y) + y) <= norm(x - y)
claim idempotent: forall p in (1, inf); C in convex_set(lp(p)); x in lp(p): proj(C, proj(C, x)) = proj(C, x)
claim sunny: forall t in [0, inf); C in convex_set(hilbert); x in hilbert: proj(C, proj(C, x) + t*(x - proj(C, x))) = proj(C, x)
claim distance_is_lipschitz: forall p in (1, inf); C in convex_set(lp(p)); x, y in lp(p): abs(norm(x - proj(C, x)) - norm(y - proj(C, y))) <= norm(x - y)
claim distance_hilbert: forall C in convex_set(hilbert); x, y in hilbert: norm(x - proj(C, x)) <= norm(y - proj(C, y)) + norm(x - y)
claim barycentre: forall C in convex_set(normed); x, y, z in C: (x + y + z)/3 in C
claim clipping: forall C in convex_set(R); a, b in R: a <= b => 0 <= proj(C, b) - proj(C, a) <= b - a
claim proximal_decrease: forall h in (0, inf); f in convex(hilbert); x, y, u in hilbert: u = x - h*grad(f, u) => 2*h*(f(u) - f(y)) <= norm(x - y)^2 - norm(u - y)^2 - norm(x - u)^2
claim proximal_gradient: forall L in (0, inf); f in convex(hilbert, smooth=L); g in convex(hilbert); x, y, u in hilbert: u = x - (grad(f, x) + grad(g, u))/L => f(u) + g(u) - f(y) - g(y) <= L*(norm(x - y)^2 - norm(u - y)^2)/2
claim frank_wolfe: forall L, D in (0, inf); t in [0, 1]; f in convex(normed, smooth=L); x, s, z in normed: norm(s - x) <= D and grad(f, x)(s) <= grad(f, x)(z) => f(x + t*(s - x)) - f(z) <= (1 - t)*(f(x) - f(z)) + L*t^2*D^2/2
claim tangent_distance: forall M in (0, inf); f in convex(normed, lipschitz=M); x, y in normed: f(y) <= f(x) + grad(f, x)(y - x) + 2*M*norm(y - x)
claim gap_by_distance: forall f in convex(hilbert); x, z in hilbert: f(x) - f(z) <= norm(grad(f, x))*norm(x - z)
claim stability: forall m, M in (0, inf); f in convex(hilbert, strong=m); g in lipschitz(hilbert, M); x, z in hilbert: f(z) = inf(f) and f(x) + g(x) <= f(z) + g(z) => norm(x - z) <= 2*M/m
claim on_the_line: forall L in (0, inf); h in (0, 1/L]; f in convex(R, smooth=L); x, z in R: grad(f, z) = 0 => f(x - h*grad(f, x)) - f(z) <= L*(x - z)^2/(4*L*h + 2)
claim monotone_slope: forall L in (0, inf); f in convex(R, smooth=L); a, b in R: a <= b => 0 <= grad(f, b) - grad(f, a) <= L*(b - a)
claim trapezoid: forall L in (0, inf); f in differentiable(R, smooth=L); a, b in R: abs(f(b) - f(a) - (b - a)*(grad(f, a) + grad(f, b))/2) <= L*(b - a)^2/4
claim second_difference: forall L in (0, inf); f in differentiable(normed, smooth=L); x, y in normed: abs(f(x + y) + f(x - y) - 2*f(x)) <= L*norm(y)^2
claim momentum_step: forall L in (0, inf); f in convex(hilbert, smooth=L); x0, z in hilbert: let x1 = x0 - grad(f, x0)/L; let y = x1 + (x1 - x0)/4; let x2 = y - grad(f, y)/L; grad(f, z) = 0 => f(x2) - f(z) <= L*norm(x0 - z)^2/9
claim three_steps: forall L in (0, inf); f in convex(hilbert, smooth=L); x0, z in hilbert: let x1 = x0 - grad(f, x0)/L; let x2 = x1 - grad(f, x1)/L; let x3 = x2 - grad(f, x2)/L; f(z) = inf(f) => f(x3) - f(z) <= L*norm(x0 - z)^2/14
claim inexact_step: forall L in (0, inf); f in differentiable(hilbert, smooth=L); x, g in hilbert: f(x - g/L) <= f(x) - norm(grad(f, x))^2/(2*L) + norm(g - grad(f, x))^2/(2*L)
claim normalised_step: forall L, h in (0, inf); f in differentiable(hilbert, smooth=L); x in hilbert: let g = grad(f, x); f(x - h*g/norm(g)) <= f(x) - h*norm(g) + L*h^2/2
claim with_a_radius: forall L, D in (0, inf); f in convex(hilbert, smooth=L); x, z in hilbert: grad(f, z) = 0 and norm(x - z) <= D => norm(grad(f, x - grad(f, x)/L)) <= L*D/2
claim equal_values: forall f in convex(normed); x, y, z in normed: x + y = 2*z and x = z => f(y) = f(z)
claim preconditioned: forall L in (0, inf); f in differentiable(hilbert, smooth=L); A in positive(hilbert); x in hilbert: norm(A) <= 1/L => f(x - A(grad(f, x))) <= f(x) - sip(A(grad(f, x)), grad(f, x))/2
claim dual_step: forall L in (0, inf); p in (1, inf); f in differentiable(lp(p), smooth=L); x in lp(p): f(x - dual(grad(f, x))/L) <= f(x) - norm(grad(f, x))^2/(2*L)
