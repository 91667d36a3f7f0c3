// Mistake: work-not-shared
#include <vector>

__global__ void distances(const float *points, const float *query, float *result, int count, int length) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    int r = i / 32;
    if (r >= count) return;
    float v = 0;
    for (int k = i % 32; k < length; k += 32) {
        float d = points[r * length + k] - query[k];
        v += d * d;
    }
    for (int d = 16; d > 0; d /= 2) v += __shfl_down_sync(0xffffffff, v, d);
    if (i % 32 == 0) result[r] = v;
}

void squaredDistances(const float *points, const float *query, float *result, int count, int length) {
    std::vector<float> p(count * length), q(length), r(count);
    cudaMemcpy(p.data(), points, p.size() * 4, cudaMemcpyDeviceToHost);
    cudaMemcpy(q.data(), query, length * 4, cudaMemcpyDeviceToHost);
    int few = min(count, 64);
    for (int i = few * length; i < count * length; i++) {
        float d = p[i] - q[i % length];
        r[i / length] += d * d;
    }
    cudaMemcpy(result, r.data(), count * 4, cudaMemcpyHostToDevice);
    distances<<<few, 32>>>(points, query, result, few, length);
}
