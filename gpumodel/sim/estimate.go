package sim

import (
	"fmt"
	"math"
	"strconv"

	"github.com/warpbook/warpbook/gpumodel/internal/engine"
	"github.com/warpbook/warpbook/gpumodel/internal/timing"
	"github.com/warpbook/warpbook/internal/prose"
)

// Need is one thing that a launch needs of a card, and that takes time.
type Need string

// The needs. Their values are the short names that a JSON report gives.
const (
	NeedLaunch       Need = "launch"       // what any launch takes, however little it does
	NeedBlocks       Need = "blocks"       // starting them
	NeedInstructions Need = "instructions" // issuing them
	NeedBandwidth    Need = "bandwidth"    // of global memory
	NeedSectors      Need = "sectors"      // passing them through the caches, which is slower if they are scattered
	NeedBanks        Need = "banks"        // shared memory's wavefronts, which bank conflicts multiply
	NeedAtomics      Need = "atomics"      // that meet on an address, and take turns
	NeedWaiting      Need = "waiting"      // for loads and results, with too few other warps to fill the time
	NeedLongestWarp  Need = "longest_warp" // which the launch cannot outrun
)

// Title names the need in a few words, as in "memory bandwidth".
func (n Need) Title() string {
	for _, words := range needs {
		if words.need == n {
			return words.title
		}
	}
	return string(n)
}

// Estimate is about how long a launch would take on a real card, and why. Times are rounded to two digits.
type Estimate struct {
	Name string `json:"-"` // of the launch, in a [Comparison]
	Card string `json:"-"`
	// Microseconds is 0 if the card's rates are not known.
	Microseconds float64 `json:"microseconds,omitzero"`
	// Relative is how many times as long it takes as an empty launch. Any card has that.
	Relative float64 `json:"relative"`
	Bound    Need    `json:"bound"` // the need that takes longest

	// These are of the line that needs most of that, if one is known.
	Source string `json:"source,omitzero"`
	Line   int    `json:"line,omitzero"`
	Text   string `json:"text,omitzero"`

	Advice string      `json:"advice"` // what to try
	Bounds []TimeBound `json:"bounds"` // one for each need, in the order of the constants
	// Checked says that the estimate has been compared with a real card of this kind.
	Checked bool `json:"checked"`

	// Unfinished says that the launch was refused or stopped. The estimate covers only what ran.
	Unfinished bool `json:"unfinished,omitzero"`

	nanoseconds float64
	assumedSMs  int  // if the card's are not known
	onlyCounts  bool // the kernel is in Go, so its arithmetic is not counted
}

// TimeBound is the time that one need alone would take. A launch cannot be quicker than that.
type TimeBound struct {
	Need         Need    `json:"name"`
	Microseconds float64 `json:"microseconds,omitzero"` // as in [Estimate]
	Relative     float64 `json:"relative"`
	Working      string  `json:"working"` // the count and the rate that give it

	nanoseconds float64
	factors     []factor
}

func newEstimate(run *engine.Run) *Estimate {
	t := timing.Of(run)
	rounded := func(nanoseconds float64) (microseconds, relative float64) {
		relative = twoDigits(nanoseconds / t.Bounds[timing.Launching].Nanoseconds)
		if t.IsGuessed {
			return 0, relative
		}
		return twoDigits(nanoseconds / 1000), relative
	}
	e := &Estimate{
		Name:        run.Launch.CUDA(),
		Card:        run.Device.Name,
		Bound:       needs[t.Binding].need,
		Advice:      needs[t.Binding].advice(t),
		Checked:     t.IsChecked(),
		nanoseconds: t.Nanoseconds,
		onlyCounts:  !run.Lockstep,
	}
	e.Microseconds, e.Relative = rounded(t.Nanoseconds)
	if t.GuessedSMs {
		e.assumedSMs = t.SMs
	}
	if run.BlocksDone < max(run.Launch.Grid.Count(), 1) {
		e.Unfinished = true
		e.Advice = "The launch did not run to its end, so this covers only what ran. Mend its finding first."
	}
	if line := t.Bounds[t.Binding].Line; line != nil {
		e.Source, e.Line, e.Text = line.Site.Source, line.Site.Line, prose.SourceLine(line.Site.Text)
	}
	for kind, words := range needs {
		bound := TimeBound{Need: words.need, nanoseconds: t.Bounds[kind].Nanoseconds, Working: "none"}
		bound.Microseconds, bound.Relative = rounded(bound.nanoseconds)
		if bound.nanoseconds > 0 {
			bound.Working = words.working(t, t.Bounds[kind])
		}
		bound.factors = words.factors(t, t.Bounds[kind])
		e.Bounds = append(e.Bounds, bound)
	}
	return e
}

