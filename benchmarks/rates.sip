# Rates of iterative methods, for every number of steps.
# Levels. 1 an identity or one lemma, 2 a textbook exercise, 3 a named theorem.
# Labels and levels are model-labelled. Each claim is a standard result, stated from memory, and
# the attributions in the titles are unchecked.

# level: 3
claim rate_01 "Gradient descent with the step 1/L":
  forall n in 1..inf; L in (0, inf); f in convex(hilbert, smooth=L); x[0..n], z in hilbert: all(x[k + 1] = x[k] - grad(f, x[k])/L for k in 0..n - 1) => f(x[n]) - f(z) <= L*norm(x[0] - z)^2/(2*n)

# level: 3
claim rate_02 "Gradient descent with a shorter step":
  forall n in 1..inf; L, h in (0, inf); f in convex(hilbert, smooth=L); x[0..n], z in hilbert: h <= 1/L and all(x[k + 1] = x[k] - h*grad(f, x[k]) for k in 0..n - 1) => f(x[n]) - f(z) <= norm(x[0] - z)^2/(2*h*n)

# level: 3
claim rate_03 "Gradient descent with steps that vary":
  forall n in 1..inf; L, h[0..n - 1] in (0, inf); f in convex(hilbert, smooth=L); x[0..n], z in hilbert: all(h[k] <= 1/L and x[k + 1] = x[k] - h[k]*grad(f, x[k]) for k in 0..n - 1) => f(x[n]) - f(z) <= norm(x[0] - z)^2/(2*sum(h[k] for k in 0..n - 1))

# level: 3
claim rate_04 "The linear rate in distance":
  forall n in 0..inf; m in (0, inf); L in [m, inf); f in convex(hilbert, strong=m, smooth=L); x[0..n], z in hilbert: f(z) = inf(f) and all(x[k + 1] = x[k] - grad(f, x[k])/L for k in 0..n - 1) => norm(x[n] - z)^2 <= (1 - m/L)^n*norm(x[0] - z)^2

# level: 3
claim rate_05 "The linear rate in value":
  forall n in 0..inf; m in (0, inf); L in [m, inf); f in convex(hilbert, strong=m, smooth=L); x[0..n] in hilbert: all(x[k + 1] = x[k] - grad(f, x[k])/L for k in 0..n - 1) => f(x[n]) - inf(f) <= (1 - m/L)^n*(f(x[0]) - inf(f))

# level: 3
claim rate_06 "The linear rate with the best constant step":
  forall n in 0..inf; m in (0, inf); L in (m, inf); f in convex(hilbert, strong=m, smooth=L); x[0..n], z in hilbert: grad(f, z) = 0 and all(x[k + 1] = x[k] - 2/(L + m)*grad(f, x[k]) for k in 0..n - 1) => norm(x[n] - z) <= ((L - m)/(L + m))^n*norm(x[0] - z)

# level: 3
claim rate_07 "The linear rate of the value, from the first distance":
  forall n in 0..inf; m in (0, inf); L in [m, inf); f in convex(hilbert, strong=m, smooth=L); x[0..n], z in hilbert: f(z) = inf(f) and all(x[k + 1] = x[k] - grad(f, x[k])/L for k in 0..n - 1) => f(x[n]) - f(z) <= L/2*exp(-n*m/L)*norm(x[0] - z)^2

# level: 3
claim rate_08 "Gradient descent without convexity":
  forall n in 1..inf; L, h in (0, inf); f in differentiable(hilbert, smooth=L); x[0..n] in hilbert: h <= 1/L and all(x[k + 1] = x[k] - h*grad(f, x[k]) for k in 0..n - 1) => min(norm(grad(f, x[k])) for k in 0..n - 1) <= sqrt(2*(f(x[0]) - inf(f))/(h*n))

# level: 2
claim rate_09 "The gradients are square-summable":
  forall n in 0..inf; L in (0, inf); f in differentiable(hilbert, smooth=L); x[0..n] in hilbert: all(x[k + 1] = x[k] - grad(f, x[k])/L for k in 0..n - 1) => sum(norm(grad(f, x[k]))^2 for k in 0..n) <= 2*L*(f(x[0]) - inf(f))

# level: 3
claim rate_10 "The linear rate under the Polyak-Łojasiewicz inequality":
  forall n in 0..inf; m in (0, inf); L in [m, inf); f in differentiable(hilbert, smooth=L); x[0..n] in hilbert: all(norm(grad(f, u))^2 >= 2*m*(f(u) - inf(f)) for u in hilbert) and all(x[k + 1] = x[k] - grad(f, x[k])/L for k in 0..n - 1) => f(x[n]) - inf(f) <= (1 - m/L)^n*(f(x[0]) - inf(f))

