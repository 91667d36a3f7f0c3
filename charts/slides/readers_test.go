// These tests hand a deck to the programs that people open it with.

package slides

import (
	"encoding/json"
	"net/url"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/warpbook/warpbook/charts"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/browsertest"
	"github.com/warpbook/warpbook/internal/testenv"
)

func run(t *testing.T, program string, args ...string) []byte {
	t.Helper()
	var problems strings.Builder
	command := exec.Command(program, args...)
	command.Stderr = &problems
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, &problems)
	}
	return out
}

func saved(t *testing.T, d *Deck, name string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := d.Save(path); err != nil {
		t.Fatal(err)
	}
	return path
}

// fullDeck has every kind of content.
func fullDeck(t *testing.T) *Deck {
	t.Helper()
	d := deckFrom(t, "testdata/mixed.ipynb", "testdata/figures-v1.ipynb")
	for _, f := range []*charts.Figure{
		charts.Bars([]string{"=1+1", "<b>&"}, []float64{31, 18}, "students").Title("Mistakes <&>"),
		charts.Roofline(4000, 1000, 0.25, 2, 16),
	} {
		if err := d.AddFigure(f); err != nil {
			t.Fatal(err)
		}
	}
	return d
}

// pptxShape is a shape as testdata/read_deck.py describes it.
type pptxShape struct {
	Kind, Text, Alt string
	Right, Bottom   float64              // in points
	Pixels          int                  // a picture's width
	Series          map[string][]float64 // a chart's values, by name
	Workbook        []float64            // every number in a chart's workbook
}

type pptxSlide struct {
	Layout, Title, Notes string
	Shapes               []pptxShape
}

func readPPTX(t *testing.T, path string) (slides []pptxSlide) {
	t.Helper()
	found := run(t, testenv.Python(t, "pptx"), "testdata/read_deck.py", path)
	if err := json.Unmarshal(found, &slides); err != nil {
		t.Fatal(err)
	}
	return slides
}

func find(t *testing.T, slides []pptxSlide, title, kind string) pptxShape {
	t.Helper()
	for _, slide := range slides {
		for _, shape := range slide.Shapes {
			if slide.Title == title && shape.Kind == kind {
				return shape
			}
		}
	}
	t.Fatalf("no slide titled %q has a %s", title, kind)
	return pptxShape{}
}

func TestPythonPPTXReadsTheDeck(t *testing.T) {
	d := fullDeck(t)
	slides := readPPTX(t, saved(t, d, "deck.pptx"))
	if len(slides) != d.Len() || slides[0].Layout != "Title Slide" || slides[0].Title != "Threads & blocks: a résumé" {
		t.Fatalf("%d slides, opening with %+v", len(slides), slides[0])
	}
	if slides[1].Layout != "Title and Content" || !strings.Contains(slides[1].Notes, "answer is 42") {
		t.Errorf("the second slide is %+v", slides[1])
	}
	body := find(t, slides, "Prose and lists", "OBJECT").Text
	if !strings.Contains(body, "nested two\nThird\nA quotation </script>") {
		t.Errorf("the body placeholder holds %q", body)
	}
	table := find(t, slides, "A table", "table").Text
	if !strings.HasPrefix(table, "Device|SMs|Remark\nCard 1|8|ok") {
		t.Errorf("the table holds %q", table)
	}
	bars := find(t, slides, "Mistakes <&>", "chart")
	students := []float64{31, 18}
	if !slices.Equal(bars.Series["Students"], students) || !slices.Equal(bars.Workbook, students) {
		t.Errorf("the bar chart is %+v", bars)
	}
	// This one was stored in a notebook, and is native all the same.
	plot := find(t, slides, "figures-v1", "chart")
	if !slices.Contains(plot.Series["Occupancy"], 75) || !slices.Contains(plot.Workbook, 1024) || plot.Alt == "" {
		t.Errorf("the plot is %+v", plot)
	}
	diagram := find(t, slides, "Blocks and threads over the data", "picture")
	if diagram.Pixels < 1920 || !strings.Contains(diagram.Alt, "past the end") {
		t.Errorf("the diagram is %+v", diagram)
	}
	for i, slide := range slides {
		for _, shape := range slide.Shapes {
			if shape.Right > 960 || shape.Bottom > 540 {
				t.Errorf("slide %d: %+v runs off", i+1, shape)
			}
		}
	}
}

func TestOneFigureAsPPTX(t *testing.T) {
	path := filepath.Join(t.TempDir(), "figure.pptx")
	if err := charts.Occupancy(gpumodel.MustDevice("G80"), 512, 10, 0).Save(path); err != nil {
		t.Fatal(err)
	}
	chart := find(t, readPPTX(t, path), "Occupancy against block size", "chart")
	if slices.Max(chart.Series["Occupancy"]) != 100 {
		t.Errorf("the chart is %+v", chart)
	}
}

