// The nearest sphere along each pixel's ray, using a vector struct with operators. The best depth is kept in the
// image or in a register, the spheres are read from global or shared memory, and a block may cull them first.
#include <cuda_runtime.h>
#include <math.h>

constexpr int kSize = 512;
constexpr int kSpheres = 96;
constexpr float kFar = 1e6f;

struct Vec3 {
    float x, y, z;

    __device__ Vec3 operator-(const Vec3 &other) const {
        return Vec3{x - other.x, y - other.y, z - other.z};
    }

    __device__ float dot(const Vec3 &other) const {
        return x * other.x + y * other.y + z * other.z;
    }
};

struct Sphere {
    Vec3 centre;
    float radius;

    // The distance along a ray of unit direction to this sphere, or kFar for a miss.
    __device__ float hit(const Vec3 &origin, const Vec3 &direction) const {
        Vec3 offset = centre - origin;
        float along = offset.dot(direction);
        float inside = radius * radius - offset.dot(offset) + along * along;
        if (inside < 0.0f) {
            return kFar;
        }
        return along - sqrtf(inside);
    }
};

__device__ float nearest(const Sphere *spheres, int count, int x, int y, Vec3 direction) {
    Vec3 origin{(float)x, (float)y, 0.0f};
    float best = kFar;
    for (int s = 0; s < count; ++s) {
        best = fminf(best, spheres[s].hit(origin, direction));
    }
    return best;
}

__global__ void depthInImage(const Sphere *spheres, int count, Vec3 direction, float *depth) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    Vec3 origin{(float)x, (float)y, 0.0f};
    depth[y * kSize + x] = kFar;
    for (int s = 0; s < count; ++s) {
        float t = spheres[s].hit(origin, direction);
        if (t < depth[y * kSize + x]) {
            depth[y * kSize + x] = t;
        }
    }
}

__global__ void depthInRegister(const Sphere *spheres, int count, Vec3 direction, float *depth) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    depth[y * kSize + x] = nearest(spheres, count, x, y, direction);
}

// Culling takes the rays to run along z.
template <bool Cull>
__global__ void spheresInShared(const Sphere *spheres, int count, Vec3 direction, float *depth) {
    extern __shared__ Sphere staged[];
    __shared__ int kept;
    int rank = threadIdx.y * blockDim.x + threadIdx.x;
    if (rank == 0) {
        kept = Cull ? 0 : count;
    }
    __syncthreads();
    for (int s = rank; s < count; s += blockDim.x * blockDim.y) {
        Sphere sphere = spheres[s];
        if (Cull) {
            float gapX = fabsf(sphere.centre.x - (blockIdx.x + 0.5f) * blockDim.x) - 0.5f * blockDim.x;
            float gapY = fabsf(sphere.centre.y - (blockIdx.y + 0.5f) * blockDim.y) - 0.5f * blockDim.y;
            if (gapX <= sphere.radius && gapY <= sphere.radius) {
                staged[atomicAdd(&kept, 1)] = sphere;
            }
        } else {
            staged[s] = sphere;
        }
    }
    __syncthreads();
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    depth[y * kSize + x] = nearest(staged, kept, x, y, direction);
}

int main() {
    Sphere scene[kSpheres];
    for (int s = 0; s < kSpheres; ++s) {
        scene[s].centre.x = (float)(s * 97 % kSize);
        scene[s].centre.y = (float)(s * s * 29 % (kSize - 5));
        scene[s].centre.z = 100.0f + s * 53 % 200;
        scene[s].radius = 6.0f + s % 17;
    }
    Sphere *spheres;
    float *depth;
    cudaMalloc(&spheres, sizeof(scene));
    cudaMalloc(&depth, kSize * kSize * sizeof(float));
    cudaMemcpy(spheres, scene, sizeof(scene), cudaMemcpyHostToDevice);

    Vec3 forward{0.0f, 0.0f, 1.0f};
    dim3 block(16, 16);
    dim3 grid(kSize / 16, kSize / 16);
    depthInImage<<<grid, block>>>(spheres, kSpheres, forward, depth);
    depthInRegister<<<grid, block>>>(spheres, kSpheres, forward, depth);
    spheresInShared<false><<<grid, block, sizeof(scene)>>>(spheres, kSpheres, forward, depth);
    spheresInShared<true><<<grid, block, sizeof(scene)>>>(spheres, kSpheres, forward, depth);
    return cudaDeviceSynchronize();
}
