// Package frames makes a page on which an explorer works with no kernel, from pictures that are drawn beforehand.
//
// If the controls have few enough combinations, every one gets a frame. Otherwise as many controls as fit are combined,
// the shortest first, and each of the rest moves alone: while it does, the others stand at their starts.
package frames

import (
	"cmp"
	_ "embed" // for the page
	"fmt"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/internal/explore"
	"github.com/warpbook/warpbook/internal/offline"
)

// Limits of one explorer.
const (
	MaxFrames = 500
	maxBytes  = 64 << 20 // of all the frames, before they are compressed
)

var (
	//go:embed frames.css
	style string
	//go:embed frames.js
	script string
)

const body = `<form id="controls"></form><p id="note" class="muted"></p><div id="frame"></div><pre id="printed"></pre>`

// A Frame is what the function gave at one combination. The first of its forms that is set is shown.
type Frame struct {
	SVG     string `json:"svg"`
	Picture string `json:"picture"` // a URL that holds it
	Prose   string `json:"prose"`   // HTML that is safe to show
	Text    string `json:"text"`    // also a picture's alternative text

	Printed string `json:"printed"` // shown below it
}

// A control is one as frames.js has it. Its stops are some or all of its positions.
type control struct {
	Kind       explore.Kind `json:"kind"`
	Label      string       `json:"label"`
	Texts      []string     `json:"texts"` // by stop
	Start      int          `json:"start"` // a stop
	IsCombined bool         `json:"isCombined"`

	positions []int // by stop
}

type pageData struct {
	Controls []control        `json:"controls"`
	Frames   map[string]Frame `json:"frames"` // by their stops, as in "3,0,12"
	Note     string           `json:"note"`
}

// Page returns the explorer as a file. It calls draw once for each frame.
func Page(model explore.Model, draw func(positions []int) Frame) (string, error) {
	data := pageData{Controls: plan(model.Controls), Frames: map[string]Frame{}}
	size := 0
	for _, stops := range combinations(data.Controls) {
		var positions []int
		for i, stop := range stops {
			positions = append(positions, data.Controls[i].positions[stop])
		}
		frame := draw(positions)
		size += len(frame.SVG) + len(frame.Picture) + len(frame.Prose) + len(frame.Text)
		if size > maxBytes {
			return "", fmt.Errorf("its frames take more than %d MiB; give its controls fewer positions", maxBytes>>20)
		}
		data.Frames[strings.ReplaceAll(strings.Trim(fmt.Sprint(stops), "[]"), " ", ",")] = frame
	}
	if slices.ContainsFunc(data.Controls, func(c control) bool { return !c.IsCombined }) {
		data.Note = fmt.Sprintf("Only %d combinations were drawn beforehand, "+
			"so moving one control may put others back.", len(data.Frames))
	}
	return offline.Page{Title: "Explorer", Style: style, Body: body, Script: script, Data: data}.HTML(), nil
}

// plan decides each control's stops, and which controls are combined.
func plan(all []explore.Control) []control {
	shortestFirst := make([]int, len(all))
	for i := range shortestFirst {
		shortestFirst[i] = i
	}
	slices.SortStableFunc(shortestFirst, func(a, b int) int { return cmp.Compare(all[a].Count, all[b].Count) })

	controls := make([]control, len(all))
	room := MaxFrames - 1 // The start takes one, and each other stop at least one more.
	for done, i := range shortestFirst {
		share := room / (len(all) - done)
		controls[i] = thinned(all[i], share+1)
		room -= len(controls[i].positions) - 1
	}
	combined := 1 // frames
	for _, i := range shortestFirst {
		stops := len(controls[i].positions)
		if extra := (combined - 1) * (stops - 1); extra <= room {
			room -= extra
			combined *= stops
			controls[i].IsCombined = true
		}
	}
	return controls
}

// thinned gives a control at most so many stops. They are evenly spaced, and its start is among them.
func thinned(c explore.Control, most int) control {
	spacing := (c.Count + most - 1) / most
	thin := control{Kind: c.Kind, Label: c.Label, Start: c.Start / spacing}
	for position := c.Start % spacing; position < c.Count; position += spacing {
		thin.positions = append(thin.positions, position)
		thin.Texts = append(thin.Texts, c.Text(position))
	}
	return thin
}

// combinations returns the stops of each frame.
func combinations(controls []control) [][]int {
	var start []int
	for _, c := range controls {
		start = append(start, c.Start)
	}
	combined := [][]int{start}
	var alone [][]int
	for i, c := range controls {
		if c.IsCombined {
			combined = append(combined, moved(combined, i, c)...)
		} else {
			alone = append(alone, moved([][]int{start}, i, c)...)
		}
	}
	return append(combined, alone...)
}

// moved returns copies of some combinations with the i-th control at each of its other stops.
func moved(combinations [][]int, i int, c control) (copies [][]int) {
	for _, stops := range combinations {
		for stop := range c.positions {
			if stop != c.Start {
				changed := slices.Clone(stops)
				changed[i] = stop
				copies = append(copies, changed)
			}
		}
	}
	return copies
}
