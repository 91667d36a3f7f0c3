__constant__ float mask[3][3];

enum { Tile = 16, Side = Tile + 2 };

static __device__ inline bool inside(int2 p, int width, int height) {
    return p.x >= 0 && p.y >= 0 && p.x < width && p.y < height;
}

__global__ void filterImage(const float *in, float *out, int width, int height) {
    __shared__ float flat[Side * Side];
    const int2 corner = make_int2(blockIdx.x * Tile, blockIdx.y * Tile);
    for (int k = threadIdx.y * Tile + threadIdx.x; k < Side * Side; k += Tile * Tile) {
        const int2 p = make_int2(corner.x + k % Side - 1, corner.y + k / Side - 1);
        flat[k] = inside(p, width, height) ? in[p.y * width + p.x] : 0.0f;
    }
    __syncthreads();
    const int2 me = make_int2(corner.x + threadIdx.x, corner.y + threadIdx.y);
    if (!inside(me, width, height)) return;
    float (*tile)[Side] = reinterpret_cast<float (*)[Side]>(flat);
    float sum = 0.0f;
    for (int k = 0; k < 9; ++k) {
        sum += mask[k / 3][k % 3] * tile[threadIdx.y + k / 3][threadIdx.x + k % 3];
    }
    out[me.y * width + me.x] = sum;
}
