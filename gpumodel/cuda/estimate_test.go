package cuda_test

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/testenv"
)

// estimatedFrame runs the statements that take the place of BODY, which stand on line 4.
const estimatedFrame = `__constant__ float table[64]; HELPERS
__global__ void k(float *x, float *y, int *counts, int n) {
  __shared__ float s[1024]; int i = blockIdx.x * blockDim.x + threadIdx.x; float v = i;
  BODY
}
int main() {
  const int bytes = 1 << 25;
  float *x, *y; int *counts;
  cudaMalloc(&x, bytes); cudaMalloc(&y, bytes); cudaMalloc(&counts, bytes);
  cudaMemset(x, 0, bytes); cudaMemset(y, 0, bytes); cudaMemset(counts, 0, bytes);
  LAUNCHES
}`

const helpers = "struct Cursor { int at; };" +
	"__device__ float at(const float *a, int row, int col) { return a[row * 2048 + col]; }" +
	"__device__ void bump(int *count) { atomicAdd(count, 1); }"

func runOn(t *testing.T, card gpumodel.Device, body, launches string) *cuda.Result {
	t.Helper()
	source := strings.NewReplacer("HELPERS", helpers, "BODY", body, "LAUNCHES", launches).Replace(estimatedFrame)
	result, err := compile(t, source).Run(cuda.Options{GPU: sim.New(card), Untraced: true})
	if err != nil || !result.OK() {
		t.Fatalf("%v\n%v", err, result)
	}
	return result
}

func estimateOn(t *testing.T, card, shape, body string) *sim.Estimate {
	t.Helper()
	launch := "k<<<" + shape + ">>>(x, y, counts, 200);"
	return runOn(t, gpumodel.MustDevice(card), body, launch).Launches[0].Estimate
}

const (
	loop       = "for (int k = 0; k < n; k++) "
	churn      = "for (int k = 0; k < n; k++) v = v * v * 0.5f + v * 0.25f; y[i] = v;"
	readShared = "s[threadIdx.x] = v; __syncthreads(); for (int k = 0; k < n; k++) v += "
)

func TestEachBoundBindsWhereItShould(t *testing.T) {
	for _, c := range []struct {
		shape, body string
		bound       sim.Need
		advice      string
	}{
		{"1, 32", "y[i] = v;", sim.NeedLaunch, "more work"},
		{"60000, 8", "if (i < 0) y[i] = v;", sim.NeedBlocks, "Try blocks of 256"},
		{"400, 256", churn, sim.NeedInstructions, "only less arithmetic"},
		{"2, 1024", churn, sim.NeedInstructions, "only 2 of the 40 SMs"},
		{"41, 1024", churn, sim.NeedInstructions, "The busiest SM has 2 times an even share"},
		{"400, 256", "if (i % 8 == 0) { " + churn + " }", sim.NeedInstructions, "part at a branch"},
		{"400, 256", loop + "v = v * 0.3 + 1; y[i] = v;", sim.NeedInstructions, "`0.5f`"},
		{"4096, 256", "y[i] = x[i];", sim.NeedBandwidth, "near the memory's limit"},
		{"1024, 256", "y[i] = x[16 * i];", sim.NeedBandwidth, "use only 12% of the bytes"},
		{"1024, 256", "y[i % 512 * 512 + i / 512] = v;", sim.NeedSectors, "touches 32 sectors, where 4 could"},
		{"400, 256", loop + "v += x[i % 32 + k]; y[i] = v;", sim.NeedSectors, "again and again"},
		{"400, 256", loop + "v += table[(i + k) % 64]; y[i] = v;", sim.NeedSectors, "Constant"},
		{"80, 1024", readShared + "s[i % 16 * 32 + k]; y[i] = v;", sim.NeedBanks, "take 16 wavefronts"},
		{"80, 1024", "s[threadIdx.x] = 0; " + loop + "atomicAdd(s + threadIdx.x, v);", sim.NeedAtomics, "seldom"},
		{"400, 256", "atomicAdd(y, v);", sim.NeedAtomics, "in shared memory first"},
		{"40, 32", loop + "y[k * 2048 + i] = x[k * 2048 + i];", sim.NeedWaiting, "1 warp and room for 32"},
		{"2048, 32, 40000", "y[i] = x[i];", sim.NeedWaiting, "Shared memory leaves room for only 1 warp"},
		{"400, 256", "if (i == 0) for (int k = 0; k < n; k++) y[k] = x[k];", sim.NeedLongestWarp, "Share their work"},
	} {
		e := estimateOn(t, "T4", c.shape, c.body)
		if e.Bound != c.bound || !strings.Contains(e.Advice, c.advice) {
			t.Errorf("<<<%s>>> of %s should be bound by %s, and say %q:\n%v", c.shape, c.body, c.bound, c.advice, e)
		}
		if hasLine := c.bound != sim.NeedLaunch && c.bound != sim.NeedBlocks; hasLine && e.Line != 4 {
			t.Errorf("%s is put down to line %d", c.body, e.Line)
		}
	}
}

