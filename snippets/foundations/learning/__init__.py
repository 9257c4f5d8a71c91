"""Foundations: losses, backpropagation by hand, gradient descent, Adam, and an MLP in NumPy."""
