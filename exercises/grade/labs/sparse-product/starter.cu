#include "csr.h"

// Write your kernel here.

// Sets y to the product of the matrix and x. All the arrays are on the device.
void multiplySparse(CSR matrix, const float *x, float *y) {
    // Launch your kernel here.
}