# level: 3
claim rate_11 "Projected subgradient descent: the best iterate":
  forall n in 0..inf; M, h[0..n] in (0, inf); f in convex(hilbert, lipschitz=M); C in convex_set(hilbert); x[0..n] in hilbert; z in C: all(x[k + 1] = proj(C, x[k] - h[k]*grad(f, x[k])) for k in 0..n - 1) => min(f(x[k]) for k in 0..n) - f(z) <= (norm(x[0] - z)^2 + M^2*sum(h[k]^2 for k in 0..n))/(2*sum(h[k] for k in 0..n))

# level: 3
claim rate_12 "Projected subgradient descent with a constant step":
  forall n in 1..inf; M, R in (0, inf); f in convex(hilbert, lipschitz=M); C in convex_set(hilbert); x[1..n] in hilbert; z in C: let h = R/(M*sqrt(n)); norm(x[1] - z) <= R and all(x[k + 1] = proj(C, x[k] - h*grad(f, x[k])) for k in 1..n - 1) => min(f(x[k]) for k in 1..n) - f(z) <= R*M/sqrt(n)

# level: 3
claim rate_13 "Projected subgradient descent: the average":
  forall n in 1..inf; M, R in (0, inf); f in convex(hilbert, lipschitz=M); C in convex_set(hilbert); x[0..n] in hilbert; z in C: let h = R/(M*sqrt(n)); norm(x[0] - z) <= R and all(x[k + 1] = proj(C, x[k] - h*grad(f, x[k])) for k in 0..n - 1) => f(sum(x[k] for k in 0..n - 1)/n) - f(z) <= R*M/sqrt(n)

# level: 3
claim rate_14 "Subgradient descent: the weighted average":
  forall n in 1..inf; M, h[0..n - 1] in (0, inf); f in convex(hilbert, lipschitz=M); x[0..n], z in hilbert: let H = sum(h[k] for k in 0..n - 1); all(x[k + 1] = x[k] - h[k]*grad(f, x[k]) for k in 0..n - 1) => f(sum(h[k]*x[k] for k in 0..n - 1)/H) - f(z) <= (norm(x[0] - z)^2 + M^2*sum(h[k]^2 for k in 0..n - 1))/(2*H)

# level: 3
claim rate_15 "Polyak's step, with a bound on the first distance":
  forall n in 1..inf; M, R in (0, inf); f in convex(hilbert, lipschitz=M); x[0..n], z in hilbert: let g[k] = grad(f, x[k]); f(z) = inf(f) and norm(x[0] - z) <= R and all(x[k + 1] = x[k] - (f(x[k]) - f(z))/norm(g[k])^2*g[k] for k in 0..n - 1) => min(f(x[k]) - f(z) for k in 0..n - 1) <= M*R/sqrt(n)

# level: 2
claim rate_16 "Alternating projections come near the second set":
  forall n in 1..inf; C, D in convex_set(hilbert); x[0..n], z in hilbert: z in C and z in D and all(x[k + 1] = proj(C, proj(D, x[k])) for k in 0..n - 1) => min(norm(x[k] - proj(D, x[k]))^2 for k in 0..n - 1) <= norm(x[0] - z)^2/n

# level: 3
claim rate_17 "The proximal point method":
  forall n in 1..inf; h[1..n] in (0, inf); f in convex(hilbert); x[0..n], z in hilbert: all(x[k] = x[k - 1] - h[k]*grad(f, x[k]) for k in 1..n) => f(x[n]) - f(z) <= norm(x[0] - z)^2/(2*sum(h[k] for k in 1..n))

# level: 3
claim rate_18 "The proximal point method under strong convexity":
  forall n in 0..inf; h, m in (0, inf); f in convex(hilbert, strong=m); x[0..n], z in hilbert: f(z) = inf(f) and all(x[k + 1] = x[k] - h*grad(f, x[k + 1]) for k in 0..n - 1) => norm(x[n] - z) <= norm(x[0] - z)/(1 + h*m)^n

# level: 3
claim rate_19 "Projected gradient descent":
  forall n in 1..inf; L in (0, inf); f in convex(hilbert, smooth=L); C in convex_set(hilbert); x[0..n] in hilbert; z in C: x[0] in C and all(x[k + 1] = proj(C, x[k] - grad(f, x[k])/L) for k in 0..n - 1) => f(x[n]) - f(z) <= L*norm(x[0] - z)^2/(2*n)

# level: 3
claim rate_20 "The proximal gradient method":
  forall n in 1..inf; L in (0, inf); f in convex(hilbert, smooth=L); g in convex(hilbert); x[0..n], z in hilbert: all(x[k + 1] = x[k] - (grad(f, x[k]) + grad(g, x[k + 1]))/L for k in 0..n - 1) => f(x[n]) + g(x[n]) - f(z) - g(z) <= L*norm(x[0] - z)^2/(2*n)

