"""Lesson 9: from proposed regions to one box per object, by non-maximum suppression."""
