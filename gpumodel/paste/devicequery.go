package paste

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/lazy"
)

// colon stands between a label and its value, unless pasting lost it.
const colon = ` ?:? ?`

var (
	// deviceHeader captures the card's name from `Device 0: "Tesla T4"`. A name with
	// no quotes, which is the second group, ends where the next line's label begins.
	deviceHeader = lazy.Pattern(`(?i)\bDevice ?#?\d{1,3} ?: ?` +
		`(?:["']([^"']{1,100})["']|([^":]{1,60}?) (?:CUDA |Major ))`)

	memoryLine = lazy.Pattern(`(?i)Total amount of global memory` + colon + `(\d{1,7}) MBytes`)

	// The compute capability is on one line or, in old versions of deviceQuery, on two.
	versionLine     = lazy.Pattern(`(?i)Major ?/ ?Minor version number` + colon + `(\d{1,4}) ?[.,] ?(\d{1,4})`)
	majorLine       = lazy.Pattern(`(?i)Major revision number` + colon + `(\d{1,4})`)
	minorLine       = lazy.Pattern(`(?i)Minor revision number` + colon + `(\d{1,4})`)
	capabilityLabel = lazy.Pattern(`(?i)Major ?/ ?Minor version number|Major revision number`)

	// smCount has a group for each of the three ways in which the SMs have been printed.
	smCount = lazy.Pattern(`(?i)Number of multiprocessors` + colon + `(\d{1,6})\b` +
		`|\b(\d{1,6}) ?\(MP\)` + // 8 (MP) x 8 (Cores/MP)
		`|\( ?(\d{1,6}) ?\) ?Multiproc`) // (040) Multiprocessors
)

// statedLimit is a line that repeats what the compute capability fixes.
type statedLimit struct {
	what    string
	pattern func() *regexp.Regexp // captures the value
	known   func(gpumodel.Device) int
}

// firstAxis captures 1024 from the end of a line such as "(x,y,z): (1024, 1024, 64)" or ": 1024 x 1024 x 64".
const firstAxis = `(?:\(x, ?y, ?z\))?` + colon + `\(? ?(\d{1,10}) ?[x,]`

var statedLimits = []statedLimit{
	{
		what:    "threads in a block",
		pattern: lazy.Pattern(`(?i)threads per block` + colon + `(\d{1,9}) `),
		known:   func(d gpumodel.Device) int { return d.MaxThreadsPerBlock },
	},
	{
		what:    "threads on an SM",
		pattern: lazy.Pattern(`(?i)threads per multiprocessor` + colon + `(\d{1,9}) `),
		known:   func(d gpumodel.Device) int { return d.MaxThreadsPerSM },
	},
	{
		what:    "registers for a block",
		pattern: lazy.Pattern(`(?i)registers available per block` + colon + `(\d{1,9}) `),
		known:   func(d gpumodel.Device) int { return d.MaxRegsPerBlock },
	},
	{
		what:    "bytes of shared memory for a block",
		pattern: lazy.Pattern(`(?i)shared memory per block` + colon + `(\d{1,9}) bytes`),
		known:   func(d gpumodel.Device) int { return d.MaxSharedMem },
	},
	{
		what:    "threads along a block's x",
		pattern: lazy.Pattern(`(?i)of a (?:thread )?block ?` + firstAxis),
		known:   func(d gpumodel.Device) int { return d.MaxBlockDim.X },
	},
	{
		what:    "blocks along a grid's x",
		pattern: lazy.Pattern(`(?i)of a grid ?(?:size ?)?` + firstAxis),
		known:   func(d gpumodel.Device) int { return d.MaxGridDim.X },
	},
}

// readDeviceQuery returns the cards in deviceQuery's output, and why any other could not be read.
func readDeviceQuery(flat string) (devices gpumodel.DeviceList, skipped []error) {
	for _, record := range deviceRecords(flat) {
		device, err := readDevice(record)
		if err != nil {
			skipped = append(skipped, err)
			continue
		}
		devices = append(devices, device)
	}
	return devices, skipped
}

