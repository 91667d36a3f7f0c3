// Transposes a matrix whose elements are numbered from 0. It prints a corner of the result, and a checksum of it all.
#include <cstdio>
#include <cstdlib>
#include <vector>

void transpose(const float *in, float *out, int rows, int columns);

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: %s ROWS COLUMNS\n", argv[0]);
        return 1;
    }
    int rows = atoi(argv[1]);
    int columns = atoi(argv[2]);
    int count = rows * columns;
    std::vector<float> matrix(count);
    for (int i = 0; i < count; i++) {
        matrix[i] = i;
    }
    float *in, *out;
    cudaMalloc(&in, count * sizeof(float));
    cudaMalloc(&out, count * sizeof(float));
    cudaMemcpy(in, matrix.data(), count * sizeof(float), cudaMemcpyHostToDevice);

    transpose(in, out, rows, columns);

    cudaMemcpy(matrix.data(), out, count * sizeof(float), cudaMemcpyDeviceToHost);
    const int corner = 6;
    for (int row = 0; row < columns && row < corner; row++) {
        for (int column = 0; column < rows && column < corner; column++) {
            printf("%7.0f", matrix[row * rows + column]);
        }
        printf("\n");
    }
    unsigned checksum = 0;
    for (int i = 0; i < count; i++) {
        checksum = checksum * 31 + (unsigned)matrix[i];
    }
    printf("checksum: %u\n", checksum);
    cudaFree(in);
    cudaFree(out);
}
