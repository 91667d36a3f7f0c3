// Package notebooks is the course: an index, 00-…, and the lessons from 01.
// They are the students' copies, with no solutions and no outputs.
package notebooks

import "embed"

// FS holds the notebooks, named NN-name.ipynb.
//
//go:embed *.ipynb
var FS embed.FS
