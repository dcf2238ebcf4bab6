# Der and Lee, section 3.5: moment functions
#
# Each function or random variable is the feature of one data point. Gaussian features have the
# kernel as their covariance.

claim multilinear "Opening of 3.5: a moment is linear in a feature; p = 4":
  forall a, b in R; f, g, u, v, w in functions:
    moment(a*f + b*g, u, v, w) = a*moment(f, u, v, w) + b*moment(g, u, v, w)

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

claim gaussian_order_2 "After (21): p = 2 gives back the kernel":
  forall X, Y in gaussian: moment(X, Y) = Cov(X, Y)

# The paper says that a larger p gives Gaussian features the geometry of the p-norm. That is so, but
# there the p-norm is a constant multiple of the 2-norm. With X a combination of the features and Y
# that of a test point, the classifier is a multiple of the covariance: it is the kernel SVM.
claim gaussian_geometry "After (21): the geometry of Gaussian features, for every p > 1":
  forall p in (1, inf); X, Y in gaussian: let c = 2^(p/2)*Gamma((p + 1)/2)/sqrt(pi);
    E(abs(X)^p) = c*Var(X)^(p/2) and E(spow(X, p - 1)*Y)*Var(X) = c*Var(X)^(p/2)*Cov(X, Y)

# The kernel's matrix at the two points has the entries a, b and c.
claim gaussian_feature_map "Before (22): a kernel has a Gaussian feature map; 2 points":
  forall a in (0, inf); b in R; c in [b^2/a, inf); Z, W in gaussian:
    let X = sqrt(a)*Z; let Y = b/sqrt(a)*Z + sqrt(c - b^2/a)*W;
    Var(Z) = 1 and Var(W) = 1 and Cov(Z, W) = 0
    => moment(X, X) = a and moment(X, Y) = b and moment(Y, Y) = c

false kernel_fixes_moments "Before (22): equal kernels give equal moments, which the paper denies":
  forall X, Y in random: E(X^2) = E(Y^2) => E(X^4) = E(Y^4)

# The exponent is the double sum of the kernel.
false lognormal "(22): the moment function of the log-normal process; p = 2":
  forall X, Y in gaussian: moment(exp(X), exp(Y)) = exp(Var(X) + 2*Cov(X, Y) + Var(Y))

claim lognormal_corrected "(22): the exponent needs a factor 1/2; p = 2":
  forall X, Y in gaussian: moment(exp(X), exp(Y)) = exp((Var(X) + 2*Cov(X, Y) + Var(Y))/2)

# The double sum of the kernel is the variance of the sum.
claim lognormal_corrected_order_4 "(22): the exponent needs a factor 1/2; p = 4":
  forall X, Y, Z, W in gaussian:
    moment(exp(X), exp(Y), exp(Z), exp(W)) = exp(Var(X + Y + Z + W)/2)

claim printed_is_admissible "(22): as printed it is admissible, by doubling the kernel; p = 4":
  forall X, Y, Z, W in gaussian: let s = sqrt(2);
    moment(exp(s*X), exp(s*Y), exp(s*Z), exp(s*W)) = exp(Var(X + Y + Z + W))

# Uncorrelated Gaussian variables are independent.
claim independent_product "After (22): independent features multiply moments; Gaussian, p = 2":
  forall X, Y, U, V in gaussian:
    Cov(X, U) = 0 and Cov(X, V) = 0 and Cov(Y, U) = 0 and Cov(Y, V) = 0
    => moment(X*U, Y*V) = moment(X, Y)*moment(U, V)

# The measure has mass 1. X serves only to name the probability space.
claim constant_features "After (22): constant features give the product of the constants; p = 4":
  forall a, b, c, d in R; X in random: moment(a, b, c, d) = a*b*c*d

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
claim kernel_cone "End of 3.5: kernels form a cone; 2 points":
  forall s, t in [0, inf); a, b in R; X, Y, U, V in gaussian:
    a^2*(s*Var(X) + t*Var(U)) + 2*a*b*(s*Cov(X, Y) + t*Cov(U, V)) + b^2*(s*Var(Y) + t*Var(V)) >= 0