// deviceRecords returns the text about each card. A card starts at its header or,
// where headers were left out of the paste, at each further compute capability.
func deviceRecords(flat string) []string {
	var records []string
	beforeHeaders, headed := cutBefore(flat, deviceHeader())
	for _, section := range append([]string{beforeHeaders}, headed...) {
		header, cards := cutBefore(section, capabilityLabel())
		switch {
		case len(cards) > 0:
			cards[0] = header + cards[0]
			records = append(records, cards...)
		case deviceHeader().MatchString(section):
			records = append(records, section) // the name alone may be enough
		}
	}
	return records
}

func readDevice(record string) (gpumodel.Device, error) {
	name := "pasted card"
	if header := deviceHeader().FindStringSubmatch(record); header != nil {
		name = strings.TrimSpace(header[1] + header[2])
	}
	device, err := readCapability(record, name)
	if err != nil {
		return gpumodel.Device{}, err
	}
	device.Name = name
	if listed, err := gpumodel.FindDevice(name); err == nil && listed.CC == device.CC {
		device.Rates = listed.Rates
	}
	readSMCount(&device, record)
	if match := memoryLine().FindStringSubmatch(record); match != nil {
		device.MemoryMiB = number(match[1])
	}
	noteContradictions(&device, record)
	return device, nil
}

// readCapability returns a device with the limits of the record's compute capability.
func readCapability(record, name string) (gpumodel.Device, error) {
	major, minor, found := findVersion(record)
	switch {
	case !found:
		return capabilityByName(name)
	case major == "9999":
		return gpumodel.Device{}, errors.New("compute capability 9999 means that CUDA found no GPU " +
			"and was emulating one; name a card instead")
	case len(major) > 2 || len(minor) > 1:
		return gpumodel.Device{}, fmt.Errorf("%s.%s is not a compute capability; paste the text again", major, minor)
	default:
		return gpumodel.FindDevice(major + "." + minor)
	}
}

func findVersion(record string) (major, minor string, found bool) {
	if match := versionLine().FindStringSubmatch(record); match != nil {
		return match[1], match[2], true
	}
	majorMatch := majorLine().FindStringSubmatch(record)
	minorMatch := minorLine().FindStringSubmatch(record)
	if majorMatch == nil || minorMatch == nil {
		return "", "", false
	}
	return majorMatch[1], minorMatch[1], true
}

func capabilityByName(name string) (gpumodel.Device, error) {
	listed, err := gpumodel.FindDevice(name)
	if err != nil {
		return gpumodel.Device{}, fmt.Errorf("the text about the %s stops before its compute capability; "+
			"paste the 'CUDA Capability' line too", name)
	}
	listed.SMs = 0 // readSMCount decides
	listed.Note = fmt.Sprintf("The text gives no compute capability, so that of the %s is taken.", listed.Name)
	return listed, nil
}

// readSMCount takes the number of SMs from the record, or else from the listed card of that name.
func readSMCount(device *gpumodel.Device, record string) {
	if match := smCount().FindStringSubmatch(record); match != nil {
		device.SMs = number(match[1] + match[2] + match[3])
		digitsEndTheText := match[1] != "" && strings.HasSuffix(record, match[0])
		if digitsEndTheText {
			addNote(&device.Note, "The text ends at the SM count, %d; check that it was not cut short.", device.SMs)
		}
		return
	}
	if listed, err := gpumodel.FindDevice(device.Name); err == nil && listed.CC == device.CC {
		device.SMs = listed.SMs
		addNote(&device.Note, "The text gives no SM count, so that of the %s is taken: %d.", listed.Name, listed.SMs)
	}
}

func noteContradictions(device *gpumodel.Device, record string) {
	for _, limit := range statedLimits {
		match := limit.pattern().FindStringSubmatch(record)
		known := limit.known(*device)
		if match != nil && number(match[1]) != known {
			addNote(&device.Note, "The text gives %s %s, but compute capability %s has %d, which is used.",
				match[1], limit.what, device.CC, known)
		}
	}
}
