package charts

import (
	"slices"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/prose"
)

// maxText bounds a title or a label of the user's, in characters.
const maxText = 300

// sentences joins the parts that are not empty, giving each its capital and its full stop.
func sentences(parts ...string) string {
	var kept []string
	for _, part := range parts {
		part = strings.TrimSpace(part)
		if part == "" {
			continue
		}
		if !strings.ContainsAny(part[len(part)-1:], ".?!") {
			part += "."
		}
		kept = append(kept, prose.Capital(part))
	}
	return strings.Join(kept, " ")
}

// joinNonEmpty joins the parts that are not empty.
func joinNonEmpty(parts []string, separator string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

// label makes a user's text fit to draw: one line, of bounded length.
func label(text string) string {
	return prose.Clip(strings.Join(strings.Fields(scene.Clean(text)), " "), maxText)
}

// withoutBackticks takes the Markdown marks of code out of a message, since a figure would draw them.
func withoutBackticks(message string) string { return strings.ReplaceAll(message, "`", "") }

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// count is prose.Count with commas in large numbers.
func count(n int, noun string) string {
	return figure.Count(n) + strings.TrimPrefix(prose.Count(n, noun), strconv.Itoa(n))
}

// launchOver words a launch over its data.
func launchOver(l gpumodel.Launch, data gpumodel.Dim3) string {
	if isFlat(data) {
		return l.CUDA() + " over " + count(data.X, "element")
	}
	return l.CUDA() + " over " + data.Shape() + " elements"
}

// byteSize writes a size in KiB if it is a whole or a half number of them.
func byteSize(n int) string {
	if n >= 1024 && n%512 == 0 {
		return figure.Number(float64(n)/1024) + " KiB"
	}
	return count(n, "byte")
}

// decimal writes every digit of v and no exponent, for a table of data.
func decimal(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }
