package bot_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"puzzlebot/bot"
	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/store"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// fewestBoard is far enough from the goal to stand for a random one, and quick to prove.
const fewestBoard, fewestPar = "5 3 6 2/4 1 11 0/13 9 8 15/14 7 10 12", 44

// A contest is a world whose first day has a known fewest-moves board.
type contest struct {
	*world
	puzzle solver.Puzzle
	best   []solver.Tile
}

func (w *world) contest() contest {
	c := contest{world: w, puzzle: w.read(fewestBoard)}
	c.best = w.solution(c.puzzle)
	c.addBoard(firstDay, store.DailyBoard{Board: c.puzzle.Board, Par: len(c.best), Solution: store.Moves(c.best)})
	return c
}

func (c contest) addBoard(day store.Day, board store.DailyBoard) {
	if _, err := c.store.AddBoard(c.Context(), store.FewestMoves.On(day), board); err != nil {
		c.Fatal(err)
	}
}

// nextDayUnproved goes on to a day that has the same board, just dealt.
func (c contest) nextDayUnproved() {
	c.wait(aDay)
	c.addBoard(firstDay+1, store.DailyBoard{Board: c.puzzle.Board})
}

// warmSolver has the small 4x4 tables, so that each test need not build them, and builds no more.
var warmSolver = sync.OnceValue(func() *solver.Solver {
	s := solver.New(solver.Options{SmallTables: true})
	defer s.Close()
	goal := solver.Standard(store.FewestMoves.Size())
	hard, _ := solver.NewBoard(goal.Size(), []int{8, 6, 9, 4, 0, 11, 2, 5, 15, 12, 7, 10, 14, 13, 1, 3})
	_, _ = s.Solve(context.Background(), solver.Puzzle{Board: hard, Goal: goal}) // nothing stops it
	// What is kept for each kind of goal has channels, which must belong to no one test's bubble.
	for _, position := range game.Positions(solver.Puzzle{Board: goal}, []solver.Tile{15, 11}) {
		tile := position.Board.At(position.Board.Find(solver.Blank) - 1)
		near := game.After(solver.Puzzle{Board: position.Board, Goal: position.Board}, tile)
		_, _ = s.Solve(context.Background(), near)
		_, _ = s.SolveMultiTile(context.Background(), near)
	}
	return s
})

func inContest(t *testing.T, test func(c contest)) {
	s := warmSolver()
	inBubble(t, func(w *world) {
		w.solver = s
		w.restart(bot.Options{Now: w.now})
		test(w.contest())
	})
}

// longer returns a solution that wastes an even number of moves at its start.
func (c contest) longer(extra int) []solver.Tile {
	return slices.Concat(slices.Repeat(c.best[:1], extra), c.best)
}

// entry is the message that submits some moves.
func (c contest) entry(tiles []solver.Tile) string {
	return "fmc " + notation.Letters(c.puzzle.Board, tiles, notation.TileLetters)
}

// detour returns moves that follow the best solution for a while, and then leave it and never turn back.
func (c contest) detour(follow, leave int) []solver.Tile {
	tiles := slices.Clone(c.best[:follow])
	for range leave {
		now := game.After(c.puzzle, tiles...)
		var farthest solver.Tile
		for direction := range solver.Direction(4) {
			tile, movable := now.Board.Mover(direction)
			turnsBack := len(tiles) > 0 && tile == tiles[len(tiles)-1]
			away := func(t solver.Tile) int { return game.After(now, t).Manhattan() }
			if movable && !turnsBack && (farthest == 0 || away(tile) > away(farthest)) {
				farthest = tile
			}
		}
		tiles = append(tiles, farthest)
	}
	return tiles
}

func (p person) mention(text string) chat.Reply {
	p.Helper()
	return p.send(chat.Request{Text: text, Exposed: true})
}

func TestFewestMovesIsOneRandomBoardForAll(t *testing.T) {
	skipIfShort(t)
	inContest(t, func(c contest) {
		w := c.world
		w.wait(aDay)
		first := w.person("Ada").say("fmc")
		puzzle := w.puzzleIn(first)
		w.expect(first, fmt.Sprint("Fewest moves for Tuesday 6 January: optimal length ", len(w.solution(puzzle))))
		w.require(first, "a private 4x4", first.Private && puzzle.Goal == solver.Standard(store.FewestMoves.Size()))
		synctest.Wait()
		w.restart(bot.Options{Now: w.now})
		elsewhere := w.person("Bo").in("away").mention("fmc")
		w.require(elsewhere, "the same round", elsewhere.Headline == first.Headline && elsewhere.Block == first.Block)
	})
}