# level: 3
claim rate_21 "The regret of online gradient descent":
  forall n in 1..inf; M, h in (0, inf); f[1..n] in convex(hilbert, lipschitz=M); C in convex_set(hilbert); x[1..n + 1] in hilbert; z in C: all(x[k + 1] = proj(C, x[k] - h*grad(f[k], x[k])) for k in 1..n) => sum(f[k](x[k]) - f[k](z) for k in 1..n) <= norm(x[1] - z)^2/(2*h) + h*M^2*n/2

# level: 3
claim rate_22 "Online gradient descent with the best constant step":
  forall n in 1..inf; M, R in (0, inf); f[1..n] in convex(hilbert, lipschitz=M); C in convex_set(hilbert); x[1..n + 1] in hilbert; z in C: norm(x[1] - z) <= R and all(x[k + 1] = proj(C, x[k] - R/(M*sqrt(n))*grad(f[k], x[k])) for k in 1..n) => sum(f[k](x[k]) - f[k](z) for k in 1..n) <= R*M*sqrt(n)

# level: 3
claim rate_23 "The regret of mirror descent in L^p":
  forall n in 1..inf; p in (1, 2]; h in (0, inf); f in convex(lp(p)); x[0..n], z in lp(p): let D = norm(z)^2/2 - norm(x[0])^2/2 - sip(x[0], z - x[0]); all(dual(x[k + 1]) = dual(x[k]) - h*grad(f, x[k]) for k in 0..n - 1) => sum(f(x[k]) - f(z) for k in 0..n - 1) <= D/h + h/(2*(p - 1))*sum(norm(grad(f, x[k]))^2 for k in 0..n - 1)

# level: 3
claim rate_24 "Mirror descent in L^p from the origin":
  forall n in 1..inf; p in (1, 2]; M, R in (0, inf); f in convex(lp(p), lipschitz=M); x[0..n], z in lp(p): let h = R*sqrt(p - 1)/(M*sqrt(n)); x[0] = 0 and norm(z) <= R and all(dual(x[k + 1]) = dual(x[k]) - h*grad(f, x[k]) for k in 0..n - 1) => min(f(x[k]) for k in 0..n - 1) - f(z) <= R*M/sqrt((p - 1)*n)

# level: 2
claim rate_25 "Gradient descent never moves away from a minimiser":
  forall n in 0..inf; L, h in (0, inf); f in convex(hilbert, smooth=L); x[0..n], z in hilbert: h <= 2/L and f(z) = inf(f) and all(x[k + 1] = x[k] - h*grad(f, x[k]) for k in 0..n - 1) => all(norm(x[k] - z) <= norm(x[0] - z) for k in 0..n)

# level: 3
claim rate_26 "The potential of Nesterov's accelerated method":
  forall n in 0..inf; L in (0, inf); f in convex(hilbert, smooth=L); x[0..n], y[0..n], v[0..n], z in hilbert: all(y[k] = (k*x[k] + 2*v[k])/(k + 2) and x[k + 1] = y[k] - grad(f, y[k])/L and v[k + 1] = v[k] - (k + 1)/(2*L)*grad(f, y[k]) for k in 0..n - 1) => n*(n + 1)*(f(x[n]) - f(z)) <= 2*L*norm(v[0] - z)^2

# level: 3
claim rate_27 "Subgradient descent under strong convexity":
  forall n in 1..inf; m, M in (0, inf); f in convex(hilbert, strong=m); C in convex_set(hilbert); x[1..n + 1] in hilbert; z in C: all(norm(grad(f, x[k])) <= M and x[k + 1] = proj(C, x[k] - 2/(m*(k + 1))*grad(f, x[k])) for k in 1..n) => min(f(x[k]) for k in 1..n) - f(z) <= 2*M^2/(m*(n + 1))

# level: 3
claim rate_28 "Logarithmic regret":
  forall n in 1..inf; m, M in (0, inf); f[1..n] in convex(hilbert, strong=m); x[1..n + 1], z in hilbert: all(norm(grad(f[k], x[k])) <= M and x[k + 1] = x[k] - grad(f[k], x[k])/(m*k) for k in 1..n) => sum(f[k](x[k]) - f[k](z) for k in 1..n) <= M^2/(2*m)*sum(1/k for k in 1..n)

# level: 3
claim rate_29 "The Frank-Wolfe method":
  forall n in 1..inf; L, D in (0, inf); f in convex(hilbert, smooth=L); x[0..n], s[0..n - 1], z in hilbert: all(sip(grad(f, x[k]), s[k] - z) <= 0 and norm(s[k] - x[k]) <= D and x[k + 1] = x[k] + 2/(k + 2)*(s[k] - x[k]) for k in 0..n - 1) => f(x[n]) - f(z) <= 2*L*D^2/(n + 1)

