// Copying each token's row out of an embedding table: a thread a token, a thread a float, a warp a token with
// float4 loads, and a thread a float from a table that is stored feature by feature.
#include <cuda_runtime.h>
#include <cstddef>
#include <vector>

__global__ void threadPerToken(const int *tokens, const float *table, float *out, int count, int width) {
    const int t = blockIdx.x * blockDim.x + threadIdx.x;
    if (t < count) {
        for (int f = 0; f < width; ++f) {
            out[t * width + f] = table[tokens[t] * width + f];
        }
    }
}

__global__ void threadPerFloat(const int *tokens, const float *table, float *out, size_t total, size_t width) {
    const size_t i = blockIdx.x * (size_t)blockDim.x + threadIdx.x;
    if (i < total) {
        out[i] = table[tokens[i / width] * width + i % width];
    }
}

__global__ void warpPerToken(const int *__restrict__ tokens, const float *__restrict__ table,
                             float *__restrict__ out, int count, int width) {
    const int t = blockIdx.x * blockDim.y + threadIdx.y;
    if (t >= count) {
        return;
    }
    const float4 *from = reinterpret_cast<const float4 *>(table + tokens[t] * width);
    float4 *to = reinterpret_cast<float4 *>(out + t * width);
    for (int f = threadIdx.x; f < width / 4; f += 32) {
        to[f] = from[f];
    }
}

__global__ void featureMajor(const int *tokens, const float *table, float *out, int vocabulary) {
    const int t = blockIdx.x;
    const int f = threadIdx.x;
    out[t * blockDim.x + f] = table[f * vocabulary + tokens[t]];
}

int main() {
    const int vocabulary = 20000;
    const int width = 256;
    const int count = 12288;
    std::vector<int> text(count);
    unsigned state = 31;
    for (int &token : text) {
        state = state * 1664525u + 1013904223u;
        token = (state >> 10) % vocabulary;
    }
    const size_t tableBytes = sizeof(float) * vocabulary * width;
    const size_t total = (size_t)count * width;
    int *tokens;
    float *table, *out;
    cudaMalloc(&tokens, count * sizeof(int));
    cudaMalloc(&table, tableBytes);
    cudaMalloc(&out, total * sizeof(float));
    cudaMemcpy(tokens, text.data(), count * sizeof(int), cudaMemcpyHostToDevice);
    cudaMemset(table, 0x3c, tableBytes);

    threadPerToken<<<count / 128, 128>>>(tokens, table, out, count, width);
    threadPerFloat<<<total / 256, 256>>>(tokens, table, out, total, width);
    warpPerToken<<<count / 8, dim3(32, 8)>>>(tokens, table, out, count, width);
    featureMajor<<<count, width>>>(tokens, table, out, vocabulary);
    return cudaDeviceSynchronize();
}
