package solver

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// namedAtMost keeps the complaint about a large, very wrong board readable.
const namedAtMost = 6

// wrongTiles says why numbers are not each of 0 to len(numbers)-1 once.
func wrongTiles(numbers []int) error {
	counts := make([]int, len(numbers))
	var strangers, repeats, missing []string
	for _, number := range numbers {
		if number >= 0 && number < len(counts) {
			counts[number]++
		} else if name := strconv.Itoa(number); !slices.Contains(strangers, name) {
			strangers = append(strangers, name)
		}
	}
	for number, count := range counts {
		name := strconv.Itoa(number)
		if Tile(number) == Blank {
			name = "the blank (0)"
		}
		switch {
		case count == 0:
			missing = append(missing, name)
		case count == 2:
			repeats = append(repeats, name+" appears twice")
		case count > 2:
			repeats = append(repeats, fmt.Sprintf("%s appears %d times", name, count))
		}
	}

	var faults []string
	if len(strangers) > 0 {
		highest := fmt.Sprintf(" (the highest is %d)", len(numbers)-1)
		faults = append(faults, subject(strangers, "is not a tile", "are not tiles")+highest)
	}
	faults = append(faults, abridged(repeats, "other tiles repeat")...)
	faults = append(faults, subject(missing, "is missing", "are missing"))
	return errors.New(enumerate(faults))
}

func subject(names []string, singular, plural string) string {
	if len(names) == 1 {
		return names[0] + " " + singular
	}
	return enumerate(abridged(names, "others")) + " " + plural
}

func abridged(items []string, rest string) []string {
	if len(items) <= namedAtMost+1 {
		return items
	}
	return append(items[:namedAtMost], fmt.Sprintf("%d %s", len(items)-namedAtMost, rest))
}

func enumerate(items []string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}
