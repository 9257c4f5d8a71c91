"""Foundations: from one box and its loss, through a grid of boxes and anchors, to YOLOv1."""
