package main

import (
	"archive/zip"
	"bytes"
	"errors"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// exported runs a command with -o, and returns what it said and the file, which is nil if it wrote none.
func exported(t *testing.T, name string, args ...string) (file []byte, said string, err error) {
	t.Helper()
	var messages strings.Builder
	path := filepath.Join(t.TempDir(), name)
	root := rootCommand()
	root.SetArgs(append(args, "-o", path))
	root.SetErr(&messages)
	err = root.Execute()
	file, _ = os.ReadFile(path)
	return file, messages.String(), err
}

func TestGalleryCommandsDrawTheirPictures(t *testing.T) {
	example := regexp.MustCompile(`warpbook (chart .*) -o (\S+)`)
	description := regexp.MustCompile(`<desc>(.*)</desc>`)
	t.Chdir("../..")          // The examples are run from the top of a clone.
	untried := chartCommand() // each figure is removed from it as its example is met
	for _, match := range example.FindAllStringSubmatch(testenv.Read(t, "docs/gallery.md"), -1) {
		command := match[0]
		args := strings.Fields(match[1])
		picture := testenv.Read(t, "docs/gallery/"+match[2])
		svg, _, err := exported(t, "figure.svg", args...)
		if err != nil {
			t.Fatalf("%s: %v", command, err)
		}
		// A PNG carries its alt text, which is made from the figure's data.
		alt := html.UnescapeString(string(description.FindSubmatch(svg)[1]))
		if !strings.Contains(picture, alt) {
			t.Errorf("%s draws another figure than the gallery's: %s", command, alt)
		}
		if figure, _, _ := untried.Find(args[1:2]); figure != untried {
			untried.RemoveCommand(figure)
		}
	}
	for _, figure := range untried.Commands() {
		t.Errorf("the gallery has no example of chart %s", figure.Name())
	}
}

func TestChartStyleFlags(t *testing.T) {
	svg, _, err := exported(t, "a.svg", "chart", "occupancy", "--device", "sm_86",
		"--title", "A & B", "--size", "800x600", "--font-size", "14")
	if err != nil {
		t.Fatal(err)
	}
	testenv.Says(t, string(svg), ">A &amp; B</text>", `width="800" height="600"`, "font-size:14px")
}

func TestWrongFigureCallsWriteNothing(t *testing.T) {
	// A call is the name of the file to write, and then the command.
	wantByCall := map[string]string{
		"a.png chart ocupancy --device T4":            "occupancy",
		"a.gif chart occupancy --device T4":           "svg, png",
		"a.png chart occupancy":                       "--device",
		"a.png chart occupancy --device T4 --block 0": "at least 1",
		"a.png chart sm --device T4":                  "--block",
		"a.png chart grid --block 4 --size 800":       "pixels",
		"a.png chart compare T4:many":                 "DEVICE:REGS:SMEM",
		"a.png chart roofline --peak 1":               "--bandwidth",
		"a.png chart waves --device 8.6 --block 32":   "--grid",
		"a.key slides missing.ipynb":                  "pptx, html and pdf",
		"a.pdf slides missing.ipynb":                  "missing.ipynb",
	}
	for call, want := range wantByCall {
		words := strings.Fields(call)
		file, _, err := exported(t, words[0], words[1:]...)
		isMisuse := err != nil && !errors.Is(err, errNegative)
		if !isMisuse || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", call, err, want)
		}
		if file != nil {
			t.Errorf("%s wrote %d bytes", call, len(file))
		}
	}
}

func notebookFile(t *testing.T, cells ...ipynb.Cell) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "lesson.ipynb")
	if err := ipynb.New(cells...).WriteFile(path); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestSlidesRunsOnlyWhatHasNoOutputs(t *testing.T) {
	drawing := ipynb.Cell{Type: ipynb.Code, Source: `import (
	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/gpumodel"
)
charts.Occupancy(gpumodel.MustDevice("T4"), 256, 72, 0)`}
	deck, _, err := exported(t, "deck.pptx", "slides", notebookFile(t, drawing))
	if err != nil {
		t.Fatal(err)
	}
	parts, err := zip.NewReader(bytes.NewReader(deck), int64(len(deck)))
	if err != nil {
		t.Fatal(err)
	}
	isChart := func(part *zip.File) bool { return strings.HasPrefix(part.Name, "ppt/charts/") }
	if !slices.ContainsFunc(parts.File, isChart) {
		t.Error("the deck has no native chart")
	}

	// The word is in two halves, so that finding it proves that the cell ran.
	failing := ipynb.Cell{Type: ipynb.Code, Source: `panic("bro" + "ken")`}
	page, said, err := exported(t, "deck.html", "slides", notebookFile(t, failing))
	if !errors.Is(err, errNegative) || page != nil || !strings.Contains(said, "broken") {
		t.Errorf("a failed cell gives %v and says %q", err, said)
	}
	page, _, _ = exported(t, "deck.html", "slides", notebookFile(t, failing), "--allow-errors")
	testenv.Says(t, string(page), "broken")

	failing.Outputs = []ipynb.Output{{Type: ipynb.Stream, Name: "stdout", Text: "saved earlier"}}
	page, _, _ = exported(t, "deck.html", "slides", notebookFile(t, failing))
	testenv.Says(t, string(page), "saved earlier")
}
