__global__ void sumPerThread(const float *__restrict__ in, float *total, int n) {
    const long long threads = (long long)gridDim.x * blockDim.x;
    const long long me = blockIdx.x * blockDim.x + threadIdx.x;
    const float *begin = in + me * n / threads;
    const float *end = in + (me + 1) * n / threads;
    if (begin == end) return;
    float sum = 0;
    float lost = 0;
    for (const float *p = begin; p != end; ++p) {
        const float term = *p - lost;
        const float next = sum + term;
        lost = (next - sum) - term;
        sum = next;
    }
    atomicAdd(total, sum);
}
