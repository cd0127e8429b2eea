package payload

import (
	"encoding/base64"
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/big"
	"slices"

	"puzzlebot/solver"
)

// A Reader yields a payload's fields in the order they were written. After a
// fault it yields zero values, so nothing may be used until Close returns nil.
type Reader struct {
	rest    []byte
	damaged bool
}

// Open checks a payload's version and checksum, and returns its action and fields.
func Open(text string) (Action, *Reader, error) {
	if text == "" || text[0] != version {
		return 0, nil, ErrDamaged
	}
	sealed, err := base64.RawURLEncoding.Strict().DecodeString(text[1:])
	if err != nil || len(sealed) <= checksumSize {
		return 0, nil, ErrDamaged
	}
	data, checksum := sealed[:len(sealed)-checksumSize], sealed[len(sealed)-checksumSize:]
	if crc32.ChecksumIEEE(data) != binary.BigEndian.Uint32(checksum) {
		return 0, nil, ErrDamaged
	}
	return Action(data[0]), &Reader{rest: data[1:]}, nil
}

// Close returns ErrDamaged unless every field was sound and none is left.
func (r *Reader) Close() error {
	if r.damaged || len(r.rest) > 0 {
		return ErrDamaged
	}
	return nil
}

// More reports whether a field is left, for one that older payloads lack.
func (r *Reader) More() bool { return len(r.rest) > 0 }

// Require records a fault unless sound, and reports whether all is still well.
func (r *Reader) Require(sound bool) bool {
	r.damaged = r.damaged || !sound
	return !r.damaged
}

// Insert makes the unread fields of another payload follow so many numbers of this one.
func (r *Reader) Insert(numbers int, other *Reader) {
	before := r.rest
	for range numbers {
		r.Number()
	}
	r.rest = slices.Concat(before[:len(before)-len(r.rest)], other.rest, r.rest)
}

// Bytes reads so many bytes.
func (r *Reader) Bytes(count int) []byte {
	if !r.Require(count <= len(r.rest)) {
		return make([]byte, count)
	}
	taken := r.rest[:count]
	r.rest = r.rest[count:]
	return taken
}

// Rest reads all that is left.
func (r *Reader) Rest() []byte { return r.Bytes(len(r.rest)) }

// Number reads a number.
func (r *Reader) Number() int { return r.NumberUpTo(math.MaxInt32) }

// NumberUpTo reads a number that is at most highest.
func (r *Reader) NumberUpTo(highest int) int {
	n, length := binary.Uvarint(r.rest)
	if !r.Require(length > 0 && highest >= 0 && n <= uint64(highest)) {
		return 0
	}
	r.Bytes(length)
	return int(n)
}

// Board reads a board of the given size.
func (r *Reader) Board(size solver.Size) solver.Board {
	if !r.Require(size.Valid()) {
		return solver.Board{}
	}
	rank := new(big.Int).SetBytes(r.Bytes(rankSize(size)))
	digit := new(big.Int)
	numbers := make([]int, size.Cells())
	for i := range slices.Backward(numbers) {
		rank.DivMod(rank, big.NewInt(int64(len(numbers)-i)), digit)
		numbers[i] = int(digit.Int64())
		for later := i + 1; later < len(numbers); later++ {
			if numbers[later] >= numbers[i] {
				numbers[later]++
			}
		}
	}
	board, err := solver.NewBoard(size, numbers)
	r.Require(err == nil && rank.Sign() == 0)
	return board
}

// Puzzle reads a board with its size, goal and labels.
func (r *Reader) Puzzle() solver.Puzzle {
	sides := int(r.Bytes(1)[0])
	size := solver.Size{Rows: sides >> 4, Cols: sides & 0xf}
	puzzle := solver.Puzzle{Board: r.Board(size)}
	goals := namedGoals()
	kind := r.NumberUpTo(labelled + len(goals))
	if goal := kind % labelled; goal < len(goals) {
		puzzle.Goal = goals[goal](size)
	} else {
		puzzle.Goal = r.Board(size)
	}
	if kind >= labelled {
		puzzle.Labels = r.labels(size)
	}
	return puzzle
}

// Path reads tiles that can be slid in turn from a board.
func (r *Reader) Path(from solver.Board) []solver.Tile {
	tiles := make([]solver.Tile, r.NumberUpTo(len(r.rest)*movesPerByte))
	packed := r.Bytes((len(tiles) + movesPerByte - 1) / movesPerByte)
	for i := range tiles {
		tile, legal := from.Mover(solver.Direction(packed[i/movesPerByte] >> (i % movesPerByte * 2) & 3))
		if !r.Require(legal) {
			return nil
		}
		tiles[i] = tile
		from, _ = from.Slide(tile)
	}
	return tiles
}
