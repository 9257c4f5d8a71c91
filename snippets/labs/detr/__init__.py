"""Lab 4: run DETR, threshold its answers, and see what NMS and the photo's size change."""
