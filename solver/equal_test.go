package solver_test

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"puzzlebot/solver"
	"puzzlebot/solver/internal/memorytest"
)

// lettered makes a puzzle of two boards such as "AAB/BB_".
func lettered(tb testing.TB, board, goal string) solver.Puzzle {
	tb.Helper()
	letters := strings.Split(strings.NewReplacer("/", "", "_", "").Replace(goal), "")
	slices.Sort(letters)
	labels, err := solver.NewLabels(letters)
	if err != nil {
		tb.Fatal(err)
	}
	number := func(text string) solver.Board {
		unused := slices.Clone(letters)
		var tiles []int
		for _, letter := range strings.ReplaceAll(text, "/", "") {
			i := slices.Index(unused, string(letter))
			if i >= 0 {
				unused[i] = ""
			}
			tiles = append(tiles, i+1)
		}
		return boardOf(tb, strings.Index(text, "/"), tiles)
	}
	return solver.Puzzle{Board: number(board), Goal: number(goal), Labels: labels}
}

// shuffled returns a text such as "AAB/BB_" with its cells in any order.
func shuffled(text string, rng *rand.Rand) string {
	cells := []byte(text)
	rng.Shuffle(len(cells), func(i, j int) {
		if cells[i] != '/' && cells[j] != '/' {
			cells[i], cells[j] = cells[j], cells[i]
		}
	})
	return string(cells)
}

// stripes returns a square goal in bands of so many letters.
func stripes(side, letters int) string {
	var text []byte
	for cell := range side*side - 1 {
		text = append(text, byte('A'+cell*letters/(side*side)))
		if cell%side == side-1 {
			text = append(text, '/')
		}
	}
	return string(text) + "_"
}

// slidesOf returns the texts that are a move from a text, if a move slides up to so many tiles.
func slidesOf(text string, reach int) (all []string) {
	below := strings.Index(text, "/") + 1
	for _, step := range []int{-below, below, -1, 1} {
		cells, blank := []byte(text), strings.Index(text, "_")
		for range reach {
			from := blank + step
			if from < 0 || from >= len(cells) || cells[from] == '/' {
				break
			}
			cells[blank], cells[from] = cells[from], '_'
			blank = from
			all = append(all, string(cells))
		}
	}
	return all
}

// A truth is a text's distance from the goal, and its number of shortest solutions.
type truth struct{ moves, ways int }

// searchTexts is a breadth-first search that shares nothing with the solver. It
// ends with the depth at which it has met so many texts.
func searchTexts(goal string, reach, most int) map[string]truth {
	known := map[string]truth{goal: {0, 1}}
	for layer := []string{goal}; len(layer) > 0 && len(known) < most; {
		var next []string
		for _, text := range layer {
			parent := known[text]
			for _, child := range slidesOf(text, reach) {
				got, met := known[child]
				if !met {
					next = append(next, child)
				}
				if !met || got.moves > parent.moves {
					known[child] = truth{parent.moves + 1, got.ways + parent.ways}
				}
			}
		}
		layer = next
	}
	return known
}

func seen(p solver.Puzzle) string { return strings.ReplaceAll(p.Labels.Write(p.Board), " ", "") }

func wantSolution(t *testing.T, what string, p solver.Puzzle, tiles []solver.Tile) {
	t.Helper()
	end, legal := p, true
	for i := 0; legal && i < len(tiles); i++ {
		end.Board, legal = end.Board.Slide(tiles[i])
	}
	if !legal || p.Labels.Write(end.Board) != p.Labels.Write(p.Goal) {
		t.Errorf("%s: %s gives %v, which is no solution", seen(p), what, tiles)
	}
}

func movesInStages(p solver.Puzzle) (moves []solver.Tile) {
	stages, _ := p.Stages()
	for _, stage := range stages {
		moves = append(moves, stage.Moves...)
	}
	return moves
}

