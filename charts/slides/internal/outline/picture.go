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

// pictureTypes are the media types that a slide takes, the best first.
var pictureTypes = []string{"image/png", "image/jpeg", "image/gif"}

// pictureLink is a picture that Markdown or an <img> refers to.
type pictureLink struct{ address, alt string }

func (r *reader) addLinkedPicture(link pictureLink) {
	data := r.findPicture(link.address)
	if len(data) == 0 {
		r.leaveOut(link.alt, "the picture "+prose.Clip(link.address, 80)+" was not found; "+
			"attach it to the cell, or keep it as a file beside the notebook")
		return
	}
	r.addPicture(data, link.alt)
}

// findPicture returns the attachment, data URL or file at an address, or nil.
// It never uses the network.
func (r *reader) findPicture(address string) []byte {
	if unescaped, err := url.PathUnescape(address); err == nil {
		address = unescaped
	}
	if name, ok := strings.CutPrefix(address, "attachment:"); ok {
		for _, mediaType := range pictureTypes {
			if data := r.cell.Attachments[name].Text(mediaType); data != "" {
				return []byte(data)
			}
		}
		return nil
	}
	if _, encoded, ok := strings.Cut(address, ";base64,"); ok && strings.HasPrefix(address, "data:") {
		data, _ := base64.StdEncoding.DecodeString(encoded) // addPicture reports one that is cut short
		return data
	}
	if strings.Contains(address, "//") {
		return nil
	}
	path := filepath.FromSlash(address)
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(r.path), path)
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	data, _ := usertext.ReadBytes(path, maxPictureBytes) // the caller warns of no data
	return data
}

// addPicture adds a picture that decodes, as a PNG or a JPEG.
func (r *reader) addPicture(data []byte, alt string) {
	alt = oneLine(alt)
	// The header gives the size, so a huge picture is refused before it takes any memory.
	config, format, err := image.DecodeConfig(bytes.NewReader(data))
	pixels := config.Width * config.Height
	r.pixels += min(pixels, maxPixels)
	if pixels > maxPixels || r.pixels > maxDeckPixels {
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
	picture := &deck.Picture{
		Data:   data,
		Format: format,
		Size:   decoded.Bounds().Size(),
		Alt:    cmp.Or(alt, "A picture"),
	}
	if format != "png" && format != "jpeg" {
		var converted bytes.Buffer
		_ = png.Encode(&converted, decoded) // a buffer takes everything
		picture.Data = converted.Bytes()
		picture.Format = "png"
	}
	r.add(Item{Picture: picture})
}

// leaveOut warns, and shows a picture's alt text in its place.
func (r *reader) leaveOut(alt, why string) {
	r.warn("%s", why)
	if alt != "" {
		r.add(paragraphOf(deck.Run{Text: "[" + oneLine(alt) + "]", Italic: true}))
	}
}
