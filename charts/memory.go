package charts

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strconv"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/prose"
)

// activeLanes counts the lanes of an access that can be drawn.
func activeLanes(access sim.WarpAccess) (int, error) {
	active := 0
	for _, offset := range access.Offsets {
		if offset != sim.IdleLane {
			active++
		}
	}
	if err := access.Err(); err != nil || active == 0 {
		return 0, cmp.Or(err, errors.New("no lane takes part in this access, so there is nothing to draw; try sim.Strided(4, 0, 1)"))
	}
	return active, nil
}

// Sectors shows which 32-byte sectors of global memory one warp's access
// touches, and how much of each it uses. The access comes from [sim.Strided],
// or from a request in a report's trace.
func Sectors(access sim.WarpAccess) *Figure {
	active, err := activeLanes(access)
	if err != nil {
		return failed(err)
	}
	spec := figure.Figure{Title: "A warp's addresses over sectors", Data: [][]string{{"lane", "offset", "sector"}}}
	used := map[int]uint32{} // a bit for each byte of a sector
	for _, offset := range access.Offsets {
		if offset != sim.IdleLane {
			used[offset/sim.SectorSize] |= (1<<access.Size - 1) << (offset % sim.SectorSize)
		}
	}
	sectors := slices.Sorted(maps.Keys(used))
	links := figure.Links{Top: figure.Row{Label: "lane"}, Bottom: figure.Row{Label: "sector"}}
	// Lanes share a colour with their sector, and neighbouring sectors differ.
	tone := func(column int) figure.Tone { return figure.Hue(column % 2) }
	wanted := 0
	for column, sector := range sectors {
		bytes := bits.OnesCount32(used[sector])
		wanted += bytes
		links.Bottom.Cells = append(links.Bottom.Cells, figure.Cell{Text: strconv.Itoa(sector), Tone: tone(column), Used: used[sector],
			Tip: fmt.Sprintf("sector %d, from byte %d: %d of 32 bytes are used", sector, sector*sim.SectorSize, bytes)})
	}
	for lane, offset := range access.Offsets {
		cell := figure.Cell{Text: strconv.Itoa(lane), Tone: figure.Quiet, Tip: fmt.Sprintf("lane %d is idle", lane)}
		if offset != sim.IdleLane {
			column, _ := slices.BinarySearch(sectors, offset/sim.SectorSize)
			cell.Tone, cell.Tip = tone(column), fmt.Sprintf("lane %d asks for byte %d, in sector %d", lane, offset, sectors[column])
			within := (float64(offset%sim.SectorSize) + float64(access.Size)/2) / sim.SectorSize
			links.Edges = append(links.Edges, figure.Edge{From: lane, To: column, Shift: within - 0.5, Tone: cell.Tone})
			spec.Data = append(spec.Data, prose.Row(lane, offset, sectors[column]))
		}
		links.Top.Cells = append(links.Top.Cells, cell)
	}
	moved := access.Sectors() * sim.SectorSize
	verdict := fmt.Sprintf("%s, %s used", count(access.Sectors(), "sector"), prose.Percent(float64(wanted)/float64(moved)))
	spec.Subtitle = fmt.Sprintf("%s of %s: %s, so %d bytes are moved and %d used", count(active, "lane"), count(access.Size, "byte"), count(access.Sectors(), "sector"), moved, wanted)
	spec.Links, spec.Legend = []figure.Links{links}, keysIn(links.Top.Cells, figure.Key{Label: "idle lane", Tone: figure.Quiet})
	if wanted < moved {
		spec.Legend = append(spec.Legend, figure.Key{Label: "moved but not used", Tone: figure.Idle})
	}
	spec.Note = "Global memory moves in whole sectors of 32 bytes. Only those that are touched are drawn."
	return newPanel(spec, strideWords(access), verdict)
}

