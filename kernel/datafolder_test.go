package kernel

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/internal/testenv"
)

// setDataVariables gives the test a home of its own, and of Jupyter's variables only the NAME=VALUE pairs given.
func setDataVariables(t *testing.T, pairs string) {
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("HOME", home)
	for _, name := range []string{"JUPYTER_DATA_DIR", "JUPYTER_PLATFORM_DIRS", "XDG_DATA_HOME"} {
		t.Setenv(name, "") // so that it is put back
		if err := os.Unsetenv(name); err != nil {
			t.Fatal(err)
		}
	}
	for pair := range strings.FieldsSeq(pairs) {
		name, value, _ := strings.Cut(pair, "=")
		t.Setenv(name, value)
	}
}

func requireDataFolder(t *testing.T, system string, oracle *exec.Cmd) {
	t.Helper()
	output, err := oracle.Output()
	if err != nil {
		t.Fatal(err)
	}
	want := strings.TrimSpace(string(output))
	if got, err := jupyterDataFolder(system); got != want || err != nil {
		t.Errorf("got %q, %v; Jupyter says %q", got, err, want)
	}
}

func TestTheDataFolderIsJupyters(t *testing.T) {
	jupyter := testenv.Program(t, "jupyter")
	for _, pairs := range []string{
		"",
		"XDG_DATA_HOME=/data",
		"JUPYTER_PLATFORM_DIRS=1",
		"JUPYTER_PLATFORM_DIRS=1 XDG_DATA_HOME=/data",
		"JUPYTER_PLATFORM_DIRS=1 JUPYTER_DATA_DIR=/mine",
		// On Linux, only a relative folder tells the two rules apart.
		"JUPYTER_PLATFORM_DIRS=1 XDG_DATA_HOME=relative",
		"JUPYTER_PLATFORM_DIRS= XDG_DATA_HOME=relative",
		"JUPYTER_PLATFORM_DIRS=Off XDG_DATA_HOME=relative",
		"JUPYTER_PLATFORM_DIRS=0.0 XDG_DATA_HOME=relative",
	} {
		t.Run(pairs, func(t *testing.T) {
			setDataVariables(t, pairs)
			requireDataFolder(t, runtime.GOOS, exec.Command(jupyter, "--data-dir"))
		})
	}
}

// The rules of platformdirs for another system can be asked for by name.
func TestThePlatformsDataFolderOnOtherSystems(t *testing.T) {
	python := testenv.Python(t, "platformdirs")
	const script = `
from platformdirs import windows
windows.get_win_folder = windows.get_win_folder_from_env_vars  # in place of asking Windows
from platformdirs.%s as Dirs
print(Dirs("Jupyter", appauthor=False).user_data_dir)`
	for _, c := range []struct{ system, class, pairs string }{
		{"darwin", "macos import MacOS", ""},
		{"darwin", "macos import MacOS", "XDG_DATA_HOME=/data"},
		{"windows", "windows import Windows", "LOCALAPPDATA=/local APPDATA=/roaming"},
	} {
		t.Run(c.system, func(t *testing.T) {
			setDataVariables(t, "JUPYTER_PLATFORM_DIRS=1 "+c.pairs)
			requireDataFolder(t, c.system, exec.Command(python, "-c", fmt.Sprintf(script, c.class)))
		})
	}
}
