package screenshot

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/image/draw"

	"puzzlebot/solver"
	"puzzlebot/solver/sharedtest"
)

var (
	pictureFolder = flag.String("pictures", "",
		"a `folder` of picture puzzles, with a labels.tsv that gives each one's file, board, goal and reference_file")
	otherFolder = flag.String("others", "", "a `folder` of images that are no picture puzzles")
)

// compressed returns a file as a chat app might pass it on.
func compressed(file []byte) []byte {
	img, _, err := image.Decode(bytes.NewReader(file))
	if err != nil {
		return file
	}
	page := blankPage(img.Bounds().Size())
	draw.Draw(page, page.Rect, img, img.Bounds().Min, draw.Over)
	return encodeJPEG(fitted(page, 720), 60)
}

// A pictureTally counts the images whose first guess is right, and those with any that is.
type pictureTally struct{ images, first, later int }

func (t *pictureTally) add(tb testing.TB, how string, row map[string]string, guesses []solver.Puzzle) {
	tb.Helper()
	t.images++
	rank := slices.IndexFunc(guesses, func(guess solver.Puzzle) bool {
		return guess.Board.String() == row["board"] && guess.Goal.String() == row["goal"]
	})
	if rank == 0 {
		t.first++
		return
	}
	if rank > 0 {
		t.later++
	}
	if testing.Verbose() {
		tb.Logf("%s, %s: right guess %d of %d", row["file"], how, rank+1, len(guesses))
	}
}

func (t pictureTally) String() string {
	return fmt.Sprintf("%d of %d right, and %d in a later guess", t.first, t.images, t.later)
}

// guessesOf counts a board whose tiles have small numbers too, which the number reader takes.
func guessesOf(found Contents) []solver.Puzzle {
	switch {
	case found.Puzzle != nil:
		return found.Puzzle.Guesses
	case len(found.Boards) > 0:
		board := found.Boards[0].Board
		return []solver.Puzzle{{Board: board, Goal: solver.Standard(board.Size())}}
	}
	return nil
}

func scorePictures(tb testing.TB, alter func([]byte) []byte) (alone, paired pictureTally, times []time.Duration) {
	tb.Helper()
	folder := *pictureFolder
	if folder == "" {
		folder = sharedtest.Path(tb, "data/pictures")
	}
	file := func(name string) []byte { return alter(must(os.ReadFile(filepath.Join(folder, name)))) }
	for _, row := range readLabels(tb, folder) {
		if strings.Contains(row["board"], "?") {
			continue
		}
		screenshot := file(row["file"])
		start := time.Now()
		found, _ := Look(tb.Context(), screenshot)
		times = append(times, time.Since(start))
		alone.add(tb, "alone", row, guessesOf(found))
		if row["reference_file"] != "-" {
			solved, _ := LookAtPicture(tb.Context(), file(row["reference_file"]))
			if matched, err := Match(tb.Context(), found, solved); err == nil {
				found.Puzzle = matched
			}
			paired.add(tb, "with the solved picture", row, guessesOf(found))
		}
	}
	slices.Sort(times)
	return alone, paired, times
}

func TestLongLabelledPictures(t *testing.T) {
	skipUnlessLong(t)
	alterations := map[string]func([]byte) []byte{"original": bytes.Clone, "compressed": compressed}
	for name, alter := range alterations {
		t.Run(name, func(t *testing.T) {
			alone, paired, times := scorePictures(t, alter)
			t.Logf("alone: %v; with the solved picture: %v", alone, paired)
			t.Logf("median %v, longest %v", times[len(times)/2], times[len(times)-1])
			if 100*alone.first < 75*alone.images || 100*paired.first < 85*paired.images {
				t.Error("want 75% alone, and 85% with the solved picture")
			}
		})
	}
}

func TestLongOtherImagesGetNoGuess(t *testing.T) {
	if *otherFolder == "" {
		t.Skip("give -others a folder of images")
	}
	var images int
	var guessed []string
	for _, entry := range must(os.ReadDir(*otherFolder)) {
		if file, err := os.ReadFile(filepath.Join(*otherFolder, entry.Name())); err == nil && IsImage(file) {
			images++
			if found, _ := Look(t.Context(), file); found.Puzzle != nil {
				guessed = append(guessed, entry.Name())
			}
		}
	}
	t.Logf("a guess for %d of %d: %q", len(guessed), images, guessed)
	if 100*len(guessed) >= 3*images {
		t.Error("want under 3%")
	}
}
