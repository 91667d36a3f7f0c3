package gallery

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"strings"
	"testing"
)

const (
	docs   = "../../../docs/"
	remedy = "if the change is meant, run `go generate ./charts/internal/gallery` and look at the result"
)

func TestPageIsCurrent(t *testing.T) {
	want, err := Page()
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(docs + "gallery.md")
	if err != nil || strings.ReplaceAll(string(got), "\r\n", "\n") != want {
		t.Errorf("docs/gallery.md is stale (%v); %s", err, remedy)
	}
}

func TestFiguresMatchTheirPictures(t *testing.T) {
	for _, entry := range Entries() {
		drawn, err := entry.Picture()
		if err != nil {
			t.Fatalf("%s: %v", entry.Name, err)
		}
		golden, err := os.ReadFile(docs + "gallery/" + entry.Name + ".png")
		if err != nil {
			t.Fatalf("%v; %s", err, remedy)
		}
		if n := changedPixels(decode(t, drawn), decode(t, golden)); n > 0 {
			t.Errorf("%s differs from its picture in %d pixels; %s", entry.Name, n, remedy)
		}
	}
}

func decode(t *testing.T, data []byte) *image.RGBA {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return img.(*image.RGBA)
}

// changedPixels forgives the last bits of an edge's shading, which processors
// that fuse multiplication and addition round differently.
func changedPixels(a, b *image.RGBA) int {
	const tolerance = 12
	if a.Rect != b.Rect {
		return len(a.Pix) / 4
	}
	changed := 0
	for i := 0; i < len(a.Pix); i += 4 {
		for c := i; c < i+3; c++ {
			if max(a.Pix[c], b.Pix[c])-min(a.Pix[c], b.Pix[c]) > tolerance {
				changed++
				break
			}
		}
	}
	return changed
}
