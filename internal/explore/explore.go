// Package explore ties controls to a function. Package charts makes such a [Model] for a cell, and a kernel shows it:
// with Jupyter's widgets, or as a page of frames made beforehand.
//
// Every control is a row of positions, numbered from 0, whatever it looks like. So the state of an explorer is a
// position for each control.
package explore

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/warpbook/warpbook/internal/prose"
)

// Limits of an explorer.
const (
	MaxControls  = 12
	MaxPositions = 1 << 30 // of a slider
	MaxOptions   = 1000    // of a drop-down
)

// WidgetView is the media type of the output that shows an explorer's controls, or any other of Jupyter's widgets.
const WidgetView = "application/vnd.jupyter.widget-view+json"

// Kind is what a control looks like.
type Kind string

// The kinds.
const (
	IntSlider   Kind = "int"
	FloatSlider Kind = "float"
	Choice      Kind = "choice"
	CheckBox    Kind = "check"
)

// A Control gives one argument of a function.
type Control struct {
	Kind  Kind
	Label string
	Count int // of its positions
	Start int // its first position

	Low, Step float64 // of a slider
	Options   []any   // of any other
	// Name, if it is set, may give an option a shorter text than fmt does.
	Name func(option any) (name string, ok bool)

	Err error // why it cannot be used
}

// NewSlider returns a slider that goes from low to at most high.
func NewSlider(kind Kind, label string, low, high, step float64) Control {
	const rounding = 1e-9 // so that 0.1 fits three times in 0.3
	steps := math.Floor((high-low)/step + rounding)
	c := Control{Kind: kind, Label: label, Low: low, Step: step}
	switch {
	case !(step > 0 && high > low && steps >= 1):
		c.Err = fmt.Errorf("the slider %q cannot go from %v to %v in steps of %v; "+
			"give its lowest value, a higher one, and a step above 0 that fits between them", label, low, high, step)
	case !(steps < MaxPositions):
		c.Err = fmt.Errorf("the slider %q has more than %d positions; give it a longer step", label, MaxPositions)
	default:
		c.Count = int(steps) + 1
	}
	return c
}

// NewChoice returns a drop-down or a check box.
func NewChoice(kind Kind, label string, options []any) Control {
	if len(options) == 1 && reflect.ValueOf(options[0]).Kind() == reflect.Slice {
		list := reflect.ValueOf(options[0]) // since Go cannot spread a []string over ...any
		options = nil
		for _, option := range list.Seq2() {
			options = append(options, option.Interface())
		}
	}
	c := Control{Kind: kind, Label: label, Count: len(options), Options: slices.Clone(options)}
	if len(options) == 0 || len(options) > MaxOptions || slices.Contains(options, nil) {
		c.Err = fmt.Errorf("the choice %q needs from 1 to %d options, none of them nil", label, MaxOptions)
	}
	return c
}

// Value returns what the function is given at a position.
func (c Control) Value(position int) any {
	number := c.Low + float64(position)*c.Step
	switch c.Kind {
	case IntSlider:
		return int(number)
	case FloatSlider:
		// Sums of a step such as 0.1 drift, and the drift shows only against the size of the step.
		decimals := max(9-int(math.Floor(math.Log10(c.Step))), 0)
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'f', decimals, 64), 64)
		return rounded
	}
	return c.Options[position]
}

// Text returns what the control shows at a position.
func (c Control) Text(position int) string {
	value := c.Value(position)
	plain := value
	if boxed, ok := value.(box); ok {
		plain = boxed.Unboxed()
	}
	if reflect.TypeOf(plain).Kind() == reflect.Func {
		return fmt.Sprint("function ", position+1)
	}
	return c.textOf(value)
}

func (c Control) textOf(value any) string {
	const longest = 60
	if c.Name != nil {
		if name, ok := c.Name(value); ok {
			return name
		}
	}
	firstLine, _, _ := strings.Cut(fmt.Sprint(value), "\n")
	return prose.Clip(firstLine, longest)
}

// Nearest returns a slider's position for a number.
func (c Control) Nearest(number float64) int {
	return int(min(max(math.Round((number-c.Low)/c.Step), 0), float64(c.Count-1)))
}

// IsAt reports whether a slider has a number at a position.
func (c Control) IsAt(position int, number float64) bool {
	const rounding = 1e-6 // of a step
	return math.Abs((number-c.Low)/c.Step-float64(position)) < rounding
}

// StartAt returns the control with another first position.
func (c Control) StartAt(value any) (Control, error) {
	text := c.textOf(value)
	if c.Options != nil {
		c.Start = slices.Index(c.Texts(), text)
		if c.Start < 0 {
			return c, fmt.Errorf("%q has no option %q; it has %s", c.Label, text, prose.JoinSome(c.Texts(), 8))
		}
		return c, nil
	}
	number, err := strconv.ParseFloat(text, 64)
	if err == nil && !math.IsNaN(number) {
		c.Start = c.Nearest(number)
	}
	if err != nil || !c.IsAt(c.Start, number) {
		return c, fmt.Errorf("%q cannot start at %s: it goes from %s to %s in steps of %v",
			c.Label, text, c.Text(0), c.Text(c.Count-1), c.Step)
	}
	return c, nil
}

