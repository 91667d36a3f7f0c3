package judge_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/warpbook/warpbook/exercises/internal/judge"
)

func TestOutputsAreComparedByNumbersAndNotSpacing(t *testing.T) {
	cases := []struct {
		got, want  string
		tolerance  float64
		difference string // a part of it; "" if they match
	}{
		{"c[0]=1.50,\r\n", "c[0] = 1.5 ,", 0, ""},
		{"-0.00 1e2", "0 100", 0, ""},
		{"0-40", "0 - 40", 0, ""},
		{"1 2", "12", 0, "has 1 where it should have 12"},
		{"0.31 1009", "0.3 1000", 0.01, ""},
		{"0.32", "0.3", 0.01, "has 0.32 where"},
		{"a\n1011", "a\n1000", 0.01, "Line 2"},
		{"18446744073709551614", "18446744073709551615", 0, "where it should have"},
		{"nan", "1", 1e9, "reads `nan`, and should read `1`"},
		{"1e999", "1", 1e9, "has 1e999"},
		{"Pass", "PASS", 0, "should read `PASS`"},
		{"1", "1\n2", 0, "ends too soon: line 2"},
		{"1 é", "1", 0, "should have ended before `1 é`"},
		{" \n", "x", 0, "printed nothing"},
	}
	for _, c := range cases {
		got := judge.ExpectedOutput{Text: c.want}.Difference(c.got, c.tolerance)
		if !strings.Contains(got, c.difference) || (got == "") != (c.difference == "") {
			t.Errorf("%q beside %q gave %q, want %q", c.got, c.want, got, c.difference)
		}
	}
}

func TestAnyChangedNumberIsFoundHoweverItIsSpaced(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	write := func(numbers []float64) string {
		var text strings.Builder
		for _, x := range numbers {
			format := []string{"x=%g,", " x = %.3f ,\n", "x\t=%e,"}[random.IntN(3)]
			fmt.Fprintf(&text, format, x)
		}
		return text.String()
	}
	for range 300 {
		numbers := make([]float64, 1+random.IntN(30))
		for i := range numbers {
			numbers[i] = float64(random.IntN(2001)-1000) / 8
		}
		expected := judge.ExpectedOutput{Text: write(numbers)}
		if difference := expected.Difference(write(numbers), 0); difference != "" {
			t.Fatal(difference)
		}
		numbers[random.IntN(len(numbers))] += 0.125
		if expected.Difference(write(numbers), 1e-4) == "" {
			t.Fatalf("a change to %s was missed", expected.Text)
		}
	}
}
