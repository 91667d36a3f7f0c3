package browsertest

import (
	"strings"
	"testing"
)

func TestRecordsRequestsAndErrors(t *testing.T) {
	const cleanPage = `<!doctype html><title>clean</title>` +
		`<img src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>">`
	const faultyPage = `<!doctype html><img src="missing.png"><script>console.error("said"); thrown()</script>`

	tab := New(t)
	tab.OpenPage([]byte(cleanPage))
	tab.Wait(`document.title === "clean"`)
	tab.RequireSelfContained()

	tab.OpenPage([]byte(faultyPage))
	if got := Eval[int](tab, "1 + 2"); got != 3 {
		t.Errorf("1 + 2 = %d", got)
	}
	if got := tab.Requests(); len(got) != 1 || !strings.HasSuffix(got[0], "/missing.png") {
		t.Errorf("requests = %q, want the missing picture", got)
	}
	for _, want := range []string{"said", "thrown"} {
		if got := strings.Join(tab.Errors(), "\n"); !strings.Contains(got, want) {
			t.Errorf("errors = %q, want one with %q", got, want)
		}
	}
}
