# The links of Hölder's inequality for any number of factors, some of them bounded. Methods cite them
# by name. An exponent may be 0, where spow(0, 0) is 0, so that no case is set apart.

claim size_monotone "the monotonicity of powers" using power_monotone(r = r, a = abs(a), b = b):
  forall r in [0, inf); a, b in R: abs(a) <= b => spow(abs(a), r) <= spow(abs(b), r)

claim size_below_integral "the triangle inequality for integrals" using absolute_integral(f = f):
  forall c in R; f in functions: integral(abs(f)) <= c => abs(integral(f)) <= c

claim nowhere_zero:
  forall f, g in functions: integral(sign(f)^2*abs(g)) <= sign(integral(abs(f)))^2*integral(abs(g))

claim holder_closed
  using holder_positive(t = t, f = f, g = g), nowhere_zero(f = f, g = g), nowhere_zero(f = g, g = f):
  forall t in [0, 1]; f, g in functions:
    integral(spow(abs(f), t)*spow(abs(g), 1 - t))
      <= spow(integral(abs(f)), t)*spow(integral(abs(g)), 1 - t)

claim holder_link "Hölder's inequality"
  using holder_closed(t = t, f = f, g = g), size_monotone(r = 1 - t, a = integral(abs(g)), b = c):
  forall t in [0, 1]; c in R; f, g in functions:
    integral(abs(g)) <= c =>
      integral(spow(abs(f), t)*spow(abs(g), 1 - t)) <= spow(integral(abs(f)), t)*spow(abs(c), 1 - t)

claim bounded_factor "Hölder's inequality for a bounded factor" using size_monotone(r = r, a = f, b = b):
  forall r in [0, inf); b, c in R; f, g in functions:
    abs(f) <= b and integral(abs(g)) <= c => integral(spow(abs(f), r)*abs(g)) <= spow(abs(b), r)*c

claim power_of_indicator:
  forall t in (0, 1); a in R: a^2 = a => spow(abs(a), 1 - t) = a and abs(a) = a

claim holder_on_event "Hölder's inequality"
  using power_of_indicator(t = t, a = A), holder(t = t, f = f, g = A, h = h*A):
  forall t in (0, 1); f, h, A in functions:
    A^2 = A and abs(h) <= abs(f)^t => abs(integral(h*A)) <= integral(abs(f))^t*abs(integral(A))^(1 - t)