// Texts returns those of a drop-down's options.
func (c Control) Texts() (texts []string) {
	for position := range c.Options {
		texts = append(texts, c.Text(position))
	}
	return texts
}

// A Model is a function, with a control for each of its parameters.
type Model struct {
	Controls []Control
	Err      error // why it cannot be shown
	function reflect.Value
	boxed    box // that held the function, or nil
}

// A box is how the interpreter holds a value of a type that a cell has declared. It prints as that value would, and a
// kernel can find its methods.
type box interface {
	Unboxed() any
	BoxResult(i int, result any) any // for a function
}

// New checks that a function can take whatever the controls may give it.
func New(function any, controls []Control) Model {
	m := Model{Controls: controls, function: reflect.ValueOf(function)}
	if boxed, ok := function.(box); ok {
		m.boxed = boxed
		m.function = reflect.ValueOf(boxed.Unboxed())
	}
	m.Err = m.check()
	return m
}

func (m Model) check() error {
	if m.function.Kind() != reflect.Func || m.function.IsNil() {
		return errors.New("the first argument of Explore must be a function, and not the result of calling one")
	}
	signature := m.function.Type()
	if len(m.Controls) == 0 || len(m.Controls) > MaxControls {
		return fmt.Errorf("an explorer needs from 1 to %d controls, such as charts.Slider(\"n\", 1, 100, 1)",
			MaxControls)
	}
	if signature.NumIn() != len(m.Controls) || signature.IsVariadic() {
		return fmt.Errorf("the function is a %v, and there %s %s; give one control for each parameter, in their order",
			signature, prose.Agree(len(m.Controls), "is", "are"), prose.Count(len(m.Controls), "control"))
	}
	for i, c := range m.Controls {
		if err := c.checkAgainst(signature.In(i)); err != nil {
			return err
		}
	}
	return nil
}

func (c Control) checkAgainst(parameter reflect.Type) error {
	if c.Err != nil {
		return c.Err
	}
	if c.Kind == "" {
		return errors.New("a control is empty; make one with a call such as charts.Slider")
	}
	values := c.Options
	if values == nil {
		values = []any{c.Value(0), c.Value(1), c.Value(c.Count - 1)}
	}
	isFloat := parameter.Kind() == reflect.Float32 || parameter.Kind() == reflect.Float64
	for _, value := range values {
		_, fits := convert(value, parameter)
		if !fits || c.Kind == FloatSlider && !isFloat && parameter.Kind() != reflect.Interface {
			return fmt.Errorf("%q gives the %T %v, which the function's parameter of type %v cannot take; "+
				"change that type, or put the controls in the order of the parameters",
				c.Label, value, value, parameter)
		}
	}
	return nil
}

// convert follows the rule for Go's constants: a number goes into any type that holds it.
func convert(value any, to reflect.Type) (converted reflect.Value, fits bool) {
	if boxed, ok := value.(box); ok && to.Kind() != reflect.Interface {
		value = boxed.Unboxed()
	}
	from := reflect.ValueOf(value)
	isNumber := func(v reflect.Value) bool { return v.CanInt() || v.CanUint() || v.CanFloat() }
	switch {
	case from.Type().AssignableTo(to):
		return from, true
	case !from.CanConvert(to):
		return from, false
	}
	converted = from.Convert(to)
	if !isNumber(from) || !isNumber(converted) {
		return converted, from.Kind() == to.Kind()
	}
	float := reflect.TypeFor[float64]()
	return converted, converted.CanFloat() || converted.Convert(float).Float() == from.Convert(float).Float()
}

// Start returns the first position of each control.
func (m Model) Start() (positions []int) {
	for _, c := range m.Controls {
		positions = append(positions, c.Start)
	}
	return positions
}

// Describe says where the controls stand, as in "n = 3, padded = true".
func (m Model) Describe(positions []int) string {
	var settings []string
	for i, c := range m.Controls {
		settings = append(settings, c.Label+" = "+c.Text(positions[i]))
	}
	return strings.Join(settings, ", ")
}

// Call returns the function's results at some positions. It panics if the function does.
func (m Model) Call(positions []int) (results []any) {
	var arguments []reflect.Value
	for i, c := range m.Controls {
		argument, _ := convert(c.Value(positions[i]), m.function.Type().In(i))
		arguments = append(arguments, argument)
	}
	for i, result := range m.function.Call(arguments) {
		results = append(results, result.Interface())
		if m.boxed != nil {
			results[i] = m.boxed.BoxResult(i, results[i])
		}
	}
	return results
}

// A Handle holds a model. It has no exported method, so a type that embeds it under an unexported alias adds nothing to
// its own API. It is used only through [Holder], which the linter cannot see.
type Handle struct{ held Model } //nolint:unused

func (h *Handle) model() *Model { return &h.held } //nolint:unused

// A Holder is a pointer to a struct that embeds a [Handle].
type Holder interface{ model() *Model }

// Of returns a holder's model, to read or to set.
func Of(holder Holder) *Model { return holder.model() }
