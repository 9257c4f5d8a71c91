"""Turns pages and recorded results into the site. Only `plugin` knows of MkDocs."""
