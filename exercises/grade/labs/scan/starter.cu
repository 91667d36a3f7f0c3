// Write your kernels here.

// Replaces each of n values, which are on the device, with the sum of itself and all those before it.
void scan(int *values, int n) {
    // Launch your kernels here.
}
