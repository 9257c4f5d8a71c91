"""Foundations: keeping gradients alive, fighting overfitting, and precision and recall."""
