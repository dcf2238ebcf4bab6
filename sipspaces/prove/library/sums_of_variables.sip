# Lemmas for the events and the maxima of a family of random variables. The method of union bounds
# cites them by name, so they are not offered to the others.

claim all_or_not "counting the events that fail":
  forall m in 0..inf; n in m - 1..inf; a[m..n] in R: all(a[i]^2 = a[i] for i in m..n) =>
    (prod(a[i] for i in m..n) = 0 and sum(1 - a[i] for i in m..n) >= 1)
    or (prod(a[i] for i in m..n) = 1 and sum(1 - a[i] for i in m..n) = 0)

claim union_bound "the union bound" using all_or_not(m = m, n = n, a[i] = a[i]):
  forall m in 0..inf; n in m - 1..inf; a[m..n] in R:
    all(a[i]^2 = a[i] for i in m..n) => 1 - prod(a[i] for i in m..n) <= sum(1 - a[i] for i in m..n)

claim all_events "counting the events that fail" using all_or_not(m = m, n = n, a[i] = a[i]):
  forall m in 0..inf; n in m - 1..inf; a[m..n] in R: let A = prod(a[i] for i in m..n);
    all(a[i]^2 = a[i] for i in m..n) => A^2 = A and A*sum(1 - a[i] for i in m..n) = 0

claim term_below_sum "the bound of a term by a sum":
  forall m in 0..inf; n in m..inf; j in m..n; a[m..n] in R:
    all(a[i] >= 0 or a[i]^2 = a[i] for i in m..n) => a[j] <= sum(a[i] for i in m..n)

claim mean_below_log "Jensen's inequality":
  forall c in (0, inf); X in random: E(exp(X)) <= c => E(X) <= log(c)

claim mean_below_root "Jensen's inequality":
  forall r in [1, inf); c in R; X in random: E(abs(X)^r) <= c => E(X) <= c^(1/r)

claim mean_on_event "the Cauchy-Schwarz inequality":
  forall A, X in random: A^2 = A and A*X = X => E(X)^2 <= E(A)*E(X^2)
