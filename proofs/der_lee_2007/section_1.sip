# Der and Lee, section 1: introduction
#
# R. Der and D. Lee, "Large-Margin Classification in Banach Spaces" (2007).

# So taking coordinates in an orthonormal basis maps any such space isometrically onto one and the
# same Euclidean space.
claim hilbert_isometric "Introduction: Hilbert spaces of one finite dimension are isometric":
  forall n in 1..inf; a[1..n] in R; e[1..n] in hilbert:
    all(norm(e[i]) = 1 for i in 1..n) and all(sip(e[i], e[j]) = 0 for i, j in 1..n if i != j)
    => norm(sum(a[i]*e[i] for i in 1..n))^2 = sum(a[i]^2 for i in 1..n)

# Each point goes to the list of its distances, in l^inf. That space is not uniformly convex, so the
# paper's theory does not apply to it.
claim metric_embeds "Introduction: a finite metric space embeds isometrically in a Banach space":
  forall n in 1..inf; a, b in 1..n; d[1..n, 1..n] in [0, inf):
    all(d[i, i] = 0 for i in 1..n) and all(d[i, j] = d[j, i] for i, j in 1..n)
    and all(d[i, k] <= d[i, j] + d[j, k] for i, j, k in 1..n)
    => max(abs(d[a, k] - d[b, k]) for k in 1..n) = d[a, b]

# The paper only names the numerical range, which is Lumer's: the values of sip(x, A(x)) on the unit
# sphere. These are the facts that make it a counterpart of the one in a Hilbert space.
claim numerical_range_bounded "Introduction: the numerical range lies within the operator norm":
  forall A in linear(smooth); x in smooth: norm(x) = 1 => abs(sip(x, A(x))) <= norm(A)

claim numerical_range_has_eigenvalues "Introduction: the numerical range holds each eigenvalue":
  forall t in R; A in linear(smooth); x in smooth: norm(x) = 1 and A(x) = t*x => sip(x, A(x)) = t

claim numerical_range_resolvent
  "Introduction: to the right of the numerical range, the resolvent is bounded":
  forall c in R; t in (c, inf); A in linear(smooth):
    all(sip(v, A(v)) <= c*norm(v)^2 for v in smooth) => norm(inv(t*Id - A)) <= 1/(t - c)

false numerical_range_is_no_norm
  "Introduction: a real numerical range bounds the norm, which the paper does not claim":
  forall A in linear(hilbert): all(sip(v, A(v)) = 0 for v in hilbert) => A = 0