func TestTheBestSolutionIsKept(t *testing.T) {
	inContest(t, func(c contest) {
		ada := c.person("Ada")
		first := ada.say(c.entry(c.longer(6)))
		c.expect(first, "Solved in 50 moves, 6 more than optimal", "That is your result")
		c.require(first, "a private reply", first.Private)
		c.expect(ada.say(c.entry(c.longer(2))), "Solved in 46 moves, 2 more than optimal", "down from 50")
		c.expect(ada.say(c.entry(c.longer(4))), "Solved in 48 moves, 4 more than optimal", "stands: 46 moves")
		for text, headline := range map[string]string{
			c.entry(c.best[:43]):    "Not solved after 43 moves",
			"fmc 11 1 9 14":         "Move 4 is illegal: 14 is not next to the blank",
			"fmc 44":                "I found no moves in that",
			"fmc " + fewestBoard:    "I found no moves in that",
			"fmc " + fifteen + " R": "I could not read those moves",
		} {
			c.expect(ada.say(text), headline, "Nothing was submitted")
		}
		c.restart(bot.Options{Now: c.now})
		c.shows(ada.in("away").say("fmc"), "Your best: 46 moves, 2 more than optimal")
		c.hides(ada.mention("fmc"), "Your best")
		c.shows(ada.send(chat.Request{Payload: "1PP1tkwo"}), "Your best") // a frozen button
		c.shows(ada.say("stats"), "Fewest-moves rounds: 1 (0 assisted)", "Average: 2.0", "Today's best: 46 moves")

		ada.press(ada.say("forget me"), "Delete")
		c.hides(ada.say("stats"), "Fewest")
		c.hides(ada.say(c.entry(c.longer(8))), "assisted", "stands")
	})
}

func TestASolutionIsReadInEveryNotationThatCheckReads(t *testing.T) {
	inContest(t, func(c contest) {
		var trace []string
		for _, position := range game.Positions(c.puzzle, c.best) {
			trace = append(trace, notation.Grid(solver.Labels{}, position.Board))
		}
		letters := notation.Letters(c.puzzle.Board, c.best, notation.TileLetters)
		blank := notation.Letters(c.puzzle.Board, c.best, notation.BlankLetters)
		for i, text := range []string{
			letters, blank, "```\n" + letters + "\n```", fewestBoard + ": " + letters, letters + " (44 moves)",
			notation.Letters(c.puzzle.Board, c.best, notation.TileNumbers),
			notation.Letters(c.puzzle.Board, c.best, notation.TileArrows),
			strings.NewReplacer("u", "up, ", "d", "down, ", "l", "left, ", "r", "right, ").Replace(blank),
			strings.NewReplacer("u", "위 ", "d", "아래 ", "l", "왼쪽 ", "r", "오른쪽 ").Replace(blank),
			"\n" + strings.Join(trace, "\n\n"),
			"\n" + strings.Join(trace[1:], "\n\n"),
		} {
			p := c.person(fmt.Sprint("player ", i))
			reply := p.say("fmc " + text)
			if reply.Outcome != chat.Answered || !strings.Contains(reply.Headline, "44") {
				t.Errorf("%.60q got %s", text, shown(reply))
			}
		}
	})
}

func TestASolutionSentInTheOpenIsNotTaken(t *testing.T) {
	inContest(t, func(c contest) {
		ada := c.person("Ada")
		told := ada.mention(c.entry(c.best))
		c.expect(told, "Everyone can see that message, so I did not submit it", "/puzzle")
		c.require(told, "the same for moves that fail", shown(told) == shown(ada.mention(c.entry(c.best[:9]))))
		for _, verb := range []string{"simplify ", "reverse ", "flip "} {
			text := strings.Replace(c.entry(c.best), "fmc", verb+fewestBoard+":", 1)
			c.expect(ada.mention(text), "Everyone would see the moves here")
			c.require(ada.say(text), "a private answer", ada.say(text).Private)
		}
		c.hides(ada.say("fmc"), "Your best", "assisted")
		form := ada.press(told, "Submit").Form
		if form == nil {
			t.Fatal("Submit opens no form")
		}
		c.shows(ada.say(form.Text+strings.TrimPrefix(c.entry(c.best), "fmc ")), "which is optimal")
	})
}

