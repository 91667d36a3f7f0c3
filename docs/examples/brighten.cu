// One image is brightened along its rows, and then down its columns.
const int SIDE = 512;

__global__ void byRows(float *image) { image[blockIdx.x * SIDE + threadIdx.x] *= 2; }
__global__ void byColumns(float *image) { image[threadIdx.x * SIDE + blockIdx.x] *= 2; }

int main() {
    float *image;
    cudaMalloc(&image, SIDE * SIDE * sizeof(float));
    cudaMemset(image, 0, SIDE * SIDE * sizeof(float));
    byRows<<<SIDE, SIDE>>>(image);
    byColumns<<<SIDE, SIDE>>>(image);
}
