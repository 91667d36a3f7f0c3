package gpumodel

// People and tools spell a card in many ways. A name is taken apart into the words
// of its model, and what only narrows the choice among cards of that model: whether
// it is a laptop's, and its memory. Models are compared by their key, which is the
// words run together, so that "rtx3060 mobile" and "NVIDIA GeForce RTX 3060 Laptop
// GPU" both have the key "rtx3060". The table's own names are read in the same way.

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// spelling is a card's name, taken apart.
type spelling struct {
	words     []string // of the model, in lower case
	key       string   // the words run together
	allWords  []string // those, and the words for a laptop and for the memory
	wholeKey  string   // all the words run together
	isLaptop  bool
	isDesktop bool // it says so, which few names do
	memoryMiB int  // 0 if it gives none
	// text is the name in lower case, without the maker. If nvidia-smi cut it short, it is what is left.
	text  string
	isCut bool
}

var (
	// reportedMemory is the size as nvidia-smi gives it, which is no part of a name.
	reportedMemory = regexp.MustCompile(`(?i)\(?\b(\d{1,7}) ?mib\b\)?`)
	// soldMemory matches "80gb" and "6 g". It leaves "a10g" alone, and captures what precedes the number.
	soldMemory = regexp.MustCompile(`(^|\D)(\d{1,3}) ?gi?b\b|\b(\d{1,3}) ?g\b`)

	// emptyWords tell no two cards apart.
	emptyWords = regexp.MustCompile(`nvidia|geforce|tesla|jetson|gpu\b|\((?:r|tm|nvgpu)\)|(?:max.q )?workstation|` +
		`\b(?:with|design|generation|founders|edition|graphics|card|desktop|lhr|g?ddr\dx?)\b`)
	laptopWords = regexp.MustCompile(`laptop|mobile|notebook|max ?q`)
	// seriesWord may be left out, as in "3060".
	seriesWord = regexp.MustCompile(`^(?:rtx|gtx|gt)`)
)

func readSpelling(name string) spelling {
	var s spelling
	name = strings.ToLower(name)
	if strings.Contains(name, "mib") && reportedMemory.MatchString(name) {
		s.memoryMiB, _ = strconv.Atoi(reportedMemory.FindStringSubmatch(name)[1])
		name = reportedMemory.ReplaceAllString(name, "")
	}
	name = strings.Join(strings.Fields(strings.ReplaceAll(name, "…", "...")), " ")
	name, s.isCut = strings.CutSuffix(name, "...")
	s.text = strings.TrimPrefix(name, "nvidia ")
	s.isDesktop = strings.Contains(name, "desktop")

	s.allWords = strings.FieldsFunc(emptyWords.ReplaceAllString(name, " "), partsWords)
	s.wholeKey = strings.Join(s.allWords, "")
	name = strings.Join(s.allWords, " ")
	s.isLaptop = laptopWords.MatchString(name)
	if s.isLaptop {
		name = laptopWords.ReplaceAllString(name, " ")
	}
	// Every listed name is read as the program starts, so a search that cannot succeed is spared.
	if !strings.Contains(name, "g") {
		return s.withWords(strings.Fields(name))
	}
	if size := soldMemory.FindStringSubmatch(name); size != nil && s.memoryMiB == 0 {
		gib, _ := strconv.Atoi(size[2] + size[3])
		s.memoryMiB = gib * 1024
	}
	return s.withWords(strings.Fields(soldMemory.ReplaceAllString(name, "$1 ")))
}

func partsWords(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }

func (s spelling) withWords(words []string) spelling {
	s.words = words
	s.key = strings.Join(words, "")
	return s
}

// boardWords describe the board that a chip is on, from the least telling to the most.
// Each pattern captures what stays of it: "sxm5" first loses only its generation.
var boardWords = []*regexp.Regexp{
	regexp.MustCompile(`\bhbm\d?e?\b|(sxm)\d`),
	regexp.MustCompile(`(?:sxm|pci ?e)\b`),
}

// simplifications returns the spelling, and then the same with ever fewer words about
// the board. These can tell two cards apart, as with the H100, but mostly do not.
func (s spelling) simplifications() []spelling {
	all := []spelling{s}
	for _, pattern := range boardWords {
		s = s.withWords(strings.Fields(pattern.ReplaceAllString(strings.Join(s.words, " "), "$1")))
		all = append(all, s)
	}
	return all
}

// sameKey reports whether a typed key is a listed one, with or without its series.
func sameKey(typed, listed string) bool {
	return typed != "" && (typed == listed || strings.HasSuffix(listed, typed) && typed == withoutSeries(listed))
}

func withoutSeries(key string) string { return seriesWord.ReplaceAllString(key, "") }

// modelSuffixes make another card of the words before them.
var modelSuffixes = []string{"ti", "super", "a", "d"}

// hasPart reports whether what was typed is a part of this name, as "orin" is.
func (s spelling) hasPart(typed spelling) bool {
	return hasRun(s.words, typed.key) || hasRun(s.allWords, typed.wholeKey)
}

// hasRun reports whether key is a run of the words that leaves out no suffix.
func hasRun(words []string, key string) bool {
	for from := range words {
		rest := key
		for to := from; to < len(words) && strings.HasPrefix(rest, words[to]); to++ {
			rest = rest[len(words[to]):]
			stopsBeforeSuffix := to+1 < len(words) && slices.Contains(modelSuffixes, words[to+1])
			if rest == "" && !stopsBeforeSuffix {
				return true
			}
		}
	}
	return false
}
