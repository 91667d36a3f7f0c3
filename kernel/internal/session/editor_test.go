package session_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/testenv"
	"github.com/warpbook/warpbook/kernel/internal/session"
)

// askAtCursor sends a cell in which "‸" marks the cursor.
func (f *frontEnd) askAtCursor(requestType, marked string) string {
	before, after, _ := strings.Cut(marked, "‸")
	return f.ask(requestType, f.asJSON(session.Content{
		"code":       before + after,
		"cursor_pos": utf8.RuneCountInString(before),
	}))
}

// complete returns the matches for a cell with a cursor, and the text that they would replace.
func (f *frontEnd) complete(marked string) (matches []string, replaced string) {
	var reply struct {
		Matches []string
		Start   int `json:"cursor_start"`
		End     int `json:"cursor_end"`
	}
	if err := json.Unmarshal([]byte(f.askAtCursor("complete_request", marked)), &reply); err != nil {
		f.t.Fatal(err)
	}
	return reply.Matches, string([]rune(marked)[reply.Start:reply.End])
}

func TestTabKnowsWhatACellIs(t *testing.T) {
	f := newFrontEnd(t)
	f.execute(`import ex "github.com/warpbook/warpbook/exercises"; threadCount := 1`)
	for _, c := range []struct{ cell, replaced, want string }{
		{"%%cuda\n// é\nint i = threadI‸", "threadI", "threadIdx"},
		{"%%cuda --check index-1d\r\nint i = blockIdx.‸", "", "x|y|z"},
		{"%%writefile add.cu\nvoid f(int count) { coun‸", "coun", "count"},
		{"%%time\n__global__ void k() { threadI‸", "threadI", "threadIdx"},
		{"#include <stdio.h>\nint main() { cudaFreeH‸", "cudaFreeH", "cudaFreeHost"},
		{"%%cuda\nthreadC‸", "threadC", ""},
		{"%%cuda\nappe‸", "appe", ""},
		{"%%writefile notes.txt\nappe‸", "", ""},
		{"%%writefile appe‸.cu\nint a;", "", ""},
		{"thread‸", "thread", "threadCount"},

		{"%%cuda --pro‸\nint main() {}", "--pro", "--profile"},
		{"%%cuda --ch‸", "--ch", "--check"},
		{"%%cuda --profile --ch‸", "--ch", ""},
		{"%%cuda --check index-1‸", "index-1", "index-1d"},
		{"%%cuda --check index-1d --r‸", "--r", "--run"},
		{"%%cuda --check index-1d --c‸", "--c", "--compare"},
		{"%%cuda --device t4‸", "t4", "T400|Tesla T4"},
		{`%%cuda --profile --device="Tesla T‸"`, "Tesla T", "Tesla T4"},
		{"%%cuda --device Tesla T4 --pro‸", "--pro", "--profile"},
		{"%%cuda -- --pro‸", "", ""},

		{`exercises.Check("index-1‸", f)`, "index-1", "index-1d"},
		{`fmt.Println("é", ex.Hint("index-1‸`, "index-1", "index-1d"},
		{"d := gpumodel.MustDevice(`tesla t‸`)", "tesla t", "Tesla T4"},
		{`func Check(string) {}; Check("index-1‸")`, "1", ""},
	} {
		matches, replaced := f.complete(c.cell)
		if got := strings.Join(matches, "|"); got != c.want || replaced != c.replaced {
			t.Errorf("%s\n got %q for %q\nwant %q for %q", c.cell, got, replaced, c.want, c.replaced)
		}
	}
}

func TestShiftTabInCUDA(t *testing.T) {
	f := newFrontEnd(t)
	testenv.Says(t, f.askAtCursor("inspect_request", "%%cuda\n/* é */ cudaFree(‸"), "Gives back", "void *memory")
	testenv.Says(t, f.askAtCursor("inspect_request", "%%cuda\nlen‸"), `"found":false`)
	testenv.Says(t, f.askAtCursor("inspect_request", "%%cuda‸\nint a;"), "--profile")
}

func TestEveryOfferedCardIsFound(t *testing.T) {
	cards, _ := newFrontEnd(t).complete(`gpumodel.FindDevice("‸")`)
	if len(cards) != len(gpumodel.Devices()) {
		t.Errorf("%d cards are offered", len(cards))
	}
	for _, name := range cards {
		if device, err := gpumodel.FindDevice(name); err != nil || device.Name != name {
			t.Errorf("%q gives %q, %v", name, device.Name, err)
		}
	}
}

func TestEveryOfferedFlagIsAccepted(t *testing.T) {
	f := newFrontEnd(t)
	flags, _ := f.complete("%%cuda ‸")
	if !slices.Contains(flags, "--device") {
		t.Errorf("the flags are %q", flags)
	}
	isRefused := func(options string) bool {
		return strings.Contains(f.execute("%%cuda "+options+"\nint main() {}"), "%%cuda takes")
	}
	for _, flag := range flags {
		if isRefused(flag) && isRefused(flag+" 1") {
			t.Errorf("%s is refused", flag)
		}
	}
	if !isRefused("--unheard-of") {
		t.Error("a refusal is not recognised")
	}
}
