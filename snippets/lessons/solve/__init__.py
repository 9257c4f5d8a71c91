"""Solve your own problem."""
