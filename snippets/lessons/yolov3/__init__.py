"""Lesson 14: YOLOv3's three scales, with every shape and layer number read from the model."""
