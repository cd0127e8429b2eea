package sqlstore

import (
	"bytes"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"puzzlebot/bot/store"
	"puzzlebot/solver"
)

// day is Monday, 5 January 2026.
const day store.Day = 20458

func noon() time.Time { return time.Date(2026, time.January, 5, 12, 0, 0, 0, time.UTC) }

func player(user string) store.Player { return store.Player{Platform: "discord", User: user} }

// board is solved by sliding 2, 5 and 6.
func board() store.DailyBoard {
	cells, _ := solver.NewBoard(solver.Size{Rows: 3, Cols: 3}, []int{1, 0, 3, 4, 2, 5, 7, 8, 6})
	return store.DailyBoard{Board: cells, Par: 3}
}

// onEach runs a test on an empty database of each kind.
func onEach(t *testing.T, test func(*testing.T, Settings)) {
	t.Run("SQLite", func(t *testing.T) { test(t, emptySQLite(t)) })
	t.Run("PostgreSQL", func(t *testing.T) { test(t, emptyPostgres(t)) })
	t.Run("PgBouncer", func(t *testing.T) { test(t, emptyPgBouncer(t)) })
}

func emptySQLite(tb testing.TB) Settings {
	tb.Helper()
	return Settings{DataDir: filepath.Join(tb.TempDir(), "odd name #1 %20", "data")}
}

// serverURL returns the URL of a server that .ci/postgres has started.
func serverURL(tb testing.TB, variable string) string {
	tb.Helper()
	server := os.Getenv(variable)
	if server == "" {
		tb.Skip(variable + " is not set; .ci/postgres starts a server and sets it")
	}
	return server
}

func emptyPostgres(tb testing.TB) Settings {
	tb.Helper()
	server := serverURL(tb, "PUZZLEBOT_TEST_DATABASE_URL")
	return Settings{DatabaseURL: withOption(tb, server, "search_path", newSchema(tb))}
}

// emptyPgBouncer connects in transaction mode, as a user with a schema of the same name.
func emptyPgBouncer(tb testing.TB) Settings {
	tb.Helper()
	address, err := url.Parse(serverURL(tb, "PUZZLEBOT_TEST_PGBOUNCER_URL"))
	check(tb, err)
	name := newSchema(tb)
	address.User = url.UserPassword(name, name)
	return Settings{DatabaseURL: address.String()}
}

// newSchema makes a schema and a user who owns it, both dropped after the test.
// It returns their name, which is also the password.
func newSchema(tb testing.TB) string {
	tb.Helper()
	name := "test_" + strings.ToLower(rand.Text())
	admin := connect(tb, Settings{DatabaseURL: serverURL(tb, "PUZZLEBOT_TEST_DATABASE_URL")})
	execute(tb, admin, fmt.Sprintf(`CREATE ROLE %s LOGIN PASSWORD '%[1]s'; CREATE SCHEMA AUTHORIZATION %[1]s`, name))
	tb.Cleanup(func() { execute(tb, admin, fmt.Sprintf(`DROP SCHEMA %s CASCADE; DROP ROLE %[1]s`, name)) })
	return name
}

func withOption(tb testing.TB, address, name, value string) string {
	tb.Helper()
	parsed, err := url.Parse(address)
	check(tb, err)
	query := parsed.Query()
	query.Set(name, value)
	parsed.RawQuery = query.Encode()
	return parsed.String()
}

func newStore(tb testing.TB, settings Settings) *Store {
	tb.Helper()
	s, _ := newLoggedStore(tb, settings)
	return s
}

func newLoggedStore(tb testing.TB, settings Settings) (*Store, *logBuffer) {
	tb.Helper()
	log := newLogBuffer()
	s := New(settings, slog.New(slog.NewTextHandler(log, nil)))
	tb.Cleanup(func() { check(tb, s.Close()) })
	return s, log
}

// connect goes behind the store's back.
func connect(tb testing.TB, settings Settings) *sql.DB {
	tb.Helper()
	db, err := New(settings, nil).engine.connect()
	check(tb, err)
	tb.Cleanup(func() { db.close() })
	return db.writers
}

func execute(tb testing.TB, db *sql.DB, statement string) {
	tb.Helper()
	_, err := db.ExecContext(context.Background(), statement)
	check(tb, err)
}

