"""Lab 3: a small YOLO that finds and reads handwritten digits, from its data to its mAP."""
