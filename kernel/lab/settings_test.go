package lab

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/internal/testenv"
)

// printLineNumbers prints the setting as JupyterLab's server gives it: the user's own if any, and else the default.
const printLineNumbers = `
import os
from jupyterlab.commands import get_app_dir, get_user_settings_dir
from jupyterlab_server.settings_utils import get_settings
app = get_app_dir()
found, _ = get_settings(os.path.join(app, "settings"), os.path.join(app, "schemas"), get_user_settings_dir(),
                        "@jupyterlab/notebook-extension:tracker")
default = found["schema"]["properties"]["codeCellConfig"]["default"]
print(found["settings"].get("codeCellConfig", default)["lineNumbers"])
`

func TestLineNumbersAreOnUnlessTheUserChose(t *testing.T) {
	python := testenv.Python(t, "jupyterlab")
	const (
		off          = `{"codeCellConfig": {"lineNumbers": false}}`
		offByDefault = `{"@jupyterlab/notebook-extension:tracker": ` + off + `}`
	)
	for _, c := range []struct{ file, text, want string }{
		{"labconfig/default_setting_overrides.json", `{}`, "True"},
		{"labconfig/default_setting_overrides.json", offByDefault, "False"},
		{"labconfig/default_setting_overrides.d/mine.json", offByDefault, "False"},
		{"lab/user-settings/@jupyterlab/notebook-extension/tracker.jupyterlab-settings", off, "False"},
	} {
		config := t.TempDir()
		t.Setenv("JUPYTER_CONFIG_DIR", config)
		writeWithFolders(t, filepath.Join(config, c.file), c.text)
		theirs, err := askFolders(t.Context(), commandLine{python, "-m", "jupyterlab"})
		if err != nil {
			t.Fatal(err)
		}
		ours := t.TempDir()
		if err := writeSettings(ours, theirs); err != nil {
			t.Fatal(err)
		}
		command := exec.Command(python, "-c", printLineNumbers)
		command.Env = append(command.Environ(), settingsVariables(ours)...)
		command.Stderr = t.Output()
		output, err := command.Output()
		if got := strings.TrimSpace(string(output)); got != c.want || err != nil {
			t.Errorf("with %s in %s: got %s, %v", c.text, c.file, got, err)
		}
	}
}
