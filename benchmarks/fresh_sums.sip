# 45 claims (30 true, 15 false) on sums, products, maxima and recurrences of any length; level 1 is an identity or one lemma, 2 an exercise, 3 a named theorem.
# The claims are model-written and model-labelled; attributions are from memory and unchecked.

# basis: summation by parts
# level: 1
claim fresh_01 "The sum of k times the k-th harmonic number":
  forall n in 1..inf: let H[k] = sum(1/j for j in 1..k);
    sum(k*H[k] for k in 1..n) = n*(n + 1)*H[n]/2 - n*(n - 1)/4

# basis: the partial products telescope
# level: 1
claim fresh_02 "Stick-breaking weights and the remainder add up to one":
  forall n in 1..inf; b[1..n] in [0, 1]:
    sum(b[k]*prod(1 - b[j] for j in 1..k - 1) for k in 1..n) + prod(1 - b[j] for j in 1..n) = 1

# basis: the sum telescopes to (n + 1)! - 1; the wrong end term is subtracted
# level: 1
# witness: n = 2 gives 5 against 4
false fresh_03 "The sum of k times k factorial":
  forall n in 1..inf: sum(k*factorial(k) for k in 1..n) = factorial(n + 1) - factorial(n)

# basis: the product-to-sum formula telescopes
# level: 1
claim fresh_04 "The Fejer kernel as a sum of odd sines":
  forall n in 1..inf; t in R: sin(t)*sum(sin((2*k - 1)*t) for k in 1..n) = sin(n*t)^2

# basis: expand the squares; the cross terms give the distance of the means
# level: 1
claim fresh_05 "The mean squared distance between two clusters":
  forall n, m in 1..inf; x[1..n], y[1..m] in hilbert:
    let a = sum(x[i] for i in 1..n)/n; let b = sum(y[j] for j in 1..m)/m;
    sum(norm(x[i] - y[j])^2 for i in 1..n for j in 1..m)/(n*m)
      = norm(a - b)^2 + sum(norm(x[i] - a)^2 for i in 1..n)/n + sum(norm(y[j] - b)^2 for j in 1..m)/m

# basis: the mean minimises squared distances only in inner-product spaces
# level: 2
# witness: p = 4, n = 3, x = (1, 0), (0, 1), (0, 0), z = (3/8, 3/8)
false fresh_06 "The centroid minimises the sum of squared distances in L^p":
  forall p in [2, inf); n in 1..inf; z, x[1..n] in lp(p): let m = sum(x[i] for i in 1..n)/n;
    sum(norm(x[i] - m)^2 for i in 1..n) <= sum(norm(x[i] - z)^2 for i in 1..n)

# basis: covariance is bilinear
# level: 1
claim fresh_07 "The variance of an average of equicorrelated predictors":
  forall n in 1..inf; v in [0, inf); r in [-1, 1]; X[1..n] in random:
    all(Var(X[i]) = v for i in 1..n) and all(Cov(X[i], X[j]) = r*v for i in 1..n for j in 1..n if i < j)
    => Var(sum(X[i] for i in 1..n)/n) = r*v + (1 - r)*v/n

# basis: the triangle inequality inside a maximum
# level: 1
claim fresh_08 "The radius of a finite set about a point is 1-Lipschitz in the point":
  forall n in 1..inf; u, v, x[1..n] in normed:
    abs(max(norm(u - x[i]) for i in 1..n) - max(norm(v - x[i]) for i in 1..n)) <= norm(u - v)

# basis: the product tends to sinh(pi)/pi = 3.676...
# level: 2
# witness: first fails at n = 20
false fresh_09 "A bound for the product of 1 + 1/k^2":
  forall n in 1..inf: prod(1 + 1/k^2 for k in 1..n) < 7/2

# basis: the subdifferential inequality for the squared norm, telescoped
# level: 1
claim fresh_10 "The duality-map estimate along a path":
  forall n in 1..inf; x[0..n] in smooth:
    norm(x[n])^2 <= norm(x[0])^2 + 2*sum(sip(x[k], x[k] - x[k - 1]) for k in 1..n)

