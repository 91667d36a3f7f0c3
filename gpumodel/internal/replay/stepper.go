package replay

import (
	_ "embed" // for the page
	"errors"
	"fmt"
	"html"
	"strings"

	"github.com/warpbook/warpbook/internal/atomicfile"
	"github.com/warpbook/warpbook/internal/offline"
	"github.com/warpbook/warpbook/internal/prose"
)

var (
	//go:embed stepper.html
	body string
	//go:embed stepper.css
	style string
	//go:embed stepper.js
	script string
)

// About is what a front end knows of a launch that has ended.
type About struct {
	Title    string   // names the launch
	Note     string   // on how to read the steps; it may be empty
	Findings []string // the explanation of each of the run's faults
	// Source returns the text of a cell or a file, or "" if it cannot be had.
	Source func(name string) string
	// HowToChoose is an order to record some blocks, with %s for their numbers.
	HowToChoose string
}

// Stepper replays some blocks of a launch, forwards and backwards. A notebook shows it as one output.
type Stepper struct {
	page    string
	summary string
	err     error // why there is no page
}

// Failed returns a stepper that shows only why there is nothing to replay.
func Failed(format string, args ...any) *Stepper { return &Stepper{err: fmt.Errorf(format, args...)} }

// Stepper returns what was recorded, once the run has finished.
func (r *Recorder) Stepper(about About) *Stepper {
	if problem := r.checkRequest(about.Title); problem != nil {
		return problem
	}
	shown := r.cut()
	if len(shown) == 0 {
		reason := Failed("there is nothing to step through: the chosen blocks of %s took no step", about.Title)
		if len(about.Findings) > 0 {
			reason = Failed("%w\n\n%s", reason.err, about.Findings[0])
		}
		return reason
	}
	kept, taken := 0, 0
	for number, steps := range shown {
		kept += len(steps)
		taken += r.blocks[number].steps
	}
	if kept < taken {
		cut := fmt.Sprintf("Of these blocks' %d steps, %d are kept: "+
			"those near a finding, and each warp's first and last.", taken, kept)
		about.Note = strings.TrimSpace(about.Note + " " + cut)
	}
	page := offline.Page{Title: about.Title, Style: style, Body: body, Script: script, Data: r.word(about, shown)}
	summary := fmt.Sprintf("A stepper through %s of %s, with %s and %s.", prose.Count(len(shown), "block"),
		about.Title, prose.Count(kept, "step"), prose.Count(len(r.moments), "finding"))
	return &Stepper{page: page.HTML(), summary: summary}
}

// checkRequest returns nil if the launch has all the blocks and warps that were asked for.
func (r *Recorder) checkRequest(title string) *Stepper {
	blocks := r.run.Launch.Grid.Count()
	for _, block := range r.request.Blocks {
		if block < 0 || block >= blocks {
			return Failed("there is no block %d to step through: %s has %s, numbered from 0 along x first",
				block, title, prose.Count(blocks, "block"))
		}
	}
	for _, warp := range r.request.Warps {
		if warp < 0 || warp >= r.run.WarpsInBlock() {
			return Failed("there is no warp %d to step through: a block of %s has %s, numbered from 0",
				warp, title, prose.Count(r.run.WarpsInBlock(), "warp"))
		}
	}
	return nil
}

// Err returns why there is nothing to replay, or nil.
func (s *Stepper) Err() error {
	if s == nil || s.err == nil && s.page == "" {
		return errors.New("the stepper is empty; get one from a GPU's Step, or by the Step of a CUDA program's options")
	}
	return s.err
}

func (s *Stepper) String() string {
	if err := s.Err(); err != nil {
		return prose.Capital(strings.TrimSuffix(err.Error(), ".")) + "."
	}
	return s.summary
}

// HTML returns the stepper for a notebook to show.
func (s *Stepper) HTML() string {
	if s.Err() != nil {
		return `<p style="white-space:pre-wrap">` + html.EscapeString(s.String()) + "</p>"
	}
	return offline.Frame(s.page)
}

// Save writes the stepper as one page that works offline. The path must end in .html.
func (s *Stepper) Save(path string) error {
	if err := s.Err(); err != nil {
		return err
	}
	if err := offline.CheckPath(path); err != nil {
		return err
	}
	return atomicfile.Write(path, []byte(s.page), 0o644)
}
