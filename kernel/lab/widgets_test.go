package lab

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/internal/atomicfile"
	"github.com/warpbook/warpbook/internal/testenv"
)

const widgetsManifest = "labextensions/@jupyter-widgets/jupyterlab-manager/package.json"

func writeWithFolders(t *testing.T, path, text string) {
	t.Helper()
	if err := atomicfile.Write(path, []byte(text), 0o755); err != nil {
		t.Fatal(err)
	}
}

// onlyTools makes an empty folder the whole of PATH, and returns it.
func onlyTools(t *testing.T) string {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in tools are shell scripts")
	}
	tools := t.TempDir()
	t.Setenv("PATH", tools)
	return tools
}

func TestEveryInstallerBringsWidgets(t *testing.T) {
	write(t, filepath.Join(onlyTools(t), "python3"), "#!/bin/sh\n")
	all := installers(t.TempDir())
	if len(all) != 5 {
		t.Errorf("there are %d installers", len(all))
	}
	for _, in := range all {
		if last := in.steps[len(in.steps)-1]; !slices.Contains(last, "jupyterlab_widgets") {
			t.Errorf("%s runs %q", in.tool, last)
		}
	}
}

// fakeInstaller notes its arguments, and puts the widgets' manifest in place.
const fakeInstaller = `#!/bin/sh
PATH=/bin:/usr/bin
echo "ran $*"
mkdir -p "$(dirname "$MANIFEST")"
touch "$MANIFEST"
`

func TestAnOlderEnvironmentGetsWidgets(t *testing.T) {
	for _, c := range []struct{ tool, mark, want string }{
		{tool: "uv", mark: "pyvenv.cfg", want: "ran pip install --python"},
		{tool: "bin/python", mark: "pyvenv.cfg", want: "ran -m pip install"},
		{tool: "mamba", mark: "conda-meta/history", want: "ran install --yes --prefix"},
	} {
		t.Run(c.tool, func(t *testing.T) {
			environment := onlyTools(t)
			t.Setenv("MANIFEST", filepath.Join(environment, "share", "jupyter", widgetsManifest))
			writeWithFolders(t, filepath.Join(environment, c.mark), "")
			add := func() string {
				var progress strings.Builder
				addWidgets(t.Context(), environment, &progress)
				return progress.String()
			}
			testenv.Says(t, add(), "could not be installed", "still picture")

			writeWithFolders(t, filepath.Join(environment, c.tool), fakeInstaller)
			progress := add()
			testenv.Says(t, progress, c.want, " jupyterlab_widgets\n")
			if strings.Contains(progress, "could not") {
				t.Errorf("a success says:\n%s", progress)
			}
			if again := add(); again != "" {
				t.Errorf("the next start says:\n%s", again)
			}
		})
	}
}

func TestMissingWidgetsAreOnlyAWarning(t *testing.T) {
	tools := onlyTools(t)
	data := t.TempDir()
	// As pipx has it: only a link to jupyter-lab is on PATH.
	hidden := t.TempDir()
	write(t, filepath.Join(hidden, "jupyter-lab"), "#!/bin/sh\necho 4.9\n")
	if err := os.Symlink(filepath.Join(hidden, "jupyter-lab"), filepath.Join(tools, "jupyter-lab")); err != nil {
		t.Fatal(err)
	}
	requireSays := func(phrases ...string) {
		t.Helper()
		check := checkJupyter(t.Context())[1]
		testenv.Says(t, check.String(), phrases...)
		if !check.OK {
			t.Error("it is a failure")
		}
	}
	requireSays("warn  widgets: cannot tell")
	write(t, filepath.Join(hidden, "jupyter"), "#!/bin/sh\necho '{\"data\": [\""+data+"\"]}'\n")
	requireSays("warn  widgets", "still picture", "pip install jupyterlab_widgets")
	writeWithFolders(t, filepath.Join(data, widgetsManifest), "{}")
	requireSays("ok    widgets")
}

func TestWidgetsAreFoundWhereJupyterLooks(t *testing.T) {
	testenv.Program(t, "jupyter-lab")
	data := t.TempDir()
	t.Setenv("JUPYTER_PATH", data)
	writeWithFolders(t, filepath.Join(data, widgetsManifest), "{}")
	testenv.Says(t, checkJupyter(t.Context())[1].String(), "ok    widgets")
}