# basis: the semi-inner product is linear in its second argument only
# level: 1
# witness: l^4, n = 2, x = (1, 0), (1, 1); sqrt(17) against 2 + 3/sqrt(2)
false fresh_11 "The squared norm of a sum as a double sum of semi-inner products":
  forall n in 1..inf; x[1..n] in smooth:
    norm(sum(x[i] for i in 1..n))^2 = sum(sip(x[i], x[j]) for i in 1..n for j in 1..n)

# basis: the absorption identity and the binomial theorem
# level: 1
claim fresh_12 "The mean of 1/(1 + K) for a binomial K":
  forall n in 0..inf; q in (0, 1):
    sum(binomial(n, k)*q^k*(1 - q)^(n - k)/(k + 1) for k in 0..n) = (1 - (1 - q)^(n + 1))/((n + 1)*q)

# basis: unroll the recurrence
# level: 1
claim fresh_13 "The bias of an exponential moving average of bounded gradients":
  forall n in 1..inf; b in [0, 1); G in [0, inf); m[0..n], g[1..n] in normed:
    m[0] = 0 and all(m[k] = b*m[k - 1] + (1 - b)*g[k] and norm(g[k]) <= G for k in 1..n)
    => norm(m[n]) <= (1 - b^n)*G

# basis: u <= 2 log(1 + u) on [0, 1], then telescoping
# level: 2
claim fresh_14 "The elliptical potential lemma in one dimension":
  forall n in 1..inf; a[1..n] in [0, 1]: let V[k] = 1 + sum(a[j] for j in 1..k);
    sum(a[k]/V[k - 1] for k in 1..n) <= 2*log(V[n])

# basis: the AdaGrad lemma needs the current term under the root, or a bound on the terms
# level: 2
# witness: n = 1, d = 1, a = (8); 8 against 6
false fresh_15 "The AdaGrad lemma with a delayed denominator":
  forall n in 1..inf; d in (0, inf); a[1..n] in [0, inf): let S[k] = d + sum(a[j] for j in 1..k);
    sum(a[k]/sqrt(S[k - 1]) for k in 1..n) <= 2*sqrt(S[n])

# basis: induction, as in the analysis of the conditional gradient method
# level: 2
claim fresh_16 "The Frank-Wolfe rate":
  forall n in 1..inf; C in (0, inf); h[0..n] in [0, inf):
    all(h[k + 1] <= (1 - 2/(k + 2))*h[k] + (2/(k + 2))^2*C/2 for k in 0..n - 1) => h[n] <= 2*C/(n + 2)

# basis: each step adds between 1/2 and 1
# level: 2
claim fresh_17 "The growth of the FISTA momentum sequence":
  forall n in 1..inf; t[1..n] in (0, inf):
    t[1] = 1 and all(t[k + 1] = (1 + sqrt(1 + 4*t[k]^2))/2 for k in 1..n - 1)
    => (n + 1)/2 <= t[n] <= n and sum(t[k] for k in 1..n) = t[n]^2

# basis: the recurrence gives a rate 1/n, not a geometric one
# level: 2
# witness: n = 2, c = 1/2, a = (1, 1/2, 3/8); 3/8 against 1/4
false fresh_18 "A linear rate from quadratic decrease":
  forall n in 1..inf; c in (0, 1); a[0..n] in (0, 1]:
    all(a[k + 1] <= a[k] - c*a[k]^2 for k in 0..n - 1) => a[n] <= (1 - c*a[0])^n*a[0]

# basis: induction on both sides
# level: 2
claim fresh_19 "Two-sided bounds for the Wallis ratio":
  forall n in 1..inf: 1/sqrt(4*n) <= prod((2*k - 1)/(2*k) for k in 1..n) <= 1/sqrt(3*n + 1)

# basis: the triangle inequality and Jensen's inequality
# level: 2
claim fresh_20 "Bohr's inequality with weights for many vectors":
  forall n in 1..inf; r in [1, inf); w[1..n] in (0, 1]; x[1..n] in normed:
    sum(w[i] for i in 1..n) = 1 => norm(sum(x[i] for i in 1..n))^r <= sum(w[i]^(1 - r)*norm(x[i])^r for i in 1..n)

