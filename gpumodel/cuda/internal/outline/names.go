package outline

import (
	"slices"

	"github.com/warpbook/warpbook/gpumodel/cuda/internal/token"
)

// This file says which names a declaration declares, without knowing what any name means. A declared name is one that
// stands outside all brackets, before what can only follow a declarator.

// OperatorName stands for the name of every operator function.
const OperatorName = "operator"

var (
	placeWords     = token.WordSet("__global__ __device__ __host__ __constant__")
	attributeWords = token.WordSet(`__launch_bounds__ __cluster_dims__ __align__ alignas __attribute__ __declspec
		decltype noexcept`)
	// plainWords may stand before a bracket, and yet name nothing that a program declares.
	plainWords = token.WordSet(`auto bool catch char const double else float for if int long return short signed sizeof
		static_assert switch unsigned void volatile while`)
	afterDeclarator = token.WordSet("( [ { = , ;")
	afterTag        = token.WordSet("{ : ; < final")
)

// TextAt returns the text of the token at an index, or "" past the end.
func TextAt(tokens []token.Token, at int) string {
	if at >= len(tokens) {
		return ""
	}
	return tokens[at].Text
}

// classify returns what a declaration is and the names that it declares, from its tokens before any function's body.
func classify(head []token.Token) (Kind, []string) {
	for TextAt(head, 0) == "template" {
		head = head[pastAngles(head, 1):]
	}
	first := TextAt(head, 0)
	switch {
	case first == "using" && TextAt(head, 1) == "namespace":
		return UsingAll, nil
	case (first == "using" || first == "namespace") && TextAt(head, 2) == "=":
		return TypeName, []string{head[1].Text}
	case first == "using" && len(head) > 2:
		return UsingName, usedNames(head)
	}
	return declarators(head)
}

func declarators(head []token.Token) (k Kind, names []string) {
	for at := 0; at < len(head); {
		t := head[at]
		next := at + 1
		switch {
		case t.Text == OperatorName:
			return Function, []string{OperatorName}
		case t.Text == "typedef":
			k = TypeName
		case token.IsTagWord(t.Text):
			var declared []string
			declared, next = tag(head, at)
			if declared != nil {
				k = TypeName
				names = append(names, declared...)
			}
		case t.Text == "=":
			next = pastValue(head, at)
		case t.Text == "(" && TextAt(head, at+1) == "*": // as in "float (*rows)[16]"
			names = append(names, TextAt(head, at+2))
			next = PastGroup(head, at)
		case t.Text == "[" && opensBinding(head[:at]): // as in "auto [low, high] = ..."
			next = PastGroup(head, at)
			for _, bound := range head[at:next] {
				if bound.Kind == token.Name {
					names = append(names, bound.Text)
				}
			}
		case t.Kind != token.Name:
			next = PastGroup(head, at)
		case attributeWords[t.Text]:
			next = PastGroup(head, at+1)
		case !plainWords[t.Text]:
			next = pastAngles(head, at+1)
			follower := TextAt(head, next)
			isPointerType := follower == "(" && TextAt(head, next+1) == "*"
			if follower == "(" && !isPointerType && k != TypeName {
				return Function, append(names, t.Text)
			}
			if follower == "" || follower == "__attribute__" || afterDeclarator[follower] && !isPointerType {
				names = append(names, t.Text)
			}
		}
		at = next
	}
	return k, names
}

// opensBinding reports whether a "[" after some tokens starts the names of a structured binding.
func opensBinding(before []token.Token) bool {
	return len(before) > 0 && slices.Contains([]string{"auto", "&", "&&"}, before[len(before)-1].Text)
}

// tag reads from "struct" or its like. It returns the type's name and any enumerators, or nil if it only uses a type.
func tag(head []token.Token, at int) (names []string, next int) {
	isEnum := head[at].Text == "enum"
	for token.IsTagWord(TextAt(head, at)) {
		at++
	}
	for attributeWords[TextAt(head, at)] {
		at = PastGroup(head, at+1)
	}
	if TextAt(head, at) != "{" && !afterTag[TextAt(head, at+1)] && TextAt(head, at) != ":" {
		return nil, at + 1
	}
	names = []string{TextAt(head, at)}
	body := slices.IndexFunc(head[at:], func(t token.Token) bool { return t.Text == "{" })
	if body < 0 {
		return names, len(head)
	}
	next = PastGroup(head, at+body)
	for i := at + body + 1; isEnum && i < next-1; i = pastValue(head[:next-1], i) + 1 {
		names = append(names, head[i].Text)
	}
	return names, next
}

// PastGroup returns the index after one token, or after the bracket that opens there with all that it encloses.
func PastGroup(tokens []token.Token, at int) int {
	depth := 0
	for at < len(tokens) {
		switch tokens[at].Text {
		case "(", "[", "{":
			depth++
		case ")", "]", "}":
			depth--
		}
		at++
		if depth <= 0 {
			break
		}
	}
	return at
}

// pastValue returns the index of the next comma outside all brackets, or the end.
func pastValue(tokens []token.Token, at int) int {
	for at < len(tokens) && tokens[at].Text != "," {
		at = PastGroup(tokens, at)
	}
	return at
}

// pastAngles returns the index after the "<…>" that opens at an index, or that index if none does.
func pastAngles(tokens []token.Token, at int) int {
	if TextAt(tokens, at) != "<" {
		return at
	}
	depth := 0
	for at < len(tokens) {
		switch tokens[at].Text {
		case "<":
			depth++
		case ">":
			depth--
		case ";", "{":
			return at
		}
		at = PastGroup(tokens, at)
		if depth == 0 {
			break
		}
	}
	return at
}

// usedNames returns the names that "using std::cout, std::endl;" brings in.
func usedNames(head []token.Token) (names []string) {
	for i, t := range head[1:] {
		if t.Text == "," || i == len(head)-2 {
			names = append(names, head[i].Text)
		}
	}
	return names
}
