package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCUDACommandKeepsOutputAndFindingsApart(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"size.h": "#define N 32",
		"a.cu": "#include \"size.h\"\n__global__ void k(int *v) { v[threadIdx.x + 1] = v[threadIdx.x] * 0; }\n" +
			"int main(int, char **argv) { int *v; cudaMallocManaged(&v, 4 * N); k<<<1, N>>>(v); puts(argv[1]); }",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	var stdout, stderr bytes.Buffer
	root, path := rootCommand(), filepath.Join(dir, "report.json")
	root.SetOut(&stdout)
	root.SetErr(&stderr)
	root.SetArgs([]string{"cuda", filepath.Join(dir, "a.cu"), "--report", path, "--", "-5"})
	if err := root.Execute(); !errors.Is(err, errNegative) || stdout.String() != "-5\n" || !strings.Contains(stderr.String(), "Out-of-bounds at a.cu, line 2") {
		t.Fatalf("%v\n%s\n%s", err, &stdout, &stderr)
	}
	var report struct {
		Version  int
		Findings []struct {
			Kind  string
			Lines []int
		}
		Launches []struct {
			Sectors int `json:"global_load_sectors"`
		}
	}
	data, _ := os.ReadFile(path)
	if err := json.Unmarshal(data, &report); err != nil || report.Version != 1 || report.Findings[0].Lines[0] != 2 || report.Launches[0].Sectors != 4 {
		t.Errorf("%v: %+v", err, report)
	}
}
