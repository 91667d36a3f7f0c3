package slides

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/charts/internal/deck"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

func prose(source string) ipynb.Cell { return ipynb.Cell{Type: ipynb.Markdown, Source: source} }

// typed gives a cell one of Jupyter's slide types.
func typed(kind string, cell ipynb.Cell) ipynb.Cell {
	cell.Metadata = map[string]any{"slideshow": map[string]any{"slide_type": kind}}
	return cell
}

// showing returns a code cell with one saved output.
func showing(data ipynb.Bundle) ipynb.Cell {
	return ipynb.Cell{
		Type:    ipynb.Code,
		Source:  "draw()",
		Outputs: []ipynb.Output{{Type: ipynb.DisplayData, Data: data}},
	}
}

// figureCell is a cell as Jupyter saves it after it has shown f.
func figureCell(t *testing.T, f *charts.Figure) ipynb.Cell {
	t.Helper()
	saved, err := json.Marshal(f.SimpleRender())
	if err != nil {
		t.Fatal(err)
	}
	var data ipynb.Bundle
	if err := json.Unmarshal(saved, &data); err != nil {
		t.Fatal(err)
	}
	return showing(data)
}

func deckOf(t *testing.T, cells ...ipynb.Cell) *Deck {
	t.Helper()
	d := new(Deck)
	if err := d.AddNotebook(ipynb.New(cells...), "week 1.ipynb"); err != nil {
		t.Fatal(err)
	}
	return d
}

func deckFrom(t *testing.T, paths ...string) *Deck {
	t.Helper()
	d := new(Deck)
	for _, path := range paths {
		notebook, err := ipynb.ReadFile(path)
		if err == nil {
			err = d.AddNotebook(notebook, path)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return d
}

func export(t *testing.T, d *Deck, format string) []byte {
	t.Helper()
	data, err := d.Bytes(format)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// digest writes a deck as "title: part, part [notes]; title: …".
func digest(d *Deck) string {
	var slides []string
	for _, slide := range d.slides {
		var parts []string
		for _, box := range slide.Boxes {
			for _, p := range box.Text {
				parts = append(parts, strings.Repeat(">", p.Level)+deck.Plain(p.Runs))
			}
			switch {
			case box.Code != nil:
				parts = append(parts, "`"+deck.Plain(slices.Concat(box.Code.Lines...))+"`")
			case box.Table != nil:
				parts = append(parts, fmt.Sprint("table of ", len(box.Table.Rows)))
			case box.Figure != nil:
				parts = append(parts, "figure")
			case box.Picture != nil:
				parts = append(parts, "picture")
			}
		}
		text := slide.Title + ": " + strings.Join(parts, ", ")
		if slide.Notes != "" {
			text += " [" + slide.Notes + "]"
		}
		slides = append(slides, text)
	}
	return strings.Join(slides, "; ")
}
