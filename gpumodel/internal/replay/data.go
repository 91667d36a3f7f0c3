package replay

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/internal/prose"
)

// The types here are what stepper.js is given, and it declares each of them again. They are no stored format: a page
// holds the script that reads it.

const (
	linesAround = 150 // of a source, on each side of a line that ran
	longestLine = 400 // in characters
)

type pageData struct {
	Title    string        `json:"title"`
	Note     string        `json:"note"`
	BlockDim [3]int        `json:"blockDim"`
	Sources  []sourceData  `json:"sources"`
	Blocks   []blockData   `json:"blocks"`
	Findings []findingData `json:"findings"`
	// Columns holds each distinct column of 32 texts, which steps name by its index.
	Columns [][warpSize]string `json:"columns"`
	// The page opens on this block, and follows this warp, or all if it is -1.
	FirstBlock int `json:"firstBlock"`
	FirstWarp  int `json:"firstWarp"`
}

type sourceData struct {
	Name  string         `json:"name"`
	Lines map[int]string `json:"lines"`
}

type blockData struct {
	Name      string     `json:"name"`
	WarpSteps []int      `json:"warpSteps"` // how many each warp took
	Steps     []stepData `json:"steps"`
}

type stepData struct {
	Number       int            `json:"number"`
	NumberInWarp int            `json:"numberInWarp"`
	Warp         int            `json:"warp"`
	Lanes        uint32         `json:"lanes"`
	Source       int            `json:"source"` // -1 if it is not known
	Line         int            `json:"line"`
	Action       Action         `json:"action"`
	Holds        uint32         `json:"holds"`
	Variables    []variableData `json:"variables"`
	Accesses     []accessData   `json:"accesses"`
	MoreAccesses int            `json:"moreAccesses"`
	// Warps is left out if it is as in the step before.
	Warps        []warpData `json:"warps,omitempty"`
	OpensBarrier bool       `json:"opensBarrier"`
}

type variableData struct {
	Name   string `json:"name"`
	Column int    `json:"column"`
}

type accessData struct {
	Verb    string `json:"verb"`
	Column  int    `json:"column"`
	Outside uint32 `json:"outside"`
}

type warpData struct {
	Ended uint32     `json:"ended"`
	Waits []waitData `json:"waits"`
}

type waitData struct {
	Lanes uint32 `json:"lanes"`
	Line  int    `json:"line"` // 0 if it is not known
}

type findingData struct {
	Title   string       `json:"title"`
	Text    string       `json:"text"`
	Moments []momentData `json:"moments"`
	Missing string       `json:"missing"` // why it lacks some
}

type momentData struct {
	Label string `json:"label"`
	Block int    `json:"block"` // an index, as is Step
	Step  int    `json:"step"`
	Lane  int    `json:"lane"`
}

// A wording turns the steps that are shown into a page's data.
type wording struct {
	pageData
	*Recorder
	about    About
	columnOf map[[warpSize]string]int
	placeOf  map[*Step]momentData
}

func (r *Recorder) word(about About, shown map[int][]*Step) pageData {
	size := r.run.Launch.Block
	w := &wording{
		pageData: pageData{
			Title:     about.Title,
			Note:      about.Note,
			BlockDim:  [3]int{size.X, size.Y, size.Z},
			Sources:   []sourceData{},
			Findings:  []findingData{},
			FirstWarp: -1,
		},
		Recorder: r,
		about:    about,
		columnOf: map[[warpSize]string]int{},
		placeOf:  map[*Step]momentData{},
	}
	numbers := slices.Sorted(maps.Keys(shown))
	for _, number := range numbers {
		w.addBlock(number, shown[number])
	}
	for i, fault := range r.run.Faults {
		if r.moments[fault] != nil {
			w.addFinding(fault, about.Findings[i])
		}
	}
	if len(r.request.Blocks) > 0 {
		w.FirstBlock = max(slices.Index(numbers, r.request.Blocks[0]), 0)
	}
	if len(r.request.Warps) > 0 {
		w.FirstWarp = r.request.Warps[0]
	}
	return w.pageData
}

func (w *wording) addBlock(number int, steps []*Step) {
	b := blockData{Name: blockName(w.run.Launch.Grid, number), WarpSteps: w.blocks[number].warpSteps}
	for i, step := range steps {
		w.placeOf[step] = momentData{Block: len(w.Blocks), Step: i}
		worded := w.step(step)
		if i == 0 || &step.warps[0] != &steps[i-1].warps[0] {
			worded.Warps = warpsData(step.warps)
		}
		b.Steps = append(b.Steps, worded)
	}
	w.Blocks = append(w.Blocks, b)
}

func blockName(grid gpumodel.Dim3, number int) string {
	at := engine.Position(grid, number)
	switch {
	case grid.Z > 1:
		return fmt.Sprintf("%d, at (%d, %d, %d)", number, at.X, at.Y, at.Z)
	case grid.Y > 1:
		return fmt.Sprintf("%d, at (%d, %d)", number, at.X, at.Y)
	}
	return fmt.Sprint(number)
}

