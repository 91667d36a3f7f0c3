package sheet

import (
	"fmt"
	"strings"

	"github.com/warpbook/warpbook/internal/usertext"
)

const resultHeading = "blocks_per_sm"

// absent is the position of a column that the sheet lacks.
const absent = -1

// The headings that each column goes by, as [usertext.Key] spells them. The first is its own.
var (
	deviceKeys    = []string{"device", "gpu", "card"}
	blockKeys     = []string{"block", "blocksize", "threadsperblock"}
	regsKeys      = []string{"regs", "registers", "regsperthread", "registersperthread"}
	sharedMemKeys = []string{"smem", "sharedmem", "sharedmemory", "smembytes"}
	resultKeys    = []string{usertext.Key(resultHeading)}
)

func isHeader(cells []string) bool {
	hasDevice := len(usertext.Columns(cells, deviceKeys...)) > 0
	hasBlock := len(usertext.Columns(cells, blockKeys...)) > 0
	return hasDevice && hasBlock
}

// columns holds the position of each column in a row.
type columns struct {
	device    int
	block     int
	regs      int // may be absent
	sharedMem int // may be absent
	result    int // absent, unless an earlier run added it
	count     int // of headings
}

func findColumns(header []string) (columns, error) {
	finder := columnFinder{header: header}
	found := columns{
		device:    finder.find(deviceKeys),
		result:    finder.find(resultKeys),
		block:     finder.find(blockKeys),
		regs:      finder.findOptional(regsKeys),
		sharedMem: finder.findOptional(sharedMemKeys),
		count:     len(header),
	}
	return found, finder.err
}

// columnFinder looks up columns, and remembers the last fault that it met.
type columnFinder struct {
	header []string
	err    error
}

// find returns the column under its own heading, or else under one of its others.
func (f *columnFinder) find(keys []string) int {
	found := usertext.Columns(f.header, keys[0])
	if len(found) == 0 {
		found = usertext.Columns(f.header, keys...)
	}
	if len(found) == 0 {
		return absent
	}
	if len(found) > 1 {
		f.err = fmt.Errorf("columns %d and %d could both be %s; rename one", found[0]+1, found[1]+1, keys[0])
	}
	return found[0]
}

// findOptional lets a column be absent, unless a heading starts as its first two
// headings do. Taking a misspelt column as absent would give wrong answers in silence.
func (f *columnFinder) findOptional(keys []string) int {
	const lettersCompared = 3
	if column := f.find(keys); column != absent {
		return column
	}
	for _, heading := range f.header {
		for _, key := range keys[:2] {
			if strings.HasPrefix(usertext.Key(heading), key[:lettersCompared]) {
				f.err = fmt.Errorf("there is no column %s, but there is %q; if that is meant, head it %[1]s",
					keys[0], heading)
			}
		}
	}
	return absent
}
