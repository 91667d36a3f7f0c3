package outline

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"image"
	_ "image/gif"  // notebooks hold these,
	_ "image/jpeg" // and these
	"image/png"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/warpbook/warpbook/charts/internal/deck"
	"github.com/warpbook/warpbook/internal/prose"
	"github.com/warpbook/warpbook/internal/usertext"
)

const (
	maxPictureBytes = 32 << 20
	maxPixels       = 50 << 20  // of one picture
	maxDeckPixels   = 400 << 20 // of a notebook's pictures together
)

// linkedPicture adds the picture that prose refers to. It never uses the network.
func (r *reader) linkedPicture(address, alt string) {
	name, err := url.PathUnescape(address)
	if err != nil {
		name = address
	}
	var data []byte
	if attachment, ok := strings.CutPrefix(name, "attachment:"); ok {
		bundle := r.cell.Attachments[attachment]
		data = []byte(cmp.Or(bundle.Text("image/png"), bundle.Text("image/jpeg"), bundle.Text("image/gif")))
	} else if _, encoded, ok := strings.Cut(name, ";base64,"); ok && strings.HasPrefix(name, "data:") {
		data, _ = base64.StdEncoding.DecodeString(encoded)
	} else if !strings.Contains(name, "//") {
		if name = filepath.FromSlash(name); !filepath.IsAbs(name) {
			name = filepath.Join(filepath.Dir(r.path), name)
		}
		if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
			data, _ = usertext.ReadBytes(name, maxPictureBytes)
		}
	}
	if len(data) == 0 {
		r.leaveOut(alt, "the picture "+prose.Clip(address, 80)+" was not found; attach it to the cell, or keep it as a file beside the notebook")
		return
	}
	r.picture(data, alt)
}

func (r *reader) picture(data []byte, alt string) {
	alt = oneLine(alt)
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	pixels := config.Width * config.Height
	if r.pixels += min(pixels, maxPixels); pixels > maxPixels || r.pixels > maxDeckPixels {
		r.leaveOut(alt, "a picture is left out: one may have 50 million pixels, and a notebook's together 400 million")
		return
	}
	var decoded image.Image
	if err == nil {
		decoded, _, err = image.Decode(bytes.NewReader(data))
	}
	if err != nil || pixels == 0 {
		r.leaveOut(alt, "a picture is left out: it is damaged, or not a PNG, JPEG or GIF")
		return
	}
	if format != "png" && format != "jpeg" {
		var converted bytes.Buffer
		_ = png.Encode(&converted, decoded) // a buffer takes everything
		data, format = converted.Bytes(), "png"
	}
	r.add(Item{Picture: &deck.Picture{Data: data, Format: format, Size: decoded.Bounds().Size(), Alt: cmp.Or(alt, "A picture")}})
}

// leaveOut warns, and shows a picture's alt text in its place.
func (r *reader) leaveOut(alt, why string) {
	r.warn("%s", why)
	if alt != "" {
		r.add(Item{Paragraph: &deck.Paragraph{Runs: []deck.Run{{Text: "[" + oneLine(alt) + "]", Italic: true}}}})
	}
}
