// Package fakediscord is a loopback Discord for tests. It speaks the gateway and
// REST protocols, fails the test when the bot does what Discord would reject,
// and produces Discord's faults on request.
package fakediscord

import (
	"context"
	"net/http/httptest"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"puzzlebot/adapters/internal/fakechat"
)

// What the fake knows the bot by.
const (
	Token   = "MTAwMDAwMDAwMDAwMDAwMDAx.GfAke0.not-a-real-discord-token"
	BotID   = "100000000000000001"
	AppID   = "100000000000000002"
	BotRole = "100000000000000003" // the bot's managed role in Guild
	Guild   = "100000000000000004" // the server of every channel not placed in another
	// TokenPrefix begins every interaction token, so that a test can look for leaks.
	TokenPrefix = "aW50ZXJhY3Rpb246"
)

const (
	// remembered is how many exchanges and messages are kept, so that a long
	// run takes bounded memory.
	remembered = 1 << 15
)

var _ fakechat.Platform = (*Server)(nil)

// A Server is one Discord application with its bot. It is safe for concurrent use.
type Server struct {
	tb       testing.TB
	http     *httptest.Server
	closing  context.Context
	sockets  sync.WaitGroup
	noSchema atomic.Bool

	mu          fakechat.Monitor
	app         App
	lastID      int64
	revoked     bool
	removedFrom map[string]bool
	unavailable map[string]bool
	commands    []Command
	channels    map[string]*channel
	exchanges   *simplelru.LRU[string, *Exchange] // by the ID of the question or interaction
	messages    *simplelru.LRU[string, *message]
	nonces      *simplelru.LRU[string, *message]
	files       *simplelru.LRU[string, File]
	modals      *simplelru.LRU[string, *modal] // by user and custom_id
	faults      faults
	global      callLimit
	gateway     gateway
}

// An App is what the Developer Portal, and Discord itself, have set for the bot.
type App struct {
	UserInstalls         bool
	InteractionsEndpoint string
	// InstallScopes and InstallPermissions are the Default Install Settings for
	// servers. With no scopes there is no Install Link.
	InstallScopes      []string
	InstallPermissions Permission
	Heartbeat          time.Duration
	// IdentifySpacing is 5 s on Discord. It starts at 0, to keep restarts quick.
	IdentifySpacing time.Duration
	// Shards is both the number suggested and the least that is let in, and
	// MaxConcurrency how many may identify within one IdentifySpacing.
	Shards, MaxConcurrency int
	// IdentifiesLeft is the day's allowance, renewed at IdentifiesReset.
	IdentifiesLeft  int
	IdentifiesReset time.Time
	// Compress sends events as zlib frames.
	Compress bool
	// ReadyAfter is how long READY takes to follow an Identify.
	ReadyAfter time.Duration
	// GlobalLimit is how many calls the bot's token may make in any second.
	GlobalLimit int
	// TokenLife is how long an interaction's token lasts.
	TokenLife time.Duration
	// Lag is how long messages and interactions were held up before being sent.
	Lag time.Duration
	// ClockAhead is how far Discord's clock is ahead of the host's.
	ClockAhead time.Duration
}

// Start returns a Server that stops with the test.
func Start(tb testing.TB) *Server {
	tb.Helper()
	closing, stop := context.WithCancel(context.Background())
	s := &Server{
		tb:          tb,
		closing:     closing,
		channels:    map[string]*channel{},
		removedFrom: map[string]bool{},
		unavailable: map[string]bool{},
		exchanges:   newLRU[*Exchange](),
		messages:    newLRU[*message](),
		nonces:      newLRU[*message](),
		files:       newLRU[File](),
		modals:      newLRU[*modal](),
		gateway:     gateway{sessions: map[int]*session{}, lastIdentify: map[int]time.Time{}},
		app: App{
			UserInstalls:       true,
			InstallScopes:      []string{"applications.commands", "bot"},
			InstallPermissions: everyPermission,
			Heartbeat:          41250 * time.Millisecond,
			Shards:             1,
			MaxConcurrency:     1,
			IdentifiesLeft:     dailyIdentifies,
			IdentifiesReset:    time.Now().Add(24 * time.Hour),
			GlobalLimit:        50,
			TokenLife:          15 * time.Minute,
		},
	}
	// Compiling takes long enough to eat into the first interaction's deadline.
	if _, err := loadSchemas(); err != nil {
		tb.Fatalf("fake Discord: %v", err)
	}
	s.http = httptest.NewUnstartedServer(s.routes())
	s.http.Start() // only now, since the handlers read the field
	tb.Cleanup(func() {
		stop()
		s.http.Close()
		s.sockets.Wait()
	})
	return s
}

func newLRU[V any]() *simplelru.LRU[string, V] {
	cache, _ := simplelru.NewLRU[string, V](remembered, nil) // fails only for a size below 1
	return cache
}

// APIURL is the base of the REST API.
func (s *Server) APIURL() string { return s.http.URL + apiPath }

// Env implements fakechat.Platform.
func (s *Server) Env() []string {
	return []string{"DISCORD_TOKEN=" + Token, "DISCORD_API_URL=" + s.APIURL()}
}

// Configure changes the application's settings.
func (s *Server) Configure(change func(*App)) {
	s.mu.Update(func() { change(&s.app) })
}

// SkipSchema leaves out the check of bodies against the official schema, which
// is too slow for a load test. Every other check stays.
func (s *Server) SkipSchema() { s.noSchema.Store(true) }

// now is what Discord's clock showed when an event that is sent now took place.
// Like newID, it must be called under the lock.
func (s *Server) now() time.Time { return time.Now().Add(s.app.ClockAhead - s.app.Lag) }

// newID returns a snowflake, whose high bits are the milliseconds since 2015.
func (s *Server) newID() string {
	const epoch, timeShift = 1420070400000, 22
	s.lastID++
	return strconv.FormatInt((s.now().UnixMilli()-epoch)<<timeShift|s.lastID%(1<<timeShift), 10)
}

func (s *Server) violation(format string, args ...any) {
	s.tb.Errorf("fake Discord: "+format, args...)
}

// An object is JSON that the fake sends.
type object = map[string]any
