package charts_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/gpumodel/sim"
	"github.com/warpbook/warpbook/internal/testenv"
)

var formats = []string{"svg", "png", "pdf", "html", "csv", "pptx"}

// hostile would run, or break the file, wherever it was not kept as text.
const hostile = `</script><img src=x onerror=ran=1> __f__ran=1__f__ {a} "é×" & ]]>`

func TestSameFigureGivesSameBytes(t *testing.T) {
	for _, draw := range []func() *charts.Figure{
		func() *charts.Figure { return charts.Occupancy(t4, 256, 72, 0) },
		func() *charts.Figure { return charts.Source([]charts.SourceLine{{Text: "x++", Finding: "race"}}) },
		func() *charts.Figure { return charts.Accesses(reduction(2, 8, false)) },
	} {
		for _, format := range formats {
			if !bytes.Equal(export(t, draw(), format), export(t, draw(), format)) {
				t.Errorf("%s differs between two exports of: %v", format, draw())
			}
		}
	}
}

func TestSaveChoosesByExtension(t *testing.T) {
	dir := t.TempDir()
	f := charts.Occupancy(t4, 256, 72, 0)
	for name, start := range map[string]string{
		"a.svg":     "<svg",
		"b.PNG":     "\x89PNG",
		"new/c.pdf": "%PDF",
		"d.html":    "<!doctype",
		"e.csv":     "device,",
		"f.pptx":    "PK",
	} {
		if err := f.Save(filepath.Join(dir, name)); err != nil {
			t.Fatal(err)
		}
		if data, _ := os.ReadFile(filepath.Join(dir, name)); !bytes.HasPrefix(data, []byte(start)) {
			t.Errorf("%s does not start with %q", name, start)
		}
	}
	for _, name := range []string{"g.gif", "h"} {
		path := filepath.Join(dir, name)
		if err := f.Save(path); err == nil || !strings.Contains(err.Error(), "pptx") {
			t.Errorf("saving %s: %v; want the formats listed", name, err)
		}
		if _, err := os.Stat(path); err == nil {
			t.Errorf("%s was written", name)
		}
	}
}

func TestSizeSetsPixelsAndLeavesTheOriginal(t *testing.T) {
	f := charts.Occupancy(t4, 256, 72, 0)
	for want, sized := range map[[2]int]*charts.Figure{{801, 603}: f.Size(801, 603), {1920, 1080}: f} {
		config, err := png.DecodeConfig(bytes.NewReader(export(t, sized, "png")))
		if err != nil || [2]int{config.Width, config.Height} != want {
			t.Errorf("got %d × %d (%v), want %v", config.Width, config.Height, err, want)
		}
	}
	if !bytes.Contains(export(t, f.FontSize(12), "svg"), []byte("font-size:12px")) {
		t.Error("FontSize(12) gives no 12-point text")
	}
}

func TestBadInputGetsAMessage(t *testing.T) {
	good := charts.Occupancy(t4, 256, 32, 0)
	warps := charts.Warps(launch1D(1, 4), nil)
	for want, f := range map[string]*charts.Figure{
		"cannot have -1 threads":        charts.Occupancy(t4, -1, 0, 0),
		"cannot launch":                 charts.Occupancy(t4, 256, 300, 0),
		"2048":                          charts.Occupancy(t4, 2048, 0, 0),
		"does not say how many":         charts.Occupancy(gpumodel.Device{}, 32, 0, 0),
		"at least 1":                    charts.SM(t4, 0, 0, 0),
		"from 1 to 6":                   charts.Compare(),
		"no threads":                    charts.Grid(launch1D(0, 4), dim(4)),
		"no elements":                   charts.ThreadMap(launch1D(1, 4), 0, globalIndex),
		"given nil":                     charts.ThreadMap(launch1D(1, 4), 4, nil),
		"Grid summarises":               charts.ThreadMap(launch1D(1<<20, 1024), 4, globalIndex),
		"SM count":                      charts.Waves(gpumodel.MustDevice("8.6"), launch1D(4, 32)),
		"cannot take NaN":               charts.Waves(t4, launch1D(4, 32), math.NaN()),
		"issue rate":                    charts.Latency(10, 1, math.NaN(), 2),
		"not 3":                         charts.Sectors(sim.Strided(3, 0, 1)),
		"no lane takes part":            charts.Banks(sim.WarpAccess{Size: 4}),
		"no report":                     charts.Accesses(nil),
		"it touched in":                 charts.Accesses(reduction(1, 4, true), "typo"),
		"logarithmic":                   charts.Roofline(100, 100, 0),
		"at least one label":            charts.Bars(nil, nil, ""),
		"is NaN":                        charts.Bars([]string{"a"}, []float64{math.NaN()}, ""),
		"no source lines":               charts.Source(nil),
		"none of these":                 charts.Beside(good),
		"different ways":                charts.Beside(warps, charts.Grid(launch1D(1, 4), dim(4))),
		"each side must be from 200":    good.Size(10, 10).Title("still wrong"),
		"outside 8 to 36":               good.FontSize(math.NaN()),
		"Names takes a name":            good.Names("a"),
		"make one with a call":          new(charts.Figure),
		"such as charts.Occupancy":      (*charts.Figure)(nil).Title("x"),
		"listed for 2 threads, but <<<": charts.ThreadMapOf(launch1D(1, 1), dim(4), [][]int{{0}, {1}}),
	} {
		if err := f.Save(filepath.Join(t.TempDir(), "x.svg")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Save gives %v, want an error with %q", err, want)
		}
		saysWhy := strings.Contains(strings.ToLower(f.String()), strings.ToLower(want))
		if !saysWhy || described(t, f).Message == "" {
			t.Errorf("the figure shows %q, want a message with %q", f, want)
		}
	}
}

