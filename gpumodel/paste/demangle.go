package paste

import (
	"regexp"
	"strings"

	"github.com/ianlancetaylor/demangle"
)

// maxNameLength cuts a name at 2¹⁴ bytes. A short symbol can stand for a huge name.
var maxNameLength = demangle.MaxLength(14)

// The library gives every anonymous namespace one name. The compiler's own names
// for them tell two files' kernels apart, so their prefix is disguised from it.
const (
	anonymousPrefix = "_GLOBAL_"
	disguisedPrefix = "#GLOBAL_"
)

var (
	// An integer argument's type is printed as a suffix, as in 16u, or as a cast, as in (short)16.
	integerSuffix = regexp.MustCompile(`\b(\d+)(?:u|u?ll?)\b`)
	integerCast   = regexp.MustCompile(`\((?:(?:un)?signed )?(?:char|short|wchar_t|__int128)\)(-?\d)`)

	shortSpellings = strings.NewReplacer(", ", ",", " >", ">", "unsigned int", "unsigned")
)

// sourceName returns a kernel's name as a user would type it, with its namespaces
// and template arguments, such as "ns::add<unsigned,16>". A symbol that is not
// mangled C++ comes back as it is.
func sourceName(symbol string) string {
	disguised := strings.ReplaceAll(symbol, anonymousPrefix, disguisedPrefix)
	name, err := demangle.ToString(disguised, demangle.NoParams, demangle.NoRust, demangle.NoABITags, maxNameLength)
	if err != nil {
		return symbol
	}
	name = strings.ReplaceAll(name, disguisedPrefix, anonymousPrefix)
	name = integerSuffix.ReplaceAllString(name, "$1")
	name = integerCast.ReplaceAllString(name, "$1")
	return shortSpellings.Replace(name)
}
