package token

import "strings"

// WordSet returns the set of the words in a text, which has white space between them.
func WordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// IsTagWord reports whether a word is struct, class, union or enum.
func IsTagWord(word string) bool { return tagWords[word] }

var tagWords = WordSet("struct class union enum")
