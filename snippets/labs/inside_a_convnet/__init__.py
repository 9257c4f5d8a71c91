"""Lab 2: feature maps, filters and Grad-CAM, on a photo that the reader chooses."""
