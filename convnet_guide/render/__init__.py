"""Turns pages and recorded results into the site."""
