"""The three kinds of input: coordinates, kernels and moment functions, and Gram matrices."""