func TestEqualTilesAgreeWithAPlainSearch(t *testing.T) {
	skipIfShort(t)
	s := newSolver(t, solver.Options{SmallTables: true})
	rng := seeded()
	for _, letters := range []string{
		"AA/A_", "AA/B_", "AAB/CD_", "AB/AB/C_", "AABB/CCD_", "AAA/ABB/BB_", "AAA/AAA/AB_", "AAB/BCC/CD_", // tables
		"AAAB/BBCC/CDD_", "RATE/YOUR/MIND/PLA_", // few assignments
		"AAAA/AAAA/AAB_", "AAAA/AAAA/BBBB/BBB_", stripes(6, 3), // many
	} {
		goal := shuffled(letters, rng)
		known := searchTexts(goal, 1, 8000)
		var multiTile map[string]truth
		if lettered(t, goal, goal).Goal.Size().Tabled() {
			multiTile = searchTexts(goal, solver.MaxSide, 8000)
		}
		texts := slices.Sorted(maps.Keys(known))
		for i := range 8 {
			text := goal
			if i > 0 {
				text = texts[rng.IntN(len(texts))]
			}
			p := lettered(t, text, goal)
			checkEqualTiles(t, s, p, known)
			if want, tabled := multiTile[text]; tabled {
				checkEqualTilesTabled(t, s, p, want.moves)
			}
		}
	}
}

func checkEqualTiles(t *testing.T, s *solver.Solver, p solver.Puzzle, known map[string]truth) {
	t.Helper()
	text := seen(p)
	want := known[text].moves
	solution, err := s.Solve(t.Context(), p)
	distance, _ := s.Distance(t.Context(), p)
	if err != nil || !p.Solvable() || solution.Moves != want || len(solution.Tiles) != want || distance != want {
		t.Errorf("%s: got %v, %v and a distance of %d, want %d moves", text, solution, err, distance, want)
	}
	wantSolution(t, "Solve", p, solution.Tiles)
	wantSolutions(t, s, p, want, known[text].ways)

	var wantBest []solver.Tile
	for tile := range solver.Tile(p.Board.Size().Cells()) {
		next := p
		next.Board, _ = p.Board.Slide(tile)
		if after, met := known[seen(next)]; met && after.moves < want {
			wantBest = append(wantBest, tile)
		}
	}
	if best, err := s.BestMoves(t.Context(), p); err != nil || !slices.Equal(best, wantBest) {
		t.Errorf("%s: the best moves are %v, not %v, %v", text, wantBest, best, err)
	}

	short, err := s.Short(t.Context(), p, 0)
	wantSolution(t, "Short", p, short.Tiles)
	wantSolution(t, "Stages", p, movesInStages(p))
	bounds := []int{p.Hamming(), p.Manhattan(), p.LinearConflict(), short.AtLeast, want}
	if err != nil || !slices.IsSorted(bounds) {
		t.Errorf("%s: the bounds and the distance are %v, %v", text, bounds, err)
	}
	if want == 0 && len(short.Tiles)+len(movesInStages(p)) > 0 {
		t.Errorf("%s is solved, but has moves", text)
	}
}

func checkEqualTilesTabled(t *testing.T, s *solver.Solver, p solver.Puzzle, wantMultiTile int) {
	t.Helper()
	solution, _ := s.SolveMultiTile(t.Context(), p)
	wantSolution(t, "SolveMultiTile", p, solution.Tiles)
	if solution.Moves != wantMultiTile {
		t.Errorf("%s: %d multi-tile moves, want %d", seen(p), solution.Moves, wantMultiTile)
	}
}

func TestRateYourMindPal(t *testing.T) {
	p := lettered(t, "RATE/YOUR/MIND/PLA_", "RATE/YOUR/MIND/PAL_")
	solution, err := newSolver(t, solver.Options{SmallTables: true}).Solve(t.Context(), p)
	if err != nil || solution.Moves != 26 {
		t.Errorf("got %v, %v, want 26 moves", solution, err)
	}
	wantSolution(t, "Solve", p, solution.Tiles)
}

