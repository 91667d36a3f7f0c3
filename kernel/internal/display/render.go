// Package display turns values into the forms that a notebook shows. Cells see
// it as the package display, with the names that it has in gophernotes.
//
// A value has several forms at once, such as a picture and plain text, and the
// front end shows the richest that it can. A value offers forms by having methods
// such as Markdown or SimpleRender. They are looked up with interp.Method, because
// a type assertion cannot see the methods of a type that is declared in a cell.
package display

import (
	"fmt"
	"image"
	"maps"
	"reflect"
	"strings"

	"gonum.org/v1/plot"

	"github.com/warpbook/warpbook/kernel/interp"
)

// A MIMEMap holds a value's forms by MIME type.
type MIMEMap = map[string]any

// Data is a value that is ready to show. It is an alias so that a package can
// return one without importing this one.
type Data = struct{ Data, Metadata, Transient MIMEMap }

const (
	mimeHTML       = "text/html"
	mimeJavaScript = "application/javascript"
	mimeJPEG       = "image/jpeg"
	mimeJSON       = "application/json"
	mimeLatex      = "text/latex"
	mimeMarkdown   = "text/markdown"
	mimePDF        = "application/pdf"
	mimePNG        = "image/png"
	mimeSVG        = "image/svg+xml"
	mimeText       = "text/plain"
)

// Results renders the values of a cell's last expression. Of a result with an
// error it shows the one that matters. It reports false if there is nothing to show.
func Results(values []any) (Data, bool) {
	if last := values[len(values)-1]; isError(last) {
		return Auto(last), true
	}
	var present []any
	for _, value := range values {
		if value != nil {
			present = append(present, value)
		}
	}
	switch len(present) {
	case 0:
		return Data{}, false
	case 1:
		return Auto(present[0]), true
	}
	withSpaces := strings.TrimSuffix(fmt.Sprintln(present...), "\n")
	return makeData(mimeText, withSpaces), true
}

// isError asks twice, since a value of a cell's type passes the assertion whatever its methods are.
func isError(x any) bool {
	if _, ok := x.(error); !ok {
		return false
	}
	_, ok := interp.Method[func() string](x, "Error")
	return ok
}

// Auto renders a value by its display methods, and as plain text.
func Auto(x any) Data {
	if data, ok := x.(Data); ok {
		return data
	}
	data := Data{Data: MIMEMap{}, Metadata: MIMEMap{}}
	if !isNilPointer(x) { // whose methods would most likely panic
		addForms(data, x)
	}
	if data.Data[mimeText] == nil {
		data.Data[mimeText] = fmt.Sprint(x)
	}
	return data
}

func isNilPointer(x any) bool {
	value := reflect.ValueOf(interp.Underlying(x))
	return value.Kind() == reflect.Pointer && value.IsNil()
}

func addForms(data Data, x any) {
	forms := data.Data
	if render, ok := interp.Method[func() Data](x, "Render"); ok {
		rendered := render()
		maps.Copy(forms, rendered.Data)
		maps.Copy(data.Metadata, rendered.Metadata)
	}
	if render, ok := interp.Method[func() MIMEMap](x, "SimpleRender"); ok {
		maps.Copy(forms, render())
		return // it has said which forms it wants
	}
	switch x := x.(type) {
	case *plot.Plot:
		addPlot(forms, x)
		return
	case echart:
		addEChart(forms, x)
		return
	}
	if _, hasBounds := interp.Method[func() image.Rectangle](x, "Bounds"); hasBounds {
		if picture, ok := x.(image.Image); ok {
			maps.Copy(forms, imageData(picture).Data)
		}
		return
	}
	addByMethod[string](forms, x, "HTML", mimeHTML)
	addByMethod[string](forms, x, "JavaScript", mimeJavaScript)
	addByMethod[string](forms, x, "Latex", mimeLatex)
	addByMethod[string](forms, x, "Markdown", mimeMarkdown)
	addByMethod[string](forms, x, "SVG", mimeSVG)
	addByMethod[[]byte](forms, x, "JPEG", mimeJPEG)
	addByMethod[[]byte](forms, x, "PDF", mimePDF)
	addByMethod[[]byte](forms, x, "PNG", mimePNG)
	addByMethod[MIMEMap](forms, x, "JSON", mimeJSON)
}

// addByMethod adds one form, if x has a method of the given name that returns a T.
func addByMethod[T any](forms MIMEMap, x any, name, mime string) {
	if method, ok := interp.Method[func() T](x, name); ok {
		forms[mime] = method()
	}
}
