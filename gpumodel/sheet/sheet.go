// Package sheet works out the occupancy for each row of a spreadsheet.
package sheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/usertext"
)

// MaxBytes is the largest file that is read.
const MaxBytes = 64 << 20

const resultHeading = "blocks_per_sm"

// The columns, each with the other headings that it goes by.
var (
	deviceKeys = []string{"device", "gpu", "card"}
	numberKeys = [3][]string{
		{"block", "blocksize", "threadsperblock"},
		{"regs", "registers", "regsperthread", "registersperthread"},
		{"smem", "sharedmem", "sharedmemory", "smembytes"},
	}
)

// Occupancy copies a CSV file of the columns device, block, regs and smem to out,
// with blocks_per_sm added. The last two columns may be missing or blank. A launch
// that cannot run gives 0. A row that cannot be read is copied with no result,
// and returned among unreadable with its line.
func Occupancy(out io.Writer, text string) (unreadable []error, err error) {
	table, err := usertext.ReadTable(usertext.Decode([]byte(text)), func(cells []string) bool {
		return len(usertext.Columns(cells, deviceKeys...)) > 0 && len(usertext.Columns(cells, numberKeys[0]...)) > 0
	})
	if errors.Is(err, usertext.ErrNoHeader) {
		err = errors.New("no row has the headings device and block; the first should read device,block,regs,smem")
	}
	if err != nil {
		return nil, err
	}
	s, err := newSheet(table.Header)
	if err != nil {
		return nil, err
	}
	writer := csv.NewWriter(out)
	_ = writer.Write(s.withResult(table.Header, resultHeading)) // Flush reports any error
	for _, row := range table.Rows {
		result, err := s.blocksPerSM(row.Cells)
		if err != nil {
			unreadable = append(unreadable, fmt.Errorf("line %d: %w", row.Line, err))
		}
		_ = writer.Write(s.withResult(row.Cells, result))
	}
	writer.Flush()
	return unreadable, writer.Error()
}

type sheet struct {
	header         []string
	device, result int    // columns; result is -1 unless an earlier run added it
	numbers        [3]int // columns, or -1
	devices        map[string]gpumodel.Device
}

func newSheet(header []string) (*sheet, error) {
	var err error
	column := func(keys ...string) int {
		found := usertext.Columns(header, keys[0])
		if len(found) == 0 {
			found = usertext.Columns(header, keys...)
		}
		if len(found) > 1 {
			err = fmt.Errorf("columns %d and %d could both be %s; rename one", found[0]+1, found[1]+1, keys[0])
		}
		return append(found, -1)[0]
	}
	s := &sheet{header: header, device: column(deviceKeys...), result: column(usertext.Key(resultHeading)), devices: map[string]gpumodel.Device{}}
	for i, keys := range numberKeys {
		if s.numbers[i] = column(keys...); s.numbers[i] >= 0 {
			continue
		}
		// Taking a misspelt column as absent would give wrong answers in silence.
		for _, heading := range header {
			if key := usertext.Key(heading); strings.HasPrefix(key, keys[0][:3]) || strings.HasPrefix(key, keys[1][:3]) {
				err = fmt.Errorf("there is no column %s, but there is %q; if that is meant, head it %[1]s", keys[0], heading)
			}
		}
	}
	return s, err
}

func (s *sheet) withResult(cells []string, result string) []string {
	copied := make([]string, len(cells), len(cells)+1)
	for i, cell := range cells {
		copied[i] = usertext.Inert(cell)
	}
	if s.result >= 0 {
		copied[s.result] = result
		return copied
	}
	return slices.Insert(copied, len(s.header), result)
}

func (s *sheet) blocksPerSM(cells []string) (string, error) {
	if len(cells) > len(s.header) {
		return "", fmt.Errorf("it has %d cells under %d headings; quote any cell that holds the separator", len(cells), len(s.header))
	}
	device, err := s.find(strings.Trim(cells[s.device], "\"' \t\u00a0"))
	if err != nil {
		return "", err
	}
	var numbers [3]int
	for i, column := range s.numbers {
		if column < 0 || i > 0 && strings.TrimSpace(cells[column]) == "" {
			continue
		}
		if numbers[i], err = usertext.WholeNumber(strings.Trim(cells[column], `" `)); err != nil {
			return "", fmt.Errorf("under %s, %w", numberKeys[i][0], err)
		}
	}
	return strconv.Itoa(device.Occupancy(numbers[0], numbers[1], numbers[2]).BlocksPerSM), nil
}

// A spreadsheet takes the capability 9.0 for a number, and saves it as 9 or 9.00.
var capabilityAsNumber = regexp.MustCompile(`^(\d|1[0-2])(?:[.,](\d)0*)?$`)

func (s *sheet) find(name string) (device gpumodel.Device, err error) {
	if device, ok := s.devices[name]; ok {
		return device, nil
	}
	spelling := name
	if match := capabilityAsNumber.FindStringSubmatch(name); match != nil {
		spelling = match[1] + "." + (match[2] + "0")[:1]
	}
	if device, err = gpumodel.FindDevice(spelling); err == nil {
		s.devices[name] = device
	}
	return device, err
}
