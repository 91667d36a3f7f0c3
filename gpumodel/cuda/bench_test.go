package cuda_test

import (
	"fmt"
	"testing"

	"github.com/warpbook/warpbook/gpumodel/cuda"
)

// whole times compiling and running a program, with its host code and all checks.
func whole(b *testing.B, threads int, source, want string) {
	source = fmt.Sprintf("const int THREADS = %d;\n%s", threads, source)
	for b.Loop() {
		result, err := cuda.Run(source)
		if err != nil || !result.OK() || result.Output != want {
			b.Fatal(result, err)
		}
	}
	b.ReportMetric(float64(threads*b.N)/b.Elapsed().Seconds(), "threads/s")
}

func BenchmarkCUDAVectorAdd(b *testing.B) {
	whole(b, 1<<22, `
__global__ void add(const float *a, const float *b, float *c, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) c[i] = a[i] + b[i];
}
int main() {
  size_t bytes = THREADS * sizeof(float);
  float *a = (float *)malloc(bytes), *b = (float *)malloc(bytes), *da, *db, *dc;
  for (int i = 0; i < THREADS; i++) { a[i] = i % 10; b[i] = 2; }
  cudaMalloc(&da, bytes); cudaMalloc(&db, bytes); cudaMalloc(&dc, bytes);
  cudaMemcpy(da, a, bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(db, b, bytes, cudaMemcpyHostToDevice);
  add<<<THREADS / 256, 256>>>(da, db, dc, THREADS);
  cudaMemcpy(a, dc, bytes, cudaMemcpyDeviceToHost);
  printf("%g", a[THREADS - 1]);
}`, "5")
}

// Each thread sums 32 products, in two tiles.
func BenchmarkCUDATiledMatMul(b *testing.B) {
	whole(b, 512*512, `
const int TILE = 16, SIDE = 512, K = 32;
__global__ void matmul(const float *a, const float *b, float *c, int w, int depth) {
  __shared__ float sa[TILE][TILE], sb[TILE][TILE];
  int tx = threadIdx.x, ty = threadIdx.y, row = blockIdx.y * TILE + ty, col = blockIdx.x * TILE + tx;
  float acc = 0;
  for (int p = 0; p < depth / TILE; p++) {
    sa[ty][tx] = a[row * depth + p * TILE + tx];
    sb[ty][tx] = b[(p * TILE + ty) * w + col];
    __syncthreads();
    for (int k = 0; k < TILE; k++) acc += sa[ty][k] * sb[k][tx];
    __syncthreads();
  }
  c[row * w + col] = acc;
}
int main() {
  float *a, *b, *c;
  cudaMallocManaged(&a, SIDE * K * 4); cudaMallocManaged(&b, SIDE * K * 4); cudaMallocManaged(&c, THREADS * 4);
  for (int i = 0; i < SIDE * K; i++) { a[i] = i % 2; b[i] = 3; }
  matmul<<<dim3(SIDE / TILE, SIDE / TILE), dim3(TILE, TILE)>>>(a, b, c, SIDE, K);
  cudaDeviceSynchronize();
  printf("%g", c[THREADS - 1]);
}`, "48")
}

func BenchmarkCUDAReduction(b *testing.B) {
	whole(b, 1<<21, `
const int BLOCK = 256;
__global__ void reduce(const float *a, float *out) {
  __shared__ float s[BLOCK];
  int t = threadIdx.x;
  s[t] = a[blockIdx.x * BLOCK + t];
  __syncthreads();
  for (int step = BLOCK / 2; step > 0; step /= 2) {
    if (t < step) s[t] += s[t + step];
    __syncthreads();
  }
  if (t == 0) out[blockIdx.x] = s[0];
}
int main() {
  float *a, *out;
  cudaMallocManaged(&a, THREADS * 4); cudaMallocManaged(&out, THREADS / BLOCK * 4);
  for (int i = 0; i < THREADS; i++) a[i] = i % 4;
  reduce<<<THREADS / BLOCK, BLOCK>>>(a, out);
  cudaDeviceSynchronize();
  printf("%g", out[THREADS / BLOCK - 1]);
}`, "384")
}

func BenchmarkCUDACompile(b *testing.B) {
	source := read(b, "testdata/programs/vectors_lambda.cu")
	for b.Loop() {
		if _, err := cuda.Compile("a.cu", source); err != nil {
			b.Fatal(err)
		}
	}
}
