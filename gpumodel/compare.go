package gpumodel

import (
	"fmt"
	"math/big"

	"github.com/warpbook/warpbook/internal/prose"
)

// Comparison is several launches on one device, printed side by side.
type Comparison []LaunchCheck

// Compare checks each launch.
func (d Device) Compare(launches ...Launch) Comparison {
	checks := make(Comparison, len(launches))
	for i, l := range launches {
		checks[i] = d.Check(l)
	}
	return checks
}

func (c Comparison) String() string { return c.explain().String() }

// Markdown prints the comparison as a table for a notebook.
func (c Comparison) Markdown() string { return c.explain().Markdown() }

func (c Comparison) explain() *prose.Doc {
	var doc prose.Doc
	if len(c) == 0 {
		doc.Say("There are no launches to compare.")
		return &doc
	}
	doc.Lead("Launches on %s", c[0].Device.inSentence())
	doc.Table(c.rows())
	for _, check := range c {
		if err := check.Err(); err != nil {
			doc.Say("`%s`: %v", check.Launch.CUDA(), err)
		}
	}
	doc.Lines("A block lives on one SM, so more blocks reach more SMs. "+
		"The occupancy is what an SM would reach with enough such blocks; a small grid does not.",
		c[0].Device.Note)
	return &doc
}

func (c Comparison) rows() [][]string {
	rows := [][]string{{"Launch", "Threads", "Warps", "Idle lanes", "SMs used", "Waves", "Full SM's occupancy"}}
	for _, check := range c {
		rows = append(rows, check.comparisonRow())
	}
	return rows
}

func (c LaunchCheck) comparisonRow() []string {
	name := "`" + c.Launch.CUDA() + "`"
	if !c.OK {
		return prose.Row(name, "refused", "", "", "", "", "")
	}
	grid := c.Launch.Grid
	inGrid := func(perBlock int) *big.Int { return exactProduct(grid.X, grid.Y, grid.Z, perBlock) }
	threads := inGrid(c.Launch.Block.Count())
	warps := inGrid(warpsFor(c.Launch.Block.Count()))
	idleLanes := inGrid(c.Occupancy.IdleLanes)
	sms, waves := "?", "?"
	if c.Waves > 0 {
		sms = fmt.Sprintf("%d of %d", c.SMsUsed, c.Device.SMs)
		waves = fmt.Sprint(c.Waves)
	}
	return prose.Row(name, threads, warps, idleLanes, sms, waves, prose.Percent(c.Occupancy.Ratio))
}
