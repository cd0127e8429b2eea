package notation

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"puzzlebot/solver"
)

// checkShortCut fails if Read differs from the full reader.
func checkShortCut(tb testing.TB, text string, fallback Goal) {
	tb.Helper()
	got, err := Read(text, fallback)
	want, wantErr := readCleaned(clean(text), fallback)
	if !reflect.DeepEqual(got, want) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
		tb.Errorf("Read(%q) = %v, %v; the full reader gives %v, %v", text, got, err, want, wantErr)
	}
}

func TestShortCutAgreesWithFullReader(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 5))
	goals := []Goal{{}, {name: snail}, {board: solver.Snail(solver.Size{Rows: 3, Cols: 3})}, {board: solver.Snail(solver.Size{Rows: 2, Cols: 8})}}
	taken := 0
	for range 3000 {
		side, between := 3+random.IntN(3), pick(random, []string{" ", ",", "\t", ""})
		s := style{between: between, betweenRows: pick(random, []string{between, "/"}), close: pick(random, []string{"", "\r\n"}), cell: "%s", blanks: []string{"0"}}
		text := []byte(s.write(randomBoard(t, random, solver.Size{Rows: side, Cols: side}), random))
		if random.IntN(2) == 0 {
			text[random.IntN(len(text))] = pick(random, []byte("0129 ,/\t\x00"))
		}
		if readPlain(string(text), new(solver.Board)) {
			taken++
			checkShortCut(t, string(text), pick(random, goals))
		}
	}
	if taken < 1000 {
		t.Errorf("only %d lines took the short cut", taken)
	}
}

var plainLines = [...]string{"8 6 7 2 5 4 3 0 1", "867254301", "8 6 7/2 5 4/3 0 1"}

func TestPlainLinesDoNotAllocate(t *testing.T) {
	for _, line := range plainLines {
		if allocations := testing.AllocsPerRun(10, func() { _, _ = Read(line, Goal{}) }); allocations > 0 {
			t.Errorf("Read(%q) allocates %v times", line, allocations)
		}
	}
}

func BenchmarkRead(b *testing.B) {
	for _, line := range append(plainLines[:], "[[8, 6, 7], [2, 5, 4], [3, 0, 1]]", "is 867254301 to snail hard?") {
		b.Run(strings.ReplaceAll(line, "/", "|"), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Read(line, Goal{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkHostile repeats awkward scraps up to two lengths. Equal speeds at
// both show that time is linear in the text.
func BenchmarkHostile(b *testing.B) {
	for i, scrap := range []string{
		"1", "1 ", "1\n", "1.", "1-", "1:", "x", "x1", "1x", "a", "a-", "a_", "é", "字", "\xff", "[", "\" ", "-", "* ", ":a", "<b", "&", "\\",
		"# 1\n", "1 -> ", "goal: ", "snail ", "1 2 3 a ", "123456780 a ", "U", "U ", "1 * 2 . 3 _ 4 ?\n5, 6 - 77777 a", "12 345 (6 *) 7.\n\n",
		strings.Repeat("111111 . * ? 23\n", 20) + "a", "1 * 2 . 3 ? 4\n\n5), 6 - 777712 a", strings.Repeat("1 2 3\n", 60) + "a",
	} {
		for _, length := range []int{MaxText / 8, MaxText} {
			text := strings.Repeat(scrap, length/len(scrap))
			b.Run(fmt.Sprintf("%d/%dKiB", i, length>>10), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					_, _ = Read(text, Goal{})
					_, _ = ReadAttempt(text)
				}
			})
		}
	}
}
