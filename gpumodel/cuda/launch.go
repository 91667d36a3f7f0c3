package cuda

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/arith"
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

	program   *Program
	events    []warp.Event
	eventsCut bool
}

func newLaunch(p *Program, result *warp.Result) *Launch {
	report := sim.ReportOf(result.Run)
	l := &Launch{
		Kernel: result.Kernel.Name, Report: report, program: p, events: result.Events, eventsCut: result.EventsCut,
		GlobalLoadSectors: report.Global.Loads.Transactions, GlobalStoreSectors: report.Global.Stores.Transactions,
		SharedLoadWavefronts: report.Shared.Loads.Transactions, SharedStoreWavefronts: report.Shared.Stores.Transactions,
	}
	l.Profile = l.profile("", result.Lines)
	return l
}

// forgetWriters lets go of the memory that says who wrote each element.
func (l *Launch) forgetWriters() {
	for i, b := range l.Report.Buffers {
		c := b.Coverage
		l.Report.Buffers[i].Coverage = sim.Coverage{Once: c.Once, Twice: c.Twice, Atomic: c.Atomic, Never: c.Never, Gaps: c.Gaps}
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
	if doc.Append(sim.ExplanationOf(l.Report)); l.Report.OK() {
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
	var l *Launch
	m := host.New(host.Config{
		Host: code, Device: code, Settings: sim.SettingsOf(gpu), Steps: DefaultSteps, Stdout: io.Discard, Stderr: io.Discard,
		Launched: func(result *warp.Result) { l = newLaunch(p, result) },
	})
	err = fmt.Errorf("%s has no kernel `%s`; it has %s", p.main.Name, kernel, prose.Join(orNone(p.Kernels()), "and"))
	for _, f := range code.Funcs {
		if !f.Kernel || f.Body == nil || f.Name != kernel {
			continue
		}
		var values []uint64
		if values, err = arguments(m.Space, f, args); err == nil {
			if m.Do(func() { m.Prepare(); m.Launch(f, launch, values) }); m.Stopped != nil {
				return nil, m.Stopped
			}
			l.Output = string(m.GPU.Printed)
			return l, nil
		}
	}
	return nil, err
}

func orNone(names []string) []string {
	if len(names) == 0 {
		return []string{"none"}
	}
	return names
}

func arguments(space *memory.Space, kernel *ir.Func, args []any) ([]uint64, error) {
	params := kernel.Type.Params
	if len(args) != len(params) {
		return nil, fmt.Errorf("`%s(%s)` takes %s, not %d", kernel.Name, ir.Spell(params), prose.Count(len(params), "argument"), len(args))
	}
	values := make([]uint64, len(args))
	for i, t := range params {
		ok := args[i] == nil && t.Kind == ir.Pointer
		if buffer, is := args[i].(sim.Buffer); is && !reflect.ValueOf(buffer).IsNil() {
			ok, values[i] = t.Kind == ir.Pointer && holds(buffer, t.Elem), space.Adopt(sim.AllocationOf(buffer)).Base
		} else if d, is := args[i].(gpumodel.Dim3); is && t.Kind == ir.Struct && t.Record.Name == "dim3" {
			b := space.Allocate(memory.HostVariable, t.Size(), 0)
			for axis, n := range []int{d.X, d.Y, d.Z} {
				binary.LittleEndian.PutUint32(b.Data[4*axis:], uint32(n))
			}
			ok, values[i] = true, b.Base
		} else if t.Kind.IsNumber() {
			values[i], ok = number(reflect.ValueOf(args[i]), t.Kind)
		}
		if !ok {
			return nil, fmt.Errorf("argument %d of `%s` is `%v %s`, which cannot take this %T", i+1, kernel.Name, t, kernel.Params[i].Name, args[i])
		}
	}
	return values, nil
}

// holds reports whether a buffer's elements are what a pointer expects. Structs and
// void take any.
func holds(buffer sim.Buffer, element *ir.Type) bool {
	k := element.Innermost().Kind
	var fitting []ir.Kind
	switch buffer.(type) {
	case *sim.Float32s:
		fitting = []ir.Kind{ir.Float}
	case *sim.Float64s:
		fitting = []ir.Kind{ir.Double}
	default:
		return !k.IsScalar() || k.IsInteger() && k.Size() == sim.AllocationOf(buffer).ElemSize
	}
	return !k.IsScalar() || slices.Contains(fitting, k)
}

// number converts a Go value, and reports whether it keeps its meaning.
func number(v reflect.Value, to ir.Kind) (uint64, bool) {
	var held uint64
	from := ir.Long
	switch {
	case v.Kind() == reflect.Bool:
		held = arith.Truth(v.Bool())
	case v.CanInt():
		held = uint64(v.Int())
	case v.CanUint():
		held, from = v.Uint(), ir.ULong
	case v.CanFloat() && to.IsFloat():
		held, from = arith.OfF64(v.Float()), ir.Double
	default:
		return 0, false
	}
	converted := arith.Convert(from, to, true)(held)
	return converted, to.IsFloat() || converted == held
}
