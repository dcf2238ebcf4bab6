# Vardeman: linear combinations, and the voting function
#
# The inner product of two features T is the kernel at their cases.

# S is the projection of V on the span of the features.
claim span_suffices "Linear combinations: the projection on the span does as well as V":
  forall N in 1..inf; β[1..N] in R; V, T[1..N] in hilbert: let S = sum(β[i]*T[i] for i in 1..N);
    all(sip(T[i], S) = sip(T[i], V) for i in 1..N) => norm(S) <= norm(V)

claim gram_form "Linear combinations: the squared norm is the form of the Gram matrix":
  forall N in 1..inf; β[1..N] in R; T[1..N] in hilbert:
    norm(sum(β[i]*T[i] for i in 1..N))^2 = sum(β[i]*β[j]*sip(T[i], T[j]) for i, j in 1..N)

# At a training case this gives the constraints in terms of the Gram matrix.
claim voting_function "Non-linearity: the voting function is a sum of kernel values":
  forall N in 1..inf; β[0..N] in R; S, T[1..N] in hilbert:
    sip(S, sum(β[i]*T[i] for i in 1..N)) + β[0] = sum(β[i]*sip(S, T[i]) for i in 1..N) + β[0]
