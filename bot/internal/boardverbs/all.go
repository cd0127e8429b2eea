package boardverbs

import (
	"context"
	"errors"
	"strings"
	"time"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/schedule"
	"puzzlebot/bot/internal/search"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
	"puzzlebot/solver/phrase"
)

const (
	// longestList bounds the bytes of "path all", which may have to fit in a chat.File.
	longestList = 512 << 10
	// quickCount is how long a path waits for the number of its equals.
	quickCount = 400 * time.Millisecond
)

// oneOfSeveral warns, where that is quick to find, that somebody else's solution may be just as short.
func (v *Verbs) oneOfSeveral(ctx context.Context, q *question.Question, s solution) string {
	if !s.Optimal() {
		return ""
	}
	var all solver.Solutions
	var err error
	count := func(ctx context.Context) { all, err = v.solver.Solutions(ctx, s.Puzzle) }
	isLookup := s.Board.Size().Tabled()
	if isLookup {
		count(ctx)
	} else {
		job := schedule.Job{User: q.Asker(), Estimate: search.Estimate(s.Puzzle)}
		v.searches.RunWithTimeout(ctx, job, quickCount, count)
	}
	switch {
	case err != nil:
		return q.Say(`There may be others as short, which "path all" counts and lists.`)
	case all.More:
		return q.Say("This is one of more than %d optimal solutions.", all.Count)
	case all.Count > 1:
		return q.Say("This is one of %d optimal solutions.", all.Count)
	case isLookup:
		return ""
	default:
		return q.Say("This is the only optimal solution.")
	}
}

// pathAll shows one solution until it has found them all.
func (v *Verbs) pathAll(ctx context.Context, q *question.Question, puzzle solver.Puzzle) (chat.Reply, error) {
	shortest := v.shown.recall(q, puzzle)
	var all solver.Solutions
	prove := func(ctx context.Context) (err error) {
		if len(shortest.Tiles) == 0 || !shortest.Optimal() {
			if shortest, err = v.shortest(ctx, q, puzzle); err != nil {
				return err
			}
		}
		all, err = v.solver.Solutions(ctx, puzzle)
		if _, stopped := errors.AsType[*solver.UnfinishedError](err); stopped {
			return errPartial
		}
		return err
	}
	goesOn := false
	return v.search(ctx, q, puzzle, prove, func(ctx context.Context, best *fallback) (chat.Reply, error) {
		switch {
		case best == nil:
			best = &fallback{ShortSolution: shortest}
		case best.Optimal() && !goesOn:
			return v.pathAll(ctx, q, puzzle) // the bounds met, which ends this search; the next recalls the solution
		}
		goesOn = true
		s := solution{puzzle, *best}
		if all.Count == 0 {
			note := q.Say("I have not found all the optimal solutions, so this is only one way.")
			return v.showPath(q, s).Note(note), nil
		}
		return showAll(q, s, all), nil
	})
}

func showAll(q *question.Question, s solution, all solver.Solutions) chat.Reply {
	c := compactConvention(q)
	var list strings.Builder
	list.WriteString(strings.TrimSpace(labelMoves(q, "", c)))
	listed := 0
	for tiles := range all.All() {
		if list.Len() > longestList {
			break
		}
		list.WriteString("\n" + spellMoves(q, game.Walk{Puzzle: s.Puzzle, Tiles: tiles}, c))
		listed++
	}
	reply := answerWithButtons(q, s)
	moves := words.Moves(all.Moves)
	reply.Headline = q.Tell(phrase.Count(all.Count,
		"%d optimal solution, of %s", "%d optimal solutions, of %s each", moves))
	if all.More {
		reply.Headline = q.Say("More than %d optimal solutions, of %s each", all.Count, moves)
	}
	if listed < all.Count {
		reply = reply.Note(q.Say("I list the first %d, since a list ends at %d KiB.", listed, longestList>>10))
	}
	return withList(q, reply, s, list.String())
}
