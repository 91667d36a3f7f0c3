package cuda

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/library"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
	"github.com/warpbook/warpbook/internal/usertext"
)

// include finds the file for an #include. It returns no file and no error for a header of the built-in library, which
// every program already sees. A name in quotes is looked for in the program's folder first, and one in angle brackets
// in the library first.
func (p *Program) include(name string, quoted bool) (*token.File, error) {
	local := path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if file := p.files[local]; file != nil {
		return file, nil
	}
	builtIn := library.Has(name)
	if quoted || !builtIn {
		if file, err := p.readHeader(name, local); file != nil || err != nil {
			return file, err
		}
	}
	switch {
	case builtIn:
		return nil, nil
	case !quoted:
		return nil, fmt.Errorf("the header <%s> is not supported by the simulator", name)
	case p.headers == nil:
		return nil, fmt.Errorf(`the header "%s" cannot be read from here; paste what it declares above its use`, name)
	}
	return nil, fmt.Errorf(
		`the header "%s" is not in the program's folder; put a copy there, and include it by that name`, name)
}

// readHeader reads the header that the program calls name, from the path local in its folder. It returns no file and no
// error if there is none.
func (p *Program) readHeader(name, local string) (*token.File, error) {
	if p.headers == nil {
		return nil, nil
	}
	info, err := fs.Stat(p.headers, local)
	if err != nil || !info.Mode().IsRegular() {
		return nil, nil
	}
	if info.Size() > MaxSourceBytes {
		return nil, fmt.Errorf("`%s` is larger than %d MiB", name, MaxSourceBytes>>20)
	}
	data, err := fs.ReadFile(p.headers, local)
	if err != nil {
		return nil, err
	}
	file := &token.File{Name: local, Text: usertext.Decode(data)}
	p.files[local] = file
	return file, nil
}
