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
	fenced    = regexp.MustCompile("(?ms)^```(sh|go|toml)\n(.*?)^```")
	inReadme  = regexp.MustCompile("\\| `(warpbook [^`]+)` \\|")
	shellWord = regexp.MustCompile(`"[^"]*"|\S+`)
	link      = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
)

func manual(t *testing.T) []string {
	pages, _ := filepath.Glob("../../docs/*.md")
	if len(pages) == 0 {
		t.Fatal("there are no pages")
	}
	return append(pages, "../../README.md")
}

// Each page's sh blocks run in order in one folder, and its go blocks as one notebook.
func TestTheManualsExamplesRun(t *testing.T) {
	for _, page := range manual(t) {
		if filepath.Base(page) == "gallery.md" {
			continue // TestGalleryCommandsDrawTheirPictures runs these
		}
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			d, text := furnishedDesk(t), testenv.Read(t, page)
			notebook := ipynb.New(ipynb.Cell{Type: ipynb.Code, Source: `import ("github.com/warpbook/warpbook/gpumodel"; "github.com/warpbook/warpbook/gpumodel/sim"; "github.com/warpbook/warpbook/charts"; "github.com/warpbook/warpbook/exercises")`})
			for _, block := range fenced.FindAllStringSubmatch(text, -1) {
				switch language, code := block[1], block[2]; {
				case language == "sh":
					d.runLines(code)
				case language == "toml":
					d.write("results/overrides.toml", "version = 1\n"+code, 0o644)
					d.runLines("warpbook grade submissions.zip --assignment lab1.toml -o results")
					testenv.Says(t, testenv.Read(t, filepath.Join(d.dir, "results/grades.csv")), "graded,1.5")
				case !strings.Contains(code, "slides.Deck"): // which is for programs, and has an Example
					notebook.Cells = append(notebook.Cells, ipynb.Cell{Type: ipynb.Code, Source: code})
				}
			}
			if filepath.Base(page) == "README.md" {
				for _, command := range inReadme.FindAllStringSubmatch(text, -1) {
					d.runLines(command[1])
				}
			}
			if err := notebook.WriteFile(filepath.Join(d.dir, "page.ipynb")); err != nil {
				t.Fatal(err)
			}
			d.warpbook(0, "run", "page.ipynb")
		})
	}
}

// furnishedDesk has the files that the manual's examples name.
func furnishedDesk(t *testing.T) desk {
	d := newDesk(t)
	d.warpbook(0, "course", ".")
	d.write("kernels.csv", "device,block,regs,smem\nT4,256,32,0\n", 0o644)
	d.write("export.csv", "Student,ID,SIS User ID,SIS Login ID,Section,Lab 1 (7710)\n\"Quill, Ada\",4021,,aq,A,\n", 0o644)
	d.write("submissions.zip/quillada_4021_1_lab1.go", "// No answers yet.", 0o644)
	return d
}

func (d desk) runLines(lines string) {
	for line := range strings.Lines(lines) {
		command, comment, _ := strings.Cut(line, " # ")
		var args []string
		for _, word := range shellWord.FindAllString(command, -1) {
			if matches, _ := filepath.Glob(filepath.Join(d.dir, word)); strings.Contains(word, "*") {
				args = append(args, matches...)
			} else {
				args = append(args, strings.Trim(word, `"`))
			}
		}
		if len(args) == 0 || args[0] != "warpbook" {
			d.t.Errorf("an sh block must hold only warpbook commands, not %q", line)
		} else if strings.Contains(comment, "status 1") {
			d.warpbook(1, args[1:]...)
		} else {
			d.warpbook(0, args[1:]...)
		}
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	for _, page := range manual(t) {
		for _, match := range link.FindAllStringSubmatch(fenced.ReplaceAllString(testenv.Read(t, page), ""), -1) {
			target := page
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			if _, err := os.Stat(target); err != nil || match[2] != "" && !slices.Contains(anchors(testenv.Read(t, target)), match[2]) {
				t.Errorf("%s: the link %s is broken", page, match[0])
			}
		}
	}
}

func anchors(page string) (found []string) {
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		found = append(found, strings.ReplaceAll(regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return found
}
