package main

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

// jsonFlag chooses between an explanation and JSON.
type jsonFlag bool

func (f *jsonFlag) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar((*bool)(f), "json", false, "print JSON in place of the explanation")
}

// print writes data as JSON, or else the explanations.
func (f jsonFlag) print(cmd *cobra.Command, data any, explanations ...fmt.Stringer) error {
	if f {
		encoder := json.NewEncoder(cmd.OutOrStdout())
		encoder.SetIndent("", "  ")
		encoder.SetEscapeHTML(false)
		return encoder.Encode(data)
	}
	var texts []string
	for _, e := range explanations {
		texts = append(texts, e.String())
	}
	_, err := fmt.Fprintln(cmd.OutOrStdout(), strings.Join(texts, "\n\n"))
	return err
}

// addOutputsFlag adds -o to a command that can write several formats in one go.
func addOutputsFlag(cmd *cobra.Command, paths *[]string) {
	cmd.Flags().StringArrayVarP(paths, "output", "o", nil,
		"the file to write, whose extension chooses the format; may be repeated")
}
