// One time step for a million free particles: an array of structures against separate arrays, the latter with a
// thread per particle, a grid-stride loop and a run of neighbouring particles per thread.
#include <cuda_runtime.h>

struct Particle {
    float x, y, z;
    float vx, vy, vz;
    float mass, charge;
};

struct Arrays {
    float *x, *y, *z;
    float *vx, *vy, *vz;
};

__global__ void step_structs(Particle *p, int n, float dt) {
    int i = threadIdx.x + blockIdx.x * blockDim.x;
    if (i >= n) return;
    p[i].x += p[i].vx * dt;
    p[i].y += p[i].vy * dt;
    p[i].z += p[i].vz * dt;
}

__global__ void step_arrays(Arrays p, int n, float dt) {
    for (int i = threadIdx.x + blockIdx.x * blockDim.x; i < n; i += blockDim.x * gridDim.x) {
        p.x[i] += p.vx[i] * dt;
        p.y[i] += p.vy[i] * dt;
        p.z[i] += p.vz[i] * dt;
    }
}

__global__ void step_runs(Arrays p, int n, int run, float dt) {
    int begin = (threadIdx.x + blockIdx.x * blockDim.x) * run;
    int end = min(begin + run, n);
    for (int i = begin; i < end; i++) {
        p.x[i] += p.vx[i] * dt;
        p.y[i] += p.vy[i] * dt;
        p.z[i] += p.vz[i] * dt;
    }
}

float *zeroed_floats(int n) {
    float *array;
    cudaMalloc(&array, n * sizeof(float));
    cudaMemset(array, 0, n * sizeof(float));
    return array;
}

int main() {
    const int n = 1 << 20;
    const float dt = 0.01f;

    Particle *particles;
    cudaMalloc(&particles, n * sizeof(Particle));
    cudaMemset(particles, 0, n * sizeof(Particle));

    Arrays arrays;
    arrays.x = zeroed_floats(n);
    arrays.y = zeroed_floats(n);
    arrays.z = zeroed_floats(n);
    arrays.vx = zeroed_floats(n);
    arrays.vy = zeroed_floats(n);
    arrays.vz = zeroed_floats(n);

    step_structs<<<n / 512, 512>>>(particles, n, dt);
    step_arrays<<<n / 512, 512>>>(arrays, n, dt);
    step_arrays<<<64, 256>>>(arrays, n, dt);
    step_runs<<<64, 256>>>(arrays, n, n / (64 * 256), dt);
    return cudaDeviceSynchronize();
}
