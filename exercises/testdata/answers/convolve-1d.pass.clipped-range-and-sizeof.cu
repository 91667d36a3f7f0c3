__constant__ float mask[5];  // the check fills this

__global__ void convolve(const float *__restrict__ in, float *__restrict__ out, const int n) {
    constexpr int radius = sizeof(mask) / sizeof(mask[0]) / 2;
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n) return;
    const float *centre = mask + radius;
    float sum = 0.f;
#pragma unroll 5
    for (int d = -min(radius, i); d <= min(radius, n - 1 - i); ++d) {
        sum = fmaf(centre[d], in[i + d], sum);
    }
    out[i] = sum;
}