func TestEstimatesOfEqualTiles(t *testing.T) {
	for _, c := range []struct {
		board, goal string
		want        [3]int
	}{
		{"BAA/CD_", "AAB/CD_", [3]int{2, 4, 4}}, // the middle A stays, though both As could go one step
		{"AAB/DC_", "AAB/CD_", [3]int{2, 2, 4}},
		{"ABA/BAB/AB_", "BAB/ABA/BA_", [3]int{8, 8, 8}},
	} {
		p := lettered(t, c.board, c.goal)
		if got := [3]int{p.Hamming(), p.Manhattan(), p.LinearConflict()}; got != c.want {
			t.Errorf("%s: Hamming, Manhattan and linear conflict are %v, want %v", c.board, got, c.want)
		}
		matched := p.Matched()
		plain := solver.Puzzle{Board: matched.Board, Goal: matched.Goal}
		if p.Labels.Write(matched.Goal) != p.Labels.Write(p.Goal) || plain.Manhattan() != c.want[1] {
			t.Errorf("%s: matched to %v", c.board, matched.Goal)
		}
	}
}

func TestLargeBoardsOfEqualTilesAreAnsweredWhateverTheContext(t *testing.T) {
	skipIfShort(t)
	s := newSolver(t, solver.Options{SmallTables: true})
	rng := seeded()
	ended, end := context.WithCancel(t.Context())
	end()
	for _, goal := range []string{stripes(5, 20), stripes(10, 2), stripes(10, 26)} {
		p := lettered(t, shuffled(goal, rng), goal)
		_, err := s.Solve(ended, p)
		unfinished, stopped := errors.AsType[*solver.UnfinishedError](err)
		if !stopped || !errors.Is(err, context.Canceled) || unfinished.AtLeast < p.Manhattan() {
			t.Errorf("%s: got %v", goal, err)
		}
		short, err := s.Short(ended, p, solver.MaxEffort)
		wantSolution(t, "Short", p, short.Tiles)
		if err != nil || short.Optimal() || len(short.Tiles) > 3*short.AtLeast {
			t.Errorf("%s: got %d moves of at least %d, %v", goal, len(short.Tiles), short.AtLeast, err)
		}
	}
}

func TestStagesLeaveEqualTilesThatAreHome(t *testing.T) {
	p := lettered(t, "AAAA/AAAA/AAAA/AA_A", "AAAA/AAAA/AAAA/AAA_")
	p.Board = p.Board.Swap(0, 9).Swap(1, 13).Swap(2, 5)
	if moves := movesInStages(p); len(moves) != 1 {
		t.Errorf("the stages slide %v, want one tile", moves)
	}
}

// This and the next measure the whole heap, so they are not parallel.
func TestEqualTilesKeepToTheStatedMemory(t *testing.T) {
	skipIfShort(t)
	s := newSolver(t, solver.Options{})
	goal := stripes(7, 2)
	p := lettered(t, shuffled(goal, seeded()), goal)
	held := memorytest.Peak(t.Context(), 40, func(ctx context.Context) { _, _ = s.Short(ctx, p, 0.3) })
	if stated := solver.ShortBytes(p, 0.3); held > stated {
		t.Errorf("Short holds %d bytes, and states %d", held, stated)
	}
}

func TestASearchOfEqualTilesKeepsToSearchBytesAndStops(t *testing.T) {
	skipIfShort(t)
	const stopAt = 30 // by when it remembers all that it may
	s := newSolver(t, solver.Options{})
	goal := stripes(7, 2)
	p := lettered(t, shuffled(goal, seeded()), goal)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	before := memorytest.Live()
	var held int64
	yields := 0
	_, err := s.Solve(solver.WithYield(ctx, func() {
		yields++
		if yields%5 == 0 {
			held = max(held, memorytest.Live()-before)
		}
		if yields == stopAt {
			stop()
		}
	}), p)
	stopped := errors.Is(err, context.Canceled) && yields == stopAt
	if !stopped || held > solver.SearchBytes || held < solver.SearchBytes/2 {
		t.Errorf("the search holds %d bytes, and ends at yield %d with %v", held, yields, err)
	}
}
