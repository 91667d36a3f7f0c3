package ipynb

import (
	"encoding/base64"
	"encoding/json"
	"strings"
)

// A Bundle holds one value in several forms, by MIME type. Text is a string, a
// binary picture is a base64 string, and a JSON type holds any JSON value.
type Bundle map[string]any

// Text returns the form with the given MIME type as text, or "" if there is none.
func (b Bundle) Text(mime string) string { return string(b.Bytes(mime)) }

// Bytes returns the form with the given MIME type as a file would hold it, or
// nil if there is none or it is damaged.
func (b Bundle) Bytes(mime string) []byte {
	value, ok := b[mime]
	if !ok {
		return nil
	}
	text, isText := value.(string)
	var data []byte
	var err error
	switch {
	case !isText:
		data, err = json.Marshal(value)
	case isBinary(mime):
		data, err = base64.StdEncoding.DecodeString(text)
	default:
		data = []byte(text)
	}
	if err != nil {
		return nil
	}
	return data
}

func isJSON(mime string) bool {
	return mime == "application/json" || strings.HasSuffix(mime, "+json")
}

// isBinary reports whether a form is stored as base64.
func isBinary(mime string) bool {
	isBitmap := strings.HasPrefix(mime, "image/") && mime != "image/svg+xml"
	return isBitmap || mime == "application/pdf"
}

// isStoredAsLines reports whether Jupyter saves a form as a list of lines, which gives readable diffs.
func isStoredAsLines(mime string) bool {
	return strings.HasPrefix(mime, "text/") || mime == "image/svg+xml" || mime == "application/javascript"
}
