"""Foundations: a neuron, a forward pass by hand, the activations, and why a network needs them."""
