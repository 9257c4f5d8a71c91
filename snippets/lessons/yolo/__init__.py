"""Lesson 13: YOLO's grid, anchors and scores, slide 44's NMS, and one object encoded."""
