# Vardeman: linear combinations, and the voting function
#
# The inner product of two features T is the kernel at their cases.

# S is the projection of V on the span of the features.
claim span_suffices "Linear combinations: the projection on the span does as well as V; 3 cases":
  forall β1, β2, β3 in R; V, T1, T2, T3 in hilbert: let S = β1*T1 + β2*T2 + β3*T3;
    sip(T1, S) = sip(T1, V) and sip(T2, S) = sip(T2, V) and sip(T3, S) = sip(T3, V)
    => norm(S) <= norm(V)

claim gram_form "Linear combinations: the squared norm is the form of the Gram matrix; 3 cases":
  forall β1, β2, β3 in R; T1, T2, T3 in hilbert:
    norm(β1*T1 + β2*T2 + β3*T3)^2 = β1^2*sip(T1, T1) + β2^2*sip(T2, T2) + β3^2*sip(T3, T3)
      + 2*β1*β2*sip(T1, T2) + 2*β1*β3*sip(T1, T3) + 2*β2*β3*sip(T2, T3)

# At a training case this gives the constraints in terms of the Gram matrix.
claim voting_function "Non-linearity: the voting function is a sum of kernel values; 3 cases":
  forall β0, β1, β2, β3 in R; T, T1, T2, T3 in hilbert:
    sip(T, β1*T1 + β2*T2 + β3*T3) + β0 = β1*sip(T, T1) + β2*sip(T, T2) + β3*sip(T, T3) + β0
