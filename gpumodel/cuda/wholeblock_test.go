package cuda_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// These tests are of the fast path for whole blocks.

// kernelFrame launches the statements that take the place of BODY, in GRID blocks of BLOCK threads, and then prints all
// that they may have changed. Its clock counts steps.
const kernelFrame = `
#include <cooperative_groups.h>
#define N 4096
struct Pair { float x; int id; };
struct Matrix { int width, stride; float *elements; };
__constant__ int table[8] = {5, 1, 4, 0, 7, 2, 6, 3};
__device__ int tally;
__device__ float square(float x) { return x * x; }
__device__ int clamp(int x, int most) {
  if (x > most) return most;
  for (int i = 0; i < 3; i++) if (x < -i * most) x /= 2; else break;
  return x;
}
__device__ void exchange(int &a, int &b) { int kept = a; a = b; b = kept; }
__device__ Pair join(Pair a, Pair b) { return {a.x + b.x, a.id ^ b.id}; }
__device__ float *at(Matrix m, int i) { return &m.elements[i % m.width]; }
__device__ void wait() { __syncthreads(); }
__device__ int sumWarp(int x) {
  for (int step = 16; step > 0; step /= 2) x += __shfl_down_sync(0xffffffff, x, step);
  return x;
}
__global__ void kernel(const int *in, const float *real, int *out, float *sums, double *wide, Pair *pairs,
                       unsigned char *bytes, Matrix m, int *fresh, int n) {
  __shared__ int s[1024];
  __shared__ float tile[32][33];
  extern __shared__ double dynamic[];
  int t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  int size = blockDim.x * blockDim.y * blockDim.z, block = blockIdx.y * gridDim.x + blockIdx.x;
  int i = block * size + t, k = 2, own[4] = {1, 2, 3, 4};
  unsigned u = threadIdx.x - 3;
  long l = i * 3000000000L;
  short h = t;
  float f = real[i], g = 1.5f;
  double d = 0.25;
  Pair p = {f, t};
  s[t] = in[i];
  tile[t / 32][t % 32] = dynamic[t] = f;
  __syncthreads();
  BODY
  wide[i] += (f == f ? f : 7) + (g == g ? g : 7) + (p.x == p.x ? p.x : 7) + (d == d ? d : 7);
  out[N + i] = k + u + l + (l >> 32) + h + own[0] + 3 * own[3] + p.id;
}
template <class T> T *filled(int count, int scale) {
  T *host = new T[count], *device;
  for (int i = 0; i < count; i++) host[i] = (i * 7919 % 1009 - 200) / (T)scale;
  cudaMalloc(&device, count * sizeof(T));
  cudaMemcpy(device, host, count * sizeof(T), cudaMemcpyHostToDevice);
  return device;
}
template <class T> void show(const T *device, int count) {
  T *host = new T[count];
  cudaMemcpy(host, device, count * sizeof(T), cudaMemcpyDeviceToHost);
  double sum = 0;
  for (int i = 0; i < count; i++) sum += host[i] == host[i] ? fmin(fmax(host[i], -1e12), 1e12) * (i % 31 + 1) : 7;
  printf("%.17g ", sum);
}
int main() {
  int *in = filled<int>(N, 1), *out = filled<int>(2 * N, 3), *fresh, total;
  float *real = filled<float>(N, 7), *sums = filled<float>(N, 9), *pairs = filled<float>(2 * N, 5);
  double *wide = filled<double>(N, 3);
  unsigned char *bytes = filled<unsigned char>(N, 1);
  Matrix m;
  m.width = 100;
  m.elements = filled<float>(N, 11);
  cudaMalloc(&fresh, N * sizeof(int));
  for (int n = 1000; n < 1400; n += 301)
    kernel<<<dim3(GRID), dim3(BLOCK), 4096>>>(in, real, out, sums, wide, (Pair *)pairs, bytes, m, fresh, n);
  show(out, 2 * N), show(sums, N), show(wide, N), show(pairs, 2 * N), show(bytes, N), show(m.elements, N);
  cudaMemcpyFromSymbol(&total, tally, sizeof total);
  printf("%d %ld\n", total, (long)clock());
  int first[400];
  cudaMemcpy(first, fresh, sizeof first, cudaMemcpyDeviceToHost);
  return first[399] == 1;
}`