# basis: true for n <= 4; from then on the best constant stays 4
# level: 2
# witness: first fails at n = 5, a = (1, 1, 0, 0, 0); 5 against 4
false fresh_21 "Cyclic products of neighbours against the square of the sum":
  forall n in 2..inf; a[1..n] in [0, inf):
    n*(sum(a[i]*a[i + 1] for i in 1..n - 1) + a[n]*a[1]) <= sum(a[i] for i in 1..n)^2

# basis: Jensen's inequality, and a maximum is at most a sum
# level: 2
claim fresh_22 "The expected maximum under a bound on exponential moments":
  forall n in 1..inf; t, s in (0, inf); X[1..n] in random:
    all(E(exp(t*X[i])) <= exp(t^2*s^2/2) for i in 1..n) => E(max(X[i] for i in 1..n)) <= log(n)/t + t*s^2/2

# basis: a maximum is at most the sum of the positive parts of the excesses over a level
# level: 2
claim fresh_23 "The Lai-Robbins bound for dependent maxima":
  forall n in 1..inf; c in R; X[1..n] in random:
    E(max(X[i] for i in 1..n)) <= c + sum(E(max(X[i] - c, 0)) for i in 1..n)

# basis: Kolmogorov's inequality needs independence or a martingale
# level: 3
# witness: n = 2, t = 1, four equal atoms, X[1] = (1, 1/2, -1, -1/2), X[2] = (-1/4, 1/2, 1/4, -1/2); 1 against 25/32
false fresh_24 "Kolmogorov's maximal inequality for uncorrelated variables":
  forall n in 1..inf; t in (0, inf); X[1..n] in random: let S[k] = sum(X[i] for i in 1..k);
    all(E(X[i]) = 0 for i in 1..n) and all(Cov(X[i], X[j]) = 0 for i in 1..n for j in 1..n if i < j)
    => P(max(abs(S[k]) for k in 1..n) >= t) <= sum(Var(X[i]) for i in 1..n)/t^2

# basis: the norm of a vector integral is at most the integral of the norm
# level: 2
claim fresh_25 "Minkowski's inequality for a square function in L^1":
  forall n in 1..inf; f[1..n] in functions:
    sqrt(sum(integral(abs(f[i]))^2 for i in 1..n)) <= integral(sqrt(sum(f[i]^2 for i in 1..n)))

# basis: the exponents must have reciprocals that add up to one, so the power is n and not 2
# level: 1
# witness: n = 3, one atom of mass 1/4, every f[i] = 1; 1/4 against 1/8
false fresh_26 "Cauchy-Schwarz for a product of many functions":
  forall n in 2..inf; f[1..n] in functions:
    integral(prod(abs(f[i]) for i in 1..n)) <= prod(sqrt(integral(f[i]^2)) for i in 1..n)

# basis: the squared distance to the comparator telescopes; the steps may differ
# level: 2
claim fresh_27 "The weighted regret of online gradient descent":
  forall T in 1..inf; G in (0, inf); h[1..T] in (0, inf); u, x[1..T + 1], g[1..T] in hilbert:
    all(x[t + 1] = x[t] - h[t]*g[t] and norm(g[t]) <= G for t in 1..T)
    => min(sip(g[t], x[t] - u) for t in 1..T)
      <= (norm(x[1] - u)^2 + G^2*sum(h[t]^2 for t in 1..T))/(2*sum(h[t] for t in 1..T))

# basis: L^p is 2-uniformly smooth with constant p - 1; induction
# level: 2
claim fresh_28 "Greedy sums in L^p grow like a square root":
  forall p in [2, inf); n in 1..inf; x[1..n] in lp(p): let S[k] = sum(x[i] for i in 1..k);
    all(sip(S[k - 1], x[k]) <= 0 for k in 2..n) => norm(S[n])^2 <= (p - 1)*sum(norm(x[k])^2 for k in 1..n)

