"""Explain my model: the graph of a pasted model, with the working for each layer."""
