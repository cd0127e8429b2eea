package dailyverbs

import (
	"context"
	"slices"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/daily"
	"puzzlebot/bot/internal/game"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/words"
	"puzzlebot/bot/store"
	"puzzlebot/solver/notation"
	"puzzlebot/solver/phrase"
)

// othersNamed bounds the players who are named beside the table.
const othersNamed = 10

// writeResults is Silent if nobody in the community played either round.
func (v *Verbs) writeResults(ctx context.Context, c store.Community, day store.Day) (chat.Reply, error) {
	l := words.Choose(v.Games.Settings.Of(c).Tag)
	entries, err := v.Games.Store.Entries(ctx, c, store.Daily.On(day))
	if err != nil {
		return chat.Reply{}, err
	}
	fewest, err := v.readFewest(ctx, c, day)
	if err != nil || len(entries)+len(fewest.entries) == 0 {
		return chat.Reply{}, err
	}
	reply, err := v.dailyResults(ctx, l, c, day, entries)
	if err != nil {
		return chat.Reply{}, err
	}
	row := []chat.Button{
		buttons.New(l.Say("Best solution"), buttons.BestSolution, int(day)),
		buttons.New(l.Say("Review mine"), buttons.Review, int(day)),
	}
	if len(fewest.entries) > 0 {
		reply = fewest.addToResults(l, reply)
		row = append(row, buttons.New(l.Say("Fewest-moves solutions"), buttons.FewestSolutions, int(day)))
	}
	reply.Buttons = buttons.Row(row...)
	return reply, nil
}

func (v *Verbs) dailyResults(
	ctx context.Context, l *words.Language, c store.Community, day store.Day, entries []store.Entry,
) (chat.Reply, error) {
	board, err := v.Games.Board(ctx, store.Daily.On(day))
	if err != nil {
		return chat.Reply{}, err
	}
	p := dayPeriod(day)
	ranked, err := v.Games.Ranking(ctx, c, p.Days)
	if err != nil {
		return chat.Reply{}, err
	}
	streak, err := v.Games.Store.Streak(ctx, c, day)
	reply := chat.Reply{
		Headline: l.Say("Results for %s: par %d", date(day), board.Par),
		Verb:     "results",
		Outcome:  chat.Answered,
	}
	if len(ranked) > 0 {
		reply.Block, reply.Text = tabulate(l, ranked, p, "")
	}
	turnout := l.Say("%d played and %d solved it.", len(entries), len(ranked))
	switch {
	case len(entries) == 0:
		turnout = l.Say("Nobody played the daily puzzle.")
	case len(ranked) == 0:
		turnout = l.Say("%d played, and nobody solved it.", len(entries))
	case len(ranked) == len(entries):
		turnout = l.Say("%s solved it.", players(len(ranked)))
	}
	reply = reply.Note(turnout, otherPlayers(l, ranked, entries))
	if streak > 0 {
		reply = reply.Note(l.Say("This server's streak: %s.", words.Days(streak)))
	}
	return reply, err
}

// otherPlayers names those who are not in the table.
func otherPlayers(l *words.Language, ranked []store.Standing, entries []store.Entry) string {
	var names []string
	for _, s := range ranked[min(len(ranked), leaderboardRows):] {
		names = append(names, shownName(l, s.Name))
	}
	slices.SortFunc(entries, func(x, y store.Entry) int { return x.Started.Compare(y.Started) })
	for _, e := range entries {
		if e.Finished.IsZero() {
			names = append(names, shownName(l, e.Name))
		}
	}
	var list []phrase.Phrase
	for _, name := range names[:min(len(names), othersNamed)] {
		list = append(list, phrase.New("%s", name))
	}
	if left := len(names) - othersNamed; left > 0 {
		list = append(list, phrase.New("%d more", left))
	}
	switch {
	case len(list) == 0:
		return ""
	case len(ranked) == 0:
		return l.Say("Played: %s.", phrase.And(list...))
	default:
		return l.Say("Also played: %s.", phrase.And(list...))
	}
}

// BestSolution shows a shortest solution of a day's board, once that day has closed everywhere.
func (v *Verbs) BestSolution(ctx context.Context, q *question.Question) (chat.Reply, error) {
	day := store.Day(q.Press.Day)
	if wait := v.Games.Reveal(day); wait > 0 {
		return chat.Refusal(q.Say("The solution is still hidden"),
			q.Say("The puzzle for %s is still open in another time zone. Press again in %s.",
				date(day), words.Countdown(wait))), nil
	}
	board, err := v.Games.Board(ctx, store.Daily.On(day))
	if err != nil {
		return chat.Reply{}, err
	}
	puzzle := daily.Puzzle(board)
	solution, err := v.Games.Solver.Solve(ctx, puzzle)
	if err != nil {
		return chat.Reply{}, err
	}
	reply := chat.Reply{
		Headline: q.Say("A best solution for %s: %s", date(day), words.Moves(len(solution.Tiles))),
		Block:    q.Draw(puzzle),
		Text:     q.Say("Slide: %s", notation.WriteMoves(puzzle, solution.Tiles, notation.TileArrows)),
		Buttons:  buttons.Row(buttons.Steps(q.Language, game.Walk{Puzzle: puzzle, Tiles: solution.Tiles})),
		About:    &puzzle,
	}
	// By chance, an old board may lie on the way of an open one.
	helped := *q
	helped.Subject.Help = v.Assess(ctx, q, puzzle)
	return v.AsHelp(ctx, &helped, func(context.Context, *question.Question) (chat.Reply, error) { return reply, nil })
}
