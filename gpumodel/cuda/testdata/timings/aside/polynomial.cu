// A polynomial at many points: with powf for each term, with a running power, and by Horner's rule with the
// coefficients in global and in constant memory.
#include <cuda_runtime.h>
#include <math.h>
#include <stdlib.h>

const int POINTS = 1 << 20;
const int TERMS = 40;

__constant__ float fixedCoefficients[TERMS];

__global__ void withPow(const float *xs, const float *coefficients, float *ys, int terms) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float x = xs[i];
    float y = 0.0f;
    for (int k = 0; k < terms; k++) {
        y += coefficients[k] * powf(x, (float)k);
    }
    ys[i] = y;
}

__global__ void runningPower(const float *xs, const float *coefficients, float *ys, int terms) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float power = 1.0f;
    ys[i] = 0.0f;
    for (int k = 0; k < terms; k++) {
        ys[i] += coefficients[k] * power;
        power *= xs[i];
    }
}

__global__ void horner(const float *xs, const float *coefficients, float *ys, int terms) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float x = xs[i];
    float y = 0.0f;
    for (int k = terms - 1; k >= 0; k--) {
        y = y * x + coefficients[k];
    }
    ys[i] = y;
}

__global__ void hornerConstant(const float *xs, float *ys) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float x = xs[i];
    float y = 0.0f;
#pragma unroll
    for (int k = TERMS - 1; k >= 0; k--) {
        y = y * x + fixedCoefficients[k];
    }
    ys[i] = y;
}

int main() {
    size_t bytes = POINTS * sizeof(float);
    float *hostXs = (float *)malloc(bytes);
    for (int i = 0; i < POINTS; i++) {
        hostXs[i] = 0.25f + 0.5f * i / POINTS;
    }
    float hostCoefficients[TERMS];
    for (int k = 0; k < TERMS; k++) {
        hostCoefficients[k] = 1.0f / (k + 1);
    }
    float *xs, *ys, *coefficients;
    cudaMalloc(&xs, bytes);
    cudaMalloc(&ys, bytes);
    cudaMalloc(&coefficients, sizeof(hostCoefficients));
    cudaMemcpy(xs, hostXs, bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(coefficients, hostCoefficients, sizeof(hostCoefficients), cudaMemcpyHostToDevice);
    cudaMemcpyToSymbol(fixedCoefficients, hostCoefficients, sizeof(hostCoefficients));
    free(hostXs);

    withPow<<<POINTS / 256, 256>>>(xs, coefficients, ys, TERMS);
    runningPower<<<POINTS / 256, 256>>>(xs, coefficients, ys, TERMS);
    horner<<<POINTS / 256, 256>>>(xs, coefficients, ys, TERMS);
    hornerConstant<<<POINTS / 256, 256>>>(xs, ys);
    return cudaDeviceSynchronize();
}
