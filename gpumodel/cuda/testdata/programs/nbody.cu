#include <math.h>
#include <stdio.h>

typedef struct Body {
  float3 p, v;
} Body;

__host__ __device__ inline float3 operator-(float3 a, float3 b) { return make_float3(a.x - b.x, a.y - b.y, a.z - b.z); }

__global__ void force(Body *b, float dt, int n) {
  int i = threadIdx.x;
  float3 f = {0.0f, 0.0f, 0.0f};
  for (int j = 0; j < n; j++) {
    float3 d = b[j].p - b[i].p;
    float r = 1.0f / sqrtf(d.x * d.x + d.y * d.y + d.z * d.z + 1e-2f), r3 = r * r * r;
    f.x += d.x * r3;
    f.y += d.y * r3;
    f.z += d.z * r3;
  }
  b[i].v.x += dt * f.x;
  b[i].v.y += dt * f.y;
  b[i].v.z += dt * f.z;
}

int main() {
  Body *b;
  cudaMallocManaged(&b, 40 * sizeof(Body));
  for (int i = 0; i < 240; i++)
    ((float *)b)[i] = 2.0f * (rand() / (float)RAND_MAX) - 1.0f;
  force<<<1, 40>>>(b, 0.01f, 40);
  cudaDeviceSynchronize();
  for (int i = 0; i < 40; i += 4)
    printf("%.8f %.8f %.8f\n", b[i].v.x, b[i].v.y, b[i].v.z);
}
