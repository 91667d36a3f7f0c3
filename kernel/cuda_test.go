package kernel_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/warpbook/warpbook/kernel"
)

func TestCUDACells(t *testing.T) {
	const withDeviceAndArgument = `%%cuda --device Tesla T4 -- 7
int main(int, char **v) {
	cudaDeviceProp p;
	cudaGetDeviceProperties(&p, 0);
	printf("%s %d", v[1], p.major);
}`
	cases := []struct{ source, want string }{
		{withDeviceAndArgument, "[streamstdout 7 7]"},
		{"%%cuda\n__global__ void k() {}", "its kernels: k"},
		{"%%cuda\nint x = y;", "cell 1:2:9: `y` is not declared"},
		{"%%cuda --fast\nint main() {}", "%%cuda takes --profile"},
		{"%%cuda --check index-1\n", "index-1d"},
		{"%%cuda --examples {\n", "[error "},
	}
	for _, c := range cases {
		notebook := notebookOf(c.source)
		if err := kernel.Run(t.Context(), notebook, kernel.RunOptions{AllowErrors: true}); err != nil {
			t.Fatal(err)
		}
		if got := summary(notebook.Cells[0]); !strings.Contains(got, c.want) {
			t.Errorf("%s\n got %q\nwant %q", c.source, got, c.want)
		}
	}
}

func TestACUDACellCanBeInterrupted(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	endless := notebookOf(`%%cuda
__global__ void k() { for (;;) __syncthreads(); }
int main() { k<<<1, 64>>>(); }`)
	err := kernel.Run(ctx, endless, kernel.RunOptions{})
	outputs := summary(endless.Cells[0])
	stoppedByWatchdog := strings.Contains(outputs, "Endless")
	if err == nil || stoppedByWatchdog {
		t.Errorf("got %v and %s", err, outputs)
	}

	next := notebookOf("%%cuda\nint main() { for (int i = 0; i < 100000; i++); }")
	if err := kernel.Run(t.Context(), next, kernel.RunOptions{}); err != nil {
		t.Error("the next cell:", err)
	}
}
