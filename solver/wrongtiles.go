package solver

import (
	"slices"

	"puzzlebot/solver/phrase"
)

// namedAtMost keeps the complaint about a large, very wrong board readable.
const namedAtMost = 6

// wrongTiles says why numbers are not each of 0 to len(numbers)-1 once.
func wrongTiles(numbers []int) error {
	counts := make([]int, len(numbers))
	var outOfRange, repeats, missing []phrase.Phrase
	for i, number := range numbers {
		if number >= 0 && number < len(counts) {
			counts[number]++
		} else if slices.Index(numbers, number) == i {
			outOfRange = append(outOfRange, phrase.New("%v", number))
		}
	}
	for number, count := range counts {
		name := phrase.New("%v", number)
		if Tile(number) == Blank {
			name = phrase.New("the blank (0)")
		}
		switch {
		case count == 0:
			missing = append(missing, name)
		case count == 2:
			repeats = append(repeats, phrase.New("%v appears twice", name))
		case count > 2:
			repeats = append(repeats, phrase.New("%v appears %d times", name, count))
		}
	}

	var faults []phrase.Phrase
	highest := len(numbers) - 1
	if len(outOfRange) == 1 {
		faults = append(faults, phrase.New("%v is not a tile (the highest is %d)", outOfRange[0], highest))
	} else if outOfRange != nil {
		faults = append(faults, phrase.New("%v are not tiles (the highest is %d)", listed(outOfRange), highest))
	}
	faults = append(faults, abridged(repeats, phrase.New("%d other tiles repeat", len(repeats)-namedAtMost))...)
	if len(missing) == 1 {
		faults = append(faults, phrase.New("%v is missing", missing[0]))
	} else {
		faults = append(faults, phrase.New("%v are missing", listed(missing)))
	}
	return &phrase.Error{Phrase: phrase.And(faults...)}
}

func listed(tiles []phrase.Phrase) phrase.Phrase {
	return phrase.And(abridged(tiles, phrase.New("%d others", len(tiles)-namedAtMost))...)
}

func abridged(items []phrase.Phrase, rest phrase.Phrase) []phrase.Phrase {
	if len(items) <= namedAtMost+1 {
		return items
	}
	return append(items[:namedAtMost], rest)
}
