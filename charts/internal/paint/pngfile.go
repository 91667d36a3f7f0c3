// This file stands in for image/png, which cannot store the resolution or alt text, and
// which spends most of an export trying five filters on each row. In a figure most rows
// repeat the one above, so the "up" filter, which stores the difference, always does.
//
// A PNG file is a signature and then chunks, each laid out like this:
//
//	| length of data: 4 bytes | name: 4 | data | CRC of name and data: 4 |

package paint

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"image"
	"math"

	"github.com/warpbook/warpbook/charts/internal/scene"
)

const pngSignature = "\x89PNG\r\n\x1a\n"

func encodePNG(img *image.RGBA, dpi float64, alt string) []byte {
	const (
		bitsPerChannel = 8
		trueColor      = 2
		unitIsMetre    = 1
		inchesPerMetre = 39.3701
	)
	header := twoNumbers(img.Rect.Dx(), img.Rect.Dy())
	header = append(header, bitsPerChannel, trueColor, 0, 0, 0) // deflated, filtered by row, not interlaced

	pixelsPerMetre := int(math.Round(dpi * inchesPerMetre))
	resolution := append(twoNumbers(pixelsPerMetre, pixelsPerMetre), unitIsMetre)

	// The zeros end the keyword, and say that the text is not compressed and has no language.
	description := "Description\x00\x00\x00\x00\x00" + scene.Clean(alt)

	file := []byte(pngSignature)
	file = appendChunk(file, "IHDR", header)
	file = appendChunk(file, "pHYs", resolution)
	file = appendChunk(file, "iTXt", []byte(description))
	file = appendChunk(file, "IDAT", compressPixels(img))
	return appendChunk(file, "IEND", nil)
}

func twoNumbers(x, y int) []byte {
	data := binary.BigEndian.AppendUint32(nil, uint32(x))
	return binary.BigEndian.AppendUint32(data, uint32(y))
}

func appendChunk(file []byte, name string, data []byte) []byte {
	file = binary.BigEndian.AppendUint32(file, uint32(len(data)))
	start := len(file)
	file = append(file, name...)
	file = append(file, data...)
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}

// compressPixels returns the rows without their alpha, each led by the number of its filter.
func compressPixels(img *image.RGBA) []byte {
	const (
		upFilter  = 2
		fastLevel = 2
	)
	// No error can arise: the level is valid, and a buffer takes everything.
	var compressed bytes.Buffer
	writer, _ := zlib.NewWriterLevel(&compressed, fastLevel)

	width := img.Rect.Dx()
	above := make([]byte, 4*width)
	filtered := make([]byte, 1+3*width)
	filtered[0] = upFilter
	for y := range img.Rect.Dy() {
		row := img.Pix[y*img.Stride:][:4*width]
		subtractRows(filtered[1:], row, above)
		_, _ = writer.Write(filtered)
		above = row
	}
	_ = writer.Close()
	return compressed.Bytes()
}

// subtractRows fills a row of RGB with the difference between two rows of RGBA.
func subtractRows(difference, row, above []byte) {
	if bytes.Equal(row, above) {
		clear(difference)
		return
	}
	for x := range len(row) / 4 {
		lower, upper := row[4*x:][:3], above[4*x:][:3]
		out := difference[3*x:][:3]
		out[0] = lower[0] - upper[0]
		out[1] = lower[1] - upper[1]
		out[2] = lower[2] - upper[2]
	}
}
