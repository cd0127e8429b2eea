package daily

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"

	"puzzlebot/bot/store"
	"puzzlebot/solver"
)

// backlogLimit is about 4 MB.
const backlogLimit = 20_000

var errBacklogFull = errors.New("too much help is waiting for the store")

// A backlog holds the help that was given while the store could not say whether
// it bears on an attempt. The zero value is ready for use.
type backlog struct {
	mu      sync.Mutex
	puzzles map[playKey][]solver.Puzzle // oldest first
	size    int
}

func (b *backlog) add(player store.Player, rounds []store.Round, puzzle solver.Puzzle) error {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.size >= backlogLimit {
		return errBacklogFull
	}
	if b.puzzles == nil {
		b.puzzles = map[playKey][]solver.Puzzle{}
	}
	for _, round := range rounds {
		key := playKey{player, round}
		if !slices.Contains(b.puzzles[key], puzzle) {
			b.puzzles[key] = append(b.puzzles[key], puzzle)
			b.size++
		}
	}
	return nil
}

func (b *backlog) keys() []playKey {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Collect(maps.Keys(b.puzzles))
}

func (b *backlog) of(key playKey) []solver.Puzzle {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.puzzles[key])
}

func (b *backlog) remove(key playKey, puzzles []solver.Puzzle) {
	b.mu.Lock()
	defer b.mu.Unlock()
	held := b.puzzles[key]
	left := slices.DeleteFunc(held, func(p solver.Puzzle) bool { return slices.Contains(puzzles, p) })
	b.size -= len(held) - len(left)
	b.puzzles[key] = left
	if len(left) == 0 {
		delete(b.puzzles, key)
	}
}

// recordHelp marks an attempt if help in the backlog bears on it. It stores nothing about anyone else.
func (g *Games) recordHelp(ctx context.Context, player store.Player, round store.Round) error {
	key := playKey{player, round}
	asked := g.backlog.of(key)
	if len(asked) == 0 {
		return nil
	}
	p, err := g.storedPlay(ctx, player, round)
	if err != nil {
		return err
	}
	helped := func(puzzle solver.Puzzle) bool { return g.givesAway(ctx, puzzle, p) }
	if slices.ContainsFunc(asked, helped) {
		if _, err := g.markAssisted(ctx, p); err != nil {
			return err
		}
	}
	g.backlog.remove(key, asked)
	return nil
}

// recordOpenHelp is recordHelp for each round that is open.
func (g *Games) recordOpenHelp(ctx context.Context, player store.Player) error {
	for _, round := range slices.Concat(g.openRounds(store.Daily), g.openRounds(store.FewestMoves)) {
		if err := g.recordHelp(ctx, player, round); err != nil {
			return err
		}
	}
	return nil
}

// recordBacklog stops at the first failure, which the store has logged.
func (g *Games) recordBacklog(ctx context.Context) {
	for _, key := range g.backlog.keys() {
		if g.recordHelp(ctx, key.player, key.round) != nil {
			return
		}
	}
}
