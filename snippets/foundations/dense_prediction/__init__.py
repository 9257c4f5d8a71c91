"""Foundations: fully convolutional networks, transposed convolution and pyramid pooling."""