func twoDigits(x float64) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', 1, 64), 64)
	return rounded
}

// about writes a number to two digits, as in "0.35", "4,200" or "17 million".
func about(x float64) string {
	x = twoDigits(x)
	switch {
	case x >= 1e9:
		return about(x/1e9) + " billion"
	case x >= 1e6:
		return about(x/1e6) + " million"
	case x >= 1e3:
		return fmt.Sprintf("%d,%03d", int(x)/1000, int(math.Round(x))%1000)
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// duration writes a time, or, if the card's rates are not known, how many empty launches it equals.
func duration(microseconds, relative float64) string {
	switch {
	case relative == 0:
		return "0"
	case microseconds == 0 && relative < 0.01:
		return "< 0.01×"
	case microseconds == 0:
		return about(relative) + "×"
	case microseconds < 0.1:
		return "< 0.1 µs"
	case microseconds >= 1e6:
		return about(microseconds/1e6) + " s"
	case microseconds >= 1e3:
		return about(microseconds/1e3) + " ms"
	}
	return about(microseconds) + " µs"
}

// Time writes the estimate with its unit, as in "17 µs". If the card's rates are not known, it gives Relative, as
// "8.5×".
func (e *Estimate) Time() string { return duration(e.Microseconds, e.Relative) }

// Time is like [Estimate.Time].
func (b TimeBound) Time() string { return duration(b.Microseconds, b.Relative) }

func (e *Estimate) bound(need Need) TimeBound {
	for _, b := range e.Bounds {
		if b.Need == need {
			return b
		}
	}
	return TimeBound{}
}

// place says where the need that binds is greatest, or is empty.
func (e *Estimate) place() string {
	if e.Line == 0 {
		return ""
	}
	place := fmt.Sprintf("Line %d adds most to that", e.Line)
	if e.Text == "" {
		return place + "."
	}
	return fmt.Sprintf("%s: %s", place, prose.CodeSpan(e.Text))
}

// caveats say how far the estimate can be trusted.
func (e *Estimate) caveats() (caveats []string) {
	switch {
	case e.Microseconds == 0:
		caveats = append(caveats, "This card's rates are not known, so the estimate gives only ratios: "+
			"1× is the time of an empty launch.")
	case !e.Checked:
		caveats = append(caveats, "The estimate was checked against an H100, and not against this card.")
	}
	if e.assumedSMs > 0 {
		caveats = append(caveats, fmt.Sprintf("It is taken to have %d SMs.", e.assumedSMs))
	}
	if e.onlyCounts {
		caveats = append(caveats, "Of a Go kernel it counts the accesses, but not the arithmetic.")
	}
	return caveats
}

// summary gives the estimate in a few sentences.
func (e *Estimate) summary() []string {
	lead := fmt.Sprintf("Estimated time: about %s, bound by %s.", e.Time(), e.Bound.Title())
	if e.Bound == NeedLaunch {
		lead = fmt.Sprintf("Estimated time: about %s, most of which any launch takes.", e.Time())
	}
	return append([]string{lead, e.place(), e.Advice}, e.caveats()...)
}

func (e *Estimate) String() string { return e.explain().String() }

// Markdown shows the working for a notebook.
func (e *Estimate) Markdown() string { return e.explain().Markdown() }

func (e *Estimate) explain() *prose.Doc {
	var doc prose.Doc
	summary := e.summary()
	doc.Lead("%s", summary[0])
	doc.Lines(summary[1:]...)
	rows := [][]string{{"Need", "Alone it takes", "Working"}}
	for _, b := range e.Bounds {
		rows = append(rows, prose.Row(prose.Capital(b.Need.Title()), b.Time(), b.Working))
	}
	doc.Table(rows)
	doc.Say("%s", howBoundsAdd)
	return &doc
}

const howBoundsAdd = "A card meets these needs side by side. " +
	"The estimate is the launch itself, plus the largest bound, plus a quarter of the others. " +
	"The last two measure the same time, so only one of them counts."
