__global__ void twice(int *v) { v[threadIdx.x] *= 2; }

void doubleAll(int *v, int n) { twice<<<1, n>>>(v); }