// disguises writes a puzzle in each way that leaves its solution recognisable.
func (c contest) disguises(puzzle solver.Puzzle) map[string]string {
	write := func(board solver.Board, label func(solver.Tile) string, source func(row, col int) int) string {
		var text strings.Builder
		for cell := range 16 {
			name := "0"
			if tile := board.At(source(cell/4, cell%4)); tile != solver.Blank {
				name = label(tile)
			}
			text.WriteString(name + []string{" ", " ", " ", "/"}[cell%4])
		}
		return strings.TrimSuffix(text.String(), "/")
	}
	both := func(label func(solver.Tile) string, source func(row, col int) int) string {
		return write(puzzle.Board, label, source) + " to " + write(puzzle.Goal, label, source)
	}
	number := func(t solver.Tile) string { return fmt.Sprint(t) }
	inPlace := func(row, col int) int { return row*4 + col }
	goalOff := game.After(solver.Puzzle{Board: puzzle.Goal}, 15, 11, 10).Board
	return map[string]string{
		"plain":      puzzle.Board.String(),
		"swapped":    puzzle.Goal.String() + " to " + puzzle.Board.String(),
		"goal off":   puzzle.Board.String() + " to " + goalOff.String(),
		"renumbered": both(func(t solver.Tile) string { return fmt.Sprint(16 - t) }, inPlace),
		"lettered":   both(func(t solver.Tile) string { return string(rune('A' + t - 1)) }, inPlace),
		"two alike":  both(func(t solver.Tile) string { return string(rune('A' + min(t, 14) - 1)) }, inPlace),
		"turned":     both(number, func(row, col int) int { return (3-col)*4 + row }),
	}
}

func TestHelpWithTheFewestMovesBoardIsPrivateAndMarks(t *testing.T) {
	skipIfShort(t)
	inContest(t, func(c contest) {
		for place, moves := range map[string][]solver.Tile{
			"the board": nil, "one move first": c.detour(0, 1), "ten moves first": c.detour(0, 10),
			"on the way": c.best[:22], "beside the way": c.detour(18, 2),
		} {
			for disguise, text := range c.disguises(game.After(c.puzzle, moves...)) {
				p := c.person(place + ", " + disguise)
				open := p.mention("teach " + text)
				c.require(open, "only a button for "+p.User, labels(open) == "Teach me")
				reply := p.press(open, "Teach me")
				isMarked := strings.Contains(reply.Text, "counts as assisted")
				c.require(reply, "a mark for "+p.User, reply.Private && isMarked)
			}
		}
	})
}

func TestEveryVerbThatShowsMovesMarksTheResult(t *testing.T) {
	skipIfShort(t)
	inContest(t, func(c contest) {
		near := game.After(c.puzzle, c.best[:26]...).Board.String()
		away := c.detour(0, 24)
		before := game.After(c.puzzle, away...).Board
		slices.Reverse(away)
		leadIn := before.String() + ": " + notation.Letters(before, slices.Concat(away, c.best), notation.TileLetters)
		for _, text := range []string{
			"path " + near, "path all " + near, "hint " + near, "mtm " + near, "animate " + near, "play " + near,
			"check " + fewestBoard + ": RD", "check " + leadIn,
		} {
			p := c.person(text)
			c.hides(p.mention(text), "Slide", "↑", "better", "letters", "Moves:", "multi-tile")
			c.hides(p.say("fmc"), "assisted")
			reply := p.say(text)
			c.require(reply, "a private answer to "+text, reply.Private)
			c.restart(bot.Options{Now: c.now})
			c.shows(p.say(c.entry(c.best)), "counts as assisted")
		}
	})
}

func TestACountOfTheOpenBoardCarriesNoMoves(t *testing.T) {
	inContest(t, func(c contest) {
		ada := c.person("Ada")
		for _, text := range []string{fewestBoard, "explain " + fewestBoard} {
			count := ada.mention(text)
			for _, label := range []string{"Steps", "Hint", "Path"} {
				sameLength := len(c.button(count, label).Payload) == len(c.button(count, "Play").Payload)
				c.require(count, "only the puzzle in "+label, sameLength)
			}
			bo := c.person("Bo after " + text)
			steps := bo.press(count, "Steps")
			c.require(steps, "private steps", steps.Private)
			c.shows(steps, "move 0 of 44", "counts as assisted")
		}
		ada.say("path " + fifteen)
		c.hides(ada.say(c.entry(c.longer(2))), "assisted")

		c.wait(aDay)
		path := ada.mention("path " + fewestBoard)
		c.shows(path, "44 moves", "↑")
	})
}

