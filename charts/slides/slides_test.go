package slides

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/charts/internal/deck"
	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

func TestSplitting(t *testing.T) {
	code := ipynb.Cell{
		Type:    ipynb.Code,
		Source:  "x := 1",
		Outputs: []ipynb.Output{{Type: ipynb.Stream, Text: "a"}, {Type: ipynb.Stream, Text: "b\n"}},
	}
	quiet := code
	quiet.Metadata = map[string]any{"tags": []any{"remove-input"}}
	imports := ipynb.Cell{Type: ipynb.Code, Source: "import \"os\"\nimport (\n\t\"fmt\"\n)\n"}

	for want, cells := range map[string][]ipynb.Cell{
		"A: one; B: two, Small, three; C: ; D: four; D: five": {
			prose("# A\none\n## B\ntwo\n#### Small\nthree"),
			prose("## C\n### D\nfour\n\n---\nfive"),
		},
		"A: one, Inside, two [say this]; A: three, four; B: five": {
			typed("slide", prose("## A\none")),
			typed("-", prose("## Inside\ntwo")),
			typed("notes", prose("say **this**")),
			typed("skip", prose("never")),
			typed("subslide", prose("three")),
			typed("fragment", prose("four")),
			typed("slide", prose("# B\nfive")),
		},
		"A: one [aside]; B: two": {
			prose("## A\none"),
			typed("notes", prose("aside")),
			prose("## B\ntwo"),
		},
		"week 1: `x := 1`, `ab`, `ab`": {code, quiet, imports, {Type: ipynb.Raw, Source: "raw"}},
		"week 1: >a, >>b, >more, >c": {
			prose("- a\n  - b\n\n  more\n- c"),
		},
		"week 1: a[i] < b & c, `# no`": {
			prose("a\\[i\\] &lt; <b>b</b> &amp; c <!-- hidden -->\n```\n# no\n```"),
		},
		"week 1: (a + b) / 2 × 3 for $4-$5": {
			prose(`$\frac{a + b}{2} \times 3$ for $4-$5`),
		},
		"Q: Why?, After [Answer\nBecause.]": {
			prose("## Q\nWhy?\n\n<details><summary>Answer</summary>\n\nBecause.\n\n</details>\n\nAfter"),
		},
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

func TestMarkupIsFollowedAndTheRestStaysText(t *testing.T) {
	for _, c := range []struct{ source, want string }{
		{"<div>a vector<Float> of\n  T</div>", "a vector<Float> of T"},
		{"<p>if i<n</p><p>k<<<1, 2>>>(a)</p>", "if i<n\nk<<<1, 2>>>(a)"},
		{"<div>cut <b", "cut <b"},
		{`<div title="a > b">x<sup>2</sup><BR/>&lt;y&gt; &#65;</div>`, "x^2\n<y> A"},
		{"<div>a<style>p { color: red }</style><!-- <details> -->b</div>", "ab"},
		{`<img data-alt="no" alt="a > b &amp; c" src="gone.png">`, "[a > b & c]"},
		{`\&amp; &amp;lt; &copy; &notanentity; \a`, `&amp; &lt; © &notanentity; \a`},
	} {
		if got := digest(deckOf(t, prose(c.source))); got != "week 1: "+c.want {
			t.Errorf("%q gives %q, want %q", c.source, got, c.want)
		}
	}
}

// coloredParts returns the text of a slide's code, with each coloured run in brackets.
func coloredParts(code *deck.Code) string {
	var lines []string
	for _, line := range code.Lines {
		text := ""
		for _, run := range line {
			if run.Color != "" {
				run.Text = "[" + run.Text + "]"
			}
			text += run.Text
		}
		lines = append(lines, text)
	}
	return strings.Join(lines, "\n")
}

func TestCodeIsColoured(t *testing.T) {
	for _, c := range []struct{ language, source, want string }{
		{"go", `for format := range "// é" { // if`, `[for] format := [range] ["// é"] { [// if]`},
		{"go", "var m map[T]T = `a\nb`", "[var] m [map][T]T = [`a]\n[b`]"},
		{"cuda", `__global__ void k(char c = '\0');`, `[__global__] [void] k(char c = ['\0']);`},
		{"c", "#error can't\n/* a\nb */ int x;", "#error can't\n[/* a]\n[b */] [int] x;"},
		{"go", "//line a.go:9\nreturn", "[//line a.go:9]\n[return]"},
		{"text", "for 'a'", "for 'a'"},
	} {
		d := deckOf(t, prose("~~~"+c.language+"\n"+c.source+"\n~~~"))
		if got := coloredParts(d.slides[0].Boxes[0].Code); got != c.want {
			t.Errorf("got  %q\nwant %q", got, c.want)
		}
	}
}

func TestAFigureSharesASlideOnlyWhileLegible(t *testing.T) {
	text := prose("## A\none\n\ntwo")
	launch := gpumodel.Launch1D(2, 256)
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
	for _, text := range []string{
		"limited by registers",
		"taken but wasted",
		"cannot launch",
		"past the end",
		"moved but not used",
		"wave 2",
		"▲ race",
		"no threads",
	} {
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
	for _, source := range []string{
		strings.Repeat(">", 90000),
		strings.Repeat("- ", 45000) + "a",
		strings.Repeat("|a", 300) + "\n" + strings.Repeat("|-", 300),
	} {
		d := deckOf(t, prose(source))
		testenv.Says(t, digest(d)+fmt.Sprint(d.Warnings()), "`"+source[:20], "as it was typed")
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
		first := export(t, deckFrom(t, "testdata/mixed.ipynb"), format)
		second := export(t, deckFrom(t, "testdata/mixed.ipynb"), format)
		if !bytes.Equal(first, second) {
			t.Errorf("%s differs between two exports", format)
		}
	}
}
