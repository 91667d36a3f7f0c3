package replay_test

import (
	"fmt"
	"math/bits"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/gpumodel/cuda"
	"github.com/warpbook/warpbook/gpumodel/internal/replay"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/testenv"
)

// launching returns a program whose kernel k(int *a) is launched on some ints, where a[i] is i. The kernel starts on
// line 1.
func launching(kernel, shape string, ints int) string {
	return kernel + fmt.Sprintf(`
int main() {
	int *a;
	cudaMallocManaged(&a, %d * sizeof(int));
	for (int i = 0; i < %[1]d; i++) a[i] = i;
	k<<<%s>>>(a);
	cudaDeviceSynchronize();
}`, ints, shape)
}

const divergent = `__device__ int twice(int n) {
	return 2 * n;
}
__global__ void k(int *a) {
	int i = threadIdx.x, unused;
	if (i >= 30) return;
	if (i % 4 == 0) {
		int d = twice(i);
		a[i] = d + 1;
	} else
		a[i] = -a[i]; // </script><b>bold</b>
	for (int j = 0; j < i % 3; j++)
		atomicAdd(&a[31], j + 1);
}`

func TestEachStatementIsAStepOfTheLanesThatRunIt(t *testing.T) {
	r := recordingOf(t, stepProgram(t, launching(divergent, "1, 32", 32), cuda.Step{}).Stepper)
	var path []string
	for _, s := range r.Blocks[0].Steps {
		path = append(path, fmt.Sprintf("%s %d ×%d", s.Action, s.Line, bits.OnesCount32(s.Lanes)))
	}
	expectAll(t, path,
		"runs 5 ×32", "runs 5 ×32", "tests 6 ×32", "runs 6 ×2", "tests 7 ×30", "runs 11 ×22",
		"runs 8 ×8", "runs 2 ×8", "resumes 8 ×8", "runs 9 ×8",
		"runs 12 ×30", "tests 12 ×30", "runs 13 ×20", "tests 12 ×20", "runs 13 ×10", "tests 12 ×10")

	expect(t, r.onLine(7)[0].Holds, 0x11111111)
	expect(t, r.lane(r.onLine(11)[0], 5), "i=5 unused=unset read a[5] = 5 wrote a[5] = -5")
	expect(t, r.lane(r.onLine(11)[0], 4), "i=4 unused=unset")
	expect(t, r.lane(r.onLine(8)[0], 4), "i=4 unused=unset") // d has no value before the call returns
	expect(t, r.lane(r.onLine(2)[0], 4), "n=4")
	expect(t, r.lane(r.onLine(9)[0], 4), "i=4 unused=unset d=8 wrote a[4] = 9")
	expect(t, r.lane(r.onLine(13)[0], 2), "i=2 unused=unset j=0 updated a[31] = 33")
	expect(t, r.onLine(6)[1].Warps[0].Ended, 0xc0000000)
}

func TestVariablesAndElementsAreWrittenAsInTheSource(t *testing.T) {
	const kernel = `#include <cuda_fp16.h>
struct Pair { char tag; double weight; };
__global__ void k(int *a) {
	__shared__ float tile[4][8];
	__shared__ Pair pairs[32];
	unsigned t = threadIdx.x;
	{ bool odd = t & 1; half h = 0.25f * t; int *p = a + t; float row[2] = {0.1f, 1e20f}; }
	tile[t / 8][t % 8] = t + 0.5f;
	pairs[t].weight = 1.0 / 3;
	t += __shfl_down_sync(0xffffffff, t, 1);
	((char *)a)[threadIdx.x] = 300;
}`
	r := recordingOf(t, stepProgram(t, launching(kernel, "1, 32", 32), cuda.Step{}).Stepper)
	declarations := r.onLine(7)
	expect(t, r.lane(declarations[len(declarations)-1], 11), "t=11 odd=true h=2.75 p=&a[11] row[0]=0.1 row[1]=1e+20")
	expect(t, r.lane(r.onLine(8)[0], 11), "t=11 wrote tile[1][3] = 11.5")
	expect(t, r.lane(r.onLine(9)[0], 11), "t=11 wrote pairs[11].weight = 0.3333333333")
	expect(t, r.lane(r.onLine(10)[0], 11), "t=23")
	expect(t, r.lane(r.onLine(11)[0], 4), "t=9 wrote 1 byte at &a[1] = 44")
	expect(t, r.lane(r.onLine(11)[0], 6), "t=13 wrote 1 byte at &a[1] + 2 bytes = 44")
}

