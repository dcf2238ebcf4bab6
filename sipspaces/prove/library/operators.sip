# Lemmas about functionals and operators. The kernel knows a norm of a map only by its definition.

claim identity_norm "the norm of the identity": forall x in normed: norm(Id) <= 1

claim submultiplicative "the submultiplicativity of the operator norm":
  forall A, B in linear(normed): norm(A*B) <= norm(A)*norm(B)

claim functional_product "the submultiplicativity of the operator norm":
  forall u in dual(normed); A in linear(normed): norm(u*A) <= norm(u)*norm(A)

claim operator_square "the definition of the operator norm":
  forall c in R; A in linear(normed); x in normed: norm(A) <= c => norm(A(x))^2 <= c^2*norm(x)^2

claim numerical_bound "the bound on the numerical range":
  forall c in R; A in linear(hilbert); x in hilbert: norm(A) <= c => sip(A(x), x) <= c*norm(x)^2

claim adjoint_bound "the bound on the adjoint":
  forall A in linear(hilbert): norm(adjoint(A)) <= norm(A)

claim adjoint_norm "the norm of the adjoint" using adjoint_bound(A = A), adjoint_bound(A = adjoint(A)):
  forall A in linear(hilbert): norm(adjoint(A)) = norm(A)

claim adjoint_at_a_vector "the norm of the adjoint" using adjoint_norm(A = A):
  forall A in linear(hilbert); x in hilbert: norm(adjoint(A)(x)) <= norm(A)*norm(x)

claim adjoint_square "the norm of the adjoint"
  using adjoint_norm(A = A), operator_square(c = c, A = adjoint(A), x = x):
  forall c in R; A in linear(hilbert); x in hilbert:
    norm(A) <= c => norm(adjoint(A)(x))^2 <= c^2*norm(x)^2

claim form_cauchy_schwarz "the Cauchy-Schwarz inequality for a positive operator":
  forall A in positive(hilbert); x, y in hilbert: sip(A(x), y)^2 <= sip(A(x), x)*sip(A(y), y)

claim commuting_product "the product of positive operators that commute":
  forall A, B in positive(hilbert); x in hilbert: A*B = B*A => sip(A(B(x)), x) >= 0

claim commuting_order "the product of positive operators that commute":
  forall A, B in positive(hilbert): A*B = B*A => A*B >= 0

claim symmetric_norm "the norm of a symmetric operator":
  forall c in [0, inf); A in symmetric(hilbert): -c*Id <= A <= c*Id => norm(A) <= c

claim power_norm "the submultiplicativity of the operator norm":
  forall k in 0..inf; A in linear(normed): norm(A^k) <= norm(A)^k

claim trace_of_zero "the linearity of the trace": forall A, B in linear(hilbert): A = 0 => trace(A*B) = 0

claim trace_square "the positivity of the trace":
  forall W in linear(hilbert): trace(adjoint(W)*W) >= 0

claim nonnegative_products:
  forall n in 1..inf; a[1..n], b[1..n] in R:
    all(a[i] >= 0 and b[i] >= 0 for i in 1..n) => sum(a[i]*b[i] for i in 1..n) >= 0

claim trace_form "the positivity of the trace":
  forall A, W in linear(hilbert); B in positive(hilbert): A >= 0 => trace(adjoint(W)*A*W*B) >= 0

claim rank_one_bound: forall x in hilbert: outer(x, x) <= norm(x)^2*Id

claim below_trace "the bound of a positive operator by its trace"
  using rank_one_bound(x = x), trace_form(A = norm(x)^2*Id - outer(x, x), W = Id, B = A):
  forall A in positive(hilbert); x in hilbert: sip(A(x), x) <= trace(A)*norm(x)^2

claim trace_cauchy_schwarz "the Cauchy-Schwarz inequality for traces"
  using trace_square(W = trace(adjoint(A)*B)*A - trace(adjoint(A)*A)*B),
    trace_square(W = trace(adjoint(A)*B)*B - trace(adjoint(B)*B)*A),
    trace_square(W = A + B), trace_square(W = A - B), trace_square(W = A), trace_square(W = B):
  forall A, B in linear(hilbert):
    trace(adjoint(A)*B)^2 <= trace(adjoint(A)*A)*trace(adjoint(B)*B)

claim equal_determinants "the equality of the operators": forall A, B in linear(hilbert): A = B => det(A) = det(B)
