"""Lesson 1: tensors, Dense layers, and one model written with both of Keras's APIs."""