# level: 3
claim rate_30 "Gradient descent within a radius of the minimiser":
  forall T in 1..inf; b, R in (0, inf); f in convex(hilbert, smooth=b); x[1..T + 1], w in hilbert: all(f(w) <= f(u) for u in hilbert) and norm(x[1] - w) <= R and all(x[t + 1] = x[t] - grad(f, x[t])/b for t in 1..T) => f(x[T + 1]) - f(w) <= b*R^2/(2*T)

# level: 3
claim rate_31 "The last gradient of convex gradient descent":
  forall n in 0..inf; L in (0, inf); f in convex(hilbert, smooth=L); x[0..n] in hilbert: all(x[k + 1] = x[k] - grad(f, x[k])/L for k in 0..n - 1) => norm(grad(f, x[n]))^2 <= 2*L*(f(x[0]) - inf(f))/(2*n + 1)

# level: 3
claim rate_32 "The linear rate for any short step":
  forall n in 0..inf; m, h in (0, inf); L in [m, inf); f in convex(hilbert, strong=m, smooth=L); x[0..n], z in hilbert: h <= 1/L and grad(f, z) = 0 and all(x[k] = x[k - 1] - h*grad(f, x[k - 1]) for k in 1..n) => norm(x[n] - z)^2 <= (1 - h*m)^n*norm(x[0] - z)^2

# level: 3
claim rate_33 "The linear rate of projected gradient descent":
  forall n in 0..inf; m in (0, inf); L in [m, inf); f in convex(hilbert, strong=m, smooth=L); C in convex_set(hilbert); x[0..n] in hilbert; z in C: all(f(z) <= f(u) for u in C) and all(x[k + 1] = proj(C, x[k] - grad(f, x[k])/L) for k in 0..n - 1) => norm(x[n] - z)^2 <= exp(-n*m/L)*norm(x[0] - z)^2

# level: 3
claim rate_34 "The mean squared gradient with steps that vary":
  forall n in 1..inf; L, h[0..n - 1] in (0, inf); f in differentiable(hilbert, smooth=L); x[0..n] in hilbert: all(x[k + 1] = x[k] - h[k]*grad(f, x[k]) for k in 0..n - 1) => sum(h[k]*(1 - L*h[k]/2)*norm(grad(f, x[k]))^2 for k in 0..n - 1) <= f(x[0]) - inf(f)

# level: 3
claim rate_35 "The average of subgradient descent with bounded subgradients":
  forall T in 1..inf; G, h in (0, inf); f in convex(hilbert); w[1..T + 1], u in hilbert: w[1] = 0 and all(norm(grad(f, w[t])) <= G for t in 1..T) and all(w[t + 1] = w[t] - h*grad(f, w[t]) for t in 1..T) => f(sum(w[t] for t in 1..T)/T) - f(u) <= norm(u)^2/(2*h*T) + h*G^2/2

# level: 3
claim rate_36 "The last step of the proximal point method":
  forall n in 1..inf; h in (0, inf); f in convex(hilbert); x[0..n], z in hilbert: f(z) = inf(f) and all(x[k + 1] + h*grad(f, x[k + 1]) = x[k] for k in 0..n - 1) => min(norm(x[k + 1] - x[k]) for k in 0..n - 1) <= norm(x[0] - z)/sqrt(n)

# level: 3
claim rate_37 "Online mirror descent in L^p":
  forall n in 1..inf; p in (1, 2]; M, h in (0, inf); f[1..n] in convex(lp(p), lipschitz=M); x[1..n + 1], z in lp(p): x[1] = 0 and all(dual(x[k + 1]) = dual(x[k]) - h*grad(f[k], x[k]) for k in 1..n) => sum(f[k](x[k]) - f[k](z) for k in 1..n) <= norm(z)^2/(2*h) + h*n*M^2/(2*(p - 1))

# level: 3
claim rate_38 "Mirror descent in L^p with steps that vary":
  forall n in 0..inf; p in (1, 2]; M, h[0..n] in (0, inf); f in convex(lp(p), lipschitz=M); x[0..n], z in lp(p): let D = norm(z)^2/2 - norm(x[0])^2/2 - sip(x[0], z - x[0]); all(dual(x[k + 1]) = dual(x[k]) - h[k]*grad(f, x[k]) for k in 0..n - 1) => min(f(x[k]) for k in 0..n) - f(z) <= (D + M^2/(2*(p - 1))*sum(h[k]^2 for k in 0..n))/sum(h[k] for k in 0..n)

# level: 3
claim rate_39 "Projected gradient descent from outside the set":
  forall n in 1..inf; L in (0, inf); f in convex(hilbert, smooth=L); C in convex_set(hilbert); x[0..n] in hilbert; z in C: all(x[k + 1] = proj(C, x[k] - grad(f, x[k])/L) for k in 0..n - 1) => f(x[n]) - f(z) <= L*norm(x[0] - z)^2/(2*n)
