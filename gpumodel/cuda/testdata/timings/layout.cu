// Moving particles that are kept as an array of structs or as arrays of members, and copying by bytes, words and 16.
const int N = 1 << 20;

struct Particle {
    float x, y, z, vx, vy, vz, mass, charge;
};

__global__ void structs(Particle *p) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    p[i].x += p[i].vx;
}

__global__ void members(float *x, const float *vx) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    x[i] += vx[i];
}

template <class T> __global__ void copy(const T *in, T *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i];
}

int main() {
    Particle *particles;
    float *a, *b;
    cudaMalloc(&particles, N * sizeof(Particle));
    cudaMalloc(&a, 8 * N);
    cudaMalloc(&b, 8 * N);
    cudaMemset(particles, 0, N * sizeof(Particle));
    cudaMemset(a, 0, 8 * N);
    cudaMemset(b, 0, 8 * N);
    structs<<<N / 256, 256>>>(particles);
    members<<<N / 256, 256>>>(a, b);
    copy<<<8 * N / 256, 256>>>((char *)a, (char *)b);
    copy<<<2 * N / 256, 256>>>(a, b);
    copy<<<N / 2 / 256, 256>>>((float4 *)a, (float4 *)b);
    return cudaDeviceSynchronize();
}
