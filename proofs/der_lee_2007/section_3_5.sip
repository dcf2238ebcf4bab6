# Der and Lee, section 3.5: moment functions
#
# Each function or random variable is the feature of one data point. Gaussian features have the
# kernel as their covariance.

claim multilinear "Opening of 3.5: a moment is linear in a feature":
  forall p in 1..inf; a, b in R; f, g, u[2..p] in functions: let rest = prod(u[i] for i in 2..p);
    moment(a*f + b*g, rest) = a*moment(f, rest) + b*moment(g, rest)

# A swap and a cycle generate all permutations.
claim exchangeable "Opening of 3.5: its arguments can be exchanged; p = 4":
  forall f, g, u, v in functions: moment(f, g, u, v) = moment(g, f, u, v) = moment(g, u, v, f)

claim positive "Opening of 3.5: it is nonnegative on the diagonal; p = 4":
  forall f in functions: moment(f, f, f, f) >= 0

claim holder_3_1 "Opening of 3.5: the first Hölder inequality; p = 4":
  forall f, g in functions: moment(f, f, f, g)^4 <= moment(f, f, f, f)^3*moment(g, g, g, g)

claim holder_2_2 "Opening of 3.5: the second Hölder inequality; p = 4":
  forall f, g in functions: moment(f, f, g, g)^4 <= moment(f, f, f, f)^2*moment(g, g, g, g)^2

# A slip of wording: the 24 permutations give each pairing 8 times. The paper's count of terms and
# its example are those of the pairings.
false gaussian_permutations "(21): a Gaussian moment is a sum over all permutations; p = 4":
  forall X, Y, Z, W in gaussian:
    moment(X, Y, Z, W) = 8*(Cov(X, Y)*Cov(Z, W) + Cov(X, Z)*Cov(Y, W) + Cov(X, W)*Cov(Y, Z))

claim gaussian_permutations_corrected "(21): it is a sum over the pairings; p = 4":
  forall X, Y, Z, W in gaussian:
    moment(X, Y, Z, W) = Cov(X, Y)*Cov(Z, W) + Cov(X, Z)*Cov(Y, W) + Cov(X, W)*Cov(Y, Z)

# At one point all terms are equal, so the moment counts them.
claim pairing_count "After (21): the number of terms, at p = 6 and p = 8":
  forall X in gaussian:
    E(X^6) = Gamma(6)/(2^2*Gamma(3))*Var(X)^3 and E(X^8) = Gamma(8)/(2^3*Gamma(4))*Var(X)^4

# The first of 2k places has 2k - 1 partners, and so on.
claim pairing_formula "After (21): the number of terms, at every even p = 2n":
  forall n in 1..inf: prod(2*k - 1 for k in 1..n) = factorial(2*n - 1)/(2^(n - 1)*factorial(n - 1))

claim gaussian_order_2 "After (21): p = 2 gives back the kernel":
  forall X, Y in gaussian: moment(X, Y) = Cov(X, Y)

# The paper says that a larger p gives Gaussian features the geometry of the p-norm. That is so, but
# there the p-norm is a constant multiple of the 2-norm. With X a combination of the features and Y
# that of a test point, the classifier is a multiple of the covariance: it is the kernel SVM.
claim gaussian_geometry "After (21): the geometry of Gaussian features, for every p > 1":
  forall p in (1, inf); X, Y in gaussian: let c = 2^(p/2)*Gamma((p + 1)/2)/sqrt(pi);
    E(abs(X)^p) = c*Var(X)^(p/2) and E(spow(X, p - 1)*Y)*Var(X) = c*Var(X)^(p/2)*Cov(X, Y)

# The kernel's matrix is positive semidefinite, so it is L times its transpose. Here a and b are two
# rows of L.
claim gaussian_feature_map "Before (22): a kernel on a finite set has a Gaussian feature map":
  forall m in 1..inf; a[1..m], b[1..m] in R; Z[1..m] in gaussian:
    all(Var(Z[i]) = 1 for i in 1..m) and all(Cov(Z[i], Z[j]) = 0 for i, j in 1..m if i != j)
    => moment(sum(a[i]*Z[i] for i in 1..m), sum(b[i]*Z[i] for i in 1..m))
      = sum(a[i]*b[i] for i in 1..m)

