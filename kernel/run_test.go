package kernel_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/internal/browsertest"
	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/kernel"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

func notebookOf(sources ...string) *ipynb.Notebook {
	notebook := ipynb.New()
	for _, source := range sources {
		notebook.Cells = append(notebook.Cells, ipynb.Cell{Type: ipynb.Code, Source: source})
	}
	return notebook
}

func ExampleRun() {
	notebook := notebookOf("n := 6", "n * 7")
	_ = kernel.Run(context.Background(), notebook, kernel.RunOptions{})
	fmt.Println(notebook.Cells[1].Outputs[0].Data.Text("text/plain"))
	// Output: 42
}

// summary spells out a cell's outputs, each in brackets: its type and its text, and
// then the start of each form that a test may ask about, ended by a semicolon.
func summary(cell ipynb.Cell) string {
	var text strings.Builder
	for _, out := range cell.Outputs {
		fmt.Fprintf(&text, "[%s%s %s%s", out.Type, out.Name, out.Text, strings.Join(out.Traceback, "\n"))
		for _, mime := range []string{"text/plain", "text/markdown", "text/html", "image/png"} {
			if form := out.Data.Text(mime); form != "" {
				fmt.Fprintf(&text, "%.24s;", strings.TrimPrefix(form, "\x89")) // a PNG's first byte is not text
			}
		}
		text.WriteString("]")
	}
	return text.String()
}

const (
	plotCell = `import ("gonum.org/v1/plot"; "gonum.org/v1/plot/plotter")
p := plot.New()
line, _ := plotter.NewLine(plotter.XYs{{X: 0, Y: 1}, {X: 1, Y: 3}})
p.Add(line)
p`
	echartCell = `import ("github.com/go-echarts/go-echarts/v2/charts"; "github.com/go-echarts/go-echarts/v2/opts")
bar := charts.NewBar()
bar.SetGlobalOptions(charts.WithTitleOpts(opts.Title{Title: "</script><img src=x>"}))
bar.SetXAxis([]string{"a", "b"}).AddSeries("s", []opts.BarData{{Value: 1}, {Value: 2}})
bar`
)

func TestOutputs(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "é a")
	if err := os.MkdirAll(filepath.Join(folder, "sub folder"), 0o755); err != nil {
		t.Fatal(err)
	}
	// The cells make one notebook. want is how a cell's summary starts, or "" if it must show nothing.
	cases := []struct{ source, want string }{
		{`import ("fmt"; "os"; "log"; "strconv"; "image")`, ""},
		{
			`fmt.Print("a"); os.Stdout.WriteString("b"); Display(display.Markdown("*c*")); fmt.Println("d")`,
			"[streamstdout ab][display_data *c*;*c*;][streamstdout d\n]",
		},
		{`log.SetFlags(0); log.Print("e")`, "[streamstderr e\n]"},
		{`strconv.Atoi("12")`, "[execute_result 12;]"},
		{`strconv.Atoi("x")`, "[execute_result strconv.Atoi: parsing"},
		{`type T struct{}; func (T) HTML() string { return "<p>" }; any(T{})`, "[execute_result {};<p>;]"},
		{`type U struct{ n int }; []U{{1}}`, "[execute_result [{1}];]"},
		{`image.NewGray(image.Rect(0, 0, 2, 3))`, "[execute_result image of 2 × 3 pixels;PNG"},
		{plotCell, "[execute_result plot;PNG"},
		{echartCell, "[execute_result an interactive bar chart;<iframe sandbox"},
		{"%help", "[streamstdout A cell holds Go"},
		{"%cd sub folder\nwd, _ := os.Getwd(); wd[len(wd)-10:]", "[execute_result sub folder;]"},
		{"\n$go env GOPROXY_UNSET\n\nmissing", "[streamstdout \n][error cell 13, line 4: undefined"},
		{"%%time\nmissing", "[streamstdout took"},
		{"%nothing", "[error %nothing is not a command here"},
	}
	notebook := notebookOf()
	for _, c := range cases {
		notebook.Cells = append(notebook.Cells, ipynb.Cell{Type: ipynb.Code, Source: c.source})
	}
	if err := kernel.Run(t.Context(), notebook, kernel.RunOptions{AllowErrors: true, Folder: folder}); err != nil {
		t.Fatal(err)
	}
	for i, c := range cases {
		got := summary(notebook.Cells[i])
		shouldBeSilent := c.want == ""
		if !strings.HasPrefix(got, c.want) || (shouldBeSilent && got != "") {
			t.Errorf("%s\n got %q\nwant %q", c.source, got, c.want)
		}
	}
}

func TestFloodsAreCutOffAndAFailureStopsTheRest(t *testing.T) {
	notebook := notebookOf(
		`import "fmt"; for range 30000 { fmt.Printf("%50s\n", "é") }`,
		"for i := range 2000 { Display(i) }",
		"panic(1)",
		"1",
	)
	err := kernel.Run(t.Context(), notebook, kernel.RunOptions{})
	if failed, ok := errors.AsType[*kernel.CellError](err); !ok || failed.Index != 2 {
		t.Errorf("got %v", err)
	}
	if notebook.Cells[3].Outputs != nil {
		t.Error("the cell after the failure ran")
	}

	printed := notebook.Cells[0].Outputs
	shown := notebook.Cells[1].Outputs
	// Half a character at the cut becomes a replacement character, of three bytes.
	if len(printed) != 2 || len(printed[0].Text) > 1<<20+3 || len(shown) != 1001 {
		t.Fatalf("got %d and %d outputs", len(printed), len(shown))
	}
	testenv.Says(t, printed[1].Text+shown[1000].Text, "limit of 1 MiB", "limit of 1000 displays")
}

func TestThePageNeedsNothingElseAndKeepsTextAsText(t *testing.T) {
	notebook := notebookOf(
		plotCell,
		echartCell,
		`"<script>document.title = 'ran'</script>"`,
		`display.HTML("<b>bold</b>")`,
	)
	notebook.Cells = append(notebook.Cells, ipynb.Cell{
		Type:   ipynb.Markdown,
		Source: "# Title\nuse <<<1, 2>>> and <img src=x onerror=alert(1)>",
	})
	if err := kernel.Run(t.Context(), notebook, kernel.RunOptions{}); err != nil {
		t.Fatal(err)
	}
	page, err := kernel.HTML(notebook)
	if err != nil {
		t.Fatal(err)
	}
	tab := browsertest.New(t)
	tab.OpenPage(page)
	tab.Wait(`document.images.length == 1 && document.images[0].naturalWidth > 0 && document.title == "Title"`)
	tab.RequireSelfContained()
	testenv.Says(t, browsertest.Eval[string](tab, "document.body.innerText"), "<<<1, 2>>>", "<img src=x onerror")
}
