package slides

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"maps"
	"math/rand/v2"
	"os"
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
	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

func prose(source string) ipynb.Cell { return ipynb.Cell{Type: ipynb.Markdown, Source: source} }

func typed(kind string, cell ipynb.Cell) ipynb.Cell {
	cell.Metadata = map[string]any{"slideshow": map[string]any{"slide_type": kind}}
	return cell
}

func showing(data ipynb.Bundle) ipynb.Cell {
	return ipynb.Cell{Type: ipynb.Code, Source: "draw()", Outputs: []ipynb.Output{{Type: ipynb.DisplayData, Data: data}}}
}

// figureCell is a cell as Jupyter saves it after it has shown f.
func figureCell(t *testing.T, f *charts.Figure) ipynb.Cell {
	t.Helper()
	var data ipynb.Bundle
	if saved, err := json.Marshal(f.SimpleRender()); err != nil || json.Unmarshal(saved, &data) != nil {
		t.Fatal("the figure's bundle is not JSON")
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

func TestSplitting(t *testing.T) {
	code := ipynb.Cell{Type: ipynb.Code, Source: "x := 1", Outputs: []ipynb.Output{{Type: ipynb.Stream, Text: "a"}, {Type: ipynb.Stream, Text: "b\n"}}}
	quiet := code
	quiet.Metadata = map[string]any{"tags": []any{"remove-input"}}
	for want, cells := range map[string][]ipynb.Cell{
		"A: one; B: two, Small, three; C: ; D: four; D: five": {
			prose("# A\none\n## B\ntwo\n#### Small\nthree"), prose("## C\n### D\nfour\n\n---\nfive")},
		"A: one, Inside, two [say this]; A: three, four; B: five": {
			typed("slide", prose("## A\none")), typed("-", prose("## Inside\ntwo")), typed("notes", prose("say **this**")), typed("skip", prose("never")),
			typed("subslide", prose("three")), typed("fragment", prose("four")), typed("slide", prose("# B\nfive"))},
		"A: one [aside]; B: two":            {prose("## A\none"), typed("notes", prose("aside")), prose("## B\ntwo")},
		"week 1: `x := 1`, `ab`, `ab`":      {code, quiet, {Type: ipynb.Code, Source: "import \"os\"\nimport (\n\t\"fmt\"\n)\n"}, {Type: ipynb.Raw, Source: "raw"}},
		"week 1: >a, >>b, >more, >c":        {prose("- a\n  - b\n\n  more\n- c")},
		"week 1: a[i] < b & c, `# no`":      {prose("a\\[i\\] &lt; <b>b</b> &amp; c <!-- hidden -->\n```\n# no\n```")},
		"week 1: (a + b) / 2 × 3 for $4-$5": {prose(`$\frac{a + b}{2} \times 3$ for $4-$5`)},
		"Q: Why?, After [Answer\nBecause.]": {prose("## Q\nWhy?\n\n<details><summary>Answer</summary>\n\nBecause.\n\n</details>\n\nAfter")},
	} {
		if got := digest(deckOf(t, cells...)); got != want {
			t.Errorf("got  %q\nwant %q", got, want)
		}
	}
	d := Deck{HideCode: true}
	if err := d.AddNotebook(ipynb.New(code), "a.ipynb"); err != nil || digest(&d) != "a: `ab`" {
		t.Errorf("with HideCode: %q, %v", digest(&d), err)
	}
}

func TestAFigureSharesASlideOnlyWhileLegible(t *testing.T) {
	text, launch := prose("## A\none\n\ntwo"), gpumodel.Launch1D(2, 256)
	index := func(t gpumodel.Thread) int { return t.BlockIdx.X*256 + t.ThreadIdx.X }
	for want, f := range map[string]*charts.Figure{
		"A: one, two, `draw()`, figure":        charts.Grid(launch, gpumodel.Dim(500)),
		"A: one, two, `draw()`; Dense: figure": charts.ThreadMap(launch, 512, index).Title("Dense"),
	} {
		if got := digest(deckOf(t, text, figureCell(t, f))); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestPicturesBesideTheNotebook(t *testing.T) {
	dir := t.TempDir()
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray16(image.Rect(0, 0, 40, 10))); err != nil {
		t.Fatal(err)
	}
	for name, data := range map[string][]byte{"my plot.png": picture.Bytes(), "text.png": []byte("text")} {
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var d Deck
	cell := prose("![a](my%20plot.png)\n\n<img alt='b' src=\"my plot.png\">\n\n![c](text.png) ![d](gone.png)")
	if err := d.AddNotebook(ipynb.New(cell), filepath.Join(dir, "n.ipynb")); err != nil {
		t.Fatal(err)
	}
	if got := digest(&d); got != "n: picture, picture, [c], [d]" || len(d.Warnings()) != 2 {
		t.Errorf("got %q with warnings %q", got, d.Warnings())
	}
	for range 5 { // pictures of one width are the hard case
		if !bytes.Equal(export(t, &d, "pdf"), export(t, &d, "pdf")) {
			t.Fatal("two exports differ")
		}
	}
}

func TestADamagedDescriptionFallsBackToThePicture(t *testing.T) {
	cell := figureCell(t, charts.Grid(gpumodel.Launch1D(2, 4), gpumodel.Dim(7)))
	cell.Outputs[0].Data[figure.MIME] = map[string]any{"grids": []any{map[string]any{"columns": []any{"0"}}}}
	d := deckOf(t, cell)
	if got := digest(d); got != "week 1: `draw()`, picture" || !strings.Contains(fmt.Sprint(d.Warnings()), "cell 1") {
		t.Errorf("got %q with warnings %q", got, d.Warnings())
	}
}

// figures-v1.ipynb holds descriptions as they were first stored. Never regenerate it.
func TestStoredDescriptionsStillDraw(t *testing.T) {
	d := deckFrom(t, "testdata/figures-v1.ipynb")
	if got := strings.Count(digest(d), ": figure"); got != 8 || len(d.Warnings()) > 0 {
		t.Errorf("%d of 8 figures, with warnings %q", got, d.Warnings())
	}
	page := string(export(t, d, "html"))
	for _, text := range []string{"limited by registers", "taken but wasted", "cannot launch", "past the end", "moved but not used", "wave 2", "▲ race", "no threads"} {
		if !strings.Contains(page, text+"</text>") && !strings.Contains(page, text+":") {
			t.Errorf("%q is not drawn", text)
		}
	}
}

func TestRefusals(t *testing.T) {
	path := filepath.Join(t.TempDir(), "deck")
	for want, err := range map[string]error{
		"no slides":        deckOf(t, typed("skip", prose("x"))).Save(path + ".pptx"),
		"no extension":     deckOf(t, prose("x")).Save(path),
		`as "key"`:         CheckPath("talk.KEY"),
		"from 1 to 6":      new(Deck).AddFigure(charts.Compare()),
		"over 2000":        new(Deck).AddNotebook(ipynb.New(prose(strings.Repeat("## a\n", 2001))), "a"),
		"KiB of text from": new(Deck).AddNotebook(ipynb.New(prose(strings.Repeat("a ", 1<<20))), "a"),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestTangledMarkdownIsShownAsTyped(t *testing.T) {
	for _, source := range []string{strings.Repeat(">", 90000), strings.Repeat("- ", 45000) + "a", strings.Repeat("|a", 300) + "\n" + strings.Repeat("|-", 300)} {
		d := deckOf(t, prose(source))
		testenv.Says(t, digest(d)+fmt.Sprint(d.Warnings()), "`"+source[:20], "as it was typed")
	}
}

// damage changes about one part in every so many of a JSON value.
func damage(random *rand.Rand, value any, every int) any {
	if random.IntN(every) == 0 {
		if list, ok := value.([]any); ok {
			return list[:random.IntN(len(list)+1)]
		}
		if _, ok := value.(float64); ok {
			return []float64{0, -1, 1e-25, 99, -1e29, 1e29}[random.IntN(6)]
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
	random, drawn := rand.New(rand.NewPCG(1, 1)), 0
	for range 40 {
		notebook, err := ipynb.ReadFile("testdata/figures-v1.ipynb")
		if err != nil {
			t.Fatal(err)
		}
		for _, cell := range notebook.Cells {
			var description any
			if err := json.Unmarshal(cell.Outputs[0].Data.Bytes(figure.MIME), &description); err != nil {
				t.Fatal(err)
			}
			d := deckOf(t, showing(ipynb.Bundle{figure.MIME: damage(random, description, 10+random.IntN(100))}))
			if page := string(export(t, d, "html")); strings.Contains(page, "NaN") || strings.Contains(page, "<svg") == (len(d.Warnings()) > 0) {
				t.Fatalf("with warnings %q, of %v", d.Warnings(), description)
			}
			drawn += 1 - len(d.Warnings())
		}
	}
	if drawn < 100 {
		t.Errorf("only %d descriptions survived to be drawn", drawn)
	}
}

func TestMissingGlyphsGetAWarning(t *testing.T) {
	for format, want := range map[string]string{"pdf": "U+7EBF", "pptx": "U+5757"} {
		d := deckOf(t, prose("✓ 线程"), figureCell(t, charts.Source([]charts.SourceLine{{Text: "// 块"}})))
		export(t, d, format)
		testenv.Says(t, fmt.Sprint(d.Warnings()), want)
	}
}

func TestSameDeckGivesSameBytes(t *testing.T) {
	for _, format := range []string{"pptx", "html", "pdf"} {
		if !bytes.Equal(export(t, deckFrom(t, "testdata/mixed.ipynb"), format), export(t, deckFrom(t, "testdata/mixed.ipynb"), format)) {
			t.Errorf("%s differs between two exports", format)
		}
	}
}

// randomNotebook returns cells of every kind and size, and how many Qs they hold.
func randomNotebook(random *rand.Rand, figure ipynb.Cell) (cells []ipynb.Cell, letters int) {
	words := func(most int) string {
		var text strings.Builder
		for range 1 + random.IntN(most) {
			word := strings.Repeat("Q", 1+random.IntN([]int{8, 8, 8, 8, 8, 8, 20, 120}[random.IntN(8)]))
			letters += len(word)
			fmt.Fprintf(&text, []string{"%s ", "%s ", "**%s** ", "`%s` "}[random.IntN(4)], word)
		}
		return text.String()
	}
	repeat := func(most int, line func(i int) string) (text string) {
		for i := range 1 + random.IntN(most) {
			text += line(i) + "\n"
		}
		return text
	}
	for range 12 {
		cell := figure
		switch random.IntN(6) {
		case 0:
			cell = prose(strings.Repeat("#", 1+random.IntN(2)) + strings.Repeat(" title", 1+random.IntN(60)))
		case 1:
			cell = prose(words([]int{20, 400}[random.IntN(2)]))
		case 2:
			cell = prose(repeat(25, func(i int) string { return strings.Repeat("   ", i%7) + "1. " + words(12) }))
		case 3:
			cell = ipynb.Cell{Type: ipynb.Code, Source: repeat(50, func(int) string { return words(6) })}
		case 4:
			columns := 1 + random.IntN(6)
			cell = prose(strings.Repeat("|h", columns) + "|\n" + strings.Repeat("|-", columns) + "|\n" +
				repeat(20, func(int) string { letters += 3 * columns; return strings.Repeat("|QQ Q", columns) + "|" }))
		}
		cells = append(cells, cell)
	}
	return cells, letters
}

func TestNothingIsLostOrRunsOffASlide(t *testing.T) {
	random, figure := rand.New(rand.NewPCG(6, 6)), figureCell(t, charts.Occupancy(gpumodel.MustDevice("T4"), 256, 72, 0))
	for range 60 {
		cells, letters := randomNotebook(random, figure)
		for i, slide := range deckOf(t, cells...).slides {
			drawn := show.Scene(slide, i+1)
			if text := drawn.Clash(scene.Rect{X: 40, Y: 20, W: 880, H: 515}); text != "" {
				t.Fatalf("slide %d: %q runs off or overlaps", i+1, text)
			}
			for _, shape := range drawn.Shapes {
				letters -= strings.Count(shape.Text, "Q")
			}
			for _, box := range slide.Boxes {
				if !deck.BodyArea.Holds(box.Rect) {
					t.Fatalf("slide %d: a box leaves the body: %+v", i+1, box.Rect)
				}
			}
		}
		if letters != 0 {
			t.Fatalf("%d letters were lost", letters)
		}
	}
}

func FuzzNotebook(f *testing.F) {
	notebook, err := ipynb.ReadFile("testdata/figures-v1.ipynb")
	if err != nil {
		f.Fatal(err)
	}
	for _, cell := range notebook.Cells {
		f.Add("# a\n- b\n\n|c|\n|-|\n|$\\le$ <i>d|", cell.Outputs[0].Data.Bytes(figure.MIME))
	}
	f.Fuzz(func(t *testing.T, markdown string, description []byte) {
		d := new(Deck)
		if d.AddNotebook(ipynb.New(prose(markdown), showing(ipynb.Bundle{figure.MIME: string(description)})), filepath.Join(t.TempDir(), "n")) != nil {
			return
		}
		export(t, d, "html")
		export(t, d, "pptx")
	})
}
