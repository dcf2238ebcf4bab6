# Vardeman: geometry and the kernel trick

# Dividing the kernel by C^2 divides each feature T by C. Then W votes as V does, and with the
# weight C on the total slack s its cost is a fixed multiple of the slide's. This takes the trick's
# cost parameter to weigh the slacks.
claim trick_rescaled "Kernel trick: for λ > 0, C = 1/λ makes the two problems the same":
  forall λ in (0, inf); s in [0, inf); V, T in hilbert: let C = 1/λ; let W = C*V;
    sip(T/C, W) = sip(T, V) and norm(W)^2/2 + C*s = C^2*(norm(V)^2/2 + λ*s)
