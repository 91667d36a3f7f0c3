// The position of the largest score, packed with the score in 64 bits: found by one block, by threads that each
// own a chunk, and by a grid-stride loop with shuffles on a small and a large grid.
#include <cuda_runtime.h>
#include <cstdint>
#include <vector>

typedef unsigned long long Packed;

struct Best {
    float score;
    unsigned index;
};

__device__ __forceinline__ Best better(Best a, Best b) {
    return (b.score > a.score || (b.score == a.score && b.index > a.index)) ? b : a;
}

// Scores are not negative, so their bits sort as they do.
__device__ __forceinline__ Packed pack(Best best) {
    return (static_cast<Packed>(__float_as_uint(best.score)) << 32) | best.index;
}

__device__ Best search(const float *scores, size_t first, size_t end, size_t step) {
    Best best = {0.0f, 0};
    for (size_t i = first; i < end; i += step) {
        if (scores[i] >= best.score) {
            best.score = scores[i];
            best.index = static_cast<unsigned>(i);
        }
    }
    return best;
}

__global__ void oneBlock(const float *scores, size_t n, Packed *answer) {
    extern __shared__ Best candidates[];
    unsigned t = threadIdx.x;
    candidates[t] = search(scores, t, n, blockDim.x);
    __syncthreads();
    for (unsigned half = blockDim.x >> 1; half > 0; half >>= 1) {
        if (t < half) {
            candidates[t] = better(candidates[t], candidates[t + half]);
        }
        __syncthreads();
    }
    if (t == 0) {
        *answer = pack(candidates[0]);
    }
}

__global__ void chunkPerThread(const float *scores, size_t chunk, Packed *answer) {
    size_t first = (static_cast<size_t>(blockIdx.x) * blockDim.x + threadIdx.x) * chunk;
    atomicMax(answer, pack(search(scores, first, first + chunk, 1)));
}

__global__ void strideAndShuffle(const float *scores, size_t n, Packed *answer) {
    size_t first = static_cast<size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
    Best best = search(scores, first, n, static_cast<size_t>(gridDim.x) * blockDim.x);
    for (int offset = 16; offset > 0; offset /= 2) {
        Best other;
        other.score = __shfl_down_sync(0xffffffff, best.score, offset);
        other.index = __shfl_down_sync(0xffffffff, best.index, offset);
        best = better(best, other);
    }
    if (threadIdx.x % warpSize == 0) {
        atomicMax(answer, pack(best));
    }
}

int main() {
    const size_t n = 1 << 20;
    std::vector<float> host(n);
    uint32_t state = 2024;
    for (size_t i = 0; i < n; ++i) {
        state = state * 1664525u + 1013904223u;
        host[i] = static_cast<float>(state >> 8);
    }
    float *scores = nullptr;
    Packed *answers = nullptr;
    cudaMalloc(&scores, n * sizeof(float));
    cudaMalloc(&answers, 4 * sizeof(Packed));
    cudaMemcpy(scores, host.data(), n * sizeof(float), cudaMemcpyHostToDevice);
    cudaMemset(answers, 0, 4 * sizeof(Packed));

    oneBlock<<<1, 1024, 1024 * sizeof(Best)>>>(scores, n, answers);
    chunkPerThread<<<32, 256>>>(scores, n / (32 * 256), answers + 1);
    strideAndShuffle<<<64, 256>>>(scores, n, answers + 2);
    strideAndShuffle<<<1024, 256>>>(scores, n, answers + 3);
    return cudaDeviceSynchronize();
}
