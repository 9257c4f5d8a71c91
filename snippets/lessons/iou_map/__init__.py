"""Lesson 10: marking a detector with IoU, precision and recall, AP and mAP."""
