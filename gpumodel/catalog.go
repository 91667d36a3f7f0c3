package gpumodel

import (
	_ "embed"
	"encoding/csv"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// The known devices come from two embedded tables, which are read on first use.
// architectures.csv has the limits of each compute capability. devices.csv has
// each card's name, capability, number of SMs and memory. See also rates.go.

var (
	//go:embed data/architectures.csv
	architecturesCSV string
	//go:embed data/devices.csv
	devicesCSV string
)

// Devices returns every known card, in order of compute capability.
func Devices() DeviceList { return devicesOf(cards(), 0) }

// Capabilities returns every known compute capability, oldest first.
func Capabilities() DeviceList { return slices.Clone(capabilities()) }

func capabilityName(cc string) string { return "compute capability " + cc }

// capability returns the device that stands for a compute capability, such as "8.6".
func capability(cc string) (Device, bool) {
	i := slices.IndexFunc(capabilities(), func(d Device) bool { return d.CC == cc })
	if i < 0 {
		return Device{}, false
	}
	return capabilities()[i], true
}

var (
	capabilities = sync.OnceValue(readCapabilities)
	cards        = sync.OnceValue(readCards)
)

func readCapabilities() DeviceList {
	var list DeviceList
	for _, r := range embeddedRows(architecturesCSV) {
		list = append(list, Device{Name: capabilityName(r["cc"]), CC: r["cc"], Limits: r.limits()})
	}
	return list
}

func readCards() []card {
	var list []card
	for _, r := range embeddedRows(devicesCSV) {
		list = append(list, r.card())
	}
	return list
}

// row is a record of an embedded table, by the names of its columns. A fault in
// a table is ours and not the user's, so reading one panics.
type row map[string]string

func embeddedRows(text string) []row {
	reader := csv.NewReader(strings.NewReader(text))
	reader.FieldsPerRecord = -1 // A record may leave out its last columns.
	records, err := reader.ReadAll()
	if err != nil {
		panic(err)
	}
	header := records[0]
	var rows []row
	for _, record := range records[1:] {
		r := row{}
		for column, value := range record {
			r[header[column]] = value
		}
		rows = append(rows, r)
	}
	return rows
}

func (r row) number(column string) int { return tableNumber(column, r[column]) }

func tableNumber(column, text string) int {
	n, err := strconv.Atoi(text)
	if err != nil {
		panic(fmt.Sprintf("column %s: %v", column, err))
	}
	return n
}

// items returns the parts of a cell that is a list.
func (r row) items(column string) []string {
	return strings.FieldsFunc(r[column], func(c rune) bool { return c == ';' })
}

// card reads a row of devices.csv.
func (r row) card() card {
	device, ok := capability(r["cc"])
	if !ok {
		panic(fmt.Sprintf("devices.csv: the capability of %s is not in architectures.csv", r["name"]))
	}
	c := card{
		Device:   device,
		isLaptop: slices.Contains(r.items("tags"), "laptop"),
		isRare:   slices.Contains(r.items("tags"), "rare"),
	}
	c.Name = r["name"]
	c.Rates = ratesByName()[c.Name]
	if r["sm_count"] != "" {
		c.SMs = r.number("sm_count")
	}
	for _, size := range r.items("memory_mib") {
		c.sizesMiB = append(c.sizesMiB, tableNumber("memory_mib", size))
	}
	if len(c.sizesMiB) > 0 {
		c.MemoryMiB = c.sizesMiB[0]
	}
	for _, name := range append([]string{c.Name}, r.items("aliases")...) {
		c.spellings = append(c.spellings, readSpelling(name))
	}
	return c
}

func (r row) dim(prefix string) Dim3 {
	return Dim3{r.number(prefix + "x"), r.number(prefix + "y"), r.number(prefix + "z")}
}

// limits reads a row of architectures.csv.
func (r row) limits() Limits {
	return Limits{
		MaxThreadsPerBlock: r.number("max_threads_per_block"),
		MaxBlockDim:        r.dim("max_block_"),
		MaxGridDim:         r.dim("max_grid_"),
		MaxThreadsPerSM:    r.number("max_warps_per_sm") * WarpSize,
		MaxBlocksPerSM:     r.number("max_blocks_per_sm"),
		CoresPerSM:         r.number("cores_per_sm"),
		RegsPerSM:          r.number("regs_per_sm"),
		MaxRegsPerBlock:    r.number("max_regs_per_block"),
		MaxRegsPerThread:   r.number("max_regs_per_thread"),
		RegUnit:            r.number("reg_alloc_unit"),
		RegsGoToBlocks:     r["reg_alloc_granularity"] == "block",
		WarpGranularity:    r.number("warp_alloc_granularity"),
		SharedMemPerSM:     r.number("smem_per_sm"),
		MaxSharedMem:       r.number("smem_per_block"),
		MaxSharedMemOptIn:  r.number("smem_per_block_optin"),
		SharedMemUnit:      r.number("smem_alloc_unit"),
		SharedMemReserve:   r.number("smem_reserved_per_block"),
		SharedMemBanks:     r.number("smem_banks"),
	}
}
