package cuda

import (
	"cmp"
	"errors"
	"io"
	"maps"
	"path"
	"runtime"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/diagnose"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/host"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/warp"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/halt"
)

// Limits of a run.
const (
	// DefaultSteps is the limit of a run that is given none. A step is a turn of a host loop or a call; a turn of a
	// warp's loop is 16. Against this limit, the steps that the simulator takes in bulk count for an eighth.
	DefaultSteps = 4_000_000_000
	// MaxLaunches is how many launches a [Result] describes. All are checked.
	MaxLaunches = 10_000
)

// Options are what a program runs with. The zero value is an H100, with no arguments, input or files.
type Options struct {
	// GPU is the card, with its segment size, traced blocks and step limit for a block.
	GPU  *sim.GPU
	Name string   // argv[0]; "" is "./add" for add.cu
	Args []string // argv, after the program's name
	// Stdout and Stderr take the program's output as it comes. What has no writer is
	// kept in [Result.Output].
	Stdout, Stderr io.Writer
	Steps          int // for the whole program, each counted in full; 0 is [DefaultSteps]
	// Stdin is the program's standard input; nil is an empty one. It is read only when the program reads, and what was
	// printed before that is written first.
	Stdin io.Reader
	// Files is the program's working folder. Without one, no file can be opened.
	Files *Files
	// Untraced says that no figure will need a launch's trace. Launches of few blocks then run several times as fast.
	Untraced bool
	// Step, unless it is nil, has a launch recorded for [Result.Stepper].
	Step *Step
}

// Run compiles and runs a whole program on a simulated H100.
func Run(source string) (*Result, error) {
	// Cells get a twin of this that shows progress, in kernel/internal/session.
	p, err := Compile("program.cu", source)
	if err != nil {
		return nil, err
	}
	return p.Run(Options{})
}

// Run runs main. The program's own faults are findings. An error means that the
// simulator could not go on, as at a limit; the result then has all until that point.
func (p *Program) Run(options Options) (*Result, error) {
	fast := p.fastPaths()
	fast.Discounts = options.Steps == 0
	return p.run(options, fast)
}

func (p *Program) fastPaths() *host.FastPaths {
	fast := new(host.FastPaths)
	if !p.isGraded() {
		fast.WholeBlocks.Cores = runtime.GOMAXPROCS(0)
		fast.Discounts = true
	}
	return fast
}

// run takes no fast path if fast is nil.
func (p *Program) run(options Options, fast *host.FastPaths) (*Result, error) {
	if !p.HasMain() {
		return nil, errors.New(p.name() + " has no `main`; add one that launches the kernel, or launch it from Go")
	}
	gpu := options.GPU
	if gpu == nil {
		gpu = p.defaultGPU()
	}
	deviceCode, err := p.deviceCode(gpu.Device())
	if err != nil {
		return nil, err
	}
	// The lists are empty and not nil, so that JSON shows them as [].
	result := &Result{
		Device:   gpu.Device().Name,
		Findings: []sim.Finding{},
		Launches: []*Launch{},
		Notes:    []string{},
	}
	launches := collector{result: result, program: p, kernels: map[*ir.Func]bool{}}
	launches.stepping = newStepping(options.Step, result)
	settings := sim.SettingsOf(gpu)
	if options.Untraced {
		settings.TraceBlocks = []int{}
	}
	var output strings.Builder
	machine := p.newMachine(host.Config{
		Host:     p.code,
		Device:   deviceCode,
		Settings: settings,
		Steps:    cmp.Or(int64(options.Steps), DefaultSteps),
		Stdout:   cmp.Or[io.Writer](options.Stdout, &output),
		Stderr:   cmp.Or[io.Writer](options.Stderr, &output),
		Stdin:    options.Stdin,
		Folder:   options.Files.workingFolder(),
		Sources:  slices.Collect(maps.Keys(p.tree.files)),
		Fast:     fast,
		Launched: launches.add,

		Unconfined: !p.isGraded(),
	})
	defer machine.Space.Close()
	if launches.stepping != nil {
		machine.GPU.NewRecorder = launches.stepping.newRecorder
	}
	command := cmp.Or(options.Name, "./"+strings.TrimSuffix(p.name(), path.Ext(p.name())))
	machine.RunMain(append([]string{command}, options.Args...))
	if p.audit != nil {
		p.audit.finish(machine)
	}

	result.Output = output.String()
	result.addOutcome(machine.Outcome, gpu.Device())
	p.quote(result.Findings)
	if launches.stepping != nil {
		result.Stepper = launches.stepping.finish()
	}
	return result, machine.Stopped
}

