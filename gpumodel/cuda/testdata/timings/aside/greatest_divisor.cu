// The greatest common divisor of many pairs of numbers: Euclid's remainders in 32 and in 64 bits, repeated
// subtraction, and the binary method.
#include <cuda_runtime.h>
#include <stdlib.h>

const int PAIRS = 16384;
const int BLOCKS = 32;
const int THREADS = 128;

template <typename T>
__global__ void gcdRemainder(const unsigned *first, const unsigned *second, unsigned *answer) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < PAIRS; i += gridDim.x * blockDim.x) {
        T a = first[i];
        T b = second[i];
        while (b != 0) {
            T rest = a % b;
            a = b;
            b = rest;
        }
        answer[i] = (unsigned)a;
    }
}

__global__ void gcdSubtract(const unsigned *first, const unsigned *second, unsigned *answer) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < PAIRS; i += gridDim.x * blockDim.x) {
        unsigned a = first[i];
        unsigned b = second[i];
        while (a != b) {
            if (a > b) {
                a -= b;
            } else {
                b -= a;
            }
        }
        answer[i] = a;
    }
}

__global__ void gcdBinary(const unsigned *first, const unsigned *second, unsigned *answer) {
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < PAIRS; i += gridDim.x * blockDim.x) {
        unsigned a = first[i];
        unsigned b = second[i];
        int twos = __ffs(a | b) - 1;
        a >>= __ffs(a) - 1;
        do {
            b >>= __ffs(b) - 1;
            unsigned smaller = min(a, b);
            b = max(a, b) - smaller;
            a = smaller;
        } while (b != 0);
        answer[i] = a << twos;
    }
}

int main() {
    const size_t size = PAIRS * sizeof(unsigned);
    unsigned *numbers = (unsigned *)malloc(2 * size);
    unsigned seed = 99;
    for (int i = 0; i < 2 * PAIRS; i++) {
        seed = seed * 22695477u + 1u;
        numbers[i] = 1 + (seed >> 12) % 10000;
    }

    unsigned *first, *second, *answer;
    cudaMalloc(&first, size);
    cudaMalloc(&second, size);
    cudaMalloc(&answer, size);
    cudaMemcpy(first, numbers, size, cudaMemcpyHostToDevice);
    cudaMemcpy(second, numbers + PAIRS, size, cudaMemcpyHostToDevice);

    gcdRemainder<unsigned><<<BLOCKS, THREADS>>>(first, second, answer);
    gcdRemainder<unsigned long long><<<BLOCKS, THREADS>>>(first, second, answer);
    gcdSubtract<<<BLOCKS, THREADS>>>(first, second, answer);
    gcdBinary<<<BLOCKS, THREADS>>>(first, second, answer);

    free(numbers);
    return cudaDeviceSynchronize();
}
