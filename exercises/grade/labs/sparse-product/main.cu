// Reads a sparse matrix from a Matrix Market file whose entries are in the order of their rows. It multiplies that
// by a fixed vector, and prints the product.
#include <cstdio>
#include <vector>

#include "csr.h"

template <class T> static T *onDevice(const std::vector<T> &values) {
    T *device;
    cudaMalloc(&device, values.size() * sizeof(T));
    cudaMemcpy(device, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
    return device;
}

static CSR readMatrix(FILE *file) {
    char line[200];
    while (fgets(line, sizeof line, file) && line[0] == '%') {
    }
    CSR matrix;
    sscanf(line, "%d %d %d", &matrix.rows, &matrix.columns, &matrix.entries);

    std::vector<int> rowStarts(matrix.rows + 1), columnOf(matrix.entries);
    std::vector<float> values(matrix.entries);
    for (int i = 0; i < matrix.entries; i++) {
        int row, column;  // The file counts them from 1.
        fscanf(file, "%d %d %f", &row, &column, &values[i]);
        rowStarts[row]++;
        columnOf[i] = column - 1;
    }
    for (int row = 0; row < matrix.rows; row++) {
        rowStarts[row + 1] += rowStarts[row];
    }
    matrix.rowStarts = onDevice(rowStarts);
    matrix.columnOf = onDevice(columnOf);
    matrix.values = onDevice(values);
    return matrix;
}

int main(int argc, char **argv) {
    FILE *file = argc == 2 ? fopen(argv[1], "r") : nullptr;
    if (!file) {
        fprintf(stderr, "usage: %s FILE.mtx\n", argv[0]);
        return 1;
    }
    CSR matrix = readMatrix(file);
    fclose(file);
    std::vector<float> x(matrix.columns), y(matrix.rows);
    for (int i = 0; i < matrix.columns; i++) {
        x[i] = (i % 7 - 2) / 3.0f;
    }
    float *deviceY;
    cudaMalloc(&deviceY, matrix.rows * sizeof(float));

    multiplySparse(matrix, onDevice(x), deviceY);

    cudaMemcpy(y.data(), deviceY, matrix.rows * sizeof(float), cudaMemcpyDeviceToHost);
    for (int row = 0; row < matrix.rows; row++) {
        printf("y[%d] = %.4f\n", row, y[row]);
    }
}