false kernel_fixes_moments "Before (22): equal kernels give equal moments, which the paper denies":
  forall X, Y in random: E(X^2) = E(Y^2) => E(X^4) = E(Y^4)

# The exponent is the double sum of the kernel.
false lognormal "(22): the moment function of the log-normal process; p = 2":
  forall X, Y in gaussian: moment(exp(X), exp(Y)) = exp(Var(X) + 2*Cov(X, Y) + Var(Y))

claim lognormal_corrected "(22): the exponent needs a factor 1/2; p = 2":
  forall X, Y in gaussian: moment(exp(X), exp(Y)) = exp((Var(X) + 2*Cov(X, Y) + Var(Y))/2)

# The product of the exponentials is that of the sum.
claim lognormal_corrected_any_order "(22): the exponent needs a factor 1/2, at every order p":
  forall p in 1..inf; X[1..p] in gaussian:
    E(exp(sum(X[i] for i in 1..p))) = exp(sum(Cov(X[i], X[j]) for i, j in 1..p)/2)

claim printed_is_admissible "(22): as printed it is admissible, by doubling the kernel":
  forall p in 1..inf; X[1..p] in gaussian:
    E(exp(sum(sqrt(2)*X[i] for i in 1..p))) = exp(sum(Cov(X[i], X[j]) for i, j in 1..p))

# Uncorrelated Gaussian variables are independent.
claim independent_product "After (22): independent features multiply moments; Gaussian, p = 2":
  forall X, Y, U, V in gaussian:
    Cov(X, U) = 0 and Cov(X, V) = 0 and Cov(Y, U) = 0 and Cov(Y, V) = 0
    => moment(X*U, Y*V) = moment(X, Y)*moment(U, V)

# The measure has mass 1. X serves only to name the probability space.
claim constant_features "After (22): constant features give the product of the constants":
  forall p in 1..inf; a[1..p] in R; X in random: E(prod(a[i] for i in 1..p)) = prod(a[i] for i in 1..p)

# The digit says which kernel a feature belongs to. The two processes are independent.
claim kernel_sum "End of 3.5: the eight terms are the moment of a sum of features; p = 4":
  forall X1, Y1, Z1, W1, X2, Y2, Z2, W2 in gaussian:
    Cov(X1, Y2) = 0 and Cov(X1, Z2) = 0 and Cov(X1, W2) = 0 and
    Cov(Y1, X2) = 0 and Cov(Y1, Z2) = 0 and Cov(Y1, W2) = 0 and
    Cov(Z1, X2) = 0 and Cov(Z1, Y2) = 0 and Cov(Z1, W2) = 0 and
    Cov(W1, X2) = 0 and Cov(W1, Y2) = 0 and Cov(W1, Z2) = 0
    => moment(X1 + X2, Y1 + Y2, Z1 + Z2, W1 + W2) =
      moment(X1, Y1, Z1, W1) + moment(X2, Y2, Z2, W2)
      + Cov(X2, Z2)*Cov(Y1, W1) + Cov(Y2, Z2)*Cov(X1, W1) + Cov(X2, Y2)*Cov(Z1, W1)
      + Cov(W2, Z2)*Cov(X1, Y1) + Cov(W2, X2)*Cov(Y1, Z1) + Cov(Y2, W2)*Cov(X1, Z1)

# The quadratic form of a nonnegative combination of two kernels is nonnegative.
claim kernel_cone "End of 3.5: kernels form a cone":
  forall m in 1..inf; s, t in [0, inf); a[1..m] in R; X[1..m], U[1..m] in gaussian:
    sum(a[i]*a[j]*(s*Cov(X[i], X[j]) + t*Cov(U[i], U[j])) for i, j in 1..m) >= 0
