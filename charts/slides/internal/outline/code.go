package outline

import (
	"strings"

	"github.com/warpbook/warpbook/charts/internal/deck"
	"github.com/warpbook/warpbook/charts/internal/figure"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

// tokens matches the comments, strings and keywords of Go and CUDA C, in that order.
var tokens = lazyPattern(`(//.*|(?s:/\*.*?\*/))|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|` + "`[^`]*`" + `)|` +
	`\b(break|case|const|continue|default|defer|else|for|func|go|if|import|package|range|return|struct|switch|type|var|` +
	`while|void|int|float|double|bool|unsigned|dim3|__global__|__device__|__host__|__shared__|__constant__)\b`)

// code adds source code, coloured if it is Go or C.
func (r *reader) code(source string, colored bool) {
	source = strings.TrimRight(strings.TrimLeft(scene.Clean(source), "\n"), " \n")
	if source == "" {
		return
	}
	code := &deck.Code{Lines: [][]deck.Run{nil}}
	write := func(text string, style deck.Run) {
		for i, part := range strings.Split(text, "\n") {
			if i > 0 {
				code.Lines = append(code.Lines, nil)
			}
			if last := len(code.Lines) - 1; part != "" {
				style.Text, style.Mono = part, true
				code.Lines[last] = append(code.Lines[last], style)
			}
		}
	}
	styles := [...]deck.Run{{Color: figure.Muted}, {Color: "#006b4e"}, {Color: figure.Blue.Look().Line, Bold: true}}
	done := 0
	if colored {
		for _, match := range tokens().FindAllStringSubmatchIndex(source, -1) {
			write(source[done:match[0]], deck.Run{})
			for i, style := range styles {
				if match[2+2*i] >= 0 {
					write(source[match[0]:match[1]], style)
				}
			}
			done = match[1]
		}
	}
	write(source[done:], deck.Run{})
	r.add(Item{Code: code})
}
