package charts

import (
	"fmt"
	"slices"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/prose"
)

// SM shows what a kernel's blocks take of one SM's warp slots, block slots,
// registers and shared memory, and what rounding wastes.
func SM(d gpumodel.Device, blockSize, regs, sharedMem int) *Figure {
	if err := checkKernel(d, blockSize, blockSizeRequired, regs, sharedMem); err != nil {
		return failed(err)
	}
	o := d.Occupancy(blockSize, regs, sharedMem)
	if cannotLaunch(o) {
		return failed(refusal(o))
	}
	resources := resourcesOf(o)
	spec := figure.Figure{
		Title:    fmt.Sprintf("One SM holds %s: %s occupancy", count(o.BlocksPerSM, "block"), prose.Percent(o.Ratio)),
		Subtitle: kernelWords(d.Name, blockSize, regs, sharedMem),
		Bars:     resourceBars(resources),
		Data:     [][]string{{"resource", "capacity", "used", "wasted", "free", "blocks_allowed"}},
	}
	for _, layer := range spec.Bars.Layers {
		spec.Legend = append(spec.Legend, figure.Key{Label: layer.Name, Tone: layer.Tone})
	}
	var causes []string
	for _, r := range resources {
		spec.Alt = sentences(spec.Alt, fmt.Sprintf("%s: %s, %s", r.name, r.amount(), r.verdict()))
		spec.Data = append(spec.Data,
			prose.Row(r.Limit, r.Capacity, decimal(r.used()), decimal(r.wasted), decimal(r.free()), r.Blocks))
		if r.wasted > 0 {
			causes = append(causes, wasteCause(o, r.Bound))
		}
	}
	if len(causes) > 0 {
		spec.Note = "Each block wastes " + prose.Join(causes, "and") + "."
	}
	spec.Note = sentences(spec.Note, optInNote(o))
	return newFigure(spec)
}

// resource is something that an SM shares out, and what all its resident blocks take of it.
type resource struct {
	gpumodel.Bound
	name    string
	taken   float64
	wasted  float64 // of what is taken
	isLimit bool    // it keeps the SM from holding more blocks
}

// resourcesOf returns those resources that the device counts.
func resourcesOf(o gpumodel.Occupancy) []resource {
	var resources []resource
	for _, key := range limitKeys {
		at := slices.IndexFunc(o.Bounds, func(b gpumodel.Bound) bool { return b.Limit == key.limit })
		if at < 0 {
			continue
		}
		bound := o.Bounds[at]
		r := resource{
			Bound:   bound,
			name:    key.words,
			taken:   float64(bound.PerBlock * o.BlocksPerSM),
			wasted:  float64(bound.Wasted * o.BlocksPerSM),
			isLimit: o.IsLimitedBy(key.limit),
		}
		if key.limit == gpumodel.LimitWarps { // idle lanes waste a part of a warp slot
			r.wasted = float64(o.IdleLanes*o.BlocksPerSM) / gpumodel.WarpSize
		}
		resources = append(resources, r)
	}
	return resources
}

func (r resource) used() float64 { return r.taken - r.wasted }

func (r resource) free() float64 { return float64(r.Capacity) - r.taken }

func (r resource) percent(part float64) float64 { return 100 * part / float64(r.Capacity) }

func (r resource) amount() string {
	capacity := float64(r.Capacity)
	if r.Limit == gpumodel.LimitSharedMem {
		return fmt.Sprintf("%s of %s KiB", figure.Number(r.taken/1024), figure.Number(capacity/1024))
	}
	return fmt.Sprintf("%s of %s", figure.Number(r.taken), figure.Number(capacity))
}

func (r resource) verdict() string {
	if r.isLimit {
		return "the limit: " + count(r.Blocks, "block")
	}
	return "room for " + count(r.Blocks, "block")
}

// resourceBars draws a bar for each resource, with a layer for waste if there is any.
func resourceBars(resources []resource) *figure.Bars {
	bars := &figure.Bars{Across: true, Value: percentAxis("Share of one SM")}
	used := figure.Layer{Name: "used", Tone: figure.Solid}
	wasted := figure.Layer{Name: "taken but wasted", Tone: figure.Waste}
	free := figure.Layer{Name: "free", Tone: figure.Quiet}
	for _, r := range resources {
		verdict := r.verdict()
		if r.isLimit {
			verdict = "◄ " + verdict
		}
		bars.Labels = append(bars.Labels, prose.Capital(r.name))
		bars.Notes = append(bars.Notes, r.amount()+"\n"+verdict)
		used.Values = append(used.Values, r.percent(r.used()))
		wasted.Values = append(wasted.Values, r.percent(r.wasted))
		free.Values = append(free.Values, r.percent(r.free()))
	}
	bars.Layers = []figure.Layer{used, free}
	if slices.ContainsFunc(resources, func(r resource) bool { return r.wasted > 0 }) {
		bars.Layers = []figure.Layer{used, wasted, free}
	}
	return bars
}

// wasteCause says what each block wastes of a resource, and why.
func wasteCause(o gpumodel.Occupancy, b gpumodel.Bound) string {
	switch b.Limit {
	case gpumodel.LimitWarps:
		return count(o.IdleLanes, "lane") + " of its last warp"
	case gpumodel.LimitRegisters:
		return count(b.Wasted, "register") + " to rounding"
	}
	if o.Device.SharedMemReserve > 0 {
		return byteSize(b.Wasted) + " to rounding and the system's reserve"
	}
	return byteSize(b.Wasted) + " to rounding"
}