func TestOnlyTheNamesThatALineCanSeeAreShown(t *testing.T) {
	const source = `struct Counter { int n; __device__ void add(int by) {
	n += by; } };
__global__ void k(int *a, int *second) {
	int x = 1, list[2] = {4, 5};
	for (int e : list) { int x = e;
		second[0] = x; }
	Counter c = {7};
	c.add(x);
}
int main() { int *a; cudaMalloc(&a, 64); k<<<1, 1>>>(a, a + 8); }`
	r := recordingOf(t, stepProgram(t, source, cuda.Step{}).Stepper)
	expect(t, r.lane(r.onLine(6)[1], 0), "second=&a[8] list[0]=4 list[1]=5 e=5 x=5 wrote a[8] = 5")
	expect(t, r.lane(r.onLine(2)[0], 0), "(*this).n=8 by=1")
}

func TestAllocationsWithOneNameAreToldApartAndShareAColumnAndAFinding(t *testing.T) {
	const source = `__global__ void k(int **rows) {
	int *row = rows[threadIdx.x / 2];
	row[0] = threadIdx.x;
}
int main() {
	int **rows;
	cudaMallocManaged(&rows, 16 * sizeof(int *));
	for (int i = 0; i < 16; i++) cudaMalloc(&rows[i], 4);
	k<<<1, 32>>>(rows);
}`
	r := recordingOf(t, stepProgram(t, source, cuda.Step{}).Stepper)
	store := r.onLine(3)[0]
	expect(t, len(store.Accesses), 1)
	testenv.Says(t, r.lane(store, 31), "#16[0] = 31")
	expect(t, len(r.Findings), 1)
}

const racyReduction = `__global__ void k(int *a) {
	__shared__ int s[128];
	int t = threadIdx.x;
	s[t] = a[t];
	__syncthreads();
	for (int stride = 64; stride > 0; stride /= 2)
		if (t < stride) s[t] += s[t + stride];
}`

func TestWarpsWaitAtABarrierUntilTheLastComes(t *testing.T) {
	r := recordingOf(t, stepProgram(t, launching(racyReduction, "1, 128", 128), cuda.Step{}).Stepper)
	var waiting []string
	for _, s := range r.Blocks[0].Steps {
		if s.Action != replay.Waits {
			continue
		}
		lines := ""
		for _, warp := range s.Warps {
			for _, wait := range warp.Waits {
				lines += fmt.Sprint(" ", wait.Line)
			}
		}
		waiting = append(waiting, fmt.Sprintf("warp %d:%s %t", s.Warp, lines, s.OpensBarrier))
	}
	expectAll(t, waiting, "warp 0: 5 false", "warp 1: 5 5 false", "warp 2: 5 5 5 false", "warp 3: 5 5 5 5 true")
}

