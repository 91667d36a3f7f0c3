package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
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

// recordingFile notes what is done to it.
type recordingFile struct {
	calls   []string
	syncErr error
}

func (f *recordingFile) Write(data []byte) (int, error) {
	f.calls = append(f.calls, "write")
	return len(data), nil
}

func (f *recordingFile) Sync() error {
	f.calls = append(f.calls, "sync")
	return f.syncErr
}

func (f *recordingFile) Close() error {
	f.calls = append(f.calls, "close")
	return nil
}

func TestDataIsSyncedWhereThatIsPossible(t *testing.T) {
	for _, c := range []struct{ syncErr, want error }{
		{syncErr: nil, want: nil},
		{syncErr: syscall.ENOSPC, want: syscall.ENOSPC},
		{syncErr: syscall.EINVAL, want: nil},
		{syncErr: errors.ErrUnsupported, want: nil},
	} {
		file := &recordingFile{syncErr: c.syncErr}
		if err := fillAndClose(file, []byte("text")); !errors.Is(err, c.want) {
			t.Errorf("when syncing gives %v: got %v, want %v", c.syncErr, err, c.want)
		}
		if want := []string{"write", "sync", "close"}; !slices.Equal(file.calls, want) {
			t.Errorf("the calls were %v, want %v", file.calls, want)
		}
	}
}
