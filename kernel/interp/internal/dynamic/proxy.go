package dynamic

// A Box has the methods of the everyday compiled interfaces, and passes each on
// to the method of the cell's own type.

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
)

// must returns a method that the checker has seen the boxed type to have.
func must[F any](b Box, name string) F {
	method, ok := MethodAs[F](b, name)
	if !ok {
		panic(Unsupported(fmt.Sprintf("%s has no method %s that compiled code can call", b.typ.Name, name)))
	}
	return method
}

// Error serves error.
func (b Box) Error() string {
	if method, ok := MethodAs[func() string](b, "Error"); ok {
		return method()
	}
	return fmt.Sprint(b)
}

// Unwrap serves package errors.
func (b Box) Unwrap() error {
	if method, ok := MethodAs[func() error](b, "Unwrap"); ok {
		return method()
	}
	if method, ok := MethodAs[func() []error](b, "Unwrap"); ok {
		return errors.Join(method()...)
	}
	return nil
}

// Is serves package errors.
func (b Box) Is(target error) bool {
	method, ok := MethodAs[func(error) bool](b, "Is")
	return ok && method(target)
}

// MarshalJSON serves json.Marshaler.
func (b Box) MarshalJSON() ([]byte, error) {
	if method, ok := MethodAs[func() ([]byte, error)](b, "MarshalJSON"); ok {
		return method()
	}
	return json.Marshal(b.value)
}

// String serves fmt.Stringer.
func (b Box) String() string { return must[func() string](b, "String")() }

// Len serves sort.Interface and plotter.XYer.
func (b Box) Len() int { return must[func() int](b, "Len")() }

// Less serves sort.Interface.
func (b Box) Less(i, j int) bool { return must[func(int, int) bool](b, "Less")(i, j) }

// Swap serves sort.Interface.
func (b Box) Swap(i, j int) { must[func(int, int)](b, "Swap")(i, j) }

// Push serves heap.Interface.
func (b Box) Push(x any) { must[func(any)](b, "Push")(x) }

// Pop serves heap.Interface.
func (b Box) Pop() any { return must[func() any](b, "Pop")() }

// Read serves io.Reader.
func (b Box) Read(p []byte) (int, error) { return must[func([]byte) (int, error)](b, "Read")(p) }

// Write serves io.Writer.
func (b Box) Write(p []byte) (int, error) { return must[func([]byte) (int, error)](b, "Write")(p) }

// Close serves io.Closer.
func (b Box) Close() error { return must[func() error](b, "Close")() }

// XY serves plotter.XYer.
func (b Box) XY(i int) (x, y float64) { return must[func(int) (float64, float64)](b, "XY")(i) }

// Value serves plotter.Valuer.
func (b Box) Value(i int) float64 { return must[func(int) float64](b, "Value")(i) }

// ColorModel serves image.Image.
func (b Box) ColorModel() color.Model { return must[func() color.Model](b, "ColorModel")() }

// Bounds serves image.Image.
func (b Box) Bounds() image.Rectangle { return must[func() image.Rectangle](b, "Bounds")() }

// At serves image.Image.
func (b Box) At(x, y int) color.Color { return must[func(int, int) color.Color](b, "At")(x, y) }
