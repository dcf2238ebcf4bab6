# Textbook facts about functionals, operators and the geometry of a space. The methods were developed
# on these, so they say nothing about new claims. Claims and labels are model-written.

claim bounded_functional: forall u in dual(normed); x, y in normed: abs(u(x) - u(y)) <= norm(u)*norm(x - y)
claim dual_triangle: forall u, v in dual(normed): abs(norm(u) - norm(v)) <= norm(u - v)
claim fenchel_young: forall u in dual(normed); x in normed: u(x) <= (norm(u)^2 + norm(x)^2)/2
claim young_with_exponents: forall p in (1, inf); u in dual(normed); x in normed: let q = p/(p - 1); u(x) <= norm(x)^p/p + norm(u)^q/q
claim distance_to_kernel: forall u in dual(normed); x, y in normed: u(y) = 0 => abs(u(x)) <= norm(u)*norm(x - y)
claim duality_monotone: forall x, y in smooth: (dual(x) - dual(y))(x - y) >= (norm(x) - norm(y))^2
claim dual_parallelogram: forall u, v in dual(hilbert): norm(u + v)^2 + norm(u - v)^2 = 2*norm(u)^2 + 2*norm(v)^2
claim dual_clarkson: forall p in (1, 2]; u, v in dual(lp(p)): let q = p/(p - 1); norm((u + v)/2)^q + norm((u - v)/2)^q <= (norm(u)^q + norm(v)^q)/2
claim riesz: forall p in (1, inf); u in dual(lp(p)); x in lp(p): u(x) = sip(dual(u), x) and norm(dual(u)) = norm(u) and dual(dual(u)) = u
claim subdifferential: forall u in dual(normed); x, y in normed: u(x) = norm(x)^2 and norm(u) = norm(x) => norm(y)^2 >= norm(x)^2 + 2*u(y - x)
claim between_derivatives: forall u in dual(normed); x, y in normed: u(x) = norm(x)^2 and norm(u) = norm(x) => sip_minus(x, y) <= u(y) <= sip_plus(x, y)
claim unique_norming: forall p in (1, inf); u in dual(lp(p)); x, y in lp(p): norm(u) = 1 and norm(x) = 1 and norm(y) = 1 and u(x) = 1 and u(y) = 1 => x = y

claim neumann: forall A in linear(normed): norm(A) < 1 => norm(inv(Id - A)) <= 1/(1 - norm(A))
claim neumann_rest: forall A in linear(normed): norm(A) < 1 => norm(inv(Id - A) - Id) <= norm(A)/(1 - norm(A))
claim inverse_of_product: forall A, B in linear(normed): inv(A*B) = inv(B)*inv(A)
claim second_resolvent: forall A, B in linear(normed): inv(A) - inv(B) = inv(A)*(B - A)*inv(B)
claim push_through: forall A, B in linear(normed): inv(Id + A*B)*A = A*inv(Id + B*A)
claim jacobson: forall A, B in linear(normed): inv(Id - B*A) = Id + B*inv(Id - A*B)*A
claim woodbury: forall A, U, V in linear(normed): inv(A + U*V) = inv(A) - inv(A)*U*inv(Id + V*inv(A)*U)*V*inv(A)
claim inverse_difference: forall A, B in linear(normed): norm(inv(A) - inv(B)) <= norm(inv(A))*norm(inv(B))*norm(A - B)
claim perturbed_inverse: forall A, B in linear(normed): norm(inv(A))*norm(B) < 1 => norm(inv(A + B)) <= norm(inv(A))/(1 - norm(inv(A))*norm(B))
claim condition_number: forall A in linear(normed): A != 0 => norm(A)*norm(inv(A)) >= 1
claim relative_error: forall A in linear(normed); x, y in normed: norm(x - y)/norm(x) <= norm(A)*norm(inv(A))*norm(A(x) - A(y))/norm(A(x))
claim idempotent_norm: forall A in linear(normed): A^2 = A and A != 0 => norm(A) >= 1
claim eigenvalue_bound: forall t in R; A in linear(normed); x in normed: A(x) = t*x and x != 0 => abs(t) <= norm(A)
claim dissipative_growth: forall t in (0, inf); A in linear(smooth); x in smooth: all(sip(v, A(v)) <= 0 for v in smooth) => norm(t*x - A(x)) >= t*norm(x)
claim dissipative_resolvent: forall t in (0, inf); A in linear(normed): all(sip_minus(v, A(v)) <= 0 for v in normed) => norm(inv(t*Id - A)) <= 1/t
claim bounded_below: forall c in (0, inf); A in linear(normed): all(norm(A(v)) >= c*norm(v) for v in normed) => norm(inv(A)) <= 1/c
claim geometric_sum: forall n in 0..inf; A in linear(normed): (Id - A)*sum(A^k for k in 0..n) = Id - A^(n + 1)
claim sum_of_operators: forall n in 1..inf; A[1..n] in linear(normed): norm(sum(A[i] for i in 1..n)) <= sum(norm(A[i]) for i in 1..n)
claim difference_of_squares: forall A, B in linear(normed): norm(A) <= 1 and norm(B) <= 1 => norm(A^2 - B^2) <= 2*norm(A - B)
claim mean_of_image: forall A in linear(normed); X in random(normed): norm(E(A(X))) <= norm(A)*E(norm(X))