func inKernelFrame(body, grid, block string) string {
	return strings.NewReplacer("BODY", body, "GRID", grid, "BLOCK", block).Replace(kernelFrame)
}

// everydayKernels are of the kinds that programs spend their time in.
var everydayKernels = map[string]string{
	"a guard":            `if (i < n) out[i] = in[i] + 1;`,
	"an early return":    `if (i % 7 == 0) return;`,
	"a grid-stride loop": `for (int j = i; j < N; j += size * gridDim.x) sums[j] = g * real[j] + sums[j];`,
	"a loop for each block": `
		for (int j = t; j < 256; j += size / 4) if (t < size / 4) sums[block * 256 + j] += real[j];`,
	"a loop backwards":     `for (int j = N - 1 - i; j >= 0; j -= size * gridDim.x) sums[j] = sums[j] * 2;`,
	"a loop in one thread": `if (t == 0) for (int j = i + 1; j < i + 128; j++) sums[j] += sums[j - 1];`,
	"a row times a column": `for (int j = 0; j < 20; j++) f += real[i / 64 * 20 + j] * real[j * 64 + i % 64];`,
	"doubles":              `for (int j = 0; j < 9; j++) d = d * dynamic[j] - sqrt(fabs(d)) / 3;`,
	"a named product":      `float product = f * g; f = 1 - product;`,
	"device functions":     `k = clamp(in[i], 100); exchange(k, own[3]); f = square(f);`,
	"a tree in shared": `
		for (int step = size / 2; step > 0; step >>= 1) { if (t < step) s[t] += s[t + step]; __syncthreads(); }
		if (t == 0) out[block] = s[0];`,
	"a transpose":            `f = tile[t % 4][t / 4];`,
	"a group's barrier":      `s[t] = t; cooperative_groups::this_thread_block().sync(); k = s[size - 1 - t];`,
	"shuffles":               `k = sumWarp(in[i]);`,
	"a sum by atomics":       `atomicAdd(&sums[0], f); atomicMax(&tally, i);`,
	"a histogram in shared":  `atomicAdd(&s[bytes[i] % 64], 1); __syncthreads(); k = s[t];`,
	"a place in a list":      `if (in[i] > 300) fresh[atomicAdd(&tally, 1)] = i;`,
	"a sum in place":         `for (int j = 0; j < 9; j++) out[i] += in[j] * t;`,
	"a walk round a ring":    `for (int j = (i + 1) % N, r = 0; r < 90; j = (j + 97) % N, r++) f += real[j];`,
	"a table":                `k = in[in[i] & 1023] + table[t % 8];`,
	"structs":                `pairs[i] = join(pairs[i], p);`,
	"a struct of pointers":   `f = *at(m, i);`,
	"vectors":                `float4 v = ((const float4 *)real)[i / 4]; f = v.x + v.w;`,
	"a mask of constants":    `const int mask[3] = {-1, 0, 1}; for (int j = 0; j < 3; j++) k += mask[j] * in[i + j];`,
	"turns that differ":      `while (k < in[i] && k != 77) { k += 9; if (k % 2) continue; u++; }`,
	"a first write":          `fresh[i] = 0; fresh[i] += t;`,
	"a branch that is never": `if (i < 0) printf("%d", i);`,
}

func TestEverydayKernelsTakeTheFastPath(t *testing.T) {
	const launches, blocks = 2, 16
	for name, body := range everydayKernels {
		t.Run(name, func(t *testing.T) {
			if fast := runBothWays(t, inKernelFrame(body, "16", "128"), 0).Blocks; fast != launches*blocks {
				t.Errorf("%d blocks did, and all should", fast)
			}
		})
	}
}

func TestBlocksRunOnSeveralCores(t *testing.T) {
	names := []string{"a row times a column", "a tree in shared", "a sum by atomics", "a grid-stride loop"}
	for _, name := range names {
		if ahead := runBothWays(t, inKernelFrame(everydayKernels[name], "16", "128"), 0).BlocksAhead; ahead != 32 {
			t.Errorf("only %d blocks of %s did", ahead, name)
		}
	}
}

