package slides

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/charts/internal/deck"
	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
	"github.com/warpbook/warpbook/charts/slides/internal/show"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// oneOf returns one of the choices, each as likely as any other.
func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// storedDescriptions returns the JSON of a figure of each kind.
func storedDescriptions(t testing.TB) [][]byte {
	t.Helper()
	notebook, err := ipynb.ReadFile("testdata/figures-v1.ipynb")
	if err != nil {
		t.Fatal(err)
	}
	var descriptions [][]byte
	for _, cell := range notebook.Cells {
		descriptions = append(descriptions, cell.Outputs[0].Data.Bytes(figure.MIME))
	}
	if len(descriptions) == 0 {
		t.Fatal("the notebook has no figures")
	}
	return descriptions
}

// damage changes about one part in every so many of a JSON value.
func damage(random *rand.Rand, value any, every int) any {
	if random.IntN(every) == 0 {
		switch v := value.(type) {
		case []any:
			return v[:random.IntN(len(v)+1)]
		case float64:
			return oneOf(random, 0, -1, 1e-25, 99, -1e29, 1e29)
		}
		return nil
	}
	switch v := value.(type) {
	case []any:
		for i := range v {
			v[i] = damage(random, v[i], every)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			v[key] = damage(random, v[key], every)
		}
	}
	return value
}

func TestAnyStoredDescriptionIsDrawnOrReported(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	descriptions := storedDescriptions(t)
	drawn := 0
	for range 40 {
		for _, stored := range descriptions {
			var description any
			if err := json.Unmarshal(stored, &description); err != nil {
				t.Fatal(err)
			}
			description = damage(random, description, 10+random.IntN(100))
			d := deckOf(t, showing(ipynb.Bundle{figure.MIME: description}))
			page := string(export(t, d, "html"))
			isDrawn := strings.Contains(page, "<svg")
			isReported := len(d.Warnings()) > 0
			if isDrawn == isReported || strings.Contains(page, "NaN") {
				t.Fatalf("with warnings %q, of %v", d.Warnings(), description)
			}
			if isDrawn {
				drawn++
			}
		}
	}
	if drawn < 100 {
		t.Errorf("only %d descriptions survived to be drawn", drawn)
	}
}

// randomCells makes cells of every kind and size. Their words are all of the
// letter Q, so that a test can count whether any was lost.
type randomCells struct {
	random  *rand.Rand
	figure  ipynb.Cell
	letters int // how many Qs the cells so far hold
}

func (r *randomCells) upTo(most int) int { return 1 + r.random.IntN(most) }

func (r *randomCells) words(most int) string {
	var text strings.Builder
	for range r.upTo(most) {
		length := r.upTo(oneOf(r.random, 8, 8, 8, 8, 8, 8, 20, 120))
		r.letters += length
		mark := oneOf(r.random, "", "", "**", "`")
		text.WriteString(mark + strings.Repeat("Q", length) + mark + " ")
	}
	return text.String()
}

func (r *randomCells) lines(most int, line func(i int) string) string {
	var text strings.Builder
	for i := range r.upTo(most) {
		text.WriteString(line(i) + "\n")
	}
	return text.String()
}

func (r *randomCells) table() string {
	columns := r.upTo(6)
	row := func(cell string) string { return strings.Repeat("|"+cell, columns) + "|" }
	body := r.lines(20, func(int) string { return row("QQ Q") })
	r.letters += strings.Count(body, "Q")
	return row("h") + "\n" + row("-") + "\n" + body
}

func (r *randomCells) next() ipynb.Cell {
	switch r.random.IntN(6) {
	case 0:
		return prose(strings.Repeat("#", r.upTo(2)) + strings.Repeat(" title", r.upTo(60)))
	case 1:
		return prose(r.words(oneOf(r.random, 20, 400)))
	case 2:
		return prose(r.lines(25, func(i int) string { return strings.Repeat("   ", i%7) + "1. " + r.words(12) }))
	case 3:
		return ipynb.Cell{Type: ipynb.Code, Source: r.lines(50, func(int) string { return r.words(6) })}
	case 4:
		return prose(r.table())
	}
	return r.figure
}

func TestNothingIsLostOrRunsOffASlide(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	plot := figureCell(t, charts.Occupancy(gpumodel.MustDevice("T4"), 256, 72, 0))
	for range 60 {
		source := randomCells{random: random, figure: plot}
		var cells []ipynb.Cell
		for range 12 {
			cells = append(cells, source.next())
		}
		lettersDrawn := 0
		for i, slide := range deckOf(t, cells...).slides {
			drawn := show.Scene(slide, i+1)
			if text := drawn.Clash(scene.Rect{X: 40, Y: 20, W: 880, H: 515}); text != "" {
				t.Fatalf("slide %d: %q runs off or overlaps", i+1, text)
			}
			for _, shape := range drawn.Shapes {
				lettersDrawn += strings.Count(shape.Text, "Q")
			}
			for _, box := range slide.Boxes {
				if !deck.BodyArea.Holds(box.Rect) {
					t.Fatalf("slide %d: a box leaves the body: %+v", i+1, box.Rect)
				}
			}
		}
		if lettersDrawn != source.letters {
			t.Fatalf("%d of %d letters were drawn", lettersDrawn, source.letters)
		}
	}
}

func FuzzNotebook(f *testing.F) {
	for _, description := range storedDescriptions(f) {
		f.Add("# a\n- b\n\n|c|\n|-|\n|$\\le$ <i>d|", description)
	}
	f.Add("<p>i<n<style>a</style><img alt='b'><!-- c --></p>\n\n```go\nif 'a' /* b */ `c` // d\n```", []byte{})
	f.Fuzz(func(t *testing.T, markdown string, description []byte) {
		notebook := ipynb.New(prose(markdown), showing(ipynb.Bundle{figure.MIME: string(description)}))
		d := new(Deck)
		if err := d.AddNotebook(notebook, filepath.Join(t.TempDir(), "n")); err != nil {
			return
		}
		export(t, d, "html")
		export(t, d, "pptx")
	})
}
