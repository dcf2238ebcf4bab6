# Each form of the language, in claims whose marks depend on its meaning.

claim precedence "Signs and powers": -2^2 = -4 and 2^3^2 = 512 and 0^0 = 1 and 1/2*4 = 2
claim decimals: 0.1 + 0.2 = 0.3 and 1e-3 = 1/1000
claim spellings: ∀ a ∈ ℝ; b ∈ (0, ∞): a² ≥ 0 ∧ a·b − b×a == 0 ∧ b**2 ≠ 0 ∧ π > 3
claim connectives: forall a in R: a > 0 or a < 0 and a < 1 or a = 0
claim equivalence: forall a in R: abs(a) <= 1 <=> -1 <= a <= 1
claim dependent_ends: forall a in [0, 1); b in (a, 1]: let d = b - a; 0 < d <= 1
claim where_defined: forall a in R: sqrt(a)^2 = a and a/a = 1
claim functions_of_numbers: forall a in R: spow(a, 2) = a*abs(a) and min(a, 0) + max(a, 0) = a
claim special_values: sign(0) = 0 and Gamma(1/2)^2 = pi and asin(1) = pi/2 and erf(0) = 0
claim logarithm: forall a in (0, inf): log(a) <= a - 1
false closed_end: forall a in [0, 1]: a > 0

claim squares "Two squares": forall a, b in R: 2*a*b <= a^2 + b^2
claim cited using squares(a = norm(x), b = norm(y)):
  forall x, y in smooth: 2*⟨x, y⟩ <= ‖x‖² + ‖y‖²
claim from_the_library using triangle: forall x, y in normed: norm(x) <= norm(x - y) + norm(y)

claim second_slot: forall x, y, z in smooth: sip(x, y + z) = sip(x, y) + sip(x, z)
false first_slot: forall x, y, z in lp(3): sip(x + y, z) = sip(x, z) + sip(y, z)
claim sides: forall x, y in normed: sip_minus(x, y) <= sip_plus(x, y)
false kink: forall x, y in lp(inf): sip_minus(x, y) = sip_plus(x, y)
claim duality: forall p in (1, inf); x in lp(p): norm(dual(x)) = norm(x)
claim vector_equation: forall x in hilbert: sip(x, x) = 0 => x = 0
claim on_a_line: forall x, y in lp(2, dim=1): sip(x, y)^2 = norm(x)^2*norm(y)^2
false in_the_plane: forall x, y in lp(2, dim=2): sip(x, y)^2 = norm(x)^2*norm(y)^2

claim gram_space: forall x, y in gram([[2, 1], [1, 2]]): sip(x, y) = sip(y, x)
claim weighted: forall x, y in lp(3, weights=[1, 2]): norm(x + y) <= norm(x) + norm(y)
claim own_norm: forall x, y in normed(max(abs(x1), abs(x1 + x2))): sip_plus(x, y) <= norm(x)*norm(y)

claim integrals: forall f, g in functions: moment(f, g)^2 <= integral(f^2)*integral(g^2)
false any_mass: forall f in functions: integral(f)^2 <= integral(f^2)
claim variance: forall X, Y in random: Cov(X, Y)^2 <= Var(X)*Var(Y)
claim event: forall X in random: P(X >= 0 or X < 0) = 1
false almost_everywhere: forall X in random: X >= 0 or X < 0
claim centred: forall X in gaussian: E(X) = 0 and E(X^4) = 3*E(X^2)^2
