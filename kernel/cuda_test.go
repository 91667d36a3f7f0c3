package kernel_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/warpbook/warpbook/kernel"
)

func TestCUDACells(t *testing.T) {
	for source, want := range map[string]string{
		"%%cuda --device Tesla T4 -- 7\nint main(int, char **v) { cudaDeviceProp p; cudaGetDeviceProperties(&p, 0); printf(\"%s %d\", v[1], p.major); }": "[streamstdout 7 7]",
		"%%cuda\n__global__ void k() {}": "its kernels: k",
		"%%cuda\nint x = y;":             "cell 1:2:9: `y` is not declared",
		"%%cuda --fast\nint main() {}":   "%%cuda takes --profile",
		"%%cuda --check index-1\n":       "index-1d",
		"%%cuda --examples {\n":          "[error ",
	} {
		notebook := notebookOf(source)
		if err := kernel.Run(t.Context(), notebook, kernel.RunOptions{AllowErrors: true}); err != nil {
			t.Fatal(err)
		}
		if got := summary(notebook.Cells[0]); !strings.Contains(got, want) {
			t.Errorf("%s\n got %q\nwant %q", source, got, want)
		}
	}
}

func TestACUDACellCanBeInterrupted(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	endless := notebookOf("%%cuda\n__global__ void k() { for (;;) __syncthreads(); }\nint main() { k<<<1, 64>>>(); }")
	if err := kernel.Run(ctx, endless, kernel.RunOptions{}); err == nil || strings.Contains(summary(endless.Cells[0]), "Endless") {
		t.Errorf("got %v and %s", err, summary(endless.Cells[0]))
	}
	if err := kernel.Run(t.Context(), notebookOf("%%cuda\nint main() { for (int i = 0; i < 100000; i++); }"), kernel.RunOptions{}); err != nil {
		t.Error("the next cell:", err)
	}
}
