// A 3 by 3 median filter on a grey image: by insertion sort on a noisy and on a flat image, by counting ranks,
// and by a fixed network of minimums and maximums.
#include <cuda_runtime.h>
#include <stdlib.h>

#define WIDTH 640
#define HEIGHT 480

typedef unsigned char Pixel;

__device__ void loadWindow(const Pixel *image, int x, int y, int *window) {
    int filled = 0;
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            int col = min(max(x + dx, 0), WIDTH - 1);
            int row = min(max(y + dy, 0), HEIGHT - 1);
            window[filled++] = image[row * WIDTH + col];
        }
    }
}

__global__ void byInsertion(const Pixel *image, Pixel *result) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int window[9];
    loadWindow(image, x, y, window);
    for (int i = 1; i < 9; i++) {
        int key = window[i];
        int j = i - 1;
        while (j >= 0 && window[j] > key) {
            window[j + 1] = window[j];
            j--;
        }
        window[j + 1] = key;
    }
    result[y * WIDTH + x] = (Pixel)window[4];
}

__global__ void byRank(const Pixel *image, Pixel *result) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int window[9];
    loadWindow(image, x, y, window);
    int median = 0;
    for (int i = 0; i < 9; i++) {
        int smaller = 0;
        for (int j = 0; j < 9; j++) {
            smaller += window[j] < window[i];
        }
        if (smaller <= 4) {
            median = max(median, window[i]);
        }
    }
    result[y * WIDTH + x] = (Pixel)median;
}

__device__ int middle(int a, int b, int c) {
    return max(min(a, b), min(max(a, b), c));
}

__global__ void byNetwork(const Pixel *image, Pixel *result) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    int w[9];
    loadWindow(image, x, y, w);
    int low = 0;
    int high = 255;
    int middles[3];
#pragma unroll
    for (int r = 0; r < 3; r++) {
        low = max(low, min(min(w[3 * r], w[3 * r + 1]), w[3 * r + 2]));
        high = min(high, max(max(w[3 * r], w[3 * r + 1]), w[3 * r + 2]));
        middles[r] = middle(w[3 * r], w[3 * r + 1], w[3 * r + 2]);
    }
    result[y * WIDTH + x] = (Pixel)middle(low, middle(middles[0], middles[1], middles[2]), high);
}

int main() {
    Pixel *host = (Pixel *)malloc(WIDTH * HEIGHT);
    unsigned int seed = 5;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        seed = seed * 214013u + 2531011u;
        host[i] = (Pixel)(seed >> 24);
    }
    Pixel *noisy, *flat, *result;
    cudaMalloc(&noisy, WIDTH * HEIGHT);
    cudaMalloc(&flat, WIDTH * HEIGHT);
    cudaMalloc(&result, WIDTH * HEIGHT);
    cudaMemcpy(noisy, host, WIDTH * HEIGHT, cudaMemcpyHostToDevice);
    cudaMemset(flat, 128, WIDTH * HEIGHT);
    free(host);

    dim3 block(16, 16);
    dim3 grid(WIDTH / 16, HEIGHT / 16);
    byInsertion<<<grid, block>>>(noisy, result);
    byInsertion<<<grid, block>>>(flat, result);
    byRank<<<grid, block>>>(noisy, result);
    byNetwork<<<grid, block>>>(noisy, result);
    return cudaDeviceSynchronize();
}
