package charts

import (
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strconv"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/prose"
)

// Sectors shows which 32-byte sectors of global memory one warp's access
// touches, and how much of each it uses. The access comes from [sim.Strided],
// or from a request in a report's trace.
func Sectors(access sim.WarpAccess) *Figure {
	if err := checkAccess(access); err != nil {
		return failed(err)
	}
	used := usedBytes(access)
	links, data := linkSectors(access, used)

	bytesUsed := 0
	for _, mask := range used {
		bytesUsed += bits.OnesCount32(mask)
	}
	bytesMoved := access.Sectors() * sim.SectorSize
	sectors := count(access.Sectors(), "sector")
	spec := figure.Figure{
		Title: "A warp's addresses over sectors",
		Subtitle: fmt.Sprintf("%s: %s, so %d bytes are moved and %d used",
			laneWords(access), sectors, bytesMoved, bytesUsed),
		Note:   "Global memory moves in whole sectors of 32 bytes. Only those that are touched are drawn.",
		Links:  []figure.Links{links},
		Legend: keysIn(links.Top.Cells, []figure.Key{{Label: "idle lane", Tone: figure.Quiet}}),
		Data:   data,
	}
	if bytesUsed < bytesMoved {
		spec.Legend = append(spec.Legend, figure.Key{Label: "moved but not used", Tone: figure.Idle})
	}
	verdict := fmt.Sprintf("%s, %s used", sectors, prose.Percent(float64(bytesUsed)/float64(bytesMoved)))
	return newPanel(spec, strideWords(access), verdict)
}

// usedBytes returns a mask for each sector that is touched. Its bit i is set if a lane asks for byte i.
func usedBytes(access sim.WarpAccess) map[int]uint32 {
	oneLane := uint32(1)<<access.Size - 1
	used := map[int]uint32{}
	for _, offset := range access.Offsets {
		if offset != sim.IdleLane {
			used[offset/sim.SectorSize] |= oneLane << (offset % sim.SectorSize)
		}
	}
	return used
}

// linkSectors draws lanes above sectors, with a line from each lane to the bytes that it asks for.
func linkSectors(access sim.WarpAccess, used map[int]uint32) (links figure.Links, data [][]string) {
	// Lanes share a colour with their sector, and neighbouring sectors differ.
	toneOf := func(column int) figure.Tone { return figure.Hue(column % 2) }

	links.Bottom.Label = "sector"
	sectors := slices.Sorted(maps.Keys(used))
	for column, sector := range sectors {
		links.Bottom.Cells = append(links.Bottom.Cells, figure.Cell{
			Text: strconv.Itoa(sector),
			Tone: toneOf(column),
			Used: used[sector],
			Tip: fmt.Sprintf("sector %d, from byte %d: %d of 32 bytes are used",
				sector, sector*sim.SectorSize, bits.OnesCount32(used[sector])),
		})
	}

	links.Top.Label = "lane"
	data = [][]string{{"lane", "offset", "sector"}}
	for lane, offset := range access.Offsets {
		cell := figure.Cell{Text: strconv.Itoa(lane), Tone: figure.Quiet, Tip: fmt.Sprintf("lane %d is idle", lane)}
		if offset != sim.IdleLane {
			sector := offset / sim.SectorSize
			column := slices.Index(sectors, sector)
			cell.Tone = toneOf(column)
			cell.Tip = fmt.Sprintf("lane %d asks for byte %d, in sector %d", lane, offset, sector)
			middleByte := float64(offset%sim.SectorSize) + float64(access.Size)/2
			links.Edges = append(links.Edges, figure.Edge{
				From:  lane,
				To:    column,
				Shift: middleByte/sim.SectorSize - 0.5,
				Tone:  cell.Tone,
			})
			data = append(data, prose.Row(lane, offset, sector))
		}
		links.Top.Cells = append(links.Top.Cells, cell)
	}
	return links, data
}
