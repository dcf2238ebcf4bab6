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
