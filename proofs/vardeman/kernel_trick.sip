# Vardeman: geometry and the kernel trick
#
# The slides do not say where the "cost parameter" stands. It may weigh the slacks, or weigh the
# norm, or be the budget. Four readings of the last remark have entries, and one of them is true.

# Dividing the kernel by C^2 divides each feature T by C. Then W votes as V does, and with the
# weight C on the total slack s its cost is a fixed multiple of the slide's. This takes the trick's
# cost parameter to weigh the slacks.
claim trick_rescaled "Kernel trick: for λ > 0, C = 1/λ makes the two problems the same":
  forall λ in (0, inf); s in [0, inf); V, T in hilbert: let C = 1/λ; let W = C*V;
    sip(T/C, W) = sip(T, V) and norm(W)^2/2 + C*s = C^2*(norm(V)^2/2 + λ*s)

# The kernel C^2 K multiplies each feature T by C. Then V votes as the trick's W does, and with the
# weight C on its norm it has a fixed multiple of the trick's cost, whose weight is on the slacks.
claim trick_scaling_corrected "Last remark, the true reading":
  forall C in (0, inf); s in [0, inf); W, T in hilbert: let V = W/C;
    sip(C*T, V) = sip(T, W) and C*norm(V)^2/2 + s = (norm(W)^2/2 + C*s)/C
