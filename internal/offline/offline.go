// Package offline makes the interactive pages that need no kernel and no network: the stepper, and an explorer whose
// frames were made beforehand.
//
// Such a page is our own markup and script, and one value of data. All that a user wrote is in the data, which is
// compressed, so none of it can be taken for markup. In a notebook, a deck or another page, it stands in a sandboxed
// frame, which also keeps its keys and its styles to itself.
package offline

import (
	"bytes"
	"compress/gzip"
	_ "embed" // for the parts that all pages share
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html"
	"path/filepath"
	"strings"
)

var (
	//go:embed page.css
	commonStyle string
	//go:embed page.js
	commonScript string
)

// A Page is what one kind of page has of its own.
type Page struct {
	Title  string
	Style  string
	Body   string // the markup
	Script string // it may call the functions of page.js
	Data   any    // what the script gets from loadData, by way of JSON
}

const document = `<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>%s</title>
<style>%s</style>
<body>
%s
<script type="text/plain" id="data">%s</script>
<script>%s</script>
`

// HTML returns the page as a file. It panics if the data cannot be JSON.
func (p Page) HTML() string {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	if err := json.NewEncoder(compressor).Encode(p.Data); err != nil {
		panic(err)
	}
	_ = compressor.Close() // A buffer takes everything.
	data := base64.StdEncoding.EncodeToString(packed.Bytes())
	return fmt.Sprintf(document, html.EscapeString(p.Title), commonStyle+p.Style, p.Body, data, commonScript+p.Script)
}

// The parts of a frame's markup, between which the page stands. Jupyter removes a frame from a notebook that is not
// trusted, and also the attribute that hides the advice.
const (
	frameStart = `<iframe class="warpbook" sandbox="allow-scripts" title="Interactive output" ` +
		`style="width:100%;height:570px;border:0" srcdoc="`
	frameEnd = `"></iframe><p hidden>This output shows once the cell is run again, or the notebook is trusted.</p>`
)

// Frame returns the markup that shows a page within another.
func Frame(page string) string { return frameStart + html.EscapeString(page) + frameEnd }

// Unframe returns the page that [Frame] was given, and reports whether markup is such a frame.
func Unframe(markup string) (page string, ok bool) {
	escaped, starts := strings.CutPrefix(markup, frameStart)
	escaped, ends := strings.CutSuffix(escaped, frameEnd)
	if !starts || !ends {
		return "", false
	}
	return html.UnescapeString(escaped), true
}

// CheckPath keeps a page from being saved over a file of another kind, such as a program's source.
func CheckPath(path string) error {
	extension := strings.ToLower(filepath.Ext(path))
	if extension != ".html" && extension != ".htm" {
		return fmt.Errorf("a web page cannot be saved as %q; give it a name that ends in .html", path)
	}
	return nil
}

// Image returns markup that shows an SVG no larger than the room there is. JupyterLab shows a bare SVG at its own size,
// and cuts off what does not fit.
func Image(svg []byte, alt string) string {
	const markup = `<img style="max-width:100%%;max-height:70vh" alt="%s" src="data:image/svg+xml;base64,%s">`
	return fmt.Sprintf(markup, html.EscapeString(alt), base64.StdEncoding.EncodeToString(svg))
}
