package outline

import (
	"slices"
	"testing"

	"golang.org/x/net/html"

	"github.com/warpbook/warpbook/charts/internal/deck"
	"github.com/warpbook/warpbook/charts/internal/scene"
)

func FuzzHighlightKeepsTheSource(f *testing.F) {
	f.Add("for s := range `a\nb` { // c\n\tf('\\0', \"d\") /* e\n*/ }")
	f.Add("\uFEFF#error can't\n__global__ void k<<<1, 2>>>(\"é /*")
	f.Fuzz(func(t *testing.T, source string) {
		source = scene.Clean(source)
		if got := deck.Plain(highlight(source)); got != source {
			t.Errorf("got  %q\nwant %q", got, source)
		}
	})
}

func FuzzTokenizeFindsOnlyKnownMarkup(f *testing.F) {
	f.Add("<p>i<n</p><style>a</style><img alt='b'><!-- c --><T x=\"<b>")
	f.Fuzz(func(t *testing.T, source string) {
		for _, token := range tokenize(source) {
			isTag := token.Type != html.TextToken && token.Type != html.CommentToken
			if isTag && !slices.Contains(knownTags, token.DataAtom) {
				t.Errorf("%v was taken as markup", token)
			}
		}
	})
}
