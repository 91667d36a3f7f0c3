package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

var (
	// fencedBlock captures a block's language and its code.
	fencedBlock = regexp.MustCompile("(?ms)^```(sh|go|toml)\n(.*?)^```")
	// commandInTable captures a command that fills a cell of a table.
	commandInTable = regexp.MustCompile("\\| `(warpbook [^`]+)` \\|")
	shellWord      = regexp.MustCompile(`"[^"]*"|\S+`)
	// localLink captures a link's file and its anchor, either of which may be empty.
	localLink = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
)

// manual returns the paths of its pages.
func manual(t *testing.T) []string {
	return append(testenv.Glob(t, "../../docs/*.md"), "../../README.md")
}

func TestTheManualsExamplesRun(t *testing.T) {
	for _, page := range manual(t) {
		if filepath.Base(page) == "gallery.md" {
			continue // TestGalleryCommandsDrawTheirPictures runs these
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			runExamples(t, page)
		})
	}
}

// assumedImports are those that the manual's Go examples leave out.
const assumedImports = `import (
	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
)`

// runExamples runs a page's sh blocks in order in one folder, and its go blocks as one notebook.
func runExamples(t *testing.T, page string) {
	d := furnishedDesk(t)
	text := testenv.Read(t, page)
	notebook := ipynb.New(ipynb.Cell{Type: ipynb.Code, Source: assumedImports})
	for _, block := range fencedBlock.FindAllStringSubmatch(text, -1) {
		language := block[1]
		code := block[2]
		switch language {
		case "sh":
			d.runLines(code)
		case "toml":
			d.tryTOML(code)
		case "go":
			if !strings.Contains(code, "slides.Deck") { // which is for programs, and has an Example
				notebook.Cells = append(notebook.Cells, ipynb.Cell{Type: ipynb.Code, Source: code})
			}
		}
	}
	if filepath.Base(page) == "README.md" {
		commands := commandInTable.FindAllStringSubmatch(text, -1)
		if len(commands) == 0 {
			t.Error("no command was found in the README's table")
		}
		for _, command := range commands {
			d.runLines(command[1])
		}
	}
	if err := notebook.WriteFile(filepath.Join(d.dir, "page.ipynb")); err != nil {
		t.Fatal(err)
	}
	d.warpbook(0, "run", "page.ipynb")
}

// tryTOML requires an example of an exercise to be released, and one of overrides to change a mark.
func (d desk) tryTOML(example string) {
	file := "version = 1\n" + example
	switch {
	case strings.HasPrefix(example, "version"):
		file = example
	case strings.HasPrefix(example, "[[exercise.criterion]]"):
		lab := testenv.Read(d.t, filepath.Join(d.dir, "transpose/transpose.toml"))
		d.write("transpose/more.toml", strings.Replace(lab, "points = 10", "points = 20", 1)+example, 0o644)
		d.warpbook(0, "release", "transpose/more.toml", "-o", "more")
		return
	}
	if strings.Contains(example, "[[exercise]]") {
		d.write("example.toml", file, 0o644)
		d.warpbook(0, "release", "example.toml")
		return
	}
	d.write("results/overrides.toml", file, 0o644)
	d.runLines("warpbook grade submissions.zip --assignment lab1.toml -o results")
	testenv.Says(d.t, testenv.Read(d.t, filepath.Join(d.dir, "results/grades.csv")), "graded,1.5")
}

// furnishedDesk has the files that the manual's examples name.
func furnishedDesk(t *testing.T) desk {
	d := newDesk(t)
	d.warpbook(0, "course", ".")
	d.write("class.csv", "login\nada\nbo\n", 0o644)
	d.write("kernels.csv", "device,block,regs,smem\nT4,256,32,0\n", 0o644)
	d.write("export.csv", "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (7710)\n"+
		"\"Quill, Ada\",4021,,aq,A,\n", 0o644)
	d.write("submissions.zip/quillada_4021_1_lab1.go", "// No answers yet.", 0o644)
	return d
}

// runLines runs a command a line. Each must succeed, unless its comment says "status 1".
func (d desk) runLines(lines string) {
	for line := range strings.Lines(lines) {
		command, comment, _ := strings.Cut(line, " # ")
		words := d.expand(command)
		if len(words) == 0 || words[0] != "warpbook" {
			d.t.Errorf("an sh block must hold only warpbook commands, not %q", line)
			continue
		}
		status := 0
		if strings.Contains(comment, "status 1") {
			status = exitNegative
		}
		d.warpbook(status, words[1:]...)
	}
}

// expand splits a command into words as a shell would, with its double quotes and its *.
func (d desk) expand(command string) []string {
	var words []string
	for _, word := range shellWord.FindAllString(command, -1) {
		if strings.Contains(word, "*") {
			words = append(words, testenv.Glob(d.t, filepath.Join(d.dir, word))...)
		} else {
			words = append(words, strings.Trim(word, `"`))
		}
	}
	return words
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	for _, page := range manual(t) {
		withoutCode := fencedBlock.ReplaceAllString(testenv.Read(t, page), "")
		for _, link := range localLink.FindAllStringSubmatch(withoutCode, -1) {
			if !leadsSomewhere(t, page, link[1], link[2]) {
				t.Errorf("%s: the link %s is broken", page, link[0])
			}
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	_, table, _ := strings.Cut(testenv.Read(t, "../../README.md"), "## Manual")
	for _, page := range testenv.Glob(t, "../../docs/*.md") {
		if name := filepath.Base(page); !strings.Contains(table, "(docs/"+name+")") {
			t.Errorf("the README's table lacks %s", name)
		}
	}
}

func leadsSomewhere(t *testing.T, page, file, anchor string) bool {
	target := page
	if file != "" {
		target = filepath.Join(filepath.Dir(page), file)
	}
	if _, err := os.Stat(target); err != nil {
		return false
	}
	return anchor == "" || slices.Contains(anchors(testenv.Read(t, target)), anchor)
}

// anchors returns the names that GitHub gives to a page's headings.
func anchors(page string) []string {
	heading := regexp.MustCompile(`(?m)^#+ (.*)`)
	punctuation := regexp.MustCompile(`[^\w -]`)
	var found []string
	for _, match := range heading.FindAllStringSubmatch(page, -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(match[1]), "")
		found = append(found, strings.ReplaceAll(words, " ", "-"))
	}
	return found
}
