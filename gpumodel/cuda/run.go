package cuda

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/host"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/warp"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/halt"
	"github.com/warpbook/warpbook/internal/prose"
)

// Limits of a run.
const (
	// DefaultSteps is enough to multiply 1024 × 1024 matrices on both sides. A step
	// is a turn of a host loop or a call; a turn of a warp's loop is 16.
	DefaultSteps = 4_000_000_000
	// MaxLaunches is how many launches a [Result] describes. All are checked.
	MaxLaunches = 10_000
)

// Options are what a program runs with. The zero value is an H100 and no arguments.
type Options struct {
	// GPU is the card, with its segment size, traced blocks and step limit for a block.
	GPU  *sim.GPU
	Args []string // argv, after the program's name
	// Stdout and Stderr take the program's output as it comes. What has no writer is
	// kept in [Result.Output].
	Stdout, Stderr io.Writer
	Steps          int // for the whole program; 0 is DefaultSteps
}

// Result is what a program did.
type Result struct {
	Device     string `json:"device"`
	Output     string `json:"-"`
	ExitStatus int    `json:"exit_status"`
	// Findings are those of every launch, each cause once, and then those of host code.
	Findings    []sim.Finding `json:"findings"`
	Launches    []*Launch     `json:"launches"`
	LaunchCount int           `json:"launch_count"`
	Notes       []string      `json:"notes"` // where the simulator is not a card
}

// Run compiles and runs a whole program on a simulated H100.
func Run(source string) (*Result, error) {
	p, err := Compile("program.cu", source)
	if err != nil {
		return nil, err
	}
	return p.Run(Options{})
}

// Run runs main. The program's own faults are findings. An error means that the
// simulator could not go on, as at a limit; the result then has all until that point.
func (p *Program) Run(options Options) (*Result, error) {
	if !p.HasMain() {
		return nil, errors.New(p.main.Name + " has no `main`; add one that launches the kernel, or launch it from Go")
	}
	if options.GPU == nil {
		options.GPU = sim.New(gpumodel.MustDevice("H100"))
		if owner := halt.RunOf(p); owner != nil {
			halt.RunOf(options.GPU).Sink = owner.Sink
		}
	}
	device, err := p.deviceCode(options.GPU.Device())
	if err != nil {
		return nil, err
	}
	var output strings.Builder
	r := &Result{Device: options.GPU.Device().Name, Findings: []sim.Finding{}, Launches: []*Launch{}, Notes: []string{}}
	c := collector{Result: r, program: p}
	m := host.New(host.Config{
		Host: p.code, Device: device, Settings: sim.SettingsOf(options.GPU), Steps: cmp.Or(int64(options.Steps), DefaultSteps),
		Stdout: cmp.Or(options.Stdout, io.Writer(&output)), Stderr: cmp.Or(options.Stderr, io.Writer(&output)), Launched: c.add,
	})
	m.RunMain(append([]string{"./" + strings.TrimSuffix(p.main.Name, ".cu")}, options.Args...))
	r.Output, r.ExitStatus, r.Findings = output.String(), m.Status, append(r.Findings, m.Findings...)
	r.note(m.ReadClock, "The times that this program measured count the simulator's steps. They are not a GPU's, and say nothing of its speed.")
	r.note(m.LostText, "A kernel printed, but the program ended without waiting for it, so the text is lost, as on a card. Call `cudaDeviceSynchronize()` after the launch.")
	r.note(m.Guessed, "The card's memory size, clock rates, bus width and cache size are not modelled: the program was given an H100's.")
	r.note(m.AskedOccupancy, "The occupancy query counted threads, blocks and shared memory. Registers, which only nvcc knows, may lower it.")
	return r, m.Stopped
}

func (r *Result) note(applies bool, text string) {
	if applies && !slices.Contains(r.Notes, text) {
		r.Notes = append(r.Notes, text)
	}
}

// collector gathers launches within bounds, however many a program makes.
type collector struct {
	*Result
	program *Program
	cells   int // of the launches that still know who wrote each element
}

func (c *collector) add(result *warp.Result) {
	const mostCells = 1 << 22
	c.LaunchCount++
	c.note(result.Ordered, "`"+result.Kernel.Name+"` uses fences or locks, which the simulator does not follow, so its global memory was not checked for races.")
	if c.LaunchCount > MaxLaunches && len(result.Run.Faults) == 0 {
		return
	}
	l := newLaunch(c.program, result)
	for _, f := range l.Report.Findings {
		// A refusal is the host's finding, and only if it goes unchecked.
		if f.Kind != sim.Launch && !slices.ContainsFunc(c.Findings, func(old sim.Finding) bool {
			return old.Kind == f.Kind && old.Source == f.Source && old.Buffer == f.Buffer && slices.Equal(old.Lines, f.Lines)
		}) {
			c.Findings = append(c.Findings, f)
		}
	}
	for _, b := range l.Report.Buffers {
		c.cells += b.Len
	}
	if c.cells > mostCells || c.LaunchCount > host.TracedLaunches {
		l.forgetWriters()
	}
	if c.LaunchCount <= MaxLaunches {
		c.Launches = append(c.Launches, l)
	}
}

// OK reports whether the program ended with status 0 and no finding.
func (r *Result) OK() bool { return r.ExitStatus == 0 && len(r.Findings) == 0 }

func (r *Result) String() string { return r.explain().String() }

// Markdown shows the output and the findings for a notebook.
func (r *Result) Markdown() string { return r.explain().Markdown() }

func (r *Result) explain() *prose.Doc {
	const mostShown = 1 << 16
	var doc prose.Doc
	if r.Output != "" {
		doc.Code(prose.Clip(strings.TrimSuffix(r.Output, "\n"), mostShown))
	}
	for _, f := range r.Findings {
		doc.Append(sim.ExplanationOf(f))
	}
	launches := fmt.Sprint(r.LaunchCount, prose.Agree(r.LaunchCount, " launch", " launches"))
	summary := fmt.Sprintf("The program made %s on the simulated %s, with %s.", launches, r.Device, strings.Replace(" "+prose.Count(len(r.Findings), "finding"), " 0 ", " no ", 1)[1:])
	if r.ExitStatus != 0 {
		summary += fmt.Sprintf(" It ended with status %d.", r.ExitStatus)
	}
	doc.Lines(append([]string{summary}, r.Notes...)...)
	return &doc
}

// FirstLaunches returns the first launch of each kernel.
func (r *Result) FirstLaunches() (first []*Launch) {
	for _, l := range r.Launches {
		if !slices.ContainsFunc(first, func(old *Launch) bool { return old.Kernel == l.Kernel }) {
			first = append(first, l)
		}
	}
	return first
}
