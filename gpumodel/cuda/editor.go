package cuda

import (
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/editor"
	"github.com/warpbook/warpbook/internal/cudaedit"
)

// This hands the editor to the notebook's kernel, without its being a part of this package's API.
func init() { cudaedit.Simulator = editor.Editor{} }
