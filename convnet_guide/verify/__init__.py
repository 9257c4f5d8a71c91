"""Holds pages against their code: bind, check, run and sync."""
