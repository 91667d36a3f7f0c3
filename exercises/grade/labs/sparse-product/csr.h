#pragma once

// A matrix in compressed sparse rows. Row r has the entries from rowStarts[r] up to rowStarts[r + 1].
struct CSR {
    int rows, columns, entries;
    const int *rowStarts;  // rows + 1 of them
    const int *columnOf;   // for each entry
    const float *values;   // likewise
};

void multiplySparse(CSR matrix, const float *x, float *y);