func TestAnEstimateKnowsWhatACompilerRemoves(t *testing.T) {
	for name, bodies := range map[string][2]string{
		"arithmetic that is the same in every turn": {
			loop + "v += sinf(i); y[i] = v;",
			loop + "v += sinf(i + k); y[i] = v;",
		},
		"a load that is the same in every turn": {
			loop + "v += x[32 * i]; y[i] = v;",
			loop + "v += x[32 * i + k % 2]; y[i] = v;",
		},
		"loads that are under way together": {
			loop + "v += x[k * 2048 + i]; y[i] = v;",
			loop + "y[i] = v += x[k * 2048 + i];",
		},
		"__restrict__": {
			"const float *__restrict__ in = x; " + loop + "y[k * 2048 + i] = in[k * 2048 + i];",
			"const float *in = x; " + loop + "y[k * 2048 + i] = in[k * 2048 + i];",
		},
		"a division by a power of two": {
			loop + "v = v / 2 + 1; y[i] = v;",
			loop + "v = v / 3 + 1; y[i] = v;",
		},
		"a warp's atomics on one address": {
			loop + "atomicAdd(counts, 1);",
			loop + "atomicAdd(counts + (i < 0), 1);",
		},
	} {
		cheap, dear := estimateOn(t, "H100", "32, 64", bodies[0]), estimateOn(t, "H100", "32, 64", bodies[1])
		if dear.Microseconds < 1.8*cheap.Microseconds {
			t.Errorf("%s gives %s against %s", name, cheap.Time(), dear.Time())
		}
	}
}

func TestAnEstimateDoesNotDependOnSpelling(t *testing.T) {
	for _, spellings := range [][]string{
		{
			loop + "v += x[k * 2048 + i];",
			loop + "v += at(x, k, i);",
			"int k = 0; while (k < n) { v += x[k * 2048 + i]; k++; }",
			"for (int k = 0, j = i; k < n; k++, j += 2048) v += x[j];",
			"float *p = x + i; for (int k = n; 0 < k; --k) { v += *p; p += 2048; }",
		},
		{loop + "atomicAdd(counts + i % 8, 1);", loop + "bump(counts + i % 8);"},
		{loop + "atomicAdd(counts, 1);", loop + "bump(counts);"},
		{
			"int j = i * 32; " + loop + "{ v += x[j]; j += 8; v += x[j]; j -= 7; }",
			"Cursor c = {i * 32}; " + loop + "{ v += x[c.at]; c.at += 8; v += x[c.at]; c.at -= 7; }",
		},
	} {
		first := estimateOn(t, "H100", "32, 256", spellings[0]+" y[i] = v;")
		for _, other := range spellings[1:] {
			if e := estimateOn(t, "H100", "32, 256", other+" y[i] = v;"); math.Abs(e.Relative/first.Relative-1) > 0.15 {
				t.Errorf("%s takes %s, but %s takes %s", spellings[0], first.Time(), other, e.Time())
			}
		}
	}
}

func TestTheHostsMemoryIsReachedOverTheLink(t *testing.T) {
	result := runOn(t, gpumodel.MustDevice("H100"), "y[i] = v;", `
		float *mapped; cudaHostAlloc(&mapped, bytes, cudaHostAllocMapped);
		k<<<4096, 256>>>(x, y, counts, 0); k<<<4096, 256>>>(x, mapped, counts, 0); cudaDeviceSynchronize();`)
	testenv.Says(t, result.Compare().Verdict(), "4.2 million bytes of the host's memory")
	if got, want := result.Launches[1].Estimate.Microseconds, 2+(4<<20)/(0.7*63e3); math.Abs(got-want) > 0.05*want {
		t.Errorf("it takes %g µs, want %g", got, want)
	}
}

func TestAnEstimateSaysHowFarItHolds(t *testing.T) {
	const launch = "k<<<1, 1024>>>(x, y, counts, 999); k<<<2, 512>>>(x, y, counts, 999);"
	for card, caveat := range map[gpumodel.Device]string{
		gpumodel.MustDevice("H100"):                      "",
		gpumodel.MustDevice("H100 PCIe"):                 "not against this card",
		gpumodel.MustDevice("sm_86"):                     "only ratios",
		gpumodel.MadeUp(gpumodel.SM{Threads: 1536}):      "only ratios",
		gpumodel.MadeUp(gpumodel.SM{Regs: 8}).WithSMs(2): "only ratios",
	} {
		result := runOn(t, card, churn, launch)
		comparison := result.Compare()
		notes := strings.Join(comparison.Notes, " ")
		if !strings.Contains(notes, caveat) || (notes == "") != (caveat == "") {
			t.Errorf("on the %s the notes are %q", card.Name, notes)
		}
		testenv.Says(t, comparison.Verdict(), "By the estimate, `k<<<2, 512>>>` is about")
		data, err := json.Marshal(result.Launches[0])
		if err != nil {
			t.Fatal(err)
		}
		hasTimes := strings.Contains(string(data), `"microseconds"`) || strings.Contains(comparison.String(), "µs")
		if hasTimes == (caveat == "only ratios") {
			t.Errorf("on the %s:\n%s\n%v", card.Name, data, comparison)
		}
	}
}

