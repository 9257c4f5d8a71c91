"""Reads the guide once, into typed objects."""
