// Package fakeslack is a Slack workspace on loopback, for tests. It speaks Socket
// Mode and the Web API, refuses what Slack refuses, and fails the test when a bot
// does what no bot should. It throttles only when told to, by a Fault.
package fakeslack

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"puzzlebot/adapters/internal/fakechat"
)

// The app as it is installed. Team is the workspace that the tokens belong to,
// so it is that of a Person whose Community is "1".
const (
	BotToken = "xoxb-fake-bot-secret"
	AppToken = "xapp-1-fake-app-secret"
	Team     = "T1"
	BotUser  = "U0B0T123456"
	BotID    = "B0B0T123456"

	CommandName = "/puzzle"
	ShortcutID  = "solve"
	// Secret is part of every token, socket URL and response URL.
	Secret = "secret"
)

const (
	// remembered bounds the messages, response URLs and files that are kept.
	remembered = 16384
)

// A Server is one workspace with one app. The bot is in every channel until it
// is told to Leave.
type Server struct {
	tb     testing.TB
	http   *httptest.Server
	closed chan struct{}
	// serving counts sockets, which the HTTP server stops tracking.
	serving       sync.WaitGroup
	plainCommands atomic.Bool

	// Every unexported method that does not take a context or serve HTTP needs mu held.
	mu     fakechat.Monitor
	serial int
	// clock is the latest timestamp given out, in microseconds.
	clock int64

	ackWithin, triggerLife time.Duration
	tickets                map[string]bool
	// sockets are those greeted and open, oldest first.
	sockets []*socket
	greeted int
	// undelivered are events that no socket has acknowledged.
	undelivered []envelope

	// rejection is what Slack now says to the bot token, if it has been revoked.
	rejection          string
	scopes, scopesUsed []string
	left               map[string]bool
	channels           map[string]Object
	faults             []*Fault
	calls              map[string]int

	waiting  map[place][]*exchange
	unasked  map[string][]fakechat.Message
	messages *simplelru.LRU[string, *message]
	blockIDs *simplelru.LRU[string, struct{}]
	hooks    *simplelru.LRU[string, *hook]
	files    *simplelru.LRU[string, *file]
	// awaitingWords holds the text of a shared file until the next message in its place.
	awaitingWords map[place]string
	shown         int
	// deleted holds the timestamps of the bot's messages that are gone.
	deleted map[string]bool

	people   *simplelru.LRU[string, fakechat.Person]
	postings *simplelru.LRU[string, *posting]
	// threads holds the timestamps of the messages that have a reply.
	threads  *simplelru.LRU[string, struct{}]
	shared   *simplelru.LRU[string, File]
	triggers *simplelru.LRU[string, *trigger]
	views    *simplelru.LRU[string, *view]
	// lookups are the times of the last minute's calls to users.info.
	lookups []time.Time
}

var _ fakechat.Platform = (*Server)(nil)

// Start returns a Server that stops when the test ends.
func Start(tb testing.TB) *Server {
	tb.Helper()
	s := &Server{
		tb:          tb,
		closed:      make(chan struct{}),
		ackWithin:   3 * time.Second,
		triggerLife: 3 * time.Second,
		scopes: []string{
			"app_mentions:read", "channels:read", "chat:write", "commands", "files:read",
			"files:write", "groups:read", "im:history", "users:read",
		},
		tickets:       map[string]bool{},
		left:          map[string]bool{},
		deleted:       map[string]bool{},
		channels:      map[string]Object{},
		calls:         map[string]int{},
		waiting:       map[place][]*exchange{},
		unasked:       map[string][]fakechat.Message{},
		awaitingWords: map[place]string{},
		messages:      newLRU[*message](),
		blockIDs:      newLRU[struct{}](),
		hooks:         newLRU[*hook](),
		files:         newLRU[*file](),
		people:        newLRU[fakechat.Person](),
		postings:      newLRU[*posting](),
		threads:       newLRU[struct{}](),
		shared:        newLRU[File](),
		triggers:      newLRU[*trigger](),
		views:         newLRU[*view](),
	}
	routes := http.NewServeMux()
	routes.HandleFunc("GET /link", s.serveSocket)
	routes.HandleFunc("POST /api/{method}", s.serveMethod)
	routes.HandleFunc("POST /hooks/{id}", s.serveHook)
	routes.HandleFunc("POST /upload/{id}", s.serveUpload)
	routes.HandleFunc("GET /files/{version}/{id}", s.serveDownload)
	routes.HandleFunc("GET /signin", serveSignIn)
	routes.HandleFunc("/outside", func(http.ResponseWriter, *http.Request) {
		s.violation("a download left Slack's hosts")
	})
	s.http = httptest.NewUnstartedServer(routes)
	s.http.Start() // only now, since the handlers read the field
	tb.Cleanup(s.close)
	return s
}

func newLRU[V any]() *simplelru.LRU[string, V] {
	cache, _ := simplelru.NewLRU[string, V](remembered, nil) // fails only for a size below 1
	return cache
}

func (s *Server) close() {
	s.mu.Update(func() { close(s.closed) })
	s.http.Close()
	s.serving.Wait()
}

// APIURL is the root of the Web API.
func (s *Server) APIURL() string { return s.http.URL + "/api/" }

// Env implements fakechat.Platform.
func (s *Server) Env() []string {
	return []string{"SLACK_BOT_TOKEN=" + BotToken, "SLACK_APP_TOKEN=" + AppToken, "SLACK_API_URL=" + s.APIURL()}
}

// SetScopes replaces the bot token's scopes.
func (s *Server) SetScopes(scopes ...string) { s.mu.Update(func() { s.scopes = scopes }) }

// ScopesUsed lists in order the scopes that have been needed and held.
func (s *Server) ScopesUsed() (scopes []string) {
	s.mu.Update(func() { scopes = slices.Sorted(slices.Values(s.scopesUsed)) })
	return scopes
}

// Shown counts the messages that the bot has made, leaving out edits.
func (s *Server) Shown() (count int) {
	s.mu.Update(func() { count = s.shown })
	return count
}

// violation fails the test.
func (s *Server) violation(format string, args ...any) {
	select {
	case <-s.closed:
	default:
		s.tb.Errorf("fake Slack: "+format, args...)
	}
}

func (s *Server) newID(prefix string) string {
	s.serial++
	return fmt.Sprintf("%s%08d", prefix, s.serial)
}

func (s *Server) newTS() string {
	s.clock = max(s.clock+1, time.Now().UnixMicro()+1)
	return fmt.Sprintf("%d.%06d", s.clock/1e6, s.clock%1e6)
}

func (s *Server) hasScope(scope string) bool {
	if !slices.Contains(s.scopes, scope) {
		return false
	}
	if !slices.Contains(s.scopesUsed, scope) {
		s.scopesUsed = append(s.scopesUsed, scope)
	}
	return true
}

// An Object is a JSON object, for payloads that tests are free to alter.
type Object = map[string]any