// faultyKernels go wrong only in a late block, after the others have taken the fast path.
var faultyKernels = map[string]string{
	"past the end":               `out[i] = in[i * (block == 13 ? 3 : 1)];`,
	"a race in shared":           `s[t] = 1; k = s[t ^ (block == 13 ? 64 : 0)];`,
	"a race in global":           `sums[i] = 1 + sums[i + (block == 13 && t == 5 ? 70 : 0)];`,
	"a race between turns":       `for (k = 2 * i - t; k < 2 * i - t + 256; k += 128) sums[k] = sums[k + block / 13];`,
	"turns that overlap":         `for (int j = 0; j < 5; j++) s[j * (block == 13 ? 90 : 128) + t] = j;`,
	"a turn too many":            `for (int j = 0; j < 2 + (block == 13); j++) sums[block * 256 + j * 128 + t] = j;`,
	"a late read of a sum":       `atomicAdd(&sums[t % 4], f); __syncthreads(); if (block == 13) g = sums[2];`,
	"a write after many readers": `f = sums[t / 3] + sums[t / 5]; __syncthreads(); if (block == 13) sums[t] = f;`,
	"a read of the block before": `g = sums[block == 13 ? i - 128 : i]; sums[i] = g + 1;`,
	"a read of the block after":  `g = sums[block == 13 ? i + 128 : i]; sums[i] = g + 1;`,
	"a race between blocks":      `out[block == 13 ? i - 640 : i] = k;`,
	"a write after readers":      `k = in[640 + t]; if (block == 13) ((int *)in)[640 + t] = k;`,
	"a write by an offset":       `k = in[640 + t]; if (block == 13) out[(in - out) + 640 + t] = k;`,
	"a read after such a write":  `if (block == 11) out[(in - out) + 1700 + t] = 1; else k = in[i];`,
	"a write by a struct":        `f = m.elements[t + 640]; if (block == 13) m.elements[t + 640] = f;`,
	"unset shared memory":        `out[i] = s[block == 13 ? t + 500 : t] + 1;`,
	"an unset variable":          `int z; if (block != 13 || t != 9) z = 1; out[i] = z + 1;`,
	"an unset member":            `out[i] = 1 + (block == 13 ? m.stride : m.width);`,
	"a barrier in a branch":      `if (block != 13 || t < 64) __syncthreads();`,
	"a local array's end":        `k = own[block == 13 ? 4 : 3];`,
	"an address out of line":     `k = *(const int *)((const char *)(in + i) + (block == 13));`,
	"a wait for nothing":         `while (block == 13 && in[0] != 5) {}`,
}

func TestAFaultInALateBlockIsFound(t *testing.T) {
	for name, body := range faultyKernels {
		t.Run(name, func(t *testing.T) {
			source := inKernelFrame(body, "16", "128")
			if fast := runBothWays(t, source, 0).Blocks; fast < 10 {
				t.Errorf("only %d blocks took the fast path", fast)
			}
			findings := run(t, source).Findings
			if len(findings) == 0 || !strings.Contains(findings[0].String(), body[:18]) {
				t.Errorf("the first finding is not on the body's line: %v", findings)
			}
		})
	}
}

func TestWholeBlocksMeetTheStepLimitInTheSameBlock(t *testing.T) {
	source := inKernelFrame(`for (int j = 0; j < 3000; j++) k += clamp(j, 5000);`, "16", "128")
	if fast := runBothWays(t, source, 5_000_000).Blocks; fast < 3 || fast > 14 {
		t.Errorf("%d blocks took the fast path, so the limit was not met part-way through the launch", fast)
	}
}

func TestWholeBlocksMakeTheFirstTouchOfALargeOutput(t *testing.T) {
	const source = `
		__global__ void fill(int *out, int n) { for (int i = threadIdx.x; i < n; i += blockDim.x) out[i] = i; }
		int main() {
		  int *out, last;
		  cudaMalloc(&out, 16 << 20);
		  fill<<<1, 256>>>(out, 100000);
		  cudaMemcpy(&last, out + 99999, 4, cudaMemcpyDeviceToHost);
		  printf("%d", last);
		}`
	if fast := runBothWays(t, source, 0).Blocks; fast != 1 {
		t.Errorf("the block did not take the fast path")
	}
}

