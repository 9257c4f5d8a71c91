"""Lab 5: from a folder of labelled photos to a detector that has been measured and saved."""
