# Lemmas about families. The kernel knows a sum only by its last term, so each rests on induction.

claim telescoping "telescoping":
  forall m in 0..inf; n in m - 1..inf; a[m..n + 1] in R:
    sum(a[k + 1] - a[k] for k in m..n) = a[n + 1] - a[m]

claim monotone_sequence "monotonicity from term to term":
  forall m in 0..inf; n in m..inf; a[m..n] in R:
    all(a[k] <= a[k + 1] for k in m..n - 1) => all(a[i] <= a[j] for j in m..n for i in m..n if i <= j)

claim triangle_sum "the triangle inequality":
  forall m in 0..inf; n in m - 1..inf; x[m..n] in normed:
    norm(sum(x[i] for i in m..n)) <= sum(norm(x[i]) for i in m..n)

claim absolute_terms "the triangle inequality" using absolute_integral(f[i] = a[i]):
  forall m in 0..inf; n in m - 1..inf; a[m..n] in R:
    abs(sum(a[i] for i in m..n)) <= sum(abs(a[i]) for i in m..n)

claim log_product "the logarithm of a product":
  forall m in 0..inf; n in m - 1..inf; a[m..n] in (0, inf):
    log(prod(a[i] for i in m..n)) = sum(log(a[i]) for i in m..n)

claim product_monotone "the monotonicity of products":
  forall m in 0..inf; n in m - 1..inf; a[m..n] in [0, inf); b[m..n] in R:
    all(a[i] <= b[i] for i in m..n) => prod(a[i] for i in m..n) <= prod(b[i] for i in m..n)

claim product_below_one "a bound on a product":
  forall m in 0..inf; n in m - 1..inf; a[m..n] in [0, 1]: prod(a[i] for i in m..n) <= 1

claim product_above_one "a bound on a product":
  forall m in 0..inf; n in m - 1..inf; a[m..n] in [1, inf): prod(a[i] for i in m..n) >= 1