func number(tb testing.TB, db *sql.DB, query string) (n int) {
	tb.Helper()
	check(tb, db.QueryRowContext(tb.Context(), query).Scan(&n))
	return n
}

// hold runs statements on a connection of its own, and leaves their transaction
// open until release is called.
func hold(tb testing.TB, settings Settings, statements string) (release func()) {
	tb.Helper()
	db := connect(tb, settings)
	conn, err := db.Conn(tb.Context())
	check(tb, err)
	release = sync.OnceFunc(func() {
		_, err := conn.ExecContext(context.Background(), `ROLLBACK`)
		check(tb, errors.Join(err, conn.Close(), db.Close()))
	})
	_, err = conn.ExecContext(tb.Context(), statements)
	check(tb, err)
	tb.Cleanup(release)
	return release
}

// finish stores a finished attempt.
func finish(tb testing.TB, s *Store, who store.Player, day store.Day, moves int, took time.Duration, assisted bool) {
	tb.Helper()
	_, err := s.AddBoard(tb.Context(), store.Daily.On(day), board())
	check(tb, err)
	_, err = s.UpdateAttempt(tb.Context(), who, store.Daily.On(day), func(attempt *store.Attempt) bool {
		tiles := make([]solver.Tile, moves)
		*attempt = store.Attempt{Started: noon(), Finished: noon().Add(took), Tiles: tiles, Assisted: assisted}
		return true
	})
	check(tb, err)
}

// slide adds one move to a player's attempt at the day's board.
func slide(ctx context.Context, s *Store, who store.Player) (store.Attempt, error) {
	if _, err := s.AddBoard(ctx, store.Daily.On(day), board()); err != nil {
		return store.Attempt{}, err
	}
	return s.UpdateAttempt(ctx, who, store.Daily.On(day), func(attempt *store.Attempt) bool {
		attempt.Started = noon()
		attempt.Tiles = append(attempt.Tiles, 2)
		return true
	})
}

// slideTo makes a move that must be the player's nth.
func slideTo(tb testing.TB, s *Store, who store.Player, n int) {
	tb.Helper()
	attempt, err := slide(tb.Context(), s, who)
	check(tb, err)
	same(tb, "moves", len(attempt.Tiles), n)
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func same[T any](tb testing.TB, what string, got, want T) {
	tb.Helper()
	byUser := cmpopts.SortSlices(func(a, b store.Standing) bool { return a.User < b.User })
	diff := cmp.Diff(want, got, cmpopts.EquateEmpty(), cmpopts.EquateComparable(solver.Board{}), byUser)
	if diff != "" {
		tb.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// sameBytes is for files, which are too large for a diff.
func sameBytes(tb testing.TB, what string, got, want []byte) {
	tb.Helper()
	if !bytes.Equal(got, want) {
		tb.Errorf("%s has changed: got %d bytes that start %.40q, want %d", what, len(got), got, len(want))
	}
}

func contains(tb testing.TB, text string, parts ...string) {
	tb.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			tb.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

// diagnosed checks that doctor would report a fault in these words.
func diagnosed(tb testing.TB, s *Store, fact, remedy string) {
	tb.Helper()
	finding := s.Diagnose(tb.Context())[0]
	contains(tb, finding.Fact, fact)
	contains(tb, finding.Remedy, remedy)
}

// A logBuffer is a log that tests can read.
type logBuffer struct {
	mu      sync.Mutex
	written *sync.Cond
	text    bytes.Buffer
}

func newLogBuffer() *logBuffer {
	l := &logBuffer{}
	l.written = sync.NewCond(&l.mu)
	return l
}

func (l *logBuffer) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.written.Broadcast()
	return l.text.Write(line)
}

func (l *logBuffer) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// await returns once message has been logged.
func (l *logBuffer) await(message string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for !strings.Contains(l.text.String(), message) {
		l.written.Wait()
	}
}

// expect checks how many faults and recoveries have been logged.
func (l *logBuffer) expect(tb testing.TB, faults, recoveries int) {
	tb.Helper()
	text := l.String()
	if strings.Count(text, "is unavailable") != faults || strings.Count(text, "available again") != recoveries {
		tb.Errorf("want %d faults and %d recoveries in the log:\n%s", faults, recoveries, text)
	}
}