func TestNotebookBundle(t *testing.T) {
	for _, f := range []*charts.Figure{charts.Occupancy(t4, 256, 72, 0), charts.Compare()} {
		bundle := f.SimpleRender()
		if _, err := png.Decode(bytes.NewReader(bundle["image/png"].([]byte))); err != nil {
			t.Error(err)
		}
		if !strings.HasPrefix(bundle["image/svg+xml"].(string), "<svg") || bundle["text/plain"] != f.Alt() {
			t.Errorf("the SVG or the text is wrong for %v", f)
		}
		stored, _ := json.Marshal(bundle["application/vnd.warpbook.figure.v1+json"].(map[string]any))
		if spec, err := figure.Decode(stored); err != nil || spec.Alt != f.Alt() {
			t.Errorf("the description does not read back: %v", err)
		}
	}
}

// readSVG returns the names of an SVG's elements, and what its <text> elements say.
func readSVG(t *testing.T, svg []byte) (elements, texts []string) {
	t.Helper()
	decoder := xml.NewDecoder(bytes.NewReader(svg))
	opened := ""
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return elements, texts
		}
		if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			opened = token.Name.Local
			elements = append(elements, opened)
		case xml.CharData:
			if opened == "text" {
				texts = append(texts, string(token))
			}
		}
	}
}

func TestTextStaysTextInSVGAndCSV(t *testing.T) {
	f := charts.Bars([]string{"=1+1", "b\x00\xff"}, []float64{-1, 2}, "@n").Title(hostile)
	elements, texts := readSVG(t, export(t, f, "svg"))
	if slices.Contains(elements, "img") {
		t.Error("the title became an element")
	}
	if !slices.Contains(texts, hostile) {
		t.Error("the title is not in the SVG as text")
	}
	if rows := table(t, f); rows[0][1] != "'@n" || rows[1][0] != "'=1+1" || rows[1][1] != "-1" {
		t.Errorf("CSV rows = %q; want formulas made inert and numbers left alone", rows)
	}
}

func TestPDFTextCanBeCopied(t *testing.T) {
	read := exec.Command(testenv.Program(t, "pdftotext"), "-", "-")
	const title = `Résumé (16 × 16) \ ≤ Ωμέγα`
	read.Stdin = bytes.NewReader(export(t, charts.Occupancy(t4, 256, 72, 0).Title(title), "pdf"))
	if text, err := read.CombinedOutput(); err != nil || !strings.Contains(string(text), title) {
		t.Errorf("pdftotext gives %q (%v), want the title", text, err)
	}
}

func TestMissingGlyphGetsAMessage(t *testing.T) {
	f := charts.Occupancy(t4, 256, 72, 0).Title("占用率")
	for _, format := range formats {
		_, err := f.Bytes(format)
		usesOurFont := format == "png" || format == "pdf"
		if usesOurFont && (err == nil || !strings.Contains(err.Error(), "U+5360")) {
			t.Errorf("as %s: got %v, want an error that names the character", format, err)
		}
		if !usesOurFont && err != nil {
			t.Errorf("as %s: %v", format, err)
		}
	}
	if svg := f.SimpleRender()["image/svg+xml"].(string); !strings.Contains(svg, ">占用率</text>") {
		t.Error("a notebook's SVG loses the title")
	}
}

func BenchmarkOccupancy(b *testing.B) {
	a100 := gpumodel.MustDevice("A100")
	for _, format := range formats {
		b.Run(format, func(b *testing.B) {
			for b.Loop() {
				export(b, charts.Occupancy(a100, 256, 40, 8192), format)
			}
		})
	}
	b.Run("notebook", func(b *testing.B) {
		for b.Loop() {
			charts.Occupancy(a100, 256, 40, 8192).SimpleRender()
		}
	})
}

// BenchmarkFeedbackSVG is the picture that a grader draws for each wrong answer.
func BenchmarkFeedbackSVG(b *testing.B) {
	l := launch1D(3, 4)
	wrong := func(t gpumodel.Thread) int { return t.BlockIdx.X + t.ThreadIdx.X }
	for b.Loop() {
		yours := charts.ThreadMap(l, 12, wrong).Title("Yours")
		right := charts.ThreadMap(l, 12, globalIndex).Title("Right")
		export(b, charts.Beside(yours, right), "svg")
	}
}
