// Returns the number of threads per image size, limited to what the screen can resolve.
float getThreadDensity() { return min(getMeanSide() * uPixelRatio / 2.6, 330.0); }
