package display

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"reflect"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/kernel/interp"
	"github.com/warpbook/warpbook/kernel/interp/link"
)

// MakeData shows content as the given MIME type.
func MakeData(mime string, content any) Data {
	if encoded, ok := content.([]byte); ok {
		return MakeData3(mime, fmt.Sprintf("%s, %d bytes", mime, len(encoded)), content)
	}
	return MakeData3(mime, fmt.Sprint(content), content)
}

// MakeData3 is MakeData with the plain text given.
func MakeData3(mime, text string, content any) Data {
	data := Data{Data: MIMEMap{mimeText: text}}
	data.Data[mime] = content
	return data
}

// anyData shows text, bytes or a stream as the given MIME type, which "" guesses.
func anyData(mime string, content any) Data {
	var encoded []byte
	switch content := content.(type) {
	case string:
		encoded = []byte(content)
	case []byte:
		encoded = content
	case io.Reader:
		if _, reads := interp.Method[func([]byte) (int, error)](content, "Read"); reads {
			encoded = must(io.ReadAll(content))
		}
	}
	if encoded == nil {
		return Auto(content)
	}
	if mime == "" {
		mime, _, _ = strings.Cut(http.DetectContentType(encoded), ";")
	}
	if strings.HasPrefix(mime, "text/") {
		return MakeData(mime, string(encoded))
	}
	return MakeData(mime, encoded)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func constructor[T any](symbols map[string]link.Symbol, name, mime string) {
	symbols["MIMEType"+name] = link.Symbol{Untyped: strconv.Quote(mime)}
	symbols[name] = link.Symbol{
		Func: func(content T) Data { return MakeData(mime, content) },
		Doc:  fmt.Sprintf("func %s(content %s) Data\n\nShows the content as %s.", name, reflect.TypeFor[T](), mime),
	}
}

// Package returns the package that cells see. Its Display calls show.
func Package(show func(Data)) link.Package {
	return link.Package{Path: "display", Name: "display", Symbols: func() map[string]link.Symbol {
		formula := func(fence string) func(string) Data {
			return func(latex string) Data { return MakeData3("text/latex", latex, fence+strings.Trim(latex, "$")+fence) }
		}
		symbols := map[string]link.Symbol{
			"Display": {
				Func: func(value any) error { show(Auto(value)); return nil },
				Doc:  "func Display(value any) error\n\nShows a value now, as if it were the cell's last expression.",
			},
			"Any":       {Func: anyData},
			"Auto":      {Func: func(content any) Data { return anyData("", content) }},
			"File":      {Func: func(mime, path string) Data { return anyData(mime, must(os.ReadFile(path))) }},
			"Image":     {Func: Image},
			"Latex":     {Func: formula("$")},
			"Math":      {Func: formula("$$")},
			"MakeData":  {Func: MakeData},
			"MakeData3": {Func: MakeData3},
			"MIME":      {Func: func(data, metadata MIMEMap) Data { return Data{Data: data, Metadata: metadata} }},

			"Data":          {Type: reflect.TypeFor[Data]()},
			"MIMEMap":       {Type: reflect.TypeFor[MIMEMap]()},
			"MIMETypeLatex": {Untyped: `"text/latex"`},
			"MIMETypeText":  {Untyped: `"text/plain"`},
		}
		constructor[string](symbols, "HTML", "text/html")
		constructor[string](symbols, "JavaScript", "application/javascript")
		constructor[string](symbols, "Markdown", "text/markdown")
		constructor[string](symbols, "SVG", "image/svg+xml")
		constructor[[]byte](symbols, "JPEG", "image/jpeg")
		constructor[[]byte](symbols, "PDF", "application/pdf")
		constructor[[]byte](symbols, "PNG", mimePNG)
		constructor[MIMEMap](symbols, "JSON", "application/json")
		return symbols
	}}
}
