package gpumodel

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/warpbook/warpbook/internal/near"
	"github.com/warpbook/warpbook/internal/prose"
)

// People spell a card in many ways, so names are compared by their key: the
// words in lower case, without the brand, run together. "NVIDIA GeForce RTX 3060"
// has the key "rtx3060". A name is tried as a compute capability, then as a card's
// whole name, then as a part of one, and last without what nvidia-smi adds to it.
// A card that is only similar is never taken: it is offered in the error.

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
		return Device{}, fmt.Errorf("%q fits cards that differ; choose from %s", name, listCards(matches))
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
	key := nameKey(name)
	partial := cardsWhere(card.hasInName, key)
	if exact := cardsWhere(card.isNamed, key); len(exact) == 1 {
		taken := exact[0]
		others := slices.DeleteFunc(partial, func(d Device) bool { return d.Name == taken.Name })
		if len(others) > 0 {
			taken.Note = takenNote(name, taken, others)
		}
		return DeviceList{taken}, nil
	}
	if len(partial) > 0 {
		return partial, nil
	}
	if taken, ok := matchWithoutExtras(name); ok {
		taken.Note = takenNote(name, taken, nil)
		return DeviceList{taken}, nil
	}
	return nil, unknownDevice(name)
}

// matchWithoutExtras finds the card in a name such as "A100-SXM4-40GB". The
// memory is dropped before the socket, since a socket can tell two cards apart.
func matchWithoutExtras(name string) (Device, bool) {
	for _, extra := range []*regexp.Regexp{memoryWords, socketWords} {
		spaced := strings.Join(nameWords(name), " ")
		name = extra.ReplaceAllString(spaced, "$1")
		if found := cardsWhere(card.isNamed, nameKey(name)); len(found) == 1 {
			return found[0], true
		}
	}
	return Device{}, false
}

var (
	// capabilityPattern matches "8.6", "sm_86" or "cc 8,6", and captures the major and the minor number.
	capabilityPattern = regexp.MustCompile(
		`^(?:(?:compute ?capability|capability|compute|sm|cc)[ _=-]*)?(\d{1,2})[.,_]?(\d)[af]?$`)

	wordPattern = regexp.MustCompile(`[\pL\pN]+`)
	brandWords  = regexp.MustCompile(`nvidia|geforce|tesla|jetson|\bgpu\b|\((?:r|tm)\)`)
	seriesWords = regexp.MustCompile(`rtx|gtx`)
	socketWords = regexp.MustCompile(`\b(?:sxm|pcie|pci e)\b`)

	// memoryWords matches "80gb" and "hbm3". It also matches "sxm5", and captures
	// the "sxm" so that a replacement can drop just the socket's generation.
	memoryWords = regexp.MustCompile(`\b(?:\d+ ?gb?|hbm\d?e?)\b|(sxm)\d`)
)

func parseCapability(name string) (cc string, ok bool) {
	name = strings.ToLower(strings.TrimSpace(name))
	match := capabilityPattern.FindStringSubmatch(name)
	if match == nil {
		return "", false
	}
	cc = match[1] + "." + match[2]
	_, known := capability(cc)
	onlyDigits := strings.Trim(name, "0123456789") == ""
	if onlyDigits && !known {
		return "", false // It is a model number, such as 260.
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
	return Device{}, fmt.Errorf("compute capability %s is not known; the known ones are %s",
		cc, prose.Join(known, "and"))
}

// nameWords returns a name's words in lower case, without the brand.
func nameWords(name string) []string {
	unbranded := brandWords.ReplaceAllString(strings.ToLower(name), " ")
	return wordPattern.FindAllString(unbranded, -1)
}

func nameKey(name string) string { return strings.Join(nameWords(name), "") }

// cardsWhere returns the cards that fit a key. An empty key fits none.
func cardsWhere(fits func(c card, key string) bool, key string) DeviceList {
	if key == "" {
		return nil
	}
	var found DeviceList
	for _, c := range cards() {
		if fits(c, key) {
			found = append(found, c.Device)
		}
	}
	return found
}

// isNamed reports whether key is one of the card's names, whole or without its series.
func (c card) isNamed(key string) bool {
	return slices.ContainsFunc(c.names(), func(name string) bool {
		whole := nameKey(name)
		return key == whole || key == seriesWords.ReplaceAllString(whole, "")
	})
}

// hasInName reports whether key is a run of words from the card's name. A run
// that stops before "Ti" names another card, so it does not fit.
func (c card) hasInName(key string) bool {
	words := nameWords(c.Name)
	for from := range words {
		for to := from + 1; to <= len(words); to++ {
			stopsBeforeTi := to < len(words) && words[to] == "ti"
			if strings.Join(words[from:to], "") == key && !stopsBeforeTi {
				return true
			}
		}
	}
	return false
}

// listCards names cards in a sentence, with the SM counts that tell them apart.
func listCards(devices DeviceList) string {
	var names []string
	for _, d := range devices {
		names = append(names, fmt.Sprintf("the %s with %s", d.Name, prose.Count(d.SMs, "SM")))
	}
	return prose.Join(names, "and")
}

// takenNote says which card a name was taken for, and which others it fits.
func takenNote(name string, taken Device, others DeviceList) string {
	note := fmt.Sprintf("%q is taken as %s.", name, listCards(DeviceList{taken}))
	if len(others) > 0 {
		note += fmt.Sprintf(" It also fits %s.", listCards(others))
	}
	return note
}

func unknownDevice(name string) error {
	return fmt.Errorf("no device is named %q; the nearest are %s.\n"+
		"For a card that is not listed, give its compute capability, such as 8.6, or its deviceQuery output",
		prose.Clip(name, 60), prose.Join(nearestCards(nameKey(name)), "and"))
}

// nearestCards returns the names of the few cards that are most like a key.
func nearestCards(typed string) []string {
	const most = 3
	cardNames := map[string]string{} // by key
	var keys, sameModel []string
	for _, c := range cards() {
		for _, name := range c.names() {
			key := nameKey(name)
			cardNames[key] = c.Name
			keys = append(keys, key)
			if strings.HasPrefix(key, typed) || strings.HasPrefix(typed, key) {
				sameModel = append(sameModel, key)
			}
		}
	}
	// A card of the same model, such as the Ti, is nearer than one a digit away.
	var nearest []string
	for _, key := range append(sameModel, near.Ranked(typed, keys, most)...) {
		if len(nearest) < most && !slices.Contains(nearest, cardNames[key]) {
			nearest = append(nearest, cardNames[key])
		}
	}
	return nearest
}
