// Package sheet works out the occupancy for each row of a spreadsheet.
package sheet

import (
	"cmp"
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

// Occupancy copies a CSV file of the columns device, block, regs and smem to out,
// with blocks_per_sm added. The last two columns may be missing or blank. A launch
// that cannot run gives 0. A row that cannot be read is copied with no result,
// and returned among unreadable with its line.
func Occupancy(out io.Writer, text string) (unreadable []error, err error) {
	table, err := usertext.ReadTable(usertext.Decode([]byte(text)), isHeader)
	if errors.Is(err, usertext.ErrNoHeader) {
		return nil, errors.New("no row has the headings device and block; the first should read device,block,regs,smem")
	}
	if err != nil {
		return nil, err
	}
	columns, err := findColumns(table.Header)
	if err != nil {
		return nil, err
	}
	s := sheet{columns: columns, devices: map[string]gpumodel.Device{}}

	// The writer keeps its first error, and gives it after Flush.
	writer := csv.NewWriter(out)
	_ = writer.Write(s.withResult(table.Header, resultHeading))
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

// sheet answers the rows under one header.
type sheet struct {
	columns columns
	devices map[string]gpumodel.Device // those found so far, since a search by name is slow
}

// withResult returns a row to write, in which no cell can run as a formula.
func (s sheet) withResult(cells []string, result string) []string {
	row := make([]string, len(cells), len(cells)+1)
	for i, cell := range cells {
		row[i] = usertext.Inert(cell)
	}
	if s.columns.result == absent {
		return slices.Insert(row, s.columns.count, result)
	}
	row[s.columns.result] = result
	return row
}

func (s sheet) blocksPerSM(cells []string) (string, error) {
	if len(cells) > s.columns.count {
		return "", fmt.Errorf("it has %d cells under %d headings; quote any cell that holds the separator",
			len(cells), s.columns.count)
	}
	device, err := s.findDevice(cells[s.columns.device])
	if err != nil {
		return "", err
	}
	block, err := readNumber(cells[s.columns.block], "block")
	if err != nil {
		return "", err
	}
	regs, err := readOptionalNumber(cells, s.columns.regs, "regs")
	if err != nil {
		return "", err
	}
	sharedMem, err := readOptionalNumber(cells, s.columns.sharedMem, "smem")
	if err != nil {
		return "", err
	}
	return strconv.Itoa(device.Occupancy(block, regs, sharedMem).BlocksPerSM), nil
}

func readNumber(cell, heading string) (int, error) {
	n, err := usertext.WholeNumber(strings.Trim(cell, `" `))
	if err != nil {
		return 0, fmt.Errorf("under %s, %w", heading, err)
	}
	return n, nil
}

// readOptionalNumber gives 0 for a column that is absent or a cell that is blank.
func readOptionalNumber(cells []string, column int, heading string) (int, error) {
	if column == absent || usertext.IsBlank(cells[column]) {
		return 0, nil
	}
	return readNumber(cells[column], heading)
}

// A spreadsheet takes the capability 9.0 for a number, and saves it as 9 or 9.00.
var capabilityAsNumber = regexp.MustCompile(`^(\d|1[0-2])(?:[.,](\d)0*)?$`)

func (s sheet) findDevice(cell string) (gpumodel.Device, error) {
	if device, ok := s.devices[cell]; ok {
		return device, nil
	}
	name := strings.Trim(cell, "\"' \t\u00a0")
	if match := capabilityAsNumber.FindStringSubmatch(name); match != nil {
		name = match[1] + "." + cmp.Or(match[2], "0")
	}
	device, err := gpumodel.FindDevice(name)
	if err != nil {
		return gpumodel.Device{}, err
	}
	s.devices[cell] = device
	return device, nil
}
