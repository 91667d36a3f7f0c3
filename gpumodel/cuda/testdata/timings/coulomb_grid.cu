// The Coulomb potential of some atoms on a plane of grid points: scattered from each atom with atomics,
// gathered at each point from global or constant memory, and gathered four points to a thread.
#include <cuda_runtime.h>
#include <math.h>

const int SIDE = 192;
const int ATOMS = 256;
const float SPACING = 0.25f;

__constant__ float4 constantAtoms[ATOMS];

// One thread adds one atom to one column of the grid.
__global__ void scatter(const float4 *atoms, float *energy, int side) {
    float4 atom = atoms[blockIdx.x];
    int col = threadIdx.x;
    float dx = col * SPACING - atom.x;
    for (int row = 0; row < side; row++) {
        float dy = row * SPACING - atom.y;
        atomicAdd(&energy[row * side + col], atom.w / sqrtf(dx * dx + dy * dy + atom.z * atom.z));
    }
}

__global__ void gatherGlobal(const float4 *atoms, float *energy, int side, int count) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0.0f;
    for (int a = 0; a < count; a++) {
        float dx = col * SPACING - atoms[a].x;
        float dy = row * SPACING - atoms[a].y;
        float dz = atoms[a].z;
        sum += atoms[a].w / sqrtf(dx * dx + dy * dy + dz * dz);
    }
    energy[row * side + col] = sum;
}

__global__ void gatherConstant(float *energy, int side, int count) {
    int col = blockIdx.x * blockDim.x + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    float sum = 0.0f;
    for (int a = 0; a < count; a++) {
        float dx = col * SPACING - constantAtoms[a].x;
        float dy = row * SPACING - constantAtoms[a].y;
        float dz = constantAtoms[a].z;
        sum += constantAtoms[a].w * rsqrtf(dx * dx + dy * dy + dz * dz);
    }
    energy[row * side + col] = sum;
}

__global__ void gatherFour(float *energy, int side, int count) {
    int col = blockIdx.x * blockDim.x * 4 + threadIdx.x;
    int row = blockIdx.y * blockDim.y + threadIdx.y;
    float sum[4] = {0.0f, 0.0f, 0.0f, 0.0f};
    for (int a = 0; a < count; a++) {
        float4 atom = constantAtoms[a];
        float dy = row * SPACING - atom.y;
        float rest = dy * dy + atom.z * atom.z;
#pragma unroll
        for (int k = 0; k < 4; k++) {
            float dx = (col + k * 16) * SPACING - atom.x;
            sum[k] += atom.w * rsqrtf(dx * dx + rest);
        }
    }
    for (int k = 0; k < 4; k++) {
        energy[row * side + col + k * 16] = sum[k];
    }
}

static unsigned state = 7;

static float uniform() {
    state = state * 1664525u + 1013904223u;
    return (state >> 8) / 16777216.0f;
}

int main() {
    float4 hostAtoms[ATOMS];
    for (int a = 0; a < ATOMS; a++) {
        hostAtoms[a].x = uniform() * SIDE * SPACING;
        hostAtoms[a].y = uniform() * SIDE * SPACING;
        hostAtoms[a].z = 1.0f + uniform() * 10.0f;
        hostAtoms[a].w = uniform() - 0.5f;
    }
    float4 *atoms;
    float *energy;
    cudaMalloc(&atoms, sizeof(hostAtoms));
    cudaMalloc(&energy, SIDE * SIDE * sizeof(float));
    cudaMemcpy(atoms, hostAtoms, sizeof(hostAtoms), cudaMemcpyHostToDevice);
    cudaMemcpyToSymbol(constantAtoms, hostAtoms, sizeof(hostAtoms));
    cudaMemset(energy, 0, SIDE * SIDE * sizeof(float));

    dim3 block(16, 8);
    scatter<<<ATOMS, SIDE>>>(atoms, energy, SIDE);
    gatherGlobal<<<dim3(SIDE / 16, SIDE / 8), block>>>(atoms, energy, SIDE, ATOMS);
    gatherConstant<<<dim3(SIDE / 16, SIDE / 8), block>>>(energy, SIDE, ATOMS);
    gatherFour<<<dim3(SIDE / 64, SIDE / 8), block>>>(energy, SIDE, ATOMS);
    return cudaDeviceSynchronize();
}