func TestWholeBlocksTellStreamsWhatTheyRead(t *testing.T) {
	const frame = `
		__constant__ int scale[4096];
		__global__ void read(const int *in, int *out) {
		  int i = blockIdx.x * 64 + threadIdx.x;
		  out[i] = in[2 * i] * scale[2 * i];
		}
		int main() {
		  int *in, *out, *one;
		  cudaStream_t stream;
		  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
		  cudaMallocManaged(&in, 4096 * 4);
		  cudaMalloc(&out, 4096 * 4);
		  cudaMallocHost(&one, 4);
		  *one = 1;
		  read<<<20, 64, 0, stream>>>(in, out);
		  in[1501] = in[2560] = 1;
		  cudaMemcpyToSymbolAsync(scale, one, 4, 1501 * 4);
		  WRITE // FAULT race
		  cudaDeviceSynchronize();
		}`
	for _, write := range []string{"in[1500] = 1;", "cudaMemcpyToSymbolAsync(scale, one, 4, 1500 * 4);"} {
		source := strings.Replace(frame, "WRITE", write, 1)
		if fast := runBothWays(t, source, 0).Blocks; fast != 20 {
			t.Errorf("%d blocks took the fast path", fast)
		}
		checkFindings(t, source, run(t, source))
	}
}

