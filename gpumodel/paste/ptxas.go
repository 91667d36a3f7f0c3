package paste

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// Kernel is what the compiler reported for one kernel on one target.
type Kernel struct {
	Name      string `json:"name"`   // as in the source, such as "transpose<1>"
	Symbol    string `json:"symbol"` // as in the log, often mangled
	Target    string `json:"target"` // such as "sm_86"; empty if the log does not say
	Regs      int    `json:"regs"`
	SharedMem int    `json:"smem"`        // static bytes; what a launch adds is not in the log
	Spilled   int    `json:"spill_bytes"` // stored to local memory for want of registers
	// Note says what was assumed in reading or choosing the kernel, if anything.
	Note string `json:"note,omitempty"`
}

var (
	entryLine = regexp.MustCompile(`(?i)Compiling entry function ['"]?([\w$.]+)['"]?(?: for ['"]?(sm_\d{2,3}[a-z]?))?` +
		`|nvlink info ?: ?Function properties for ['"]?([\w$.]+)`)
	usedLine   = regexp.MustCompile(`(?i)\bused (\d{1,9}) registers?`)
	nextLine   = regexp.MustCompile(`(?i)ptxas|nvlink|\bused \d+ registers`)
	sharedItem = regexp.MustCompile(`(?i)\b(\d{1,9})(?: ?\+ ?(\d{1,9}))? bytes smem`)
	spillItem  = regexp.MustCompile(`(?i)\b(\d{1,9}) bytes spill stores`)
	linkTarget = regexp.MustCompile(`\(target: (sm_\d{2,3}[a-z]?)\)`)
	cutItem    = regexp.MustCompile(`(?i),(?: ?[\d+]+(?: b[ytes]*(?: s[me]*)?)?| u[sed]*(?: \d+)?)? ?$`)
)

// Ptxas returns the kernels in the output of ptxas -v or nvlink -v, in order.
// Where one name and target appear twice, the later figures count.
func Ptxas(text string) (Kernels, error) {
	flat, err := flatten(text)
	if err != nil {
		return nil, err
	}
	var kernels Kernels
	var unfinished string
	position := map[[2]string]int{}
	for _, record := range kernelRecords(flat) {
		kernel, ok := readKernel(record, len(kernels)+1)
		if !ok {
			unfinished = kernel.Name
			continue
		}
		if kernel.Target == "" {
			kernel.Target = kernels.onlyTargetOf(kernel.Symbol)
		}
		key := [2]string{kernel.Symbol, kernel.Target}
		if i, seen := position[key]; seen {
			kernels[i] = kernel
		} else {
			position[key], kernels = len(kernels), append(kernels, kernel)
		}
		if len(kernels) > maxKernels {
			return nil, fmt.Errorf("the log has over %d kernels; paste the part about yours", maxKernels)
		}
	}
	switch {
	case len(kernels) > 0 && unfinished != "":
		for i := range kernels {
			kernels[i].Note = strings.TrimSpace(fmt.Sprintf("%s The log also names %s, but lacks its 'Used N registers' line.", kernels[i].Note, unfinished))
		}
		return kernels, nil
	case len(kernels) > 0:
		return kernels, nil
	case unfinished != "":
		return nil, fmt.Errorf("the log names the kernel %s but stops before its 'Used N registers' line; paste that too", unfinished)
	case recordStart.MatchString(flat):
		return nil, errors.New("this is deviceQuery output, not a ptxas log; read it with --device or paste.DeviceQuery")
	}
	return nil, errors.New("this is not a ptxas log: it has no line like 'Compiling entry function' or 'Used 32 registers'; compile with nvcc -Xptxas -v")
}

const maxKernels = 10_000

// kernelRecords cuts at each entry function. Bare "Used" lines before the first
// are a record each.
func kernelRecords(flat string) []string {
	found := records(flat, entryLine)
	return append(records(found[0], usedLine)[1:], found[1:]...)
}

func readKernel(record string, ordinal int) (Kernel, bool) {
	kernel := Kernel{Symbol: fmt.Sprint("kernel ", ordinal)}
	if entry := entryLine.FindStringSubmatch(record); entry != nil {
		kernel.Symbol, kernel.Target = entry[1]+entry[3], strings.ToLower(entry[2])
	}
	kernel.Name = demangle(kernel.Symbol)
	used := usedLine.FindStringSubmatchIndex(record)
	if used == nil {
		return kernel, false
	}
	kernel.Regs = number(record[used[2]:used[3]])
	if spill := spillItem.FindStringSubmatch(record[:used[0]]); spill != nil {
		kernel.Spilled = number(spill[1])
	}
	items := records(record[used[1]:], nextLine)[0]
	if target := linkTarget.FindStringSubmatch(items); target != nil {
		kernel.Target = target[1]
	}
	if shared := sharedItem.FindStringSubmatch(items); shared != nil {
		kernel.SharedMem = number(shared[1]) + number(shared[2])
	} else if strings.HasSuffix(record, items) && cutItem.MatchString(items) {
		kernel.Note = "The log is cut short inside its 'Used' line, so shared memory may be missing."
	}
	return kernel, true
}
