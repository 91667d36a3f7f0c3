// Write your kernel here.

// Sets out to the transpose of in. Both are on the device, row after row: in is rows x columns, and out is
// columns x rows.
void transpose(const float *in, float *out, int rows, int columns) {
    // Launch your kernel here.
}