// kernels gives statements for kernelFrame. Some have races, leave an array or use an unset value.
var kernels = grammar{
	"grid":  {"12", "4, 3", "9"},
	"block": {"64", "128", "16, 8", "100", "8, 4, 3", "32", "7, 9", "256"},
	"body": {
		"@phase@", "@phase@\n@barrier@\n@phase@", "for (int r = 0; r < 3; r++) { @phase@\n@barrier@ }\n@phase@",
	},
	"phase":   {"@statement@\n@statement@", "@statement@\n@statement@\n@statement@\n@statement@"},
	"barrier": {"__syncthreads();", "wait();", "cooperative_groups::this_thread_block().sync();"},
	"statement": {
		"@integer variable@ = @integer@;",
		"@real variable@ @update@ @real@;",
		"@own element@ @update@ @real@;",
		"@integer variable@ @bitwise@= @integer@;",
		"if (@test@) @statement@",
		"if (@test@) { @statement@ } else { @statement@ }",
		"if (@test@) { @statement@ @statement@ }",
		"for (int j = 0; j < @turns@; j++) { k += j; @jump@ @statement@ }",
		"{ int j = 0; do { @statement@ @jump@ } while (++j < @turns@); }",
		"{ int z; if (@test@) z = @integer@; else z = t; h = z; }",
		"{ float q = @real variable@ * @real variable@; g = @real@ - q; f += q; }",
		"@atomic@",
		"@struct@",
		"@rarely@",
	},
	"rarely": {
		"k++;", "--u;", "exchange(k, own[3]);", "own[block % 4] = t;",
		"if (@test@) return;",
		"if (i == 300) printf(\"%d \", k);",
		"@shared element@ = @integer@;",
		"out[@index@] = @integer@;",
		"if (block > 4) sums[@index@] = 1;",
		"if (t % 16 == 0) out[block] = 5;",
		"k = sumWarp(@integer@);",
		"d = __shfl_xor_sync(0xffffffff, d + t, 5) + __shfl_up_sync(0xffffffff, f, 2, 8);",
		"if (i < 600) fresh[i] = t; k = fresh[i];",
		"own[t % 4] = 1;",
		"for (int j = t; j < 700; j += @stride@) @swept@ = @swept@ + j;",
		"for (int j = 600 - t; j >= 0; j -= @stride@) @swept@ += 1;",
		"if (t == block) for (int j = 0; j < 300; j += @stride@) @swept@ = @swept@ + k;",
		"if (block == 7) k = out[@index@];", "if (block == 8) out[@index@] = k;",
		"if (block == 6) h = ((short *)out)[i];",
		"if (block == 5) { printf(\"\"); g = sums[@index@]; }", "if (block == 8) k = tally;",
	},
	"atomic": {
		"atomicAdd(&tally, (int)@integer@);", "atomicAdd(&m.elements[t % 3], (float)@real@);",
		"atomicMin(&out[N - 1 - (@integer@ & 15)], k);", "atomicExch(&tally, i);",
		"atomicOr(&s[1000 + t % 4], k);", "k = atomicAdd(&tally, 1);",
		"g = atomicAdd(&m.elements[t % 5], f);", "u = atomicMax(&s[t % 2 + 1020], k);",
	},
	"struct": {
		"p = pairs[i];", "pairs[i] = p;", "p = join(p, {g, k});", "p = @test@ ? p : pairs[i];", "pairs[i] = {};",
		"{ float2 v = ((const float2 *)real)[@index@ / 2]; g = v.x - v.y; }", "f = *at(m, i);",
	},
	"stride":           {"size", "size", "2 * size", "size - 1", "3", "size + block"},
	"swept":            {"s[j]", "s[j]", "s[j + size]", "sums[block * 300 + j]", "sums[j]", "fresh[i - t + j]"},
	"jump":             {"", "", "if (@test@) break;", "if (@test@) continue;"},
	"turns":            {"3", "t % 5", "block / 3", "(in[i] & 3)"},
	"update":           {"=", "+=", "-=", "*="},
	"bitwise":          {"^", "|", "&", "+", "-", "*"},
	"integer variable": {"k", "u", "l", "h", "own[0]", "p.id"},
	"real variable":    {"f", "g", "d", "p.x"},
	"own element":      {"out[i]", "sums[i]", "wide[i]", "bytes[i]", "s[t]", "pairs[i].x", "tile[t / 32][t % 32]"},
	"shared element":   {"s[t]", "s[size - 1 - t]", "s[t / 2]", "s[t * 3 % size]", "s[0]", "s[t + block / 8]"},
	"index": {
		"i", "(N - 1 - i)", "t", "block", "(i / 3)", "(t * 13 + block)", "(threadIdx.y * 64 + threadIdx.x + block)",
		"(i % 50 * 50 + i / 50)", "(@integer@ & 1023)", "(i + 1)", "min(i + 5, n)",
	},
	"integer": {
		"i", "t", "@integer variable@", "in[@index@]", "block", "3", "n", "threadIdx.x", "threadIdx.y", "-7",
		"@shared element@", "table[@integer@ & 7]", "bytes[i]", "((const signed char *)in)[@index@]",
		"((const short *)in)[@index@]", "((const unsigned short *)in)[@index@]", "((const long *)in)[@index@ / 2]",
		"(@integer@ @bitwise@ @integer@)", "(@integer@ @bitwise@ @integer@)", "(@integer@ * 16777259)",
		"(@integer@ % @integer@)", "(@integer@ / @integer@)", "(@integer@ << 25)", "(@integer@ >> (@integer@ & 7))",
		"(- @integer@)", "(@cast@)@integer@", "(@cast@)@real@", "(@test@)", "(@test@ ? @integer@ : @integer@)",
		"clamp(@integer@, 300)", "max((int)@integer@, 40)", "__popc(@integer@)", "(&in[@index@] - in)",
	},
	"cast": {"int", "unsigned", "long", "unsigned long", "short", "unsigned char", "signed char", "bool"},
	"real": {
		"@real variable@", "real[@index@]", "0.3f", "(float)@integer@", "(double)@integer@", "dynamic[t % 7]",
		"(@real@ + @real@)", "(@real@ * @real@)", "(@real@ - @real@ * @real@)", "(@real@ * @real@ - @real@)",
		"(@real@ / @real@)", "(- @real@)", "(float)@real@", "square(@real@)", "sqrtf(@real@)", "fmaf(f, g, @real@)",
		"sums[N - 1 - t / 2]", "fmin((double)@real@, 2.0)", "(@test@ ? @real@ : @real@)",
	},
	"test": {
		"i < n", "t % 3 != 0", "@integer@ @comparison@ @integer@", "@real@ @comparison@ @real@", "t < 32", "block & 1",
		"(@test@ && @test@)", "(@test@ || @test@)", "!(@test@)", "(bool)@integer@", "threadIdx.x - 5 @comparison@ 20",
	},
	"comparison": {"<", ">", "==", "!=", "<=", ">="},
}

func TestFastPathsChangeNoRandomKernel(t *testing.T) {
	var blocks, ahead int64
	for seed := range *randomPrograms {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 1))
			part := func(name string) string { return kernels.expand(random, name, 7) }
			work := runBothWays(t, inKernelFrame(part("body"), part("grid"), part("block")), 0)
			blocks += work.Blocks
			ahead += work.BlocksAhead
		})
	}
	if perProgram := blocks / int64(*randomPrograms); perProgram < 8 {
		t.Errorf("only %d blocks a program took the fast path, so it was hardly tried", perProgram)
	}
	if ahead < blocks/4 {
		t.Errorf("only %d of %d blocks were run ahead", ahead, blocks)
	}
}