var wordBox = regexp.MustCompile(`xMax="([\d.]+)" yMax="([\d.]+)">([^<]*)</word>`)

// requireWordsOnPages checks a PDF of the full deck as poppler reads it.
func requireWordsOnPages(t *testing.T, path string, pages int) {
	t.Helper()
	boxes := string(run(t, testenv.Program(t, "pdftotext"), "-bbox", path, "-"))
	if got := strings.Count(boxes, "<page "); got != pages {
		t.Errorf("%d pages, want %d", got, pages)
	}
	var words []string
	for _, match := range wordBox.FindAllStringSubmatch(boxes, -1) {
		right, _ := strconv.ParseFloat(match[1], 64)
		bottom, _ := strconv.ParseFloat(match[2], 64)
		word := match[3]
		words = append(words, word)
		if right > 920 || bottom > 533 {
			t.Errorf("%q reaches %g, %g", word, right, bottom)
		}
	}
	for _, want := range []string{"résumé", "2 × the price", "Card 18", "limited by registers", "=1+1", "Kernel 2"} {
		if !strings.Contains(strings.Join(words, " "), want) {
			t.Errorf("%q is missing", want)
		}
	}
}

func TestLibreOfficeDrawsTheDeck(t *testing.T) {
	office := testenv.Program(t, "soffice", "libreoffice")
	d := fullDeck(t)
	dir := t.TempDir()
	profile := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(dir), "/") + "/profile"}
	run(t, office, "-env:UserInstallation="+profile.String(),
		"--headless", "--convert-to", "pdf", "--outdir", dir, saved(t, d, "deck.pptx"))
	requireWordsOnPages(t, filepath.Join(dir, "deck.pdf"), d.Len())
}

func TestPopplerReadsTheDeck(t *testing.T) {
	d := fullDeck(t)
	requireWordsOnPages(t, saved(t, d, "deck.pdf"), d.Len())
}

// spiltTexts lists the parts of the current slide whose text is larger than their box.
const spiltTexts = `[...document.querySelectorAll(".current > *")]
	.filter((e) => e.scrollHeight > e.clientHeight + 3 || e.scrollWidth > e.clientWidth + 1)
	.map((e) => e.textContent)`

// ranAndLinks says whether a cell's script ran, and where the links lead.
const ranAndLinks = `typeof ran + [...document.links].map((a) => " " + a.href)`

// visibleText is the title, the boxes, the number and the notes, as far as they show.
const visibleText = `[".current h2", ".current .box", ".current .number", "#notes"]
	.flatMap((selector) => [...document.querySelectorAll(selector)])
	.filter((e) => e.checkVisibility({visibilityProperty: true}))
	.map((e) => e.textContent)
	.join(" ")`

func TestDeckInChromium(t *testing.T) {
	tab := browsertest.New(t)
	d := fullDeck(t)
	tab.OpenPage(export(t, d, "html"))
	for number := 1; number <= d.Len(); number++ {
		if got := browsertest.Eval[string](tab, `location.hash`); got != "#"+strconv.Itoa(number) {
			t.Fatalf("on %s, want slide %d", got, number)
		}
		if spilt := browsertest.Eval[[]string](tab, spiltTexts); len(spilt) > 0 {
			t.Errorf("slide %d spills %q", number, spilt)
		}
		tab.Do(chromedp.KeyEvent(kb.ArrowRight))
	}
	if got := browsertest.Eval[string](tab, ranAndLinks); got != "undefined https://example.org/?a=1&b=2" {
		t.Errorf("the type of ran, and the links: %s", got)
	}

	d = deckOf(t,
		typed("slide", prose("## A\none")),
		typed("fragment", prose("two")),
		typed("notes", prose("aside")),
		typed("slide", prose("## B\nthree")))
	tab.OpenPage(export(t, d, "html"))
	for _, step := range []struct{ key, want string }{
		{"x", "A one 1"},
		{" ", "A one two 1"},
		{kb.PageDown, "B three 2"},
		{kb.ArrowLeft, "A one two 1"},
		{kb.End, "B three 2"},
		{kb.Home, "A one 1"},
		{"n", "A one 1 aside"},
	} {
		tab.Do(chromedp.KeyEvent(step.key))
		if got := browsertest.Eval[string](tab, visibleText); got != step.want {
			t.Errorf("after key %q the page shows %q, want %q", step.key, got, step.want)
		}
	}
	tab.RequireSelfContained()
}