func (w *wording) step(step *Step) stepData {
	worded := stepData{
		Number:       step.number,
		NumberInWarp: step.numberInWarp,
		Warp:         step.Warp,
		Lanes:        step.Lanes,
		Source:       -1,
		Action:       step.Action,
		Holds:        step.Holds,
		Variables:    []variableData{},
		Accesses:     []accessData{},
		MoreAccesses: step.moreAccesses,
		OpensBarrier: step.opensBarrier,
	}
	if step.Site != nil {
		worded.Source = w.list(step.Site)
		worded.Line = step.Site.Line
	}
	for _, v := range step.Variables {
		worded.Variables = append(worded.Variables, variableData{Name: v.Name, Column: w.column(v.Values.text)})
	}
	for _, a := range step.accesses {
		worded.Accesses = append(worded.Accesses, accessData{
			Verb:    verbs[a.Op],
			Column:  w.column(a.text),
			Outside: a.Outside,
		})
	}
	return worded
}

var verbs = map[engine.Op]string{engine.Load: "read", engine.Store: "wrote", engine.Atomic: "updated"}

func (v *Values) text(lane int) string {
	switch {
	case !hasLane(v.Lanes, lane):
		return ""
	case hasLane(v.Unset, lane):
		return "unset"
	}
	return v.Notation.Text(v.Bits[lane])
}

func (a *Access) text(lane int) string {
	if !hasLane(a.Lanes, lane) {
		return ""
	}
	element := a.Element(lane)
	switch {
	case hasLane(a.Outside, lane):
		return element + ", outside"
	case !hasLane(a.Values.Lanes, lane):
		return element
	}
	return element + " = " + a.Values.text(lane)
}

func (w *wording) column(text func(lane int) string) int {
	var column [warpSize]string
	for lane := range column {
		column[lane] = text(lane)
	}
	if _, isKnown := w.columnOf[column]; !isKnown {
		w.columnOf[column] = len(w.Columns)
		w.Columns = append(w.Columns, column)
	}
	return w.columnOf[column]
}

func warpsData(states []warpState) (warps []warpData) {
	for _, state := range states {
		warp := warpData{Ended: state.ended, Waits: []waitData{}}
		for _, wait := range state.waits {
			worded := waitData{Lanes: wait.lanes}
			if wait.site != nil {
				worded.Line = wait.site.Line
			}
			warp.Waits = append(warp.Waits, worded)
		}
		warps = append(warps, warp)
	}
	return warps
}

// list adds a site's line and those around it to the listing of its source, and returns that source's index.
func (w *wording) list(site *engine.Site) int {
	index := slices.IndexFunc(w.Sources, func(s sourceData) bool { return s.Name == site.Source })
	if index < 0 {
		index = len(w.Sources)
		w.Sources = append(w.Sources, sourceData{Name: site.Source, Lines: map[int]string{}})
	}
	listed := w.Sources[index].Lines
	if _, isListed := listed[site.Line]; isListed {
		return index
	}
	listed[site.Line] = prose.Clip(site.Text, longestLine)
	number := 0
	hasBegun := false
	for line := range strings.Lines(w.about.Source(site.Source)) {
		number++
		hasBegun = hasBegun || strings.TrimSpace(line) != "" // A cell's first lines are blank where its commands stood.
		if hasBegun && site.Line-linesAround <= number && number <= site.Line+linesAround {
			listed[number] = prose.Clip(strings.TrimRight(line, "\r\n"), longestLine)
		}
	}
	return index
}

func (w *wording) addFinding(fault *engine.Fault, explanation string) {
	title, text, _ := strings.Cut(explanation, "\n\n")
	finding := findingData{Title: title, Text: text, Moments: []momentData{}}
	var missing []int // blocks
	add := func(touch engine.Touch, step *Step) {
		place, isShown := w.placeOf[step]
		if !isShown {
			missing = append(missing, touch.Block)
			return
		}
		place.Lane = touch.Thread % warpSize
		place.Label = labelOf(fault, touch)
		finding.Moments = append(finding.Moments, place)
	}
	switch m := w.moments[fault]; {
	case fault.Kind == engine.Refused:
	case fault.Other == nil:
		add(fault.First, m.first)
	case fault.Kind == engine.Race:
		add(*fault.Other, m.other)
		add(fault.First, m.first)
	default:
		add(fault.First, m.first)
		add(*fault.Other, m.other)
	}
	if missing != nil {
		finding.Missing = w.explainMissing(fault, missing)
	}
	w.Findings = append(w.Findings, finding)
}

func labelOf(fault *engine.Fault, touch engine.Touch) string {
	label := fmt.Sprintf("thread %d", touch.Thread)
	if fault.Other == nil || fault.Other.Block != fault.First.Block {
		label += fmt.Sprintf(" of block %d", touch.Block)
	}
	if fault.Kind == engine.Race {
		label += "'s " + nouns[touch.Op]
	}
	return "Go to " + label
}

var nouns = map[engine.Op]string{engine.Load: "read", engine.Store: "write", engine.Atomic: "atomic"}

// explainMissing says why a finding's steps in some blocks are not shown, and how to get them.
func (w *wording) explainMissing(fault *engine.Fault, missing []int) string {
	wouldHelp := slices.ContainsFunc(missing, func(block int) bool { return w.blocks[block] == nil })
	if !wouldHelp {
		return "A step of this finding is not among those recorded. If the run is long, try it on less data."
	}
	blocks := []int{fault.First.Block}
	if fault.Other != nil && fault.Other.Block != fault.First.Block {
		blocks = append(blocks, fault.Other.Block)
	}
	slices.Sort(blocks)
	advice := fmt.Sprintf(w.about.HowToChoose, strings.Join(prose.Numbers(blocks), ","))
	return fmt.Sprintf("Block %d was not recorded. To see this finding, %s.", missing[0], advice)
}
