"""Lesson 5: the cats-and-dogs model counted, then feature maps from a trained network."""
