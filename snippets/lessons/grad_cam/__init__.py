"""Lesson 7: Grad-CAM by hand, by GradientTape, and on a trained network."""
