# Vardeman: the formulation in function space
#
# S. Vardeman, "SVMs Part 3C: Function Space Geometry" (slides). T is the feature of a training
# case, in the Hilbert space of the kernel.

# So a larger margin M is a smaller norm. The offset is divided by M too.
claim margin_rescaled "Function space formulation: V = U/M turns one form into the other if M > 0":
  forall M in (0, inf); y, β0, ξ in R; U, T in hilbert: let V = U/M;
    norm(U) = 1 and y*(sip(T, U) + β0) >= M*(1 - ξ)
    <=> norm(V) = 1/M and y*(sip(T, V) + β0/M) >= 1 - ξ