// strideWords names an access by the step between its first two lanes, if all keep it.
func strideWords(access sim.WarpAccess) string {
	offsets := access.Offsets
	for lane := 2; lane < len(offsets); lane++ {
		if offsets[lane]-offsets[lane-1] != offsets[1]-offsets[0] {
			return "Scattered"
		}
	}
	if len(offsets) < 2 {
		return "One lane"
	}
	if offsets[0] == 0 {
		return "Stride " + figure.Count(offsets[1]/access.Size)
	}
	return fmt.Sprintf("Stride %s from element %d", figure.Count((offsets[1]-offsets[0])/access.Size), offsets[0]/access.Size)
}

// Banks shows how one warp's access to shared memory falls on the 32 banks,
// with the words that conflict stacked in a column.
func Banks(access sim.WarpAccess) *Figure {
	const banks, wordSize = 32, 4
	active, err := activeLanes(access)
	if err != nil {
		return failed(err)
	}
	spec := figure.Figure{Title: "A warp's addresses over banks", Data: [][]string{{"lane", "offset", "word", "bank"}}}
	// Wide accesses are served a half or a quarter warp at a time, and only
	// words of one such part can conflict.
	lanesTogether := min(banks, banks*wordSize/access.Size)
	type slot struct {
		word  int
		lanes []int
	}
	var rows [][banks]slot
	var clashes []bool
	for first := 0; first < len(access.Offsets); first += lanesTogether {
		top := len(rows)
		for lane := first; lane < min(first+lanesTogether, len(access.Offsets)); lane++ {
			offset := access.Offsets[lane]
			for word := offset / wordSize; offset != sim.IdleLane && word*wordSize < offset+access.Size; word++ {
				row, bank := top, word%banks
				for row < len(rows) && rows[row][bank].lanes != nil && rows[row][bank].word != word {
					row++
				}
				if row == len(rows) {
					rows, clashes = append(rows, [banks]slot{}), append(clashes, row > top)
				}
				rows[row][bank] = slot{word, append(rows[row][bank].lanes, lane)}
				spec.Data = append(spec.Data, prose.Row(lane, offset, word, bank))
			}
		}
	}
	shown := pick(len(rows), 10)
	grid := newGrid(pick(banks, banks), shown, func(row int) string { return "pass " + strconv.Itoa(row+1) }, func(bank, row int) figure.Cell {
		s := rows[row][bank]
		if s.lanes == nil {
			return figure.Cell{Tone: figure.Quiet}
		}
		cell := figure.Cell{Text: strconv.Itoa(s.lanes[0]), Tone: figure.Blue, Tip: fmt.Sprintf("word %d, in bank %d, goes to lanes %v", s.word, bank, s.lanes)}
		if len(s.lanes) > 1 {
			cell.Text, cell.Tone = "×"+strconv.Itoa(len(s.lanes)), figure.Orange
		}
		if clashes[row] {
			cell.Tone = figure.Fault
		}
		return cell
	})
	grid.XLabel = "bank"
	verdict := count(access.Wavefronts(), "wavefront") + ", no conflict"
	if slices.Contains(clashes, true) {
		verdict = count(access.Wavefronts(), "wavefront") + ", as words share a bank"
	}
	spec.Subtitle = fmt.Sprintf("%s of %s: %s", count(active, "lane"), count(access.Size, "byte"), verdict)
	spec.Grids, spec.Legend = []figure.Grid{grid}, keysIn(grid.Cells, figure.Key{Label: "lane served", Tone: figure.Blue},
		figure.Key{Label: "one word for several lanes", Tone: figure.Orange}, figure.Key{Label: "waits for its bank", Tone: figure.Fault},
		figure.Key{Label: "bank unused", Tone: figure.Quiet})
	spec.Note = "A bank gives one 4-byte word in a pass, or wavefront. The number in a cell is the lane."
	if len(rows) != access.Wavefronts() {
		spec.Note += " Here pairs of lanes read one address, so the card merges the passes drawn."
	}
	if isSummary(shown) {
		spec.Note += " " + summaryNote
	}
	return newPanel(spec, strideWords(access), verdict)
}
