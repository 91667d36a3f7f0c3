package capture_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/kernel/internal/capture"
)

func TestAFlushPassesOnEveryByteAndStopPutsTheFilesBack(t *testing.T) {
	before := os.Stdout
	var stdout, stderr strings.Builder
	c, err := capture.Start(&stdout, &stderr)
	if err != nil {
		t.Fatal(err)
	}
	// The text fills more than a pipe, and often looks like the start of the flush marker.
	text := strings.Repeat("é\xff\x00flu", 50_000) + "\xff"
	fmt.Print(text)
	fmt.Fprint(os.Stderr, "error")
	c.Flush()
	gotStdout := stdout.String()
	gotStderr := stderr.String()
	c.Stop()

	if gotStdout != text || gotStderr != "error" {
		t.Errorf("got %d of %d bytes, and %q", len(gotStdout), len(text), gotStderr)
	}
	if os.Stdout != before {
		t.Error("os.Stdout was not put back")
	}
}