func TestHelpOffTheBestWayMarksASolutionThatGoesThere(t *testing.T) {
	skipIfShort(t)
	inContest(t, func(c contest) {
		opening := c.detour(24, 12)
		aside := game.After(c.puzzle, opening...)
		entry := c.entry(slices.Concat(opening, c.solution(aside)))

		before := c.person("asks before")
		c.hides(before.say("path "+c.disguises(aside)["turned"]), "assisted")
		c.shows(before.say(entry), "counts as assisted")

		after := c.person("asks after")
		c.hides(after.say(entry), "assisted")
		c.shows(after.say("hint "+aside.Board.String()), "counts as assisted")
		after.press(after.say("forget me"), "Delete")
		c.restart(bot.Options{Now: c.now})
		c.shows(after.say(c.entry(c.best)), "counts as assisted")

		elsewhere := c.person("goes another way")
		elsewhere.say("path " + aside.Board.String())
		c.hides(elsewhere.say(c.entry(c.best)), "assisted")
		c.hides(elsewhere.say("path "+fewestBoard), "assisted") // an optimal result is final
		c.shows(elsewhere.say("stats"), "Optimal without help: 1")
	})
}

func TestAParThatAStoppedBotLeftIsProvedAtTheNextStart(t *testing.T) {
	inContest(t, func(c contest) {
		c.nextDayUnproved()
		c.wait(aDay)
		ctx, stop := context.WithCancel(c.Context())
		defer stop()
		go c.bot.Maintain(ctx)
		synctest.Wait()
		board, err := c.store.Board(c.Context(), store.FewestMoves.On(firstDay+1))
		if err != nil || board.Par != fewestPar {
			t.Errorf("got %+v and %v", board, err)
		}
	})
}

func TestTheOptimalLengthArrivesLater(t *testing.T) {
	inContest(t, func(c contest) {
		c.nextDayUnproved()
		c.store.slowBoards.Store(true)
		ada := c.person("Ada")
		ada.Text = "fmc"
		first := c.begin(ada.Request)
		c.expect(first, "Fewest moves for Tuesday 6 January", "still working out")
		c.expect(c.checked(first.Later(c.Context())), "Fewest moves for Tuesday 6 January: optimal length 44")
	})
}

func TestFewestMovesClosesAtMidnight(t *testing.T) {
	inContest(t, func(c contest) {
		c.admin().in("east").set("zone Pacific/Auckland")
		ada := c.person("Ada")
		c.expect(ada.in("east").say("fmc yesterday"), "The round for Monday 5 January is closed")
		c.expect(ada.say("fmc tomorrow"), "The round for Tuesday 6 January is not open here yet")
		ada.say(c.entry(c.longer(2)))
		c.expect(ada.in("east").say("review fmc"), "A review would give away a shorter solution", "in 12 h")
		c.wait(12 * time.Hour)
		c.expect(ada.say(c.entry(c.best)), "The round for Monday 5 January is closed")
		review := ada.press(ada.mention("review fmc"), "Review")
		c.expect(review, "Review of the fewest-moves round for Monday 5 January", "You took 46 moves", "(saves 2)")
		c.require(review, "a private review", review.Private)
	})
}

func TestASolutionWithoutItsVerbIsSubmitted(t *testing.T) {
	skipIfShort(t)
	inContest(t, func(c contest) {
		c.person("Early").say("fmc")
		letters := notation.Letters(c.puzzle.Board, c.best, notation.TileLetters)
		numbers := notation.Letters(c.puzzle.Board, c.best, notation.TileNumbers)
		for _, text := range []string{letters, numbers, fewestBoard + "\n" + letters, "my fmc solution is " + letters} {
			p := c.person(text)
			c.expect(p.mention(text), "Everyone can see that message, so I did not submit it")
			c.expect(p.say(text), "Solved in 44 moves, which is optimal", "That is your result")
		}
	})
}

func TestCheckingAnOptimalSolutionIsNoHelp(t *testing.T) {
	inContest(t, func(c contest) {
		ada := c.person("Ada")
		check := strings.Replace(c.entry(c.best), "fmc", "check "+fewestBoard+":", 1)
		c.expect(ada.mention(check), "Everyone would see the moves here")
		c.require(ada.say(check), "a private grade", ada.say(check).Private)
		c.hides(ada.say(c.entry(c.best)), "assisted")
		for text, want := range map[string]string{
			"review": "Review of the fewest", "fmc review": "Review of the fewest",
			"fmc stats":   "Optimal without help: 1",
			"fmc results": "Fewest-moves leaderboard", "fmc help": "fmc: ",
		} {
			c.shows(ada.say(text), want)
		}
	})
}
