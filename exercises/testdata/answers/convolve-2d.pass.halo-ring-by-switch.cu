__constant__ float mask[3][3];  // the check fills this

__device__ int2 ringPlace(int k) {
    switch (k / 17) {
    case 0:
        return make_int2(k % 17, 0);
    case 1:
        return make_int2(17, k % 17);
    case 2:
        return make_int2(17 - k % 17, 17);
    default:
        return make_int2(0, 17 - k % 17);
    }
}

__global__ void filterImage(const float *in, float *out, int width, int height) {
    __shared__ float tile[18][19];
    const int tx = threadIdx.x;
    const int ty = threadIdx.y;
    const int left = blockIdx.x * 16;
    const int top = blockIdx.y * 16;
    auto load = [&](int2 p) {
        const unsigned x = left + p.x - 1;
        const unsigned y = top + p.y - 1;
        tile[p.y][p.x] = x < (unsigned)width && y < (unsigned)height ? in[y * width + x] : 0.f;
    };
    load(make_int2(tx + 1, ty + 1));
    if (ty * 16 + tx < 68) load(ringPlace(ty * 16 + tx));
    __syncthreads();
    float sum = 0;
    for (int k = 0; k < 9; k++) {
        sum += mask[k / 3][k % 3] * tile[ty + k / 3][tx + k % 3];
    }
    if (left + tx < width && top + ty < height) out[(top + ty) * width + left + tx] = sum;
}
