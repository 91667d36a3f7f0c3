// Package display turns values into the forms that a notebook shows. Cells see
// it as the package display, with the names that it has in gophernotes.
package display

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"maps"
	"reflect"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/warpbook/warpbook/kernel/interp"
)

// A MIMEMap holds a value's forms by MIME type.
type MIMEMap = map[string]any

// Data is a value that is ready to show. It is an alias so that a package can
// return one without importing this one.
type Data = struct{ Data, Metadata, Transient MIMEMap }

const (
	mimeText = "text/plain"
	mimePNG  = "image/png"
)

// Results renders the values of a cell's last expression. Of a result with an
// error it shows the one that matters. It reports false if there is nothing to show.
func Results(values []any) (Data, bool) {
	if err, failed := values[len(values)-1].(error); failed && isError(err) {
		return Auto(err), true
	}
	switch values = slices.DeleteFunc(slices.Clone(values), func(v any) bool { return v == nil }); len(values) {
	case 0:
		return Data{}, false
	case 1:
		return Auto(values[0]), true
	}
	return MakeData(mimeText, strings.TrimSuffix(fmt.Sprintln(values...), "\n")), true
}

func isError(x any) bool {
	_, ok := interp.Method[func() string](x, "Error")
	return ok
}

// Auto renders a value by its display methods, and as plain text.
func Auto(x any) Data {
	if data, ok := x.(Data); ok {
		return data
	}
	data := Data{Data: MIMEMap{}, Metadata: MIMEMap{}}
	if v := reflect.ValueOf(interp.Underlying(x)); v.Kind() != reflect.Pointer || !v.IsNil() {
		addForms(data, x)
	}
	if data.Data[mimeText] == nil {
		data.Data[mimeText] = fmt.Sprint(x)
	}
	return data
}

func addForms(data Data, x any) {
	if render, ok := interp.Method[func() Data](x, "Render"); ok {
		rendered := render()
		maps.Copy(data.Data, rendered.Data)
		maps.Copy(data.Metadata, rendered.Metadata)
	}
	if render, ok := interp.Method[func() MIMEMap](x, "SimpleRender"); ok {
		maps.Copy(data.Data, render())
		return // it has said which forms it wants
	}
	if p, ok := x.(*plot.Plot); ok {
		addPlot(data, p)
	} else if chart, ok := x.(echart); ok {
		addEChart(data, chart)
	} else if _, isImage := interp.Method[func() image.Rectangle](x, "Bounds"); isImage {
		if picture, ok := x.(image.Image); ok {
			maps.Copy(data.Data, Image(picture).Data)
		}
	} else {
		addByMethod[string](data, x, map[string]string{"HTML": "text/html", "JavaScript": "application/javascript", "Latex": "text/latex", "Markdown": "text/markdown", "SVG": "image/svg+xml"})
		addByMethod[[]byte](data, x, map[string]string{"JPEG": "image/jpeg", "PDF": "application/pdf", "PNG": mimePNG})
		addByMethod[MIMEMap](data, x, map[string]string{"JSON": "application/json"})
	}
}

func addByMethod[T any](data Data, x any, mimes map[string]string) {
	for name, mime := range mimes {
		if method, ok := interp.Method[func() T](x, name); ok {
			data.Data[mime] = method()
		}
	}
}

func addPlot(data Data, p *plot.Plot) {
	data.Data[mimeText] = strings.TrimSpace("plot " + p.Title.Text)
	for format, mime := range map[string]string{"png": mimePNG, "svg": "image/svg+xml"} {
		var picture bytes.Buffer
		canvas, err := p.WriterTo(16*vg.Centimeter, 10*vg.Centimeter, format)
		if err == nil {
			_, err = canvas.WriteTo(&picture)
		}
		if err != nil {
			panic(err)
		}
		data.Data[mime] = picture.Bytes()
	}
}

// Image shows a picture.
func Image(picture image.Image) Data {
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		panic(err)
	}
	size := picture.Bounds().Size()
	return MakeData3(mimePNG, fmt.Sprintf("image of %d × %d pixels", size.X, size.Y), encoded.Bytes())
}