claim inverse_antitone: forall A, B in positive(hilbert): A <= B => inv(B) <= inv(A)
claim square_below: forall A in symmetric(hilbert): 0 <= A <= Id => A^2 <= A
claim norm_from_order: forall c in [0, inf); A in symmetric(hilbert): -c*Id <= A <= c*Id => norm(A) <= c
claim reid: forall A in positive(hilbert); x in hilbert: norm(A(x))^2 <= norm(A)*sip(A(x), x)
claim null_form: forall A in positive(hilbert); x in hilbert: sip(A(x), x) = 0 => A(x) = 0
claim antisymmetry: forall A, B in symmetric(hilbert): A <= B and B <= A => A = B
claim arithmetic_harmonic: forall A, B in positive(hilbert): 4*inv(A + B) <= inv(A) + inv(B)
claim inverse_convex: forall t in [0, 1]; A, B in positive(hilbert): inv(t*A + (1 - t)*B) <= t*inv(A) + (1 - t)*inv(B)
claim inverse_form: forall A in positive(hilbert); x, y in hilbert: sip(x, y)^2 <= sip(A(x), x)*sip(inv(A)(y), y)
claim norm_monotone: forall A, B in positive(hilbert): A <= B => norm(A) <= norm(B)
claim resolvent_contraction: forall t in (0, inf); A in positive(hilbert): norm(inv(Id + t*A)) <= 1
claim cayley: forall A in linear(hilbert): A + adjoint(A) >= 0 => norm((Id - A)*inv(Id + A)) <= 1
claim gradient_step: forall m in (0, inf); L in [m, inf); A in symmetric(hilbert): m*Id <= A <= L*Id => norm(Id - A/L) <= 1 - m/L
claim lax_milgram: forall m in (0, inf); A in linear(hilbert): all(sip(A(v), v) >= m*norm(v)^2 for v in hilbert) => norm(inv(A)) <= 1/m
claim isometry: forall A in linear(hilbert): all(norm(A(v)) = norm(v) for v in hilbert) => adjoint(A)*A = Id
claim normal_operator: forall A in linear(hilbert); x in hilbert: adjoint(A)*A = A*adjoint(A) => norm(A(x)) = norm(adjoint(A)(x))
claim fixed_by_adjoint: forall A in linear(hilbert); x in hilbert: norm(A) <= 1 and A(x) = x => adjoint(A)(x) = x
claim contractive_idempotent: forall A in linear(hilbert): A^2 = A and norm(A) <= 1 => adjoint(A) = A
claim orthogonal_eigenvectors: forall s, t in R; A in symmetric(hilbert); x, y in hilbert: A(x) = s*x and A(y) = t*y and s != t => sip(x, y) = 0
claim sum_of_projections: forall P, Q in projection(hilbert): (P + Q)^2 = P + Q <=> P*Q = 0
claim nearest_point: forall P in projection(hilbert); x, y in hilbert: norm(x - P(x)) <= norm(x - P(y))
claim anticommutator: forall P, Q in projection(hilbert): P*Q + Q*P + Id/4 >= 0
claim rank_one_norm: forall x, y in hilbert: norm(outer(x, y)) = norm(x)*norm(y)
claim sherman_morrison: forall A in linear(hilbert); x, y in hilbert: inv(A + outer(x, y)) = inv(A) - inv(A)*outer(x, y)*inv(A)/(1 + sip(y, inv(A)(x)))
claim robertson: forall A, B in symmetric(hilbert); x in hilbert: sip((A*B + B*A)(x), x)^2 <= 4*norm(A(x))^2*norm(B(x))^2
claim numerical_radius: forall c in [0, inf); A in symmetric(hilbert): all(abs(sip(A(v), v)) <= c*norm(v)^2 for v in hilbert) => norm(A) <= c
claim square_norm: forall A in symmetric(hilbert): norm(A^2) = norm(A)^2
claim root_monotone: forall A, B in positive(hilbert): A^2 <= B^2 => A <= B
claim mccarthy: forall A in positive(hilbert); x in hilbert: norm(x) = 1 => sip(A(x), x)^3 <= sip((A^3)(x), x)
claim strict_sum: forall A, B in symmetric(hilbert): A > 0 and B >= 0 => A + B > 0
claim symmetric_product: forall A, B in symmetric(hilbert): norm(A*B) = norm(B*A)

