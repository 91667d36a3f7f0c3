package source

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/exercises/trial"
	"github.com/warpbook/warpbook/internal/dialect"
	"github.com/warpbook/warpbook/internal/language"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

const fence = "```"

// A cutter makes cells of a lesson's lines.
type cutter struct {
	lang  language.Language
	cells []ipynb.Cell
	prose []string // the lines that are in no cell yet
	// importsAt is the place of the cell that gophernotes needs, or 0 if the lesson asks for none.
	importsAt int
}

func cellsOf(lines []string, lang language.Language) ([]ipynb.Cell, error) {
	c := cutter{lang: lang}
	for len(lines) > 0 {
		line := lines[0]
		taken := 1
		switch {
		case strings.HasPrefix(line, fence):
			length := slices.Index(lines[1:], fence)
			if length < 0 {
				return nil, errors.New("a fenced block is not closed")
			}
			taken = length + 2
			c.addFenced(lines[:taken])
		case strings.HasPrefix(line, "@"):
			if err := c.carryOut(line); err != nil {
				return nil, err
			}
		case strings.HasPrefix(line, "#"):
			c.endProse()
			c.prose = append(c.prose, line)
		default:
			c.prose = append(c.prose, line)
		}
		lines = lines[taken:]
	}
	c.endProse()
	if c.importsAt > 0 {
		c.cells[c.importsAt].Source = importsFor(c.cells)
	}
	return c.cells, nil
}

// add names a cell after its text, so that an edit to one leaves the ids of the others alone.
func (c *cutter) add(cellType, source string) *ipynb.Cell {
	id := fmt.Sprintf("%.4x", sha256.Sum256([]byte(source)))
	c.cells = append(c.cells, ipynb.Cell{Type: cellType, ID: id, Source: source})
	return &c.cells[len(c.cells)-1]
}

func (c *cutter) endProse() {
	text := strings.TrimSpace(c.lang.Words(strings.Join(c.prose, "\n")))
	c.prose = nil
	if text != "" {
		c.add(ipynb.Markdown, text)
	}
}

// addFenced takes a block with its fences. It is a cell if the first ends with that word.
func (c *cutter) addFenced(block []string) {
	if !strings.HasSuffix(block[0], " cell") {
		c.prose = append(c.prose, block...)
		return
	}
	c.endProse()
	lines := slices.Clone(block[1 : len(block)-1])
	if len(lines) > 0 && strings.HasPrefix(lines[0], "%%cuda") {
		lines[0] = onUsualCard(lines[0])
	}
	c.add(ipynb.Code, strings.Join(lines, "\n"))
}

// onUsualCard has a cell's program run on the course's card, unless its options name another.
func onUsualCard(options string) string {
	if strings.Contains(options, "--device") {
		return options
	}
	return options + " --device T4"
}

func (c *cutter) carryOut(directive string) error {
	c.endProse()
	name, arguments, _ := strings.Cut(directive, " ")
	id, options, _ := strings.Cut(arguments, " ")
	switch name {
	case "@imports":
		c.importsAt = len(c.cells)
		c.add(ipynb.Code, name)
		return nil
	case "@exercise":
		return c.addExercise(id, options, c.lang)
	case "@cuda-exercise":
		return c.addExercise(id, options, language.CUDA)
	}
	return fmt.Errorf("%s is no directive", name)
}

// addExercise adds an exercise's prompt, and then its starter with its check.
func (c *cutter) addExercise(id, options string, lang language.Language) error {
	e, err := exercises.Find(id)
	if err != nil {
		return err
	}
	if options != "" { // The cell then runs as a program too.
		options = onUsualCard(options)
	}
	kind := "Exercise"
	prompt := e.Prompt
	code := fmt.Sprintf("%s\n\nexercises.Check(%q, %s)", e.Starter, id, e.Name)
	if e.CUDAStarter == "" {
		kind = "Predict"
		e.CUDAStarter = trial.Signature{Name: e.Name}.CUDAQuestion()
	}
	if lang == language.CUDA {
		prompt = e.CUDAPrompt
		code = strings.TrimSpace("%%cuda --check "+id+" "+options) + "\n" + e.CUDAStarter
	}
	c.add(ipynb.Markdown, fmt.Sprintf("### %s: %s\n\n%s", kind, e.Title, prompt)).ID = id + "-prompt"
	answer := c.add(ipynb.Code, code)
	answer.ID = id
	answer.Metadata = map[string]any{"tags": []string{"remove-output"}} // A verdict is not for slides.
	return nil
}

// importsFor returns the declaration that imports the packages which some cells use. It always has fmt, with which
// students look into their answers.
func importsFor(cells []ipynb.Cell) string {
	var words []string
	for _, cell := range cells {
		if cell.Type == ipynb.Code {
			words = append(words, dialect.GoWords(cell.Source)...)
		}
	}
	lines := []string{"import (", "\t\"fmt\"", ""}
	for _, pkg := range []string{"charts", "exercises", "gpumodel", "gpumodel/paste", "gpumodel/sim"} {
		if slices.Contains(words, strings.TrimPrefix(pkg, "gpumodel/")) {
			lines = append(lines, fmt.Sprintf("\t%q", "github.com/warpbook/warpbook/"+pkg))
		}
	}
	return strings.Join(append(lines, ")"), "\n")
}
