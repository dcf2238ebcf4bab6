# The kernel knows the derivatives of sin, cos and atan, and a few of their values. All else follows
# here by the mean value theorem.

claim pythagoras "the Pythagorean identity":
  forall a in R: sin(a)^2 + cos(a)^2 = 1

claim sin_range "the range of sin":
  forall a in R: -1 <= sin(a) <= 1

claim cos_range "the range of cos":
  forall a in R: -1 <= cos(a) <= 1

# Its left side has the derivative 0 in a.
claim addition_error:
  forall a, b in R: (sin(a + b) - sin(a)*cos(b) - cos(a)*sin(b))^2
    + (cos(a + b) - cos(a)*cos(b) + sin(a)*sin(b))^2 <= 0

claim zero_squares:
  forall u, v in R: u^2 + v^2 <= 0 => u = 0 and v = 0

claim addition_formulas using addition_error(a = a, b = b), zero_squares(u = u, v = v):
  forall a, b in R:
    let u = sin(a + b) - sin(a)*cos(b) - cos(a)*sin(b);
    let v = cos(a + b) - cos(a)*cos(b) + sin(a)*sin(b);
    u = 0 and v = 0

claim sin_addition "the addition formula for sin" using addition_formulas(a = a, b = b):
  forall a, b in R: sin(a + b) = sin(a)*cos(b) + cos(a)*sin(b)

claim cos_addition "the addition formula for cos" using addition_formulas(a = a, b = b):
  forall a, b in R: cos(a + b) = cos(a)*cos(b) - sin(a)*sin(b)

claim sin_below "the bound sin(a) <= a":
  forall a in [0, inf): sin(a) <= a

claim cos_above:
  forall a in R: cos(a) >= 1 - a^2/2

claim sin_above:
  forall a in [0, inf): sin(a) >= a - a^3/6

claim sin_positive_acute using sin_above(a = a):
  forall a in (0, pi/2]: sin(a) > 0

claim sin_positive "the sign of sin" using sin_positive_acute(a = a), sin_positive_acute(a = pi - a):
  forall a in (0, pi): sin(a) > 0

claim cos_positive_acute using sin_positive(a = pi/2 - a), sin_addition(a = pi/2, b = -a):
  forall a in (-pi/2, pi/2): cos(a) = sin(pi/2 - a) and sin(pi/2 - a) > 0

claim cos_positive "the sign of cos" using cos_positive_acute(a = a):
  forall a in (-pi/2, pi/2): cos(a) > 0

claim atan_increasing "the monotonicity of atan":
  forall a in R; b in (a, inf): atan(a) < atan(b)

claim atan_reciprocal:
  forall a in (0, inf): atan(a) + atan(1/a) = pi/2

claim atan_below using atan_reciprocal(a = a):
  forall a in R: atan(a) < pi/2

claim atan_range "the range of atan" using atan_below(a = a), atan_below(a = -a):
  forall a in R: -pi/2 < atan(a) < pi/2
