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

// Package returns the package that cells see. Its Display calls show.
func Package(show func(value any)) link.Package {
	return link.Package{
		Path:    "display",
		Name:    "display",
		Symbols: func() map[string]link.Symbol { return symbols(show) },
	}
}

func symbols(show func(value any)) map[string]link.Symbol {
	display := func(value any) error {
		show(value)
		return nil
	}
	all := map[string]link.Symbol{
		"Display": {
			Func: display,
			Doc:  "func Display(value any) error\n\nShows a value now, as if it were the cell's last expression.",
		},
		"Any":       {Func: anyData},
		"Auto":      {Func: func(content any) Data { return anyData("", content) }},
		"File":      {Func: func(mime, path string) Data { return anyData(mime, must(os.ReadFile(path))) }},
		"Image":     {Func: imageData},
		"Latex":     {Func: func(latex string) Data { return formula("$", latex) }},
		"Math":      {Func: func(latex string) Data { return formula("$$", latex) }},
		"MakeData":  {Func: makeData},
		"MakeData3": {Func: makeDataWithText},
		"MIME":      {Func: func(data, metadata MIMEMap) Data { return Data{Data: data, Metadata: metadata} }},

		"Data":          {Type: reflect.TypeFor[Data]()},
		"MIMEMap":       {Type: reflect.TypeFor[MIMEMap]()},
		"MIMETypeLatex": {Untyped: strconv.Quote(mimeLatex)},
		"MIMETypeText":  {Untyped: strconv.Quote(mimeText)},
	}
	addFormat[string](all, "HTML", mimeHTML)
	addFormat[string](all, "JavaScript", mimeJavaScript)
	addFormat[string](all, "Markdown", mimeMarkdown)
	addFormat[string](all, "SVG", mimeSVG)
	addFormat[[]byte](all, "JPEG", mimeJPEG)
	addFormat[[]byte](all, "PDF", mimePDF)
	addFormat[[]byte](all, "PNG", mimePNG)
	addFormat[MIMEMap](all, "JSON", mimeJSON)
	return all
}

// addFormat adds a function and a constant, such as HTML and MIMETypeHTML. The function takes a T.
func addFormat[T any](symbols map[string]link.Symbol, name, mime string) {
	symbols["MIMEType"+name] = link.Symbol{Untyped: strconv.Quote(mime)}
	symbols[name] = link.Symbol{
		Func: func(content T) Data { return makeData(mime, content) },
		Doc:  fmt.Sprintf("func %s(content %s) Data\n\nShows the content as %s.", name, reflect.TypeFor[T](), mime),
	}
}

// makeData shows content as the given MIME type.
func makeData(mime string, content any) Data {
	if encoded, ok := content.([]byte); ok {
		return makeDataWithText(mime, fmt.Sprintf("%s, %d bytes", mime, len(encoded)), content)
	}
	return makeDataWithText(mime, fmt.Sprint(content), content)
}

// makeDataWithText is makeData with the plain text given.
func makeDataWithText(mime, text string, content any) Data {
	forms := MIMEMap{mimeText: text}
	forms[mime] = content // which replaces the text, if that is the type
	return Data{Data: forms}
}

// formula shows LaTeX between the given fences, in place of any that it has.
func formula(fence, latex string) Data {
	return makeDataWithText(mimeLatex, latex, fence+strings.Trim(latex, "$")+fence)
}

// anyData shows text, bytes or a stream as the given MIME type, which "" guesses.
// Any other value is shown by its methods.
func anyData(mime string, content any) Data {
	encoded := bytesOf(content)
	if encoded == nil {
		return Auto(content)
	}
	if mime == "" {
		mime, _, _ = strings.Cut(http.DetectContentType(encoded), ";")
	}
	if strings.HasPrefix(mime, "text/") {
		return makeData(mime, string(encoded))
	}
	return makeData(mime, encoded)
}

// bytesOf returns nil unless content is text, bytes or a stream.
func bytesOf(content any) []byte {
	switch content := content.(type) {
	case string:
		return []byte(content)
	case []byte:
		return content
	case io.Reader:
		// A value of a cell's type passes as a Reader whatever its methods are.
		if _, reads := interp.Method[func([]byte) (int, error)](content, "Read"); reads {
			return must(io.ReadAll(content))
		}
	}
	return nil
}

// must serves the functions that cells call, which return no error.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
