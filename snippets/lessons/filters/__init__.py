"""Lesson 6: a filter's weights drawn as a picture, and the inputs that excite a filter most."""
