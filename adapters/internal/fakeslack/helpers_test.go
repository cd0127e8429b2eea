package fakeslack

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/gorilla/websocket"
	"go.uber.org/goleak"

	"puzzlebot/adapters/internal/fakechat"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A recorder collects the violations that would have failed a test.
type recorder struct {
	testing.TB
	violations chan string
}

func (w recorder) Errorf(format string, args ...any) { w.violations <- fmt.Sprintf(format, args...) }

// A client is a bot that does just as the test says.
type client struct {
	*Server
	t          *testing.T
	violations chan string
	conn       *websocket.Conn
}

func newClient(t *testing.T) *client {
	t.Helper()
	violations := make(chan string, 16)
	c := &client{Server: Start(recorder{t, violations}), t: t, violations: violations}
	t.Cleanup(func() {
		if len(violations) > 0 {
			t.Errorf("unexpected violation: %s", <-violations)
		}
	})
	return c
}

func (c *client) check(err error) {
	c.t.Helper()
	if err != nil {
		c.t.Fatal(err)
	}
}

func (c *client) wantViolation(want string) {
	c.t.Helper()
	err := c.mu.Await(c.t.Context(), "a violation", func() bool { return len(c.violations) > 0 })
	c.check(err)
	if got := <-c.violations; !strings.Contains(got, want) {
		c.t.Errorf("violation %q does not say %q", got, want)
	}
}

type result struct {
	Error     string `json:"error"`
	URL       string `json:"url"`
	TS        string `json:"ts"`
	MessageTS string `json:"message_ts"`
	FileID    string `json:"file_id"`
	UploadURL string `json:"upload_url"`
}

func (c *client) post(address, contentType, body string) (r result) {
	c.t.Helper()
	response, err := c.http.Client().Post(address, contentType, strings.NewReader(body))
	c.check(err)
	defer response.Body.Close()
	if json.NewDecoder(response.Body).Decode(&r) != nil && response.StatusCode != http.StatusOK {
		r.Error = response.Status
	}
	return r
}

// api calls a method with names and values in turn.
func (c *client) api(method, token string, arguments ...string) result {
	c.t.Helper()
	form := url.Values{"token": {token}}
	for i := 0; i < len(arguments); i += 2 {
		form.Set(arguments[i], arguments[i+1])
	}
	return c.post(c.APIURL()+method, "application/x-www-form-urlencoded", form.Encode())
}

func (c *client) wantError(got result, want string) {
	c.t.Helper()
	if got.Error != want {
		c.t.Errorf("error = %q, want %q", got.Error, want)
	}
}

func (c *client) connect() *client {
	c.t.Helper()
	address := c.api("apps.connections.open", AppToken).URL
	conn, _, err := websocket.DefaultDialer.Dial(address, nil) //nolint:bodyclose // the dialer closes it
	c.check(err)
	c.t.Cleanup(func() { _ = conn.Close() })
	c.conn = conn
	if hello := c.next(); hello.Type != "hello" {
		c.t.Fatalf("the first frame is %q", hello.Type)
	}
	return c
}

type frame struct {
	ID      string `json:"envelope_id"`
	Type    string `json:"type"`
	Retry   int    `json:"retry_attempt"`
	Payload struct {
		Text        string  `json:"text"`
		ResponseURL string  `json:"response_url"`
		Trigger     string  `json:"trigger_id"`
		Message     *Object `json:"message"`
	} `json:"payload"`
}

func (c *client) next() (f frame) {
	c.t.Helper()
	c.check(c.conn.ReadJSON(&f))
	return f
}

func (c *client) ack(f frame, payload Object) {
	c.t.Helper()
	c.check(c.conn.WriteJSON(Object{"envelope_id": f.ID, "payload": payload}))
}

// hear has a person act, and returns the envelope and a channel for their answer.
func (c *client) hear(act func(fakechat.Person) (fakechat.Message, error)) (frame, <-chan fakechat.Message) {
	c.t.Helper()
	answer := make(chan fakechat.Message, 1)
	go func() {
		m, _ := act(fakechat.Person{ID: "10", Community: "1", Channel: "5"}) // many tests never answer
		answer <- m
	}()
	return c.next(), answer
}

func (c *client) hearCommand(text string) (frame, <-chan fakechat.Message) {
	c.t.Helper()
	return c.hear(func(p fakechat.Person) (fakechat.Message, error) { return c.Command(c.t.Context(), p, text) })
}