# basis: the inequality holds for the power p when 1 <= p <= 2, and for squares only at p = 2
# level: 3
# witness: p = 4, n = 4, c = (1, 1, -1, -1), x = (1, 0), (-1, 0), (0, 1), (0, -1); the sum is 16 - 8 sqrt(2)
false fresh_29 "Squared L^p distances are of negative type for p >= 2":
  forall p in [2, inf); n in 1..inf; c[1..n] in R; x[1..n] in lp(p):
    sum(c[i] for i in 1..n) = 0 => sum(c[i]*c[j]*norm(x[i] - x[j])^2 for i in 1..n for j in 1..n) <= 0

# basis: the Cauchy-Schwarz inequality on the path, then the sum of 1..n
# level: 2
claim fresh_30 "Client drift is bounded by the squared steps":
  forall n in 1..inf; x[0..n] in normed:
    sum(norm(x[k] - x[0])^2 for k in 1..n) <= n*(n + 1)/2*sum(norm(x[k] - x[k - 1])^2 for k in 1..n)

# basis: the AM-GM inequality applied to a/(a + b) and b/(a + b)
# level: 2
claim fresh_31 "The geometric mean is superadditive":
  forall n in 1..inf; a[1..n], b[1..n] in (0, inf):
    prod(a[k] for k in 1..n)^(1/n) + prod(b[k] for k in 1..n)^(1/n) <= prod(a[k] + b[k] for k in 1..n)^(1/n)

# basis: the sharp constant is 4
# level: 3
# witness: first fails at n = 11, with a = (83, 42, 27, 18, 13, 9, 7, 5, 3, 2, 1)
false fresh_32 "Hardy's inequality with the constant 2":
  forall n in 1..inf; a[1..n] in [0, inf):
    sum((sum(a[j] for j in 1..k)/k)^2 for k in 1..n) <= 2*sum(a[k]^2 for k in 1..n)

# basis: induction on n
# level: 2
claim fresh_33 "The discrete Gronwall lemma in summed form":
  forall n in 0..inf; c in [0, inf); b[0..n], u[0..n] in [0, inf):
    all(u[k] <= c + sum(b[j]*u[j] for j in 0..k - 1) for k in 0..n) => u[n] <= c*exp(sum(b[j] for j in 0..n - 1))

# basis: the second Bonferroni inequality is a lower bound for the union
# level: 1
# witness: n = 3, one atom, every X[i] = 1; 1 against 0
false fresh_34 "Bonferroni's second bound as an upper bound":
  forall n in 1..inf; X[1..n] in random:
    P(any(X[i] > 0 for i in 1..n))
      <= sum(P(X[i] > 0) for i in 1..n) - sum(P(X[i] > 0 and X[j] > 0) for i in 1..n for j in 1..n if i < j)

# basis: Chung and Erdos; Cauchy-Schwarz for the number of events that occur
# level: 3
claim fresh_35 "The Chung-Erdos inequality":
  forall n in 1..inf; X[1..n] in random:
    sum(P(X[i] > 0) for i in 1..n)^2
      <= P(any(X[i] > 0 for i in 1..n))*sum(P(X[i] > 0 and X[j] > 0) for i in 1..n for j in 1..n)

# basis: Novikoff; the correlation with the separator grows linearly and the norm like a square root
# level: 3
claim fresh_36 "The perceptron mistake bound":
  forall n in 1..inf; r, g in (0, inf); u, w[0..n], z[1..n] in hilbert:
    norm(u) = 1 and w[0] = 0
    and all(w[k] = w[k - 1] + z[k] and sip(w[k - 1], z[k]) <= 0 and norm(z[k]) <= r and sip(u, z[k]) >= g for k in 1..n)
    => n <= (r/g)^2

# basis: Stirling's formula has e in place of 2
# level: 2
# witness: first fails at n = 6; 720 against 729
false fresh_37 "A lower bound for the factorial":
  forall n in 1..inf: factorial(n) >= (n/2)^n

