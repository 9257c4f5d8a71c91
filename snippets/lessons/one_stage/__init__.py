"""Lesson 12: a class head beside a box head, and Dense layers rewritten as convolutions."""
