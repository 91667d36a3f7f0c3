package gpumodel

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/internal/near"
	"github.com/warpbook/warpbook/internal/prose"
)

// FindDevice returns the card or compute capability of that name, in any
// ordinary spelling: "t4", "NVIDIA GeForce RTX 3060", "8.6" or "sm_86". Where
// the name fits several cards of one capability, it takes the first and says so
// in the device's Note.
func FindDevice(name string) (Device, error) {
	matches, err := MatchDevices(name)
	if err != nil {
		return Device{}, err
	}
	taken := matches[0]
	if slices.ContainsFunc(matches, func(d Device) bool { return d.CC != taken.CC }) {
		return Device{}, fmt.Errorf("%q fits cards that differ; choose from %s", name, prose.Join(withSMCounts(matches), "and"))
	}
	if len(matches) > 1 {
		taken.Note = takenNote(name, taken, matches[1:])
	}
	return taken, nil
}

// MustDevice is [FindDevice] for a notebook's cell: it panics with the error.
func MustDevice(name string) Device {
	device, err := FindDevice(name)
	if err != nil {
		panic(err)
	}
	return device
}

// MatchDevices returns every device that name fits: at least one, or an error
// that gives the nearest names.
func MatchDevices(name string) (DeviceList, error) {
	if cc, ok := parseCapability(name); ok {
		device, err := findCapability(cc)
		if err != nil {
			return nil, err
		}
		return DeviceList{device}, nil
	}
	words := nameWords(name)
	if exact := cardsWhere(words, card.isNamed); len(exact) == 1 {
		others := slices.DeleteFunc(cardsWhere(words, card.hasWords), func(d Device) bool { return d.Name == exact[0].Name })
		if len(others) > 0 {
			exact[0].Note = takenNote(name, exact[0], others)
		}
		return exact, nil
	}
	if partial := cardsWhere(words, card.hasWords); len(partial) > 0 {
		return partial, nil
	}
	// nvidia-smi adds the memory and the socket, as in "A100-SXM4-40GB".
	for _, extra := range []*regexp.Regexp{memoryWords, socketWords} {
		words = nameWords(extra.ReplaceAllString(strings.Join(words, " "), "$1"))
		if found := cardsWhere(words, card.isNamed); len(found) == 1 {
			found[0].Note = takenNote(name, found[0], nil)
			return found, nil
		}
	}
	return nil, unknownDevice(name)
}

var (
	capabilityPattern = regexp.MustCompile(`^(?:(?:compute ?capability|capability|compute|sm|cc)[ _=-]*)?(\d{1,2})[.,_]?(\d)[af]?$`)
	wordPattern       = regexp.MustCompile(`[\pL\pN]+`)
	brandWords        = regexp.MustCompile(`nvidia|geforce|tesla|jetson|\bgpu\b|\((?:r|tm)\)`)
	seriesWords       = regexp.MustCompile(`rtx|gtx`)
	memoryWords       = regexp.MustCompile(`\b(?:\d+ ?gb?|hbm\d?e?)\b|(sxm)\d`)
	socketWords       = regexp.MustCompile(`\b(?:sxm|pcie|pci e)\b`)
)

func parseCapability(name string) (cc string, ok bool) {
	name = strings.ToLower(strings.TrimSpace(name))
	match := capabilityPattern.FindStringSubmatch(name)
	if match == nil {
		return "", false
	}
	cc = match[1] + "." + match[2]
	if _, known := capability(cc); !known && strings.Trim(name, "0123456789") == "" {
		return "", false // a model number, such as 260
	}
	return cc, true
}

func findCapability(cc string) (Device, error) {
	if device, ok := capability(cc); ok {
		return device, nil
	}
	var known []string
	for _, d := range capabilities() {
		known = append(known, d.CC)
	}
	return Device{}, fmt.Errorf("compute capability %s is not known; the known ones are %s", cc, prose.Join(known, "and"))
}

func nameWords(name string) []string {
	return wordPattern.FindAllString(brandWords.ReplaceAllString(strings.ToLower(name), " "), -1)
}

func cardsWhere(words []string, fits func(card, []string) bool) (found DeviceList) {
	for _, c := range cards() {
		if len(words) > 0 && fits(c, words) {
			found = append(found, c.Device)
		}
	}
	return found
}

// isNamed reports whether words are the card's whole name, or all but its series.
func (c card) isNamed(words []string) bool {
	typed := strings.Join(words, "")
	return slices.ContainsFunc(append([]string{c.Name}, c.aliases...), func(name string) bool {
		whole := strings.Join(nameWords(name), "")
		return typed == whole || typed == seriesWords.ReplaceAllString(whole, "")
	})
}

// hasWords reports whether words are a run of the card's. A run that stops
// before "Ti" names another card, so it does not fit.
func (c card) hasWords(words []string) bool {
	typed, own := strings.Join(words, ""), nameWords(c.Name)
	for from := range own {
		for to := from + 1; to <= len(own); to++ {
			if strings.Join(own[from:to], "") == typed && (to == len(own) || own[to] != "ti") {
				return true
			}
		}
	}
	return false
}

func withSMCounts(devices DeviceList) (names []string) {
	for _, d := range devices {
		names = append(names, fmt.Sprintf("the %s with %s", d.Name, prose.Count(d.SMs, "SM")))
	}
	return names
}

func takenNote(name string, taken Device, others DeviceList) string {
	note := fmt.Sprintf("%q is taken as %s.", name, withSMCounts(DeviceList{taken})[0])
	if len(others) > 0 {
		note += fmt.Sprintf(" It also fits %s.", prose.Join(withSMCounts(others), "and"))
	}
	return note
}

func unknownDevice(name string) error {
	byKey := map[string]string{}
	var keys []string
	for _, c := range cards() {
		for _, spelling := range append([]string{c.Name}, c.aliases...) {
			key := strings.Join(nameWords(spelling), "")
			byKey[key], keys = c.Name, append(keys, key)
		}
	}
	// A card of the same model, such as the Ti, is nearer than one a digit away.
	typed := strings.Join(nameWords(name), "")
	sameModel := slices.DeleteFunc(slices.Clone(keys), func(key string) bool {
		return !strings.HasPrefix(key, typed) && !strings.HasPrefix(typed, key)
	})
	var nearest []string
	for _, key := range append(sameModel, near.Ranked(typed, keys, 3)...) {
		if len(nearest) < 3 && !slices.Contains(nearest, byKey[key]) {
			nearest = append(nearest, byKey[key])
		}
	}
	return fmt.Errorf("no device is named %q; the nearest are %s.\nFor a card that is not listed, give its compute capability, such as 8.6, or its deviceQuery output",
		prose.Clip(name, 60), prose.Join(nearest, "and"))
}
