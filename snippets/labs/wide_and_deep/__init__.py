"""Lab 1: Wide & Deep, and an image-and-table model, on real data against plain baselines."""
