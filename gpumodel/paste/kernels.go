package paste

import (
	"cmp"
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
	isAmbiguous := slices.ContainsFunc(matches, func(m Kernel) bool { return m.Symbol != matches[0].Symbol })
	if isAmbiguous {
		return Kernel{}, fmt.Errorf("the log has several kernels that could be meant; "+
			"choose one by name (--kernel) from %s", matches.names())
	}
	return matches.nearestTo(device), nil
}

// nearestTo chooses among the builds of one kernel.
func (k Kernels) nearestTo(device gpumodel.Device) Kernel {
	own := number(strings.ReplaceAll(device.CC, ".", "")) // 86 for compute capability 8.6
	best := slices.MinFunc(k, func(a, b Kernel) int {
		return cmp.Compare(targetDistance(a.Target, own), targetDistance(b.Target, own))
	})
	isForAnotherCard := best.Target != "" && targetDistance(best.Target, own) != 0
	if isForAnotherCard && !device.IsMadeUp() {
		addNote(&best.Note, "The log has nothing for sm_%d, so the figures for %s are taken; "+
			"compile with -arch=sm_%d for this card's own.", own, best.Target, own)
	}
	return best
}

// targetDistance says how badly a target such as "sm_90a" suits a card whose own is sm_<own>.
// A card runs code built for an older target but never for a newer one, so those come last.
func targetDistance(target string, own int) int {
	const beyondEveryOlder = 1000
	built := number(strings.Trim(target, "sm_abcdef"))
	if built > own {
		return beyondEveryOlder + built
	}
	return own - built
}

// named returns the kernels that fit name most closely.
func (k Kernels) named(name string) Kernels {
	for _, fits := range []func(Kernel, string) bool{hasExactName, hasBareName, hasInName} {
		var matches Kernels
		for _, kernel := range k {
			if fits(kernel, name) {
				matches = append(matches, kernel)
			}
		}
		if len(matches) > 0 {
			return matches
		}
	}
	return nil
}

func hasExactName(k Kernel, name string) bool {
	return k.Symbol == name || k.Name == name
}

// hasBareName lets name leave out the template arguments, and the namespaces too.
func hasBareName(k Kernel, name string) bool {
	bare, _, _ := strings.Cut(k.Name, "<")
	return strings.EqualFold(bare, name) || strings.HasSuffix(bare, "::"+name)
}

func hasInName(k Kernel, part string) bool {
	return strings.Contains(strings.ToLower(k.Symbol+" "+k.Name), strings.ToLower(part))
}

// names lists the first few kernels for an error message.
func (k Kernels) names() string {
	const shown = 12
	var names []string
	for _, kernel := range k {
		if len(names) == shown {
			return strings.Join(names, ", ") + " and more"
		}
		name := kernel.Name
		if name != kernel.Symbol {
			name += " (" + kernel.Symbol + ")"
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return prose.Join(names, "and")
}

func (k Kernel) String() string {
	text := k.Name
	if k.Target != "" {
		text += " for " + k.Target
	}
	text += fmt.Sprintf(" uses %s a thread and %s of static shared memory.",
		prose.Count(k.Regs, "register"), prose.Count(k.SharedMem, "byte"))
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
	notes = slices.Compact(notes)
	notes = append(notes, "Dynamic shared memory, the third value in `<<<…>>>`, is not in the log: add it.")

	var doc prose.Doc
	doc.Table(rows)
	doc.Lines(notes...)
	return &doc
}
