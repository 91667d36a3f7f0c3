package cuda

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/host"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/ir"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/memory"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/warp"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/prose"
)

// Launch is what happened in one launch of a kernel.
type Launch struct {
	Kernel string      `json:"kernel"`
	Report *sim.Report `json:"report"` // findings, coverage, and traffic by buffer
	Output string      `json:"-"`      // what it printed, if it was launched from Go

	GlobalLoadSectors     int `json:"global_load_sectors"`
	GlobalStoreSectors    int `json:"global_store_sectors"`
	SharedLoadWavefronts  int `json:"shared_load_wavefronts"`
	SharedStoreWavefronts int `json:"shared_store_wavefronts"`
	// Profile is the whole launch, line by line.
	Profile *Profile `json:"profile"`
	// Estimate is that of Report: about how long the launch would take on a real card, and why.
	Estimate *sim.Estimate `json:"estimate"`

	program   *Program
	events    []warp.Event // what the warps of the traced blocks did, in order
	eventsCut bool         // the trace grew too long, and stops part-way through its last block
}

func newLaunch(p *Program, ran *warp.Result) *Launch {
	report := sim.ReportOf(ran.Run)
	for i, fault := range ran.Run.Faults {
		report.Findings[i].Cure = cmp.Or(ran.Cure(fault), report.Findings[i].Cure)
	}
	p.quote(report.Findings)
	estimate := report.Estimate
	estimate.Name = ran.Kernel.Name + ran.Shape.CUDA()
	estimate.Text = prose.SourceLine(p.line(estimate.Source, estimate.Line).Text)
	l := &Launch{
		Kernel:                ran.Kernel.Name,
		Report:                report,
		GlobalLoadSectors:     report.Global.Loads.Transactions,
		GlobalStoreSectors:    report.Global.Stores.Transactions,
		SharedLoadWavefronts:  report.Shared.Loads.Transactions,
		SharedStoreWavefronts: report.Shared.Stores.Transactions,
		Estimate:              estimate,
		program:               p,
		events:                ran.Events,
		eventsCut:             ran.EventsCut,
	}
	l.Profile = l.profile("", ran.Lines)
	return l
}

// forgetWriters lets go of the memory that says who wrote each element, and keeps only the totals.
func (l *Launch) forgetWriters() {
	for i, buffer := range l.Report.Buffers {
		full := buffer.Coverage
		l.Report.Buffers[i].Coverage = sim.Coverage{
			Once:   full.Once,
			Twice:  full.Twice,
			Atomic: full.Atomic,
			Never:  full.Never,
			Gaps:   full.Gaps,
		}
	}
}

func (l *Launch) String() string { return l.explain().String() }

// Markdown explains the launch for a notebook.
func (l *Launch) Markdown() string { return l.explain().Markdown() }

func (l *Launch) explain() *prose.Doc {
	var doc prose.Doc
	if l.Output != "" {
		doc.Code(strings.TrimSuffix(l.Output, "\n"))
	}
	doc.Append(sim.ExplanationOf(l.Report))
	if l.Report.OK() {
		doc.Append(l.Profile.explain())
	}
	return &doc
}

// Launch runs one kernel on gpu, without main. A pointer parameter takes a buffer of
// its element type, or nil, and any other a Go number, bool or Dim3. The launch's
// shared memory is the dynamic part, the third argument of <<<>>>. Device variables
// start afresh in each call.
func (p *Program) Launch(gpu *sim.GPU, kernel string, launch gpumodel.Launch, args ...any) (*Launch, error) {
	if gpu == nil {
		return nil, errors.New("Launch needs a GPU, from sim.New")
	}
	code, err := p.deviceCode(gpu.Device())
	if err != nil {
		return nil, err
	}
	loaded := p.loaded
	isFresh := loaded == nil || loaded.gpu != gpu
	if isFresh {
		loaded = p.load(gpu, code)
	}
	if p.answer != nil {
		p.loaded = loaded
	} else {
		defer loaded.machine.Space.Close()
	}
	machine := loaded.machine
	chosen, values, err := p.chooseKernel(code, machine.Space, kernel, withoutFillings(args))
	if err != nil {
		return nil, err
	}
	machine.Do(func() {
		if isFresh {
			machine.InitDevice()
		}
		p.fillConstants(machine.Space, args)
		machine.Launch(chosen, launch, values)
	})
	if machine.Stopped != nil {
		return nil, machine.Stopped
	}
	loaded.latest.Output = string(machine.GPU.Printed)
	return loaded.latest, nil
}

// A loadedProgram is a program's code and device variables on one GPU.
type loadedProgram struct {
	gpu     *sim.GPU
	machine *host.Machine
	latest  *Launch
}

func (p *Program) load(gpu *sim.GPU, code *ir.Program) *loadedProgram {
	loaded := &loadedProgram{gpu: gpu}
	loaded.machine = host.New(host.Config{
		Host:     code,
		Device:   code,
		Settings: sim.SettingsOf(gpu),
		Steps:    DefaultSteps,
		Stdout:   io.Discard,
		Stderr:   io.Discard,
		Fast:     p.fastPaths(),
		Launched: func(ran *warp.Result) { loaded.latest = newLaunch(p, ran) },

		Unconfined: !p.isGraded(),
	})
	return loaded
}

// chooseKernel returns the first kernel of that name that takes the arguments, and the scalars that carry them. If
// none does, the error is that of the last.
func (p *Program) chooseKernel(
	code *ir.Program, space *memory.Space, name string, args []any,
) (*ir.Func, []uint64, error) {
	var mismatch error
	for _, f := range code.Funcs {
		if !isDefinedKernel(f) || f.Name != name {
			continue
		}
		values, err := convertArguments(space, f, args)
		if err == nil {
			return f, values, nil
		}
		mismatch = err
	}
	if mismatch != nil {
		return nil, nil, mismatch
	}
	others := "none"
	if kernels := p.Kernels(); len(kernels) > 0 {
		others = prose.Join(kernels, "and")
	}
	return nil, nil, fmt.Errorf("%s has no kernel `%s`; it has %s", p.name(), name, others)
}
