package boardverbs

import (
	"context"
	"errors"
	"time"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/schedule"
	"puzzlebot/bot/internal/search"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// A first answer's time is shared between the two metrics.
const (
	singleTileTime   = 400 * time.Millisecond
	singleTileEffort = 0.1
	multiTileTime    = 600 * time.Millisecond
)

// MultiTile counts tiles that are pushed together as one move. Where the fewest
// cannot be proved, it counts those of a solution that is short one tile at a time.
func (v *Verbs) MultiTile(ctx context.Context, q *question.Question) (chat.Reply, error) {
	puzzle := q.Subject.Puzzle()
	if !puzzle.MultiTileProvable() || !puzzle.Solvable() {
		return v.withSolution(ctx, q, puzzle, func(_ context.Context, s solution) (chat.Reply, error) {
			return showMultiTile(q, s, s.Tiles, len(s.Tiles) < 2), nil
		})
	}
	asked := time.Now()
	job := schedule.Job{User: q.Asker(), Estimate: search.Estimate(puzzle)}
	single, err := v.quickSolution(ctx, q, job, puzzle)
	if errors.Is(err, search.ErrBusy) {
		return q.TooBusy(), nil
	}
	if err != nil {
		return chat.Reply{}, err
	}
	p := &multiTileProof{q: q, solver: v.solver, single: single, tiles: single.Tiles}
	p.atLeast = puzzle.Board.Size().MultiTileBound(single.AtLeast)
	timeout := multiTileTime
	if puzzle.Board.Size().Tabled() {
		timeout = schedule.LongestWait // the first question about a kind of goal builds its table
	}
	v.searches.RunWithTimeout(ctx, job, timeout, p.try)
	if p.proved() || p.err != nil {
		return p.reply(ctx, false)
	}
	return v.goOn(ctx, q, asked, job, p)
}

// quickSolution returns a shortest solution if one comes within singleTileTime, and else a short one.
func (v *Verbs) quickSolution(ctx context.Context, q *question.Question, job schedule.Job, puzzle solver.Puzzle,
) (s solution, err error) {
	s.Puzzle = puzzle
	prove := func(ctx context.Context) { s.ShortSolution, err = v.shortest(ctx, q, puzzle) }
	if puzzle.Board.Size().Tabled() {
		prove(ctx)
	} else {
		v.searches.RunWithTimeout(ctx, job, singleTileTime, prove)
	}
	if unfinished, stopped := errors.AsType[*solver.UnfinishedError](err); stopped {
		s.ShortSolution, err = v.searches.Short(ctx, v.shortRequest(q, puzzle, singleTileEffort))
		s.AtLeast = max(s.AtLeast, unfinished.AtLeast)
		s.ShortSolution = v.shown.keepBest(q, puzzle, s.ShortSolution)
	}
	return s, err
}

// A multiTileProof is one question's search for the fewest multi-tile moves.
type multiTileProof struct {
	q      *question.Question
	solver *solver.Solver
	single solution

	tiles   []solver.Tile // the best solution so far
	atLeast int
	err     error
}

func (p *multiTileProof) proved() bool { return p.single.Board.MultiTileMoves(p.tiles) == p.atLeast }

func (p *multiTileProof) try(ctx context.Context) {
	fewest, err := p.solver.SolveMultiTile(ctx, p.single.Puzzle)
	if unfinished, stopped := errors.AsType[*solver.UnfinishedError](err); stopped {
		p.atLeast = max(p.atLeast, unfinished.AtLeast)
		return
	}
	p.tiles, p.atLeast, p.err = fewest.Tiles, fewest.Moves, err
}

func (p *multiTileProof) reply(_ context.Context, pending bool) (chat.Reply, error) {
	if p.err != nil {
		return chat.Reply{}, p.err
	}
	p.single.pending = pending
	reply := showMultiTile(p.q, p.single, p.tiles, p.proved())
	if !p.proved() {
		reply.Headline = p.q.Say("At most %s (multi-tile, at least %d)",
			words.Moves(p.single.Board.MultiTileMoves(p.tiles)), p.atLeast)
	}
	return reply, nil
}

func (p *multiTileProof) end(ctx context.Context, why string) (chat.Reply, error) {
	reply, err := p.reply(ctx, false)
	if !p.proved() {
		reply = reply.Note(why)
		reply.Outcome = chat.Unfinished
	}
	return reply, err
}

// showMultiTile shows the tiles to slide, beside what is known in single-tile moves.
func showMultiTile(q *question.Question, single solution, tiles []solver.Tile, proved bool) chat.Reply {
	moves := words.Moves(single.Board.MultiTileMoves(tiles))
	reply := chat.Reply{Headline: q.Say("%s (multi-tile)", moves), Block: q.Draw(single.Puzzle)}
	if !proved {
		reply.Headline = q.Say("At most %s (multi-tile)", moves)
		reply.Text = q.Say("That is the length of this solution. It is not proved to be the fewest.")
	}
	if len(tiles) == 0 {
		return reply
	}
	shown := single
	shown.Tiles = tiles
	reply = withList(q, reply, shown, listMoves(q, shown.walk(), notation.TileLetters))
	return reply.Note(q.Say("Each letter is one move, so R2 is one. One tile at a time: %s.",
		answerOrBounds(q, single).Headline))
}
