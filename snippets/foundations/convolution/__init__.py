"""Foundations: convolution, pooling, their sizes and counts, and a small CNN."""
