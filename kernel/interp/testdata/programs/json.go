// encoding/json sees only the layouts of a cell's types, and must find the same fields in them.
package main

import (
	"encoding/json"
	"fmt"
	"image"
	"strings"
	"sync"
)

type Base struct{ ID int }
type inner struct{ Note string }
type Code int
type Named interface{ Name() string }

type ByPointer struct{ *Base }
type Twice struct {
	*ByPointer
	Extra bool
}
type Unexported struct {
	inner
	secret int
}
type Tagged struct {
	*Base `json:"base,omitempty"`
	Code  `json:"code"`
}
type Shadowed struct {
	*Base
	ID string
}
type Compiled struct {
	image.Point
	sync.Mutex
	*strings.Builder
	Label string
}
type CompiledPointer struct{ *image.Rectangle }
type Plain struct {
	Code
	Named
}
type WithFunction struct {
	ID   int
	Skip func() `json:"-"`
}

func show(value any) {
	text, err := json.Marshal(value)
	fmt.Println(string(text), err)
}

func read[T any](text string) *T {
	var value T
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		fmt.Println("failed")
	}
	return &value
}

func main() {
	show(ByPointer{&Base{7}})
	show(ByPointer{})
	show(Twice{&ByPointer{&Base{1}}, true})
	show(Unexported{inner{"n"}, 1})
	show(Tagged{&Base{2}, 3})
	show(Tagged{})
	show(Shadowed{&Base{4}, "outer"})
	show(&Compiled{Point: image.Pt(1, 2), Label: "l"})
	show(CompiledPointer{&image.Rectangle{Max: image.Pt(3, 4)}})
	show(Plain{Code: 5})
	show(WithFunction{6, func() {}})
	show([]any{ByPointer{&Base{8}}})
	_, err := json.Marshal(struct{ F func() }{})
	fmt.Println(err != nil)

	var decoder interface{ Decode(any) error } = json.NewDecoder(strings.NewReader(`{"ID":3}`))
	var decoded Base
	err = decoder.Decode(&decoded)
	fmt.Println(decoded, err)

	fmt.Println(*read[ByPointer](`{"ID":7}`).Base)
	fmt.Println(read[ByPointer](`{}`).Base == nil)
	fmt.Println(read[Twice](`{"ID":9,"Extra":true}`).ID)
	fmt.Println(*read[Unexported](`{"Note":"n","secret":1}`))
	fmt.Println(read[Shadowed](`{"ID":"s"}`).Base == nil)
	fmt.Println(read[Compiled](`{"X":5,"Y":6}`).Point.Add(image.Pt(1, 1)))
	fmt.Println(read[CompiledPointer](`{"Max":{"X":2,"Y":3}}`).Dx())
}
