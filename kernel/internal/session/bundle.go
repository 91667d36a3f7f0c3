package session

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/warpbook/warpbook/kernel/internal/display"
	"github.com/warpbook/warpbook/notebooks/ipynb"
)

// bundleOf puts a value's forms as a notebook stores them, and gives their size in bytes.
// A form that cannot be stored panics, which fails the cell that tried to show it.
func bundleOf(forms display.MIMEMap) (bundle ipynb.Bundle, size int) {
	bundle = ipynb.Bundle{}
	for mime, form := range forms {
		if text, ok := formAsText(mime, form); ok {
			if mime == "text/plain" {
				text = cutOffValue(text)
			}
			bundle[mime] = text
			size += len(text)
			continue
		}
		encoded, err := json.Marshal(form)
		if err != nil {
			panic(fmt.Errorf("cannot display the %s form: %w", mime, err))
		}
		bundle[mime] = json.RawMessage(encoded)
		size += len(encoded)
	}
	return bundle, size
}

// formAsText returns a form that is text or bytes as a string. Binary data becomes base64.
func formAsText(mime string, form any) (text string, ok bool) {
	switch form := form.(type) {
	case string:
		return form, true
	case []byte:
		if strings.HasPrefix(mime, "text/") || strings.HasSuffix(mime, "xml") {
			return string(form), true
		}
		return base64.StdEncoding.EncodeToString(form), true
	}
	return "", false
}

func cutOffValue(text string) string {
	if len(text) <= maxPrinted {
		return text
	}
	kept := strings.ToValidUTF8(text[:maxPrinted], "")
	return fmt.Sprintf("%s\n[The value is cut off at the limit of %d MiB.]", kept, maxPrinted>>20)
}
