"""Lesson 2: a model with three kinds of input, and Wide & Deep with one input and with two."""