func TestAFindingLeadsToItsMoments(t *testing.T) {
	for name, c := range map[string]struct {
		kernel, shape string
		want          []string
	}{
		"a race in a block": {racyReduction, "1, 128", []string{
			"Go to thread 16's write: t=16 stride=32 read s[16] = 96 read s[48] = 48 wrote s[16] = 144",
			"Go to thread 0's read: t=0 stride=16 read s[0] = 96 read s[16] = 144 wrote s[0] = 240",
		}},
		"an unrolled reduction": {`__global__ void k(int *a) {
	int t = threadIdx.x;
	a[t] += a[t + 4];
	a[t] += a[t + 2];
}`, "1, 4", []string{
			"Go to thread 2's write: t=2 read a[2] = 2 read a[6] = 6 wrote a[2] = 8",
			"Go to thread 0's read: t=0 read a[0] = 4 read a[2] = 8 wrote a[0] = 12",
		}},
		"that reduction as a loop": {
			`__global__ void k(int *a) { for (int d = 4; d > 1; d /= 2) a[threadIdx.x] += a[threadIdx.x + d]; }`,
			"1, 4", []string{
				"Go to thread 2's write: d=4 read a[2] = 2 read a[6] = 6 wrote a[2] = 8",
				"Go to thread 0's read: d=2 read a[0] = 4 read a[2] = 8 wrote a[0] = 12",
			}},
		"a bad pointer after a call": {
			`__device__ int one() { return 1; }
			__global__ void k(int *a) { int *p = nullptr; *p = one(); }`, "1, 1",
			[]string{"Go to thread 0 of block 0: p=nullptr"}},
		"a race of blocks in the middle": {
			`__global__ void k(int *a) { int b = blockIdx.x; if (threadIdx.x == 3 && b % 30 == 20) a[7] = b; }`,
			"60, 32",
			[]string{
				"Go to thread 3 of block 20's write: b=20 wrote a[7] = 20",
				"Go to thread 3 of block 50's write: b=50 wrote a[7] = 50",
			}},
		"a missing guard": {
			`__global__ void k(int *a) { int i = blockIdx.x * 48 + threadIdx.x; a[i] = 1; }`, "3, 48",
			[]string{"Go to thread 32 of block 2: i=128 wrote a[128], outside"}},
		"a barrier in a branch": {
			`__global__ void k(int *a) { int t = threadIdx.x; if (t < 40) __syncthreads(); }`, "1, 64",
			[]string{"Go to thread 0: t=0", "Go to thread 40: t=40"}},
		"late in a long loop": {
			`__global__ void k(int *a) { for (int i = 0; i < 90000; i++) if (i == 70000) a[i] = 1; }`, "1, 1",
			[]string{"Go to thread 0 of block 0: i=70000 wrote a[70000], outside"}},
		"a null pointer": {
			`__global__ void k(int *a) { int *p = threadIdx.x == 9 ? nullptr : a; int x = *p; }`, "1, 32",
			[]string{"Go to thread 9 of block 0: p=nullptr"}},
	} {
		t.Run(name, func(t *testing.T) {
			r := recordingOf(t, stepProgram(t, launching(c.kernel, c.shape, 128), cuda.Step{}).Stepper)
			expectAll(t, r.moments(), c.want...)
		})
	}
}

func TestALongRunIsCutToTheLimit(t *testing.T) {
	const kernel = `__global__ void k(int *a) {
	int sum = 0;
	for (int i = 0; i < 4000; i++) sum += i;
	a[threadIdx.x] = sum;
}`
	stepsOfWarps := func(step cuda.Step) (counts [8]int) {
		r := recordingOf(t, stepProgram(t, launching(kernel, "1, 256", 256), step).Stepper)
		expect(t, r.stepCount(), sim.MaxSteps)
		testenv.Says(t, r.Note, "Of these blocks' 64032 steps, 3000 are kept")
		for _, s := range r.Blocks[0].Steps {
			counts[s.Warp]++
		}
		last := r.Blocks[0].Steps[sim.MaxSteps-1]
		testenv.Says(t, r.lane(last, 0), "] = 7998000")
		return counts
	}
	expect(t, stepsOfWarps(cuda.Step{}), [8]int{375, 375, 375, 375, 375, 375, 375, 375})
	expect(t, stepsOfWarps(cuda.Step{Warps: []int{2}}), [8]int{2: 3000})
}

func TestAFindingInABlockThatWasNotRecordedSaysHowToSeeIt(t *testing.T) {
	const kernel = `__global__ void k(int *a) {
	for (int i = 0; i < 500; i++) {}
	if (blockIdx.x == 900) a[-1] = 0;
}`
	source := launching(kernel, "1000, 32", 32)
	r := recordingOf(t, stepProgram(t, source, cuda.Step{}).Stepper)
	expect(t, r.Findings[0].Missing, "Block 900 was not recorded. To see this finding, add `--launch 1 --block 900`.")
	r = recordingOf(t, stepProgram(t, source, cuda.Step{Launch: 1, Blocks: []int{900}}).Stepper)
	expectAll(t, r.moments(), "Go to thread 0 of block 900: wrote a[-1], outside")
}

