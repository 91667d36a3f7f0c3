package atomicfile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWriteReplacesAndLeavesNothingBehind(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new folder", "é.txt")
	for _, text := range []string{"a longer first text", "second"} {
		if err := Write(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		if got, _ := os.ReadFile(path); string(got) != text {
			t.Errorf("read %q, want %q", got, text)
		}
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %d files, want 1", len(entries))
	}
}

func TestWriteRefusesAFolder(t *testing.T) {
	err := Write(t.TempDir(), nil, 0o644)
	if err == nil || !strings.Contains(err.Error(), "is a folder") {
		t.Errorf("got %v, want a message about the folder", err)
	}
}
