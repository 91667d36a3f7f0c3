package paste

import (
	"fmt"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/prose"
)

// Kernels is the kernels of one log.
type Kernels []Kernel

// Find returns the kernel of that name, as compiled for the device: for its own
// target if the log has it, or else the nearest. The name may be the source's,
// the symbol or a part of either, and may be empty if the log has one kernel.
func (k Kernels) Find(name string, device gpumodel.Device) (Kernel, error) {
	matches := k.named(strings.ReplaceAll(name, " ", ""))
	if len(matches) == 0 {
		matches = k.named(name)
	}
	if len(matches) == 0 {
		return Kernel{}, fmt.Errorf("the log has no kernel %q; it has %s", prose.Clip(name, 60), k.names())
	}
	if slices.ContainsFunc(matches, func(m Kernel) bool { return m.Symbol != matches[0].Symbol }) {
		return Kernel{}, fmt.Errorf("the log has several kernels that could be meant; choose one by name (--kernel) from %s", matches.names())
	}
	own := number(strings.ReplaceAll(device.CC, ".", ""))
	// A card runs code built for an older target, but never for a newer one.
	distance := func(m Kernel) int {
		target := number(strings.Trim(m.Target, "sm_abcdef"))
		if target > own {
			return target + 1000
		}
		return own - target
	}
	best := slices.MinFunc(matches, func(a, b Kernel) int { return distance(a) - distance(b) })
	if distance(best) != 0 && best.Target != "" && !device.IsMadeUp() {
		best.Note = strings.TrimSpace(fmt.Sprintf("%s The log has nothing for sm_%d, so the figures for %s are taken; compile with -arch=sm_%d for this card's own.",
			best.Note, own, best.Target, own))
	}
	return best, nil
}

// named returns the kernels that fit name most closely.
func (k Kernels) named(name string) Kernels {
	for _, fits := range []func(Kernel) bool{
		func(m Kernel) bool { return m.Symbol == name || m.Name == name },
		func(m Kernel) bool {
			plain, _, _ := strings.Cut(m.Name, "<")
			return strings.EqualFold(plain, name) || strings.HasSuffix(plain, "::"+name)
		},
		func(m Kernel) bool {
			return strings.Contains(strings.ToLower(m.Symbol+" "+m.Name), strings.ToLower(name))
		},
	} {
		if matches := slices.DeleteFunc(slices.Clone(k), func(m Kernel) bool { return !fits(m) }); len(matches) > 0 {
			return matches
		}
	}
	return nil
}

func (k Kernels) names() string {
	var names []string
	for _, kernel := range k {
		name := kernel.Name
		if name != kernel.Symbol {
			name += " (" + kernel.Symbol + ")"
		}
		if len(names) == 12 {
			return strings.Join(names, ", ") + " and more"
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return prose.Join(names, "and")
}

// onlyTargetOf gives a linker's record, which names no target, the compiler's.
func (k Kernels) onlyTargetOf(symbol string) (target string) {
	for _, kernel := range k {
		if kernel.Symbol == symbol {
			if target != "" {
				return ""
			}
			target = kernel.Target
		}
	}
	return target
}

func (k Kernel) String() string {
	text := k.Name
	if k.Target != "" {
		text += " for " + k.Target
	}
	text += fmt.Sprintf(" uses %s a thread and %s of static shared memory.", prose.Count(k.Regs, "register"), prose.Count(k.SharedMem, "byte"))
	if k.Spilled > 0 {
		text += fmt.Sprintf(" It spills %d bytes to local memory.", k.Spilled)
	}
	return strings.TrimSpace(text + " " + k.Note)
}

// Markdown describes the kernel for a notebook.
func (k Kernel) Markdown() string { return prose.Escape(k.String()) }

func (k Kernels) String() string { return k.explain().String() }

// Markdown prints the kernels as a table for a notebook.
func (k Kernels) Markdown() string { return k.explain().Markdown() }

func (k Kernels) explain() *prose.Doc {
	rows := [][]string{{"Kernel", "Target", "Registers", "Static shared bytes", "Spilled bytes"}}
	var notes []string
	for _, kernel := range k {
		rows = append(rows, prose.Row(kernel.Name, kernel.Target, kernel.Regs, kernel.SharedMem, kernel.Spilled))
		notes = append(notes, kernel.Note)
	}
	var doc prose.Doc
	doc.Table(rows)
	doc.Lines(append(slices.Compact(notes), "Dynamic shared memory, the third value in `<<<…>>>`, is not in the log: add it.")...)
	return &doc
}
