package sqlstore

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/time/rate"

	"puzzlebot/bot"
	"puzzlebot/bot/chat"
	"puzzlebot/bot/store"
	"puzzlebot/solver"
)

const (
	benchPlayers = 1000
	benchDays    = 1000
	sunday       = day + 6 // when the week's leaderboard is at its fullest
)

// BenchmarkMillionAttempts times whole requests to a bot whose one server has
// 1,000 players, each of whom has solved each of the last 1,000 days.
func BenchmarkMillionAttempts(b *testing.B) {
	b.Run("SQLite", func(b *testing.B) { benchmarkRequests(b, emptySQLite(b)) })
	b.Run("PostgreSQL", func(b *testing.B) { benchmarkRequests(b, emptyPostgres(b)) })
}

func benchmarkRequests(b *testing.B, settings Settings) {
	b.Helper()
	s := newStore(b, settings)
	fill(b, s, settings, benchDays)
	today := sunday
	handle := bot.New(solver.New(solver.Options{}), bot.Options{
		Store: s, Now: func() time.Time { return noon().AddDate(0, 0, int(today-day)) },
	}).Handle

	ask := func(b *testing.B, user int, text, payload, want string) chat.Reply {
		b.Helper()
		request := chat.Request{Platform: "discord", Community: "here", User: strconv.Itoa(user)}
		request.Text = text
		request.Payload = payload
		reply, err := handle(b.Context(), request)
		if err != nil || !strings.Contains(reply.Headline+reply.Text, want) {
			b.Fatalf("got %+v and %v, want %q", reply, err, want)
		}
		return reply
	}
	tile := func(view chat.Reply, label string) string {
		buttons := slices.Concat(view.Buttons...)
		return buttons[slices.IndexFunc(buttons, func(b chat.Button) bool { return b.Label == label })].Payload
	}
	// open begins a new attempt, off the clock.
	opened := 0
	open := func(b *testing.B, tiles ...string) (user int, view chat.Reply) {
		b.Helper()
		b.StopTimer()
		defer b.StartTimer()
		user = opened%benchPlayers + 1
		if user == 1 {
			today++
			_, err := s.AddBoard(b.Context(), store.Daily.On(today), board())
			check(b, err)
		}
		opened++
		view = ask(b, user, "daily", "", "Moves: 0")
		for _, label := range tiles {
			view = ask(b, user, "", tile(view, label), "Moves")
		}
		return user, view
	}

	for _, period := range []string{"today", "week", "month", "all"} {
		b.Run("leaderboard "+period, func(b *testing.B) {
			for b.Loop() {
				ask(b, 1, "leaderboard "+period, "", "1000 players")
			}
		})
	}
	b.Run("count of solvers", func(b *testing.B) {
		for b.Loop() {
			counts, err := s.Solvers(b.Context(), "discord", today)
			check(b, err)
			same(b, "solvers", counts["here"], benchPlayers)
		}
	})
	b.Run("server's streak", func(b *testing.B) {
		for b.Loop() {
			length, err := s.Streak(b.Context(), here(), today)
			check(b, err)
			same(b, "days", length, benchDays)
		}
	})
	b.Run("move", func(b *testing.B) {
		var user int
		var view chat.Reply
		for moves := 0; b.Loop(); moves = (moves + 1) % 50 {
			if moves == 0 {
				user, view = open(b)
			}
			view = ask(b, user, "", tile(view, "1"), fmt.Sprint("Moves: ", moves+1))
		}
	})
	b.Run("last move", func(b *testing.B) {
		for b.Loop() {
			user, view := open(b, "2", "5")
			ask(b, user, "", tile(view, "6"), "Streak")
		}
	})
}

// fill adds the attempts a day at a time, as play would.
func fill(b *testing.B, s *Store, settings Settings, days int) {
	b.Helper()
	_, err := s.AddBoard(b.Context(), store.Daily.On(sunday), board())
	check(b, err)
	db := connect(b, settings)
	execute(b, db, fmt.Sprintf(`
		WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < %d)
		INSERT INTO players (platform, account, solved, unassisted, over_par, elapsed, begun, points)
		SELECT 'discord', CAST(n AS text), %d, %[2]d - n %% 50, n * 7 %% 9000, n * 90000, %[2]d, n * 7919 %% 90000
		FROM numbers;
		INSERT INTO members (community, player, name)
		SELECT 'here', id, 'Player number ' || account FROM players`, benchPlayers, days))
	for d := sunday - store.Day(days) + 1; d <= sunday; d++ {
		_, err := db.ExecContext(b.Context(), `
			INSERT INTO attempts (player, day, par, assisted, started, finished, tiles)
			SELECT id, $1, 12 + id % 7 * 2, id % 9 = 0, 1767614400000, 1767614400000 + id * 7919 % 300000, $2
			FROM players`, d, make([]byte, 40))
		check(b, err)
	}
	if settings.DatabaseURL != "" {
		execute(b, db, `ANALYZE players, members, attempts`) // as the server does by itself in time
	}
}

// BenchmarkForget forgets players while another keeps moving. An operation is
// one deletion with its scrub.
func BenchmarkForget(b *testing.B) {
	for _, days := range []int{30, benchDays} {
		b.Run(fmt.Sprint(days*benchPlayers, " attempts"), func(b *testing.B) { benchmarkForget(b, days) })
	}
}

func benchmarkForget(b *testing.B, days int) {
	b.Helper()
	settings := emptySQLite(b)
	s := newStore(b, settings)
	fill(b, s, settings, days)
	s.scrubRate.SetLimit(rate.Inf)

	var moves []time.Duration
	var playing sync.WaitGroup
	ctx, stop := context.WithCancel(b.Context())
	playing.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
			began := time.Now()
			if _, err := slide(b.Context(), s, player("ada")); err != nil {
				b.Error(err)
			}
			moves = append(moves, time.Since(began))
		}
	})
	for n := 1; b.Loop(); n++ {
		check(b, s.Forget(ctx, player(strconv.Itoa(n)), time.Now()))
		s.awaitScrub(ctx, time.Minute)
		b.StopTimer()
		time.Sleep(time.Until(s.nextVacuum))
		b.StartTimer()
	}
	stop()
	playing.Wait()
	slices.Sort(moves)
	b.ReportMetric(moves[len(moves)/2].Seconds()*1000, "median-ms/move")
	b.ReportMetric(moves[len(moves)-1].Seconds()*1000, "worst-ms/move")
}

// BenchmarkLockedFile has 100 players move at once while another program holds
// the write lock. An operation ends when the last of them has been refused.
func BenchmarkLockedFile(b *testing.B) {
	settings := emptySQLite(b)
	s := newStore(b, settings)
	slideTo(b, s, player("ada"), 1)
	hold(b, settings, `BEGIN IMMEDIATE`)
	for b.Loop() {
		var players sync.WaitGroup
		for range 100 {
			players.Go(func() {
				if _, err := slide(b.Context(), s, player("ada")); err == nil {
					b.Error("a move was accepted")
				}
			})
		}
		players.Wait()
	}
}
