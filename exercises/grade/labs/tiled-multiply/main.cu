// Multiplies two matrices of random numbers, and prints the product. Its arguments are the three sizes.
#include <cstdio>
#include <cstdlib>
#include <vector>

void multiply(const float *a, const float *b, float *c, int rows, int inner, int columns);

static float *randomOnDevice(int count) {
    std::vector<float> values(count);
    for (float &value : values) {
        value = rand() / (float)RAND_MAX * 2 - 1;
    }
    float *device;
    cudaMalloc(&device, count * sizeof(float));
    cudaMemcpy(device, values.data(), count * sizeof(float), cudaMemcpyHostToDevice);
    return device;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        fprintf(stderr, "usage: %s ROWS INNER COLUMNS\n", argv[0]);
        return 1;
    }
    int rows = atoi(argv[1]);
    int inner = atoi(argv[2]);
    int columns = atoi(argv[3]);
    float *a = randomOnDevice(rows * inner);
    float *b = randomOnDevice(inner * columns);
    float *c;
    cudaMalloc(&c, rows * columns * sizeof(float));

    multiply(a, b, c, rows, inner, columns);

    std::vector<float> product(rows * columns);
    cudaMemcpy(product.data(), c, rows * columns * sizeof(float), cudaMemcpyDeviceToHost);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            printf("%.4f ", product[row * columns + column]);
        }
        printf("\n");
    }
    cudaFree(a);
    cudaFree(b);
    cudaFree(c);
}
