package grade_test

import (
	"context"
	"fmt"
)

func ExampleGrader_Check() {
	// grader is a grade.Grader whose Worker is {"/path/to/warpbook", "worker"}.
	verdict, err := grader.Check(context.Background(), "index-1d", "testdata/v1/class/bo.go.txt")
	fmt.Println(verdict.Mistake, err)
	// Output: block-ignored <nil>
}