func TestAComparisonLeavesOutRepeats(t *testing.T) {
	h100 := gpumodel.MustDevice("H100")
	const repeated = "for (int r = 0; r < 40; r++) k<<<1 + r %% %d, 32>>>(x, y, counts, 9);"
	if got := runOn(t, h100, churn, fmt.Sprintf(repeated, 2)).Compare(); len(got.Estimates) != 2 {
		t.Errorf("two launches that alternate give\n%v", got)
	}
	testenv.Says(t, runOn(t, h100, churn, fmt.Sprintf(repeated, 20)).Compare().String(), "8 of the program's 20")
	testenv.Says(t, runOn(t, h100, churn, "").Compare().String(), "launched no kernel")
}

// timed returns the microseconds that some statements take by events, and by the host's clock around a wait.
func timed(t *testing.T, statements string) (byEvents, byHost float64, result *cuda.Result) {
	t.Helper()
	result = runOn(t, gpumodel.MustDevice("H100"), churn, `
		cudaStream_t a, b; cudaStreamCreate(&a); cudaStreamCreate(&b);
		float *pinned, *pageable = (float *)calloc(bytes, 1); cudaMallocHost(&pinned, bytes); memset(pinned, 0, bytes);
		cudaEvent_t start, stop; cudaEventCreate(&start); cudaEventCreate(&stop);
		cudaDeviceSynchronize();
		clock_t began = clock();
		cudaEventRecord(start);
		`+statements+`
		cudaEventRecord(stop); cudaEventSynchronize(stop);
		long took = clock() - began;
		float ms; cudaEventElapsedTime(&ms, start, stop);
		printf("%f %ld", 1000 * ms, took);`)
	events, host, _ := strings.Cut(result.Output, " ")
	byEvents, _ = strconv.ParseFloat(events, 64)
	byHost, _ = strconv.ParseFloat(host, 64)
	return byEvents, byHost, result
}

func TestClocksAdvanceByTheEstimate(t *testing.T) {
	const (
		small    = "k<<<1, 1024, 0, %s>>>(x, %s, counts, 20000);"
		toDevice = "cudaMemcpyAsync(counts, pinned, bytes, cudaMemcpyHostToDevice, b);"
		copyTime = 6 + (1<<25)/(0.7*63e3) // of 32 MiB, over PCIe 5
	)
	inA, inB := fmt.Sprintf(small, "a", "y"), fmt.Sprintf(small, "b", "x")
	_, _, result := timed(t, inA)
	kernelTime := result.Launches[0].Estimate.Microseconds
	testenv.Says(t, strings.Join(result.Notes, " "), "took their estimates", "speed-up of the GPU over the host")

	for statements, want := range map[string]float64{
		inA:                                kernelTime,
		inA + inA:                          2 * kernelTime,
		inA + inB:                          kernelTime, // Each takes one SM.
		inA + inA + inB + inB:              2 * kernelTime,
		toDevice:                           copyTime,
		inA + toDevice:                     max(kernelTime, copyTime),
		toDevice + inB:                     kernelTime + copyTime,
		inA + fmt.Sprintf(small, "0", "x"): 2 * kernelTime,
		"cudaMemcpy(x, pageable, bytes, cudaMemcpyHostToDevice);": copyTime + (1<<25)/10e3,
		"cudaMemcpy(x, y, bytes, cudaMemcpyDeviceToDevice);":      2 + 2*(1<<25)/3352e3,
	} {
		byEvents, byHost, _ := timed(t, statements)
		if math.Abs(byEvents-want) > 0.04*want || math.Abs(byHost-want) > 0.04*want+2 {
			t.Errorf("%s takes %g µs by events and %g by the host, want %g", statements, byEvents, byHost, want)
		}
	}
}

func TestAHostClockWithNoWaitMissesTheKernel(t *testing.T) {
	result := runOn(t, gpumodel.MustDevice("H100"), churn,
		`clock_t began = clock(); k<<<1, 1024>>>(x, y, counts, 20000); printf("%ld", (long)(clock() - began));`)
	if took, err := strconv.Atoi(result.Output); err != nil || took > 5 {
		t.Errorf("the launch alone took %q µs", result.Output)
	}
}
