package paste

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/prose"
)

const colon = ` ?:? ?`

var (
	deviceHeader = regexp.MustCompile(`(?i)\bDevice ?#?\d{1,3} ?: ?(?:["']([^"']{1,100})["']|([^":]{1,60}?) (?:CUDA |Major ))`)
	versionLine  = regexp.MustCompile(`(?i)Major ?/ ?Minor version number` + colon + `(\d{1,4}) ?[.,] ?(\d{1,4})`)
	majorLine    = regexp.MustCompile(`(?i)Major revision number` + colon + `(\d{1,4})`)
	minorLine    = regexp.MustCompile(`(?i)Minor revision number` + colon + `(\d{1,4})`)
	recordStart  = regexp.MustCompile(`(?i)Major ?/ ?Minor version number|Major revision number`)
	smCount      = regexp.MustCompile(`(?i)Number of multiprocessors` + colon + `(\d{1,6})\b|\b(\d{1,6}) ?\(MP\)|\( ?(\d{1,6}) ?\) ?Multiproc`)
)

// statedLimits are lines that repeat what the capability fixes.
var statedLimits = []struct {
	what    string
	pattern *regexp.Regexp
	known   func(gpumodel.Device) int
}{
	{"threads in a block", regexp.MustCompile(`(?i)threads per block` + colon + `(\d{1,9}) `), func(d gpumodel.Device) int { return d.MaxThreadsPerBlock }},
	{"threads on an SM", regexp.MustCompile(`(?i)threads per multiprocessor` + colon + `(\d{1,9}) `), func(d gpumodel.Device) int { return d.MaxThreadsPerSM }},
	{"registers for a block", regexp.MustCompile(`(?i)registers available per block` + colon + `(\d{1,9}) `), func(d gpumodel.Device) int { return d.MaxRegsPerBlock }},
	{"bytes of shared memory for a block", regexp.MustCompile(`(?i)shared memory per block` + colon + `(\d{1,9}) bytes`), func(d gpumodel.Device) int { return d.MaxSharedMem }},
	{"threads along a block's x", regexp.MustCompile(`(?i)of a (?:thread )?block ?(?:\(x, ?y, ?z\))?` + colon + `\(? ?(\d{1,10}) ?[x,]`), func(d gpumodel.Device) int { return d.MaxBlockDim.X }},
	{"blocks along a grid's x", regexp.MustCompile(`(?i)of a grid ?(?:size ?)?(?:\(x, ?y, ?z\))?` + colon + `\(? ?(\d{1,10}) ?[x,]`), func(d gpumodel.Device) int { return d.MaxGridDim.X }},
}

// DeviceQuery returns the cards in deviceQuery's output, in order. The name,
// compute capability and SM count come from the text. The other limits come from
// the capability, since deviceQuery omits some; a device's Note tells of any
// that the text contradicts, and of any card that could not be read.
func DeviceQuery(text string) (gpumodel.DeviceList, error) {
	flat, err := flatten(text)
	if err != nil {
		return nil, err
	}
	var devices gpumodel.DeviceList
	var skipped []error
	for _, record := range deviceRecords(flat) {
		if device, err := readDevice(record); err != nil {
			skipped = append(skipped, err)
		} else {
			devices = append(devices, device)
		}
	}
	switch {
	case len(devices) == 0 && len(skipped) > 0:
		return nil, skipped[0]
	case len(devices) == 0 && usedLine.MatchString(flat):
		return nil, errors.New("this is a compiler's ptxas log, not deviceQuery output; read it with --ptxas or paste.Ptxas")
	case len(devices) == 0:
		return nil, errors.New(`this is not deviceQuery output: it has no line like 'Device 0: "Tesla T4"' or 'CUDA Capability Major/Minor version number: 7.5'`)
	case len(skipped) > 0:
		addNote(&devices[0], "Another card was left out: %v.", skipped[0])
	}
	return devices, nil
}

// deviceRecords cuts at headers, and at each further capability under one header.
func deviceRecords(flat string) (found []string) {
	for _, headed := range records(flat, deviceHeader) {
		parts := records(headed, recordStart)
		if len(parts) > 1 {
			found = append(append(found, parts[0]+parts[1]), parts[2:]...)
		} else if deviceHeader.MatchString(headed) {
			found = append(found, headed)
		}
	}
	return found
}

func readDevice(record string) (gpumodel.Device, error) {
	name := "pasted card"
	if header := deviceHeader.FindStringSubmatch(record); header != nil {
		name = strings.TrimSpace(header[1] + header[2])
	}
	device, err := capabilityOf(record, name)
	if err != nil {
		return device, err
	}
	device.Name = name
	listed, lookupErr := gpumodel.FindDevice(name)
	if match := smCount.FindStringSubmatch(record); match != nil {
		device.SMs = number(match[1] + match[2] + match[3])
		if match[1] != "" && strings.HasSuffix(record, match[0]) {
			addNote(&device, "The text ends at the SM count, %d; check that it was not cut short.", device.SMs)
		}
	} else if lookupErr == nil && listed.CC == device.CC {
		device.SMs = listed.SMs
		addNote(&device, "The text gives no SM count, so that of the %s is taken: %d.", listed.Name, listed.SMs)
	}
	for _, limit := range statedLimits {
		if match := limit.pattern.FindStringSubmatch(record); match != nil && number(match[1]) != limit.known(device) {
			addNote(&device, "The text gives %s %s, but compute capability %s has %d, which is used.", match[1], limit.what, device.CC, limit.known(device))
		}
	}
	return device, nil
}

func capabilityOf(record, name string) (gpumodel.Device, error) {
	var major, minor string
	if match := versionLine.FindStringSubmatch(record); match != nil {
		major, minor = match[1], match[2]
	} else if first, second := majorLine.FindStringSubmatch(record), minorLine.FindStringSubmatch(record); first != nil && second != nil {
		major, minor = first[1], second[1]
	}
	switch {
	case major == "9999":
		return gpumodel.Device{}, errors.New("compute capability 9999 means that CUDA found no GPU and was emulating one; name a card instead")
	case major == "":
		listed, err := gpumodel.FindDevice(name)
		if err != nil {
			return listed, fmt.Errorf("the text about the %s stops before its compute capability; paste the 'CUDA Capability' line too", name)
		}
		listed.SMs, listed.Note = 0, fmt.Sprintf("The text gives no compute capability, so that of the %s is taken.", listed.Name)
		return listed, nil
	case len(major) > 2 || len(minor) > 1:
		return gpumodel.Device{}, fmt.Errorf("%s.%s is not a compute capability; paste the text again", major, minor)
	}
	return gpumodel.FindDevice(major + "." + minor)
}

func addNote(device *gpumodel.Device, format string, args ...any) {
	device.Note = strings.TrimSpace(device.Note + " " + prose.Capital(fmt.Sprintf(format, args...)))
}
