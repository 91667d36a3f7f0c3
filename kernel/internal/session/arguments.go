package session

// This file completes what is neither Go's nor CUDA C's to know: the options of %%cuda, and the names of cards and
// exercises where they are arguments.

import (
	"path"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/exercises"
	"github.com/warpbook/warpbook/gpumodel"
	"github.com/warpbook/warpbook/internal/cudaedit"
	"github.com/warpbook/warpbook/internal/lazy"
)

var (
	longFlag = lazy.Pattern(`--[a-z][a-z-]*`)
	// The group of each of these is the value so far. A card's name may have spaces, and ends at the next option.
	openCard     = lazy.Pattern(`\s--device(?:=|\s+)["']?((?:[^\s"'-][^\s"']*\s*)*)$`)
	openExercise = lazy.Pattern(`^\s*%%\w+\s+--check\s+(\S*)$`)
	// openCall matches a call up to the cursor in its first argument, a string. The groups are the package, the
	// function and the text.
	openCall = lazy.Pattern(`([\pL\w]+)\.(\w+)\(\s*["\x60]([^"\x60\n]*)$`)
	// packageLine finds the import path in the interpreter's description of a package.
	packageLine = lazy.Pattern(`(?m)^package (\S+)$`)
)

// completeCUDAOptions completes the line of %%cuda, which is given up to the cursor. It returns what it would replace.
func completeCUDAOptions(line string) (matches []cudaedit.Completion, typed string) {
	if strings.Contains(line, " -- ") { // The rest is for main.
		return nil, ""
	}
	if value := openExercise().FindStringSubmatch(line); value != nil {
		return exercisesFor(value[1]), value[1]
	}
	if value := openCard().FindStringSubmatch(line); value != nil {
		cards := cardsFor(value[1])
		if len(cards) > 0 || !strings.HasSuffix(line, " ") { // After a whole name and a space come more options.
			return cards, value[1]
		}
	}
	typed = line[strings.LastIndexAny(line, " \t")+1:]
	earlier := strings.Fields(strings.TrimSuffix(line, typed))
	isChecked := slices.Contains(earlier, "--check")
	// The flags are those that the usage names, which leaves out the ones that are accepted only for Colab's sake.
	for _, flag := range slices.Compact(slices.Sorted(slices.Values(longFlag().FindAllString(cudaUsage, -1)))) {
		isAllowed := !slices.Contains(earlier, flag) && (flag != "--check" || len(earlier) == 1)
		if isAllowed && (flag != "--run" || isChecked) && strings.HasPrefix(flag, typed) {
			matches = append(matches, cudaedit.Completion{Text: flag, Kind: "option"})
		}
	}
	return matches, typed
}

// namingFunctions are those whose first argument names something, each with what lists the names for some text.
var namingFunctions = map[string]func(typed string) []cudaedit.Completion{
	"gpumodel.FindDevice":   cardsFor,
	"gpumodel.MatchDevices": cardsFor,
	"gpumodel.MustDevice":   cardsFor,
	"exercises.Check":       exercisesFor,
	"exercises.Find":        exercisesFor,
	"exercises.Hint":        exercisesFor,
}

// completeGoString completes the first argument of a naming function, and reports false if offset is not in one.
func (s *Session) completeGoString(source string, offset int) (matches []cudaedit.Completion, start int, found bool) {
	groups := openCall().FindStringSubmatchIndex(source[:offset])
	if groups == nil {
		return nil, 0, false
	}
	qualifier := source[groups[2]:groups[3]]
	function := source[groups[4]:groups[5]]
	start = groups[6]
	// The interpreter sees through an import's other name. The name itself serves if there is no import yet.
	if imported := packageLine().FindStringSubmatch(s.interp.Inspect(source, groups[2])); imported != nil {
		qualifier = path.Base(imported[1])
	}
	namesFor, found := namingFunctions[qualifier+"."+function]
	if !found {
		return nil, 0, false
	}
	return namesFor(source[start:offset]), start, true
}

// cardsFor lists the cards in whose names some word starts the text, since few people type "GeForce" or "Tesla".
func cardsFor(typed string) (cards []cudaedit.Completion) {
	for _, device := range gpumodel.Devices() {
		if strings.Contains(" "+strings.ToLower(device.Name), " "+strings.ToLower(typed)) {
			cards = append(cards, cudaedit.Completion{Text: device.Name, Kind: "card"})
		}
	}
	return cards
}

func exercisesFor(typed string) (ids []cudaedit.Completion) {
	for _, exercise := range exercises.List() {
		if strings.HasPrefix(exercise.ID, typed) {
			ids = append(ids, cudaedit.Completion{Text: exercise.ID, Kind: "exercise"})
		}
	}
	return ids
}
