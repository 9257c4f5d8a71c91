"""What the live networks show before anything is downloaded, recorded from Keras."""