// newMachine joins a machine to the program's audit, if it has one.
func (p *Program) newMachine(config host.Config) *host.Machine {
	if p.audit == nil {
		return host.New(config)
	}
	config.Auditor = p.audit
	config.SlowClock = p.audit.job.SlowClock
	machine := host.New(config)
	p.audit.space = machine.Space
	return machine
}

// defaultGPU returns an H100 that shows its progress where the program does.
func (p *Program) defaultGPU() *sim.GPU {
	gpu := sim.New(gpumodel.MustDevice("H100"))
	if owner := halt.RunOf(&p.runHandle); owner != nil {
		halt.RunOf(gpu).Sink = owner.Sink
	}
	return gpu
}

// maxCellsWithWriters is for how many elements, over all its launches, a result remembers which thread wrote each.
const maxCellsWithWriters = 1 << 22

// collector adds launches to a result. It keeps the result's size within bounds, however many a program makes.
type collector struct {
	result   *Result
	program  *Program
	kernels  map[*ir.Func]bool // that have been launched
	cells    int               // the elements in the buffers of all the launches so far
	stepping *stepping         // or nil
}

func (c *collector) add(ran *warp.Result) {
	r := c.result
	if ran.ByLibrary() {
		c.addLibraryLaunch(ran)
		return
	}
	r.LaunchCount++
	if !c.kernels[ran.Kernel] {
		c.kernels[ran.Kernel] = true
		if note := diagnose.SharedAliases(ran.Kernel); note != "" {
			r.addNote(note)
		}
	}
	audit := c.program.audit
	described := r.LaunchCount <= MaxLaunches && audit == nil
	isSound := len(ran.Run.Faults) == 0 && ran.Run.UnfencedLock == nil && ran.Run.Unchecked == nil
	if !described && isSound && audit == nil && ran.Recorder == nil {
		ran.Run.ForgetWriters()
		return
	}
	launch := newLaunch(c.program, ran)
	if audit != nil {
		audit.add(ran, launch)
	}
	if c.stepping != nil {
		c.stepping.add(ran, launch)
	}
	for _, finding := range launch.Report.Findings {
		// A refusal is the host's finding, and only if it goes unchecked.
		if finding.Kind != sim.Launch {
			r.addFinding(finding)
		}
	}
	for _, note := range slices.Concat(launch.Report.Notes, ran.Notes) {
		r.addNote(note)
	}
	for _, buffer := range launch.Report.Buffers {
		c.cells += buffer.Len
	}
	if !described || c.cells > maxCellsWithWriters || r.LaunchCount > host.TracedLaunches {
		launch.forgetWriters()
		ran.Run.ForgetWriters()
	}
	if described {
		r.Launches = append(r.Launches, launch)
	}
}

// addLibraryLaunch adds only the findings and the notes of a launch that Thrust made.
func (c *collector) addLibraryLaunch(ran *warp.Result) {
	for _, note := range ran.Notes {
		c.result.addNote(note)
	}
	audit := c.program.audit
	if len(ran.Run.Faults) == 0 && audit == nil {
		return
	}
	launch := newLaunch(c.program, ran)
	if audit != nil {
		audit.add(ran, launch)
	}
	for _, finding := range launch.Report.Findings {
		if finding.Kind != sim.Launch {
			finding.Message += "\nThis happened in a kernel that Thrust launched, which shares out the elements itself."
			c.result.addFinding(finding)
		}
	}
}
