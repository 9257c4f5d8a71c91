"""Lesson 15: backbone, neck and head, and DETR's set prediction."""