claim trace_schwarz: forall A, B in linear(hilbert): trace(adjoint(A)*B)^2 <= trace(adjoint(A)*A)*trace(adjoint(B)*B)
claim trace_mean: forall A in symmetric(hilbert): trace(A)^2 <= dim(hilbert)*trace(A^2)
claim trace_holder: forall A in linear(hilbert); B in positive(hilbert): abs(trace(A*B)) <= norm(A)*trace(B)
claim frobenius: forall A in linear(hilbert): norm(A)^2 <= trace(adjoint(A)*A)
claim frobenius_above: forall A in linear(hilbert): trace(adjoint(A)*A) <= dim(hilbert)*norm(A)^2
claim trace_of_inverse: forall A in positive(hilbert): trace(A)*trace(inv(A)) >= dim(hilbert)^2
claim log_det: forall A in positive(hilbert): log(det(A)) <= trace(A) - dim(hilbert)
claim det_positive: forall A in positive(hilbert): det(A) >= 0
claim trace_monotone: forall A, B in symmetric(hilbert): A <= B => trace(A) <= trace(B)
claim trace_zero: forall A in positive(hilbert): trace(A) = 0 => A = 0
claim no_commutator: forall A, B in linear(hilbert): trace(A*B - B*A) = 0 and A*B - B*A != Id
claim trace_of_projection: forall P in projection(hilbert): 0 <= trace(P) <= dim(hilbert)
claim det_of_identity_plus: forall A in positive(hilbert): det(Id + A) >= 1 + trace(A)
claim det_of_orthogonal: forall A in linear(hilbert): adjoint(A)*A = Id => det(A)^2 = 1
claim det_bound: forall A in linear(hilbert): abs(det(A)) <= norm(A)^dim(hilbert)

claim smooth_space_modulus: forall K in [1, inf); t in R; x, y in normed: all(norm(u + v)^2 + norm(u - v)^2 <= 2*norm(u)^2 + 2*K^2*norm(v)^2 for u, v in normed) and norm(x) = 1 and norm(y) = 1 => (norm(x + t*y) + norm(x - t*y))/2 - 1 <= K^2*t^2/2
claim convex_space_modulus: forall c in (0, 1]; x, y in normed: all(norm(u + v)^2 + norm(u - v)^2 >= 2*norm(u)^2 + 2*c*norm(v)^2 for u, v in normed) and norm(x) <= 1 and norm(y) <= 1 => norm((x + y)/2) <= 1 - c*norm(x - y)^2/8
claim parallelogram_reversed: forall x, y in normed: all(norm(u + v)^2 + norm(u - v)^2 <= 2*norm(u)^2 + 2*norm(v)^2 for u, v in normed) => norm(x + y)^2 + norm(x - y)^2 = 2*norm(x)^2 + 2*norm(y)^2
claim smooth_monotone: forall K in [1, inf); x, y in smooth: all(norm(u + v)^2 <= norm(u)^2 + 2*sip(u, v) + K*norm(v)^2 for u, v in smooth) => (dual(x) - dual(y))(x - y) <= K*norm(x - y)^2
claim three_signs: forall K in [1, inf); x, y, z in normed: all(norm(u + v)^2 + norm(u - v)^2 <= 2*norm(u)^2 + 2*K*norm(v)^2 for u, v in normed) => norm(x + y + z)^2 + norm(x + y - z)^2 + norm(x - y + z)^2 + norm(x - y - z)^2 <= 4*(norm(x)^2 + K*norm(y)^2 + K*norm(z)^2)
claim type_two: forall n in 1..inf; K in [1, inf); x[1..n] in normed; e[1..n] in rademacher: all(norm(u + v)^2 + norm(u - v)^2 <= 2*norm(u)^2 + 2*K^2*norm(v)^2 for u, v in normed) => E(norm(sum(e[i]*x[i] for i in 1..n))^2) <= K^2*sum(norm(x[i])^2 for i in 1..n)
claim dual_of_smooth: forall K in [1, inf); phi, psi in dual(normed): all(norm(u + v)^2 + norm(u - v)^2 <= 2*norm(u)^2 + 2*K^2*norm(v)^2 for u, v in normed) => norm(phi + psi)^2 + norm(phi - psi)^2 >= 2*norm(phi)^2 + 2*norm(psi)^2/K^2
claim accretive_step: forall K, c, t in (0, inf); A in linear(smooth); x in smooth: all(norm(u + v)^2 <= norm(u)^2 + 2*sip(u, v) + K*norm(v)^2 for u, v in smooth) and all(sip(v, A(v)) >= c*norm(A(v))^2 for v in smooth) and t <= 2*c/K => norm(x - t*A(x)) <= norm(x)
