package lab

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/warpbook/warpbook/internal/testenv"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
		t.Fatal(err)
	}
}

func TestAnUpgradeKeepsTheStudentsEdits(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "mön cours")
	// upgrade hands out two notebooks that each hold edition. want lists every notebook then, as NAME=TEXT.
	upgrade := func(edition, want string) {
		t.Helper()
		file := &fstest.MapFile{Data: []byte(edition)}
		if _, err := CopyCourse(fstest.MapFS{"a.ipynb": file, "b.ipynb": file}, folder, t.Output()); err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, path := range testenv.Glob(t, filepath.Join(folder, "*.ipynb")) {
			name := strings.TrimSuffix(filepath.Base(path), ".ipynb")
			got = append(got, name+"="+testenv.Read(t, path))
		}
		if strings.Join(got, " ") != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	}
	upgrade("1", "a=1 b=1")
	write(t, filepath.Join(folder, "a.ipynb"), "mine")
	upgrade("1", "a=mine b=1")
	// A record as version 1 of the format has it.
	write(t, filepath.Join(folder, recordName),
		`{"version": 1, "files": {"b.ipynb": "6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b"}}`)
	upgrade("2", "a-new=2 a=mine b=2")
	write(t, filepath.Join(folder, "a-new.ipynb"), "also")
	upgrade("3", "a-new=also a-new2=3 a=mine b=3")
	write(t, filepath.Join(folder, recordName), "damaged")
	upgrade("3", "a-new=also a-new2=3 a=mine b=3")
}

// fakeMamba makes an environment, in its fourth argument, whose Python only prints a version.
const fakeMamba = `#!/bin/sh
PATH=/bin:/usr/bin
mkdir -p "$4/bin"
printf '#!/bin/sh\necho 4.9' >"$4/bin/python"
chmod +x "$4/bin/python"
`

func TestTheFirstToolThatWorksInstallsJupyter(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the stand-in tools are shell scripts")
	}
	tools := t.TempDir()
	t.Setenv("PATH", tools)
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "JUPYTER_DATA_DIR"} {
		t.Setenv(name, t.TempDir())
	}
	_, err := installJupyter(t.Context(), t.Output())
	testenv.Says(t, fmt.Sprint(err), "Install uv", "warpbook run")

	write(t, filepath.Join(tools, "uv"), "#!/bin/sh\nexit 1\n")
	write(t, filepath.Join(tools, "mamba"), fakeMamba)
	var progress strings.Builder
	if _, err := installJupyter(t.Context(), &progress); err != nil {
		t.Fatal(err)
	}
	testenv.Says(t, progress.String(), "uv could not install it", "Installing it with mamba")
	if _, version := findJupyter(t.Context()); version != "4.9" {
		t.Errorf("found version %q", version)
	}
	if removed, err := Uninstall(""); len(removed) != 1 || err != nil {
		t.Errorf("removed %q, %v", removed, err)
	}
	if command, _ := findJupyter(t.Context()); command != nil {
		t.Errorf("%q is still there", command)
	}
}

func TestLabOpensWhereTheStudentLeftOff(t *testing.T) {
	folder := t.TempDir()
	edition := &fstest.MapFile{Data: []byte(`{"metadata": {"warpbook": {"language": "cuda"}}}`)}
	course := fstest.MapFS{indexName: edition, "01-a.ipynb": edition, "02-b.ipynb": edition}
	names, err := CopyCourse(course, folder, t.Output())
	if err != nil {
		t.Fatal(err)
	}
	saved := time.Now().Add(-time.Hour) // so that the lessons which were only handed out are the newest
	for _, step := range []struct{ saves, opens string }{
		{indexName, indexName},
		{"02-b.ipynb", "02-b.ipynb"},
		{"01-a.ipynb", "01-a.ipynb"},
		{indexName, "01-a.ipynb"},
		{"Untitled.ipynb", "01-a.ipynb"},
		{"02-b-new.ipynb", "02-b-new.ipynb"},
	} {
		path := filepath.Join(folder, step.saves)
		write(t, path, "mine")
		saved = saved.Add(time.Minute)
		if err := os.Chtimes(path, saved, saved); err != nil {
			t.Fatal(err)
		}
		if opens := notebookToOpen(course, names, folder); opens != step.opens {
			t.Errorf("after %s was saved, it opens %s, want %s", step.saves, opens, step.opens)
		}
	}

	if found := EnclosingCourse(filepath.Join(folder, "notes", "week 1")); found != folder {
		t.Errorf("from inside it, the course is %q", found)
	}
	if found := EnclosingCourse(filepath.Dir(folder)); found != "" {
		t.Errorf("from outside it, the course is %q", found)
	}
	if language := LanguageOf(folder); language != "cuda" {
		t.Errorf("the language is %q", language)
	}
}
