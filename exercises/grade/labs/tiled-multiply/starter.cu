// Write your kernel here.

// Sets c to the product of a and b. The three are on the device, row after row: a is rows x inner, b is
// inner x columns, and c is rows x columns.
void multiply(const float *a, const float *b, float *c, int rows, int inner, int columns) {
    // Launch your kernel here.
}
