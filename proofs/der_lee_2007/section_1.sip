# Der and Lee, section 1: introduction
#
# R. Der and D. Lee, "Large-Margin Classification in Banach Spaces" (2007).

# So taking coordinates in an orthonormal basis maps any such space isometrically onto one and the
# same Euclidean space.
claim hilbert_isometric "Introduction: Hilbert spaces of one dimension are isometric; dimension 3":
  forall a, b, c in R; e1, e2, e3 in hilbert:
    norm(e1) = 1 and norm(e2) = 1 and norm(e3) = 1
    and sip(e1, e2) = 0 and sip(e1, e3) = 0 and sip(e2, e3) = 0
    => norm(a*e1 + b*e2 + c*e3)^2 = a^2 + b^2 + c^2
