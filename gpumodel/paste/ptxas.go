package paste

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// Kernel is what the compiler reported for one kernel on one target.
type Kernel struct {
	Name      string `json:"name"`        // as in the source, such as "transpose<1>"
	Symbol    string `json:"symbol"`      // as in the log, often mangled
	Target    string `json:"target"`      // such as "sm_86"; empty if the log does not say
	Regs      int    `json:"regs"`        // for each thread
	SharedMem int    `json:"smem"`        // static bytes; what a launch adds is not in the log
	Spilled   int    `json:"spill_bytes"` // stored to local memory for want of registers
	// Note says what was assumed in reading or choosing the kernel, if anything.
	Note string `json:"note,omitempty"`
}

const maxKernels = 10_000

var (
	// entryLine starts a kernel's record. The compiler's gives the symbol and the
	// target, and the linker's gives only the symbol, as the third group.
	entryLine = regexp.MustCompile(`(?i)Compiling entry function ['"]?([\w$.]+)['"]?` +
		`(?: for ['"]?(sm_\d{2,3}[a-z]?))?` +
		`|nvlink info ?: ?Function properties for ['"]?([\w$.]+)`)
	// usedLine starts the line "Used 38 registers, 2048 bytes smem, …", whose items follow.
	usedLine = regexp.MustCompile(`(?i)\bused (\d{1,9}) registers?`)
	// nextLine shows where a line ended, in text that has been flattened.
	nextLine = regexp.MustCompile(`(?i)ptxas|nvlink|\bused \d+ registers`)

	// Old compilers print shared memory as a sum, such as "1024+24 bytes smem".
	sharedItem = regexp.MustCompile(`(?i)\b(\d{1,9})(?: ?\+ ?(\d{1,9}))? bytes smem`)
	spillItem  = regexp.MustCompile(`(?i)\b(\d{1,9}) bytes spill stores`)
	linkTarget = regexp.MustCompile(`\(target: (sm_\d{2,3}[a-z]?)\)`)
	// cutItem matches text that ends part of the way through ", 2048 bytes smem" or ", used 1 barriers".
	cutItem = regexp.MustCompile(`(?i),(?: ?[\d+]+(?: b[ytes]*(?: s[me]*)?)?| u[sed]*(?: \d+)?)? ?$`)
)

// Ptxas returns the kernels in the output of ptxas -v or nvlink -v, in order.
// Where one name and target appear twice, the later figures count.
func Ptxas(text string) (Kernels, error) {
	flat, err := flatten(text)
	if err != nil {
		return nil, err
	}

	type build struct{ symbol, target string }
	var kernels Kernels
	position := map[build]int{} // in kernels
	unfinished := ""            // the last kernel that is named but has no figures
	for _, record := range kernelRecords(flat) {
		kernel := readEntry(record, len(kernels)+1)
		if !usedLine.MatchString(record) {
			unfinished = kernel.Name
			continue
		}
		readFigures(&kernel, record)
		if kernel.Target == "" {
			kernel.Target = kernels.onlyTargetOf(kernel.Symbol)
		}

		key := build{symbol: kernel.Symbol, target: kernel.Target}
		if i, seen := position[key]; seen {
			kernels[i] = kernel
			continue
		}
		if len(kernels) == maxKernels {
			return nil, fmt.Errorf("the log has over %d kernels; paste the part about yours", maxKernels)
		}
		position[key] = len(kernels)
		kernels = append(kernels, kernel)
	}

	if len(kernels) == 0 {
		return nil, noKernelError(flat, unfinished)
	}
	if unfinished != "" {
		for i := range kernels {
			addNote(&kernels[i].Note, "The log also names %s, but lacks its 'Used N registers' line.", unfinished)
		}
	}
	return kernels, nil
}

func noKernelError(flat, unfinished string) error {
	switch {
	case unfinished != "":
		return fmt.Errorf("the log names the kernel %s but stops before its 'Used N registers' line; "+
			"paste that too", unfinished)
	case capabilityLabel.MatchString(flat):
		return errors.New("this is deviceQuery output, not a ptxas log; read it with --device or paste.DeviceQuery")
	default:
		return errors.New("this is not a ptxas log: it has no line like 'Compiling entry function' " +
			"or 'Used 32 registers'; compile with nvcc -Xptxas -v")
	}
}

// kernelRecords cuts at each entry function. Bare "Used" lines before the first
// are a record each.
func kernelRecords(flat string) []string {
	beforeEntries, named := cutBefore(flat, entryLine)
	_, bare := cutBefore(beforeEntries, usedLine)
	return append(bare, named...)
}

// readEntry returns the kernel that a record names. One with no name goes by its ordinal.
func readEntry(record string, ordinal int) Kernel {
	entry := entryLine.FindStringSubmatch(record)
	if entry == nil {
		name := fmt.Sprint("kernel ", ordinal)
		return Kernel{Name: name, Symbol: name}
	}
	symbol := entry[1] + entry[3]
	return Kernel{Name: sourceName(symbol), Symbol: symbol, Target: strings.ToLower(entry[2])}
}

// readFigures fills in what a record's first "Used" line says, and the spills above that line.
func readFigures(k *Kernel, record string) {
	used := usedLine.FindStringSubmatchIndex(record)
	before := record[:used[0]]
	after := record[used[1]:]
	k.Regs = number(record[used[2]:used[3]])
	if spill := spillItem.FindStringSubmatch(before); spill != nil {
		k.Spilled = number(spill[1])
	}

	items, _ := cutBefore(after, nextLine)
	if target := linkTarget.FindStringSubmatch(items); target != nil {
		k.Target = target[1]
	}
	if shared := sharedItem.FindStringSubmatch(items); shared != nil {
		k.SharedMem = number(shared[1]) + number(shared[2])
	} else if strings.HasSuffix(record, items) && cutItem.MatchString(items) {
		k.Note = "The log is cut short inside its 'Used' line, so shared memory may be missing."
	}
}

// onlyTargetOf gives a linker's record, which names no target, the compiler's.
// It returns "" if the symbol was compiled for several.
func (k Kernels) onlyTargetOf(symbol string) string {
	target := ""
	for _, kernel := range k {
		if kernel.Symbol != symbol {
			continue
		}
		if target != "" {
			return ""
		}
		target = kernel.Target
	}
	return target
}
