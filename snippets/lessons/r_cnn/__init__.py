"""Lesson 11: what sliding windows cost, and how the three R-CNNs cut that cost."""