func TestTheLaunchIsChosen(t *testing.T) {
	const source = `__global__ void k(int *a, int i) { if (blockIdx.x == 0) a[i] = 0; }
int main() {
	int *a;
	cudaMalloc(&a, SIZE * sizeof(int));
	for (int i = 0; i < 40; i++) k<<<2, 1>>>(a, i);
	cudaDeviceSynchronize();
}`
	for _, c := range []struct {
		size string
		step cuda.Step
		want string
	}{
		{"40", cuda.Step{}, "of launch 1, k<<<2, 1>>>"},
		{"40", cuda.Step{Launch: 39}, "of launch 39,"},
		{"4", cuda.Step{}, "of launch 5,"},
		{"4", cuda.Step{Launch: 2}, "of launch 2,"},
		{"35", cuda.Step{}, "Step through it with `--launch 36`"},
		{"40", cuda.Step{Launch: 41}, "There is no launch 41 to step through: the program made 40 launches"},
		{"40", cuda.Step{Blocks: []int{2}}, "There is no block 2 to step through: launch 1, k<<<2, 1>>> has 2 blocks"},
		{"40", cuda.Step{Warps: []int{1}}, "There is no warp 1"},
	} {
		result := stepProgram(t, strings.Replace(source, "SIZE", c.size, 1), c.step)
		testenv.Says(t, fmt.Sprint(result.Stepper, result.Notes), c.want)
	}
	testenv.Says(t, stepProgram(t, "int main() {}", cuda.Step{}).Stepper.String(), "launched no kernel")
	refused := launching("__global__ void k(int *a) {}", "1, 2000", 1)
	testenv.Says(t, stepProgram(t, refused, cuda.Step{}).Stepper.String(), "the card refused the launch")
}

func TestRecordingChangesNoProgramAndMissesNoFinding(t *testing.T) {
	for _, folder := range []string{"programs", "bugs", "findings/*"} {
		for _, path := range testenv.Glob(t, "../../cuda/testdata/"+folder+"/*.cu") {
			t.Run(filepath.Base(path), func(t *testing.T) {
				program, err := cuda.Compile("k.cu", testenv.Read(t, path))
				if err != nil {
					t.Fatal(err)
				}
				plain, plainErr := program.Run(cuda.Options{Untraced: true})
				stepped, steppedErr := program.Run(cuda.Options{Untraced: true, Step: &cuda.Step{}})
				stepped.Notes = slices.DeleteFunc(stepped.Notes, func(note string) bool {
					return strings.Contains(note, "--launch")
				})
				expect(t, fmt.Sprint(stepped, steppedErr), fmt.Sprint(plain, plainErr))
				if stepped.Stepper.Err() == nil {
					checkRecording(t, recordingOf(t, stepped.Stepper))
				}
			})
		}
	}
}

// checkRecording holds a recording to what must be true of any.
func checkRecording(t *testing.T, r recording) {
	for _, finding := range r.Findings {
		if finding.Missing != "" && r.Note == "" && !strings.Contains(finding.Missing, "--block") {
			t.Errorf("%s: %s", finding.Title, finding.Missing)
		}
	}
	for _, block := range r.Blocks {
		ended := make([]uint32, len(block.WarpSteps))
		for _, s := range block.Steps {
			if s.Lanes == 0 || s.Lanes&ended[s.Warp] != 0 || s.Holds&^s.Lanes != 0 {
				t.Fatalf("line %d runs in lanes %x, holds in %x, and %x have ended",
					s.Line, s.Lanes, s.Holds, ended[s.Warp])
			}
			for i, warp := range s.Warps {
				ended[i] = warp.Ended
			}
		}
	}
}