# basis: Freund and Schapire; the logarithm of the total weight, with Hoeffding's lemma
# level: 3
claim fresh_38 "The regret of exponential weights":
  forall T, N in 1..inf; h in (0, inf); l[1..T, 1..N] in [0, 1]:
    let w[t, i] = exp(-h*sum(l[s, i] for s in 1..t - 1));
    sum(sum(w[t, i]*l[t, i] for i in 1..N)/sum(w[t, i] for i in 1..N) for t in 1..T)
      <= min(sum(l[t, i] for t in 1..T) for i in 1..N) + log(N)/h + h*T/8

# basis: Kato, Saito and Tamura; split off the smallest norm
# level: 3
claim fresh_39 "The sharp triangle inequality for n vectors":
  forall n in 1..inf; x[1..n] in normed: all(x[i] != 0 for i in 1..n)
    => norm(sum(x[i] for i in 1..n)) + (n - norm(sum(x[i]/norm(x[i]) for i in 1..n)))*min(norm(x[i]) for i in 1..n)
      <= sum(norm(x[i]) for i in 1..n)

# basis: the constant is (M + m)^2/(4 M m); here its square root is used
# level: 2
# witness: n = 2, m = 1, M = 4, w = (1/2, 1/2), a = (1, 4); 25/16 against 5/4
false fresh_40 "Kantorovich's inequality with the unsquared constant":
  forall n in 1..inf; m in (0, inf); M in [m, inf); w[1..n] in [0, 1]; a[1..n] in [m, M]:
    sum(w[i] for i in 1..n) = 1
    => sum(w[i]*a[i] for i in 1..n)*sum(w[i]/a[i] for i in 1..n) <= (M + m)/(2*sqrt(M*m))

# basis: Selberg; expand the distance from x to a weighted sum of the y[i]
# level: 3
claim fresh_41 "Selberg's inequality":
  forall n in 1..inf; x, y[1..n] in hilbert: all(y[i] != 0 for i in 1..n)
    => sum(sip(x, y[i])^2/sum(abs(sip(y[i], y[j])) for j in 1..n) for i in 1..n) <= norm(x)^2

# basis: Williams and Wells; the power p of the distance is of negative type for p <= 2
# level: 3
claim fresh_42 "The Williams-Wells inequality for 1 <= p <= 2":
  forall p in [1, 2]; n in 1..inf; w[1..n] in [0, 1]; x[1..n] in lp(p): sum(w[i] for i in 1..n) = 1
    => sum(w[i]*w[j]*norm(x[i] - x[j])^p for i in 1..n for j in 1..n) <= 2*sum(w[i]*norm(x[i])^p for i in 1..n)

# basis: Pinsker's inequality has the constant 1/2 for the l^1 distance
# level: 2
# witness: n = 2, a = (3/4, 1/4), b = (1/2, 1/2); 1/4 against 0.1308...
false fresh_43 "Pinsker's inequality without the factor one half":
  forall n in 1..inf; a[1..n], b[1..n] in (0, 1]: sum(a[i] for i in 1..n) = 1 and sum(b[i] for i in 1..n) = 1
    => sum(abs(a[i] - b[i]) for i in 1..n)^2 <= sum(a[i]*log(a[i]/b[i]) for i in 1..n)

# basis: Krasnoselskii-Mann iteration; y[k] is the image of x[k] under a nonexpansive map that fixes z
# level: 3
claim fresh_44 "The rate of the Krasnoselskii-Mann iteration":
  forall n in 0..inf; a in (0, 1); z, x[0..n + 1], y[0..n] in hilbert:
    all(x[k + 1] = (1 - a)*x[k] + a*y[k] and norm(y[k] - z) <= norm(x[k] - z) for k in 0..n)
    and all(norm(y[k + 1] - y[k]) <= norm(x[k + 1] - x[k]) for k in 0..n - 1)
    => norm(x[n] - y[n])^2 <= norm(x[0] - z)^2/(a*(1 - a)*(n + 1))

# basis: Carleman; the weighted AM-GM inequality with Polya's weights
# level: 3
claim fresh_45 "Carleman's inequality":
  forall n in 1..inf; a[1..n] in (0, inf):
    sum(prod(a[j] for j in 1..k)^(1/k) for k in 1..n) <= exp(1)*sum(a[k] for k in 1..n)
