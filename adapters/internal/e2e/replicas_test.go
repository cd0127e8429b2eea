//go:build unix

package e2e

import (
	"context"
	"crypto/rand"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"puzzlebot/adapters/internal/fakechat"
	"puzzlebot/adapters/internal/fakediscord"
)

const (
	directly         = "PUZZLEBOT_TEST_DATABASE_URL"
	throughPgBouncer = "PUZZLEBOT_TEST_PGBOUNCER_URL"
)

// A cluster is both platforms and an empty PostgreSQL schema, for processes to share.
type cluster struct {
	testing.TB
	fakes []fakechat.Platform
	env   []string
	admin *pgx.Conn
	role  string
}

func newCluster(tb testing.TB, variable string) *cluster {
	tb.Helper()
	address, err := url.Parse(os.Getenv(variable))
	if err != nil || address.Host == "" {
		tb.Skip(variable + " is not set; .ci/postgres starts a server and sets it")
	}
	c := &cluster{TB: tb, role: "test_" + strings.ToLower(rand.Text())}
	c.admin, err = pgx.Connect(tb.Context(), os.Getenv(directly))
	if err != nil {
		tb.Fatal(err)
	}
	c.execute(`CREATE ROLE %[1]s LOGIN PASSWORD '%[1]s'; CREATE SCHEMA AUTHORIZATION %[1]s`)
	tb.Cleanup(func() {
		c.execute(`DROP SCHEMA %[1]s CASCADE; DROP ROLE %[1]s`)
		c.admin.Close(context.Background())
	})
	address.User = url.UserPassword(c.role, c.role)
	c.env = []string{"PUZZLEBOT_DATABASE_URL=" + address.String()}
	for _, name := range platformNames() {
		fake := startFake(tb, name)
		c.fakes = append(c.fakes, fake)
		c.env = slices.Concat(c.env, fake.Env())
	}
	return c
}

func (c *cluster) execute(format string) {
	c.Helper()
	if _, err := c.admin.Exec(context.Background(), fmt.Sprintf(format, c.role)); err != nil {
		c.Fatal(err)
	}
}

func (c *cluster) beginOutage() {
	c.execute(`ALTER ROLE %s NOLOGIN`)
	c.execute(`SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = '%s'`)
}

func (c *cluster) endOutage() { c.execute(`ALTER ROLE %s LOGIN`) }

func (c *cluster) start() *server { return serve(c.TB, c.TempDir(), c.env...) }

// awaitOnBoth waits until each platform has logged a message so many times.
func (s *server) awaitOnBoth(message string, times int) *server {
	s.Helper()
	for _, name := range platformNames() {
		phrase := fmt.Sprintf(`"msg":%q,"platform":%q`, message, name)
		logged := func() bool { return strings.Count(strings.Join(s.log, "\n"), phrase) >= times }
		if err := s.mu.Await(s.Context(), phrase, logged); err != nil {
			s.Fatal(err)
		}
	}
	return s
}

func (s *server) signal(signal syscall.Signal) {
	s.Helper()
	if err := s.cmd.Process.Signal(signal); err != nil {
		s.Fatal(err)
	}
}

func (c *cluster) wantAnswers() {
	c.Helper()
	for _, fake := range c.fakes {
		answer, err := fake.Command(bounded(c), newcomer(0), threeMoves)
		if err != nil || !strings.HasPrefix(answer.Text, "3 moves") {
			c.Fatalf("got %q, %v", answer.Text, err)
		}
	}
}

func (c *cluster) discord() *fakediscord.Server { return c.fakes[0].(*fakediscord.Server) }

func long(t *testing.T) {
	t.Helper()
	if os.Getenv("PUZZLEBOT_LONG_TESTS") == "" {
		t.Skip("PUZZLEBOT_LONG_TESTS is not set")
	}
	t.Parallel()
}

func TestLongStandbysFollowAStopAndACrash(t *testing.T) {
	long(t)
	c := newCluster(t, throughPgBouncer)
	first := c.start().awaitOnBoth("connected", 1)
	second := c.start().awaitOnBoth("standing by", 1)
	first.wantReady("connected")
	second.wantReady("standby")
	health := command(t, t.TempDir(), []string{"PUZZLEBOT_HTTP_ADDR=" + second.address}, "health")
	if output, err := health.CombinedOutput(); err != nil {
		t.Errorf("health of a standby: %v: %s", err, output)
	}
	c.wantAnswers()

	first.stop()
	second.awaitOnBoth("connected", 1).wantReady("connected")
	c.wantAnswers()

	third := c.start().awaitOnBoth("standing by", 1)
	second.signal(syscall.SIGKILL)
	third.awaitOnBoth("connected", 1)
	c.wantAnswers()
	third.stop()
	if got := len(c.discord().Traffic().Identifies); got != 3 {
		t.Errorf("%d sessions on Discord, want one for each process", got)
	}
}

func TestLongAPausedProcessYieldsAndCanServeAgain(t *testing.T) {
	long(t)
	c := newCluster(t, directly)
	first := c.start().awaitOnBoth("connected", 1)
	second := c.start().awaitOnBoth("standing by", 1)
	first.signal(syscall.SIGSTOP)
	second.awaitOnBoth("connected", 1)
	first.signal(syscall.SIGCONT)
	first.awaitOnBoth("standing by", 1).wantReady("standby")
	c.wantAnswers()

	second.stop()
	first.awaitOnBoth("connected", 2)
	c.wantAnswers()
	if got := first.metric("puzzlebot_connected"); got != 2 {
		t.Errorf("the metrics show %v platforms connected", got)
	}
	first.stop()
}

func TestLongAnOutageOfTheDatabaseChangesNoHands(t *testing.T) {
	long(t)
	c := newCluster(t, directly)
	c.beginOutage()
	first := c.start().awaitOnBoth("connected", 1)
	c.wantAnswers()
	c.endOutage()
	first.awaitOnBoth("took the lease", 1)
	second := c.start().awaitOnBoth("standing by", 1)

	c.beginOutage()
	first.awaitOnBoth("cannot reach the lease", 2)
	second.awaitOnBoth("cannot reach the lease", 1).wantReady("standby")
	c.wantAnswers()
	late := c.start().awaitOnBoth("connected", 1)
	time.Sleep(10 * time.Second) // the outage outlasts a lease
	c.endOutage()
	late.awaitOnBoth("standing by", 1).stop()
	second.awaitOnBoth("reached the lease again", 1).stop()
	first.awaitOnBoth("reached the lease again", 2).wantReady("connected")
	first.stop()
	if strings.Contains(first.logged(), "standing by") || strings.Contains(second.logged(), "took the lease") {
		t.Error("the lease changed hands")
	}
}

// BenchmarkTakeover times from a signal to the active process until a standby has
// answered on both platforms.
func BenchmarkTakeover(b *testing.B) {
	const identifySpacing = 5 * time.Second
	for name, signal := range map[string]syscall.Signal{"SIGTERM": syscall.SIGTERM, "SIGKILL": syscall.SIGKILL} {
		b.Run(name, func(b *testing.B) {
			c := newCluster(b, directly)
			c.discord().Configure(func(app *fakediscord.App) { app.IdentifySpacing = identifySpacing })
			active := c.start().awaitOnBoth("connected", 1)
			for b.Loop() {
				b.StopTimer()
				standby := c.start().awaitOnBoth("standing by", 1)
				time.Sleep(identifySpacing)
				b.StartTimer()
				active.signal(signal)
				active = standby.awaitOnBoth("connected", 1)
				c.wantAnswers()
			}
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s/takeover")
			active.stop()
		})
	}
}
