package parse

import (
	"maps"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/check"
	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// keywords cannot be names. CUDA's own words, and some of C++'s that old C programs use as names, are left out.
var keywords = token.WordSet(`
	asm auto bool break case catch char class const constexpr continue decltype default delete do double else enum
	extern false float for friend goto if inline int long namespace new nullptr operator private protected public return
	short signed sizeof static struct switch template this throw true try typedef typename union unsigned using virtual
	void volatile while`)

// typeWords make up the basic types.
var typeWords = map[string]check.Words{
	"void":     check.Void,
	"bool":     check.Bool,
	"char":     check.Char,
	"short":    check.Short,
	"int":      check.Int,
	"long":     check.Long,
	"signed":   check.Signed,
	"unsigned": check.Unsigned,
	"float":    check.Float,
	"double":   check.Double,
	"auto":     check.Auto,
}

// ignored is a modifier that changes nothing in a simulation.
const ignored check.Words = 0

// modifiers may stand before or after a type.
var modifiers = map[string]check.Words{
	"const":             check.Const,
	"volatile":          check.Volatile,
	"constexpr":         check.Constexpr,
	"static":            check.Static,
	"extern":            check.Extern,
	"typedef":           check.Typedef,
	"friend":            check.Friend,
	"explicit":          check.Explicit,
	"virtual":           check.Virtual,
	"__global__":        check.Global,
	"__device__":        check.Device,
	"__host__":          check.Host,
	"__shared__":        check.Shared,
	"__constant__":      check.Constant,
	"__managed__":       check.Managed,
	"inline":            check.Inline,
	"thread_local":      check.ThreadLocal,
	"__thread":          check.ThreadLocal,
	"register":          ignored,
	"mutable":           check.Mutable,
	"typename":          ignored,
	"__forceinline__":   check.Inline,
	"__noinline__":      ignored,
	"__inline__":        check.Inline,
	"__inline":          check.Inline,
	"__grid_constant__": ignored,
}

var (
	attributeWords = token.WordSet("__launch_bounds__ __cluster_dims__ __align__ alignas __attribute__ __declspec")
	typeofWords    = token.WordSet("typeof __typeof __typeof__")
	qualifiers     = token.WordSet("const volatile __restrict__ __restrict")
	castWords      = token.WordSet("static_cast dynamic_cast reinterpret_cast const_cast")
	assignmentOps  = token.WordSet("= += -= *= /= %= &= |= ^= <<= >>=")
)

// meaningfulAttributes change what a program does, and so cannot be passed over as other attributes are.
var meaningfulAttributes = token.WordSet("vector_size mode cleanup")

func isIdentifier(t *token.Token) bool { return t.Kind == token.Name && !keywords[t.Text] }

func isTypeWord(t *token.Token) bool {
	_, is := typeWords[t.Text]
	return is
}

func isModifier(t *token.Token) bool {
	_, is := modifiers[t.Text]
	return is
}

// What follows is for package editor, which reads declarations without the parser.

// Words returns the set of the words that have a meaning of their own in the grammar.
func Words() map[string]bool {
	words := maps.Clone(keywords)
	maps.Copy(words, attributeWords)
	maps.Copy(words, qualifiers)
	maps.Copy(words, castWords)
	for word := range modifiers {
		words[word] = true
	}
	return words
}

// IsSpecifier reports whether a word may start a declaration.
func IsSpecifier(word string) bool {
	_, isModifier := modifiers[word]
	return isModifier || IsBasicType(word) || IsAttribute(word) || IsQualifier(word) || token.IsTagWord(word)
}

// IsBasicType reports whether a word is a part of a basic type's name, such as "unsigned".
func IsBasicType(word string) bool {
	_, is := typeWords[word]
	return is
}

// IsAttribute reports whether a word is an attribute with arguments, such as "alignas".
func IsAttribute(word string) bool { return attributeWords[word] }

// IsQualifier reports whether a word may follow the "*" of a pointer.
func IsQualifier(word string) bool { return qualifiers[word] }
