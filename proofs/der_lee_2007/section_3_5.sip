# R. Der and D. Lee, "Large-Margin Classification in Banach Spaces" (2007).
# Section 3.5: moment functions. Each letter stands for the feature of one data point, and the
# order is 4 unless a title says otherwise.

# Properties of every moment function, for any measure.

claim multilinear "Linearity in a feature":
  forall a, b in R; f, g, u, v, w in functions:
    moment(a*f + b*g, u, v, w) = a*moment(f, u, v, w) + b*moment(g, u, v, w)

claim exchangeable "Exchangeability: a swap and a cycle generate all permutations":
  forall f, g, u, v in functions: moment(f, g, u, v) = moment(g, f, u, v) = moment(g, u, v, f)

claim positive "Positivity on the diagonal":
  forall f in functions: moment(f, f, f, f) >= 0

claim holder_3_1 "The first Hölder inequality":
  forall f, g in functions: moment(f, f, f, g)^4 <= moment(f, f, f, f)^3*moment(g, g, g, g)

claim holder_2_2 "The second Hölder inequality":
  forall f, g in functions: moment(f, f, g, g)^4 <= moment(f, f, f, f)^2*moment(g, g, g, g)^2

# Gaussian features, whose kernel is the covariance.

claim gaussian_order_2 "Order 2 gives back the kernel":
  forall X, Y in gaussian: moment(X, Y) = Cov(X, Y)

claim gaussian_order_4 "Equation (21) as a sum over the 3 pairings":
  forall X, Y, Z, W in gaussian:
    moment(X, Y, Z, W) = Cov(X, Y)*Cov(Z, W) + Cov(X, Z)*Cov(Y, W) + Cov(X, W)*Cov(Y, Z)

# The 24 permutations give each pairing 8 times.
false gaussian_permutations "Equation (21) as worded, a sum over all permutations":
  forall X, Y, Z, W in gaussian:
    moment(X, Y, Z, W) = 8*(Cov(X, Y)*Cov(Z, W) + Cov(X, Z)*Cov(Y, W) + Cov(X, W)*Cov(Y, Z))

claim pairing_count "The number of terms in (21) at orders 6 and 8":
  forall X in gaussian:
    E(X^6) = Gamma(6)/(2^2*Gamma(3))*Var(X)^3 and E(X^8) = Gamma(8)/(2^3*Gamma(4))*Var(X)^4

false kernel_fixes_moments "Beyond the Gaussian case, equal kernels give equal moments":
  forall X, Y in random: E(X) = 0 and E(Y) = 0 and E(X^2) = E(Y^2) => E(X^4) = E(Y^4)

# Log-normal features exp(X). The double sum of the kernel in (22) is the variance of the sum.

false lognormal_as_printed "Equation (22) as printed, order 2":
  forall X, Y in gaussian: moment(exp(X), exp(Y)) = exp(Var(X) + 2*Cov(X, Y) + Var(Y))

claim lognormal "Equation (22) with the missing factor 1/2, order 2":
  forall X, Y in gaussian: moment(exp(X), exp(Y)) = exp((Var(X) + 2*Cov(X, Y) + Var(Y))/2)

claim lognormal_order_4 "Equation (22) with the missing factor 1/2":
  forall X, Y, Z, W in gaussian:
    moment(exp(X), exp(Y), exp(Z), exp(W)) = exp(Var(X + Y + Z + W)/2)

claim printed_is_admissible "The printed (22) belongs to the doubled kernel, order 2":
  forall X, Y in gaussian:
    moment(exp(sqrt(2)*X), exp(sqrt(2)*Y)) = exp(Var(X) + 2*Cov(X, Y) + Var(Y))

# Combinations. Uncorrelated Gaussian variables are independent.

claim independent_product "Independent features multiply their moments: Gaussian, order 2":
  forall X, Y, U, V in gaussian:
    Cov(X, U) = 0 and Cov(X, V) = 0 and Cov(Y, U) = 0 and Cov(Y, V) = 0
    => moment(X*U, Y*V) = moment(X, Y)*moment(U, V)

claim constant_features "Constant features, under a probability measure":
  forall a, b, c, d in R; X in random: moment(a, b, c, d) = a*b*c*d

claim kernel_sum "The eight-term combination is the moment of a sum of independent features":
  forall X1, Y1, Z1, W1, X2, Y2, Z2, W2 in gaussian:
    Cov(X1, Y2) = 0 and Cov(X1, Z2) = 0 and Cov(X1, W2) = 0 and
    Cov(Y1, X2) = 0 and Cov(Y1, Z2) = 0 and Cov(Y1, W2) = 0 and
    Cov(Z1, X2) = 0 and Cov(Z1, Y2) = 0 and Cov(Z1, W2) = 0 and
    Cov(W1, X2) = 0 and Cov(W1, Y2) = 0 and Cov(W1, Z2) = 0
    => moment(X1 + X2, Y1 + Y2, Z1 + Z2, W1 + W2) =
      moment(X1, Y1, Z1, W1) + moment(X2, Y2, Z2, W2)
      + Cov(X2, Z2)*Cov(Y1, W1) + Cov(Y2, Z2)*Cov(X1, W1) + Cov(X2, Y2)*Cov(Z1, W1)
      + Cov(W2, Z2)*Cov(X1, Y1) + Cov(W2, X2)*Cov(Y1, Z1) + Cov(Y2, W2)*Cov(X1, Z1)

claim kernel_cone "A nonnegative combination of two kernels is positive semidefinite, on 2 points":
  forall s, t in [0, inf); a, b in R; X, Y, U, V in gaussian:
    a^2*(s*Var(X) + t*Var(U)) + 2*a*b*(s*Cov(X, Y) + t*Cov(U, V)) + b^2*(s*Var(Y) + t*Var(V)) >= 0
