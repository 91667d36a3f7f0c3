// Shared memory has 32 banks, and each gives one word in a pass. The picture has a column
// for each bank and a row for each pass. Going lane by lane, a word is put in the first pass
// in which its bank is free or already gives that same word.

package charts

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/prose"
)

const (
	bankCount    = 32
	bankWordSize = 4 // bytes
)

var bankKeys = []figure.Key{
	{Label: "lane served", Tone: figure.Blue},
	{Label: "one word for several lanes", Tone: figure.Orange},
	{Label: "waits for its bank", Tone: figure.Fault},
	{Label: "bank unused", Tone: figure.Quiet},
}

// Banks shows how one warp's access to shared memory falls on the 32 banks,
// with the words that conflict stacked in a column.
func Banks(access sim.WarpAccess) *Figure {
	const mostRows = 10
	if err := checkAccess(access); err != nil {
		return failed(err)
	}
	passes, data := planPasses(access)
	shown := pick(len(passes), mostRows)
	grid := newGrid(upTo(bankCount), shown,
		func(pass int) string { return "pass " + strconv.Itoa(pass+1) },
		func(bank, pass int) figure.Cell { return passes[pass].cell(bank) })
	grid.XLabel = "bank"

	verdict := count(access.Wavefronts(), "wavefront")
	if slices.ContainsFunc(passes, func(pass *bankPass) bool { return pass.isConflict }) {
		verdict += ", as words share a bank"
	} else {
		verdict += ", no conflict"
	}
	spec := figure.Figure{
		Title:    "A warp's addresses over banks",
		Subtitle: laneWords(access) + ": " + verdict,
		Note:     "A bank gives one 4-byte word in a pass, or wavefront. The number in a cell is the lane.",
		Grids:    []figure.Grid{grid},
		Legend:   keysIn(grid.Cells, bankKeys),
		Data:     data,
	}
	if len(passes) != access.Wavefronts() {
		spec.Note += " Here pairs of lanes read one address, so the card merges the passes drawn."
	}
	if isSummary(shown) {
		spec.Note += " " + summaryNote
	}
	return newPanel(spec, strideWords(access), verdict)
}

// bankPass is what each bank gives in one pass.
type bankPass struct {
	words      [bankCount]int
	lanes      [bankCount][]int // that get the word; none if the bank is unused
	isConflict bool             // the pass is needed only because a bank was busy
}

// planPasses returns the passes that serve an access, and a row of data for each word that a lane asks for.
func planPasses(access sim.WarpAccess) (passes []*bankPass, data [][]string) {
	data = [][]string{{"lane", "offset", "word", "bank"}}
	// Wide accesses are served a half or a quarter warp at a time, and only
	// words of one such part can conflict.
	lanesTogether := min(bankCount, bankCount*bankWordSize/access.Size)
	for first := 0; first < len(access.Offsets); first += lanesTogether {
		var part []*bankPass
		for lane := first; lane < min(first+lanesTogether, len(access.Offsets)); lane++ {
			offset := access.Offsets[lane]
			if offset == sim.IdleLane {
				continue
			}
			for word := offset / bankWordSize; word*bankWordSize < offset+access.Size; word++ {
				part = serveWord(part, word, lane)
				data = append(data, prose.Row(lane, offset, word, word%bankCount))
			}
		}
		passes = append(passes, part...)
	}
	return passes, data
}

// serveWord gives a lane its word in the first of the passes that can, or in a new one.
func serveWord(passes []*bankPass, word, lane int) []*bankPass {
	bank := word % bankCount
	at := slices.IndexFunc(passes, func(pass *bankPass) bool {
		return pass.lanes[bank] == nil || pass.words[bank] == word
	})
	if at < 0 {
		at = len(passes)
		passes = append(passes, &bankPass{isConflict: at > 0})
	}
	pass := passes[at]
	pass.words[bank] = word
	pass.lanes[bank] = append(pass.lanes[bank], lane)
	return passes
}

func (p *bankPass) cell(bank int) figure.Cell {
	lanes := p.lanes[bank]
	if lanes == nil {
		return figure.Cell{Tone: figure.Quiet}
	}
	cell := figure.Cell{
		Text: strconv.Itoa(lanes[0]),
		Tone: figure.Blue,
		Tip:  fmt.Sprintf("word %d, in bank %d, goes to lanes %v", p.words[bank], bank, lanes),
	}
	if len(lanes) > 1 {
		cell.Text = "×" + strconv.Itoa(len(lanes))
		cell.Tone = figure.Orange
	}
	if p.isConflict {
		cell.Tone = figure.Fault
	}
	return cell
}
