package trial

import (
	"fmt"
	"strings"
)

// Starter returns the Go that a student begins from. A function's gives zeros,
// and a question's is the empty string.
func (s Signature) Starter() string {
	if s.IsValue() {
		return fmt.Sprintf("var %s = \"\" // put your answer between the quotes", s.Name)
	}
	var zeros []string
	for _, result := range s.Results {
		zeros = append(zeros, map[Type]string{Int: "0", Bool: "false", Dim3: "gpumodel.Dim3{}"}[result.Type])
	}
	body := "\t// Your code goes here.\n"
	if len(zeros) > 0 {
		body += "\treturn " + strings.Join(zeros, ", ") + "\n"
	}
	return s.Text + " {\n" + body + "}"
}
