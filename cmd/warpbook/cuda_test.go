package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"path/filepath"
	"testing"

	"github.com/warpbook/warpbook/internal/testenv"
)

func TestCUDACommandKeepsOutputAndFindingsApart(t *testing.T) {
	d := newDesk(t)
	d.write("size.h", "#define N 32", 0o644)
	d.write("a.cu", `#include "size.h"
__global__ void k(int *v) { v[threadIdx.x + 1] = v[threadIdx.x] * 0; }
int main(int, char **argv) {
	int *v;
	cudaMallocManaged(&v, 4 * N);
	k<<<1, N>>>(v);
	puts(argv[1]);
}`, 0o644)
	reportFile := filepath.Join(d.dir, "report.json")

	var stdout, stderr bytes.Buffer
	root := rootCommand()
	root.SetOut(&stdout)
	root.SetErr(&stderr)
	root.SetArgs([]string{"cuda", filepath.Join(d.dir, "a.cu"), "--report", reportFile, "--", "-5"})
	if err := root.Execute(); !errors.Is(err, errNegative) || stdout.String() != "-5\n" {
		t.Fatalf("%v\n%s\n%s", err, &stdout, &stderr)
	}
	testenv.Says(t, stderr.String(), "Out-of-bounds at a.cu, line 2", "2 | __global__ void k(int *v) {")

	var report struct {
		Version  int
		Findings []struct {
			Kind   string
			Lines  []int
			Source []string `json:"source_lines"`
		}
		Launches []struct {
			Sectors int `json:"global_load_sectors"`
		}
	}
	if err := json.Unmarshal([]byte(testenv.Read(t, reportFile)), &report); err != nil {
		t.Fatal(err)
	}
	if report.Version != 1 || report.Findings[0].Lines[0] != 2 || report.Launches[0].Sectors != 4 {
		t.Errorf("the report is %+v", report)
	}
	testenv.Says(t, report.Findings[0].Source[0], "v[threadIdx.x + 1] =")
}

func TestCUDACommandComparesAndReportsEstimates(t *testing.T) {
	reportFile := filepath.Join(t.TempDir(), "report.json")
	var stderr bytes.Buffer
	root := rootCommand()
	root.SetErr(&stderr)
	root.SetArgs([]string{"cuda", "../../docs/examples/brighten.cu", "--compare", "--report", reportFile})
	if err := root.Execute(); err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	testenv.Says(t, stderr.String(), "By the estimate, `byRows` is about", "the slower touches 32 sectors a request")

	var report struct {
		Launches []struct {
			Estimate struct {
				Microseconds float64
				Bound        string
				Line         int
			}
		}
	}
	if err := json.Unmarshal([]byte(testenv.Read(t, reportFile)), &report); err != nil {
		t.Fatal(err)
	}
	byRows, byColumns := report.Launches[0].Estimate, report.Launches[1].Estimate
	if byRows.Microseconds >= byColumns.Microseconds || byColumns.Bound != "sectors" || byColumns.Line != 5 {
		t.Errorf("the report is %+v", report)
	}
}
