package fakediscord

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"puzzlebot/adapters/internal/fakechat"
	"puzzlebot/solver/sharedtest"
)

// A probe is a hand-driven bot whose violations are kept instead of failing the test.
type probe struct {
	*Server
	t          *testing.T
	violations chan string
}

type recorder struct {
	testing.TB
	violations chan string
}

func (r recorder) Errorf(format string, args ...any) { r.violations <- fmt.Sprintf(format, args...) }

func newProbe(t *testing.T) *probe {
	violations := make(chan string, 16)
	return &probe{Start(recorder{t, violations}), t, violations}
}

func (p *probe) check(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// call returns the response's status and Discord's error code.
func (p *probe) call(method, path, body string) (status, code int) {
	p.t.Helper()
	request, err := http.NewRequestWithContext(p.t.Context(), method, p.APIURL()+path, strings.NewReader(body))
	p.check(err)
	request.Header = http.Header{
		"Authorization": {"Bot " + Token},
		"User-Agent":    {"DiscordBot (probe, 1)"},
		"Content-Type":  {"application/json"},
	}
	response, err := p.http.Client().Do(request)
	p.check(err)
	defer response.Body.Close()
	var refusal struct{ Code int }
	_ = json.NewDecoder(response.Body).Decode(&refusal) // a success may have no body
	return response.StatusCode, refusal.Code
}

func (p *probe) accepts(method, path, body string) {
	p.t.Helper()
	if status, _ := p.call(method, path, body); status >= 300 || len(p.violations) > 0 {
		p.t.Fatalf("%s %s %s: status %d, %d violations", method, path, body, status, len(p.violations))
	}
}

func (p *probe) rejects(method, path, body, why string) {
	p.t.Helper()
	if status, _ := p.call(method, path, body); status < 400 {
		p.t.Errorf("%s %s %s was accepted", method, path, body)
	}
	p.wantViolation(why)
}

func (p *probe) wantViolation(why string) {
	p.t.Helper()
	select {
	case got := <-p.violations:
		if !strings.Contains(got, why) {
			p.t.Errorf("violation %q, want %q", got, why)
		}
	default:
		p.t.Errorf("no violation, want %q", why)
	}
}

// body is a sound message with further fields, which may override its own.
func body(fields string) string {
	return `{"content":"a","allowed_mentions":{"parse":[]}` + fields + `}`
}

func rows(rows ...string) string {
	return `,"components":[{"type":1,"components":[` + strings.Join(rows, `]},{"type":1,"components":[`) + `]}]`
}

func button(label, id string) string {
	return fmt.Sprintf(`{"type":2,"style":2,"label":%q,"custom_id":%q}`, label, id)
}

func TestUnsoundMessagesAreRejected(t *testing.T) {
	p := newProbe(t)
	p.SkipSchema()
	var six []string
	for i := range 6 {
		six = append(six, button("b", fmt.Sprint(i)))
	}
	p.accepts(http.MethodPost, "/channels/1/messages", body(rows(six[:5]...)))
	for fields, why := range map[string]string{
		`,"content":"` + strings.Repeat("é", 2001) + `"`: "over 2,000",
		`,"content":" "`:                             "empty",
		`,"allowed_mentions":null`:                   "every ping",
		`,"allowed_mentions":{"replied_user":true}`:  "every ping",
		`,"nonce":"` + strings.Repeat("n", 26) + `"`: "nonce",
		`,"flags":64`:                                "ephemeral",
		`,"attachments":[{"id":"0"}]`:                "do not match",
		rows(six...):                                 "five rows",
		rows(strings.Join(six, ",")):                 "one to five",
		rows(six[0], six[0]):                         "repeated",
		rows(button("", "a")):                        "label",
		rows(button("a", strings.Repeat("i", 101))):  "custom_id",
	} {
		p.rejects(http.MethodPost, "/channels/1/messages", body(fields), why)
	}
	p.rejects(http.MethodPatch, "/channels/1/messages/2", body(""), "Unknown Message")
	p.rejects(http.MethodGet, "/nowhere", "", "Not Found")
}

func TestOfficialSchemaIsApplied(t *testing.T) {
	if _, err := sharedtest.Find(schemaFile); errors.Is(err, fs.ErrNotExist) {
		t.Skip("no request was checked against Discord's schemas, which " + sharedtest.Reason)
	}
	p := newProbe(t)
	p.accepts(http.MethodPost, "/channels/1/messages", body(`,"tts":false`))
	p.rejects(http.MethodPost, "/channels/1/messages", body(`,"tts":"no"`), "tts")
}

func commandList(fields string) string {
	return `[{"type":1,"name":"puzzle","description":"d","contexts":[0],"integration_types":[0]` + fields + `}]`
}

const commandsPath = "/applications/" + AppID + "/commands"

func TestUnsoundCommandsAreRejected(t *testing.T) {
	p := newProbe(t)
	p.SkipSchema()
	for fields, why := range map[string]string{
		`,"name":"Puzzle"`:  "lowercase",
		`,"description":""`: "description",
		`,"type":3`:         "nothing else",
		`,"description_localizations":{"ko-KR":"d"}`:                             "locales",
		`,"description_localizations":{"ko":"` + strings.Repeat("판", 101) + `"}`: "description",
		`,"name_localizations":{"ko":"퍼즐 풀기"}`:                                   "lowercase",
		`,"contexts":null`: "contexts",
		`,"options":[{"name":"a","description":"d"},{"name":"b","description":"d","required":true}]`: "follows an optional",
	} {
		p.rejects(http.MethodPut, commandsPath, commandList(fields), why)
	}
	p.rejects(http.MethodPut, "/applications/1/commands", commandList(""), "not this bot's")
}

func TestTokenAndPermissionsAreEnforced(t *testing.T) {
	p := newProbe(t)
	for denied, want := range map[Permission]int{
		ViewChannel: 50001, SendMessages: 50013, ReadMessageHistory: 160002, 0: 50035,
	} {
		p.Deny("1", denied)
		reply := body(`,"message_reference":{"message_id":"5"}`)
		if _, code := p.call(http.MethodPost, "/channels/1/messages", reply); code != want {
			t.Errorf("without permission %d: code %d, want %d", denied, code, want)
		}
	}
	p.RevokeToken()
	if status, _ := p.call(http.MethodGet, "/users/@me", ""); status != http.StatusUnauthorized {
		t.Errorf("a revoked token got status %d", status)
	}
}

func ann() fakechat.Person {
	return fakechat.Person{ID: "11", Name: "Ann", Community: Guild, Channel: "1"}
}

// invoke returns a new interaction with the paths of its callback and webhook.
func (p *probe) invoke() (e *Exchange, callback, webhook string) {
	p.t.Helper()
	p.accepts(http.MethodPut, commandsPath, commandList(""))
	e, err := p.Invoke(p.t.Context(), ann(), "puzzle", nil)
	p.check(err)
	return e, "/interactions/" + e.ID + "/" + e.token() + "/callback", "/webhooks/" + AppID + "/" + e.token()
}

func TestInteractionIsAcknowledgedOnceAndInTime(t *testing.T) {
	p := newProbe(t)
	p.identify()
	_, callback, webhook := p.invoke()
	p.rejects(http.MethodPost, webhook, body(""), "not yet acknowledged")
	p.rejects(http.MethodPost, callback, `{"type":6}`, "type of callback")
	p.accepts(http.MethodPost, callback, `{"type":5}`)
	p.rejects(http.MethodPost, callback, `{"type":5}`, "already been acknowledged")
	p.rejects(http.MethodPost, webhook+"0", body(""), "Invalid Webhook Token")

	late, callback, _ := p.invoke()
	p.mu.Update(func() { late.delivered = time.Now().Add(-acknowledgeWithin) })
	p.rejects(http.MethodPost, callback, `{"type":5}`, "after 3 s")
}

func TestDeferralFixesTheVisibilityOfAFollowUp(t *testing.T) {
	p := newProbe(t)
	p.identify()
	e, callback, webhook := p.invoke()
	p.accepts(http.MethodPost, callback, `{"type":5}`)
	p.accepts(http.MethodPost, webhook, body(`,"flags":64`))
	if shown, err := e.Await(t.Context()); err != nil || shown.Private {
		t.Errorf("got %+v, %v; want a public message", shown, err)
	}
}

func TestSecondAnswerIsAViolationUnlessItsNonceIsEnforced(t *testing.T) {
	p := newProbe(t)
	p.identify()
	e, err := p.Say(t.Context(), ann(), Chat{Text: "a"})
	p.check(err)
	nonce := `,"nonce":"` + e.ID + `"`
	p.accepts(http.MethodPost, "/channels/1/messages", body(nonce))
	p.accepts(http.MethodPost, "/channels/1/messages", body(nonce+`,"enforce_nonce":true`))
	p.call(http.MethodPost, "/channels/1/messages", body(nonce))
	p.wantViolation("second answer")
}

func TestGlobalLimitSparesInteractions(t *testing.T) {
	p := newProbe(t)
	p.identify()
	_, callback, _ := p.invoke()
	p.mu.Update(func() { p.global.latest = slices.Repeat([]time.Time{time.Now().Add(time.Hour)}, 50) })
	if status, _ := p.call(http.MethodGet, "/users/@me", ""); status != http.StatusTooManyRequests {
		t.Errorf("the 51st call in a second got status %d", status)
	}
	p.accepts(http.MethodPost, callback, `{"type":5}`)
}

func TestInteractionTokenExpires(t *testing.T) {
	p := newProbe(t)
	p.identify()
	_, callback, webhook := p.invoke()
	p.accepts(http.MethodPost, callback, `{"type":5}`)
	p.Configure(func(app *App) { app.TokenLife = 0 })
	p.rejects(http.MethodPost, webhook, body(""), "expired")
}

func TestUnsoundModalsAreRejected(t *testing.T) {
	p := newProbe(t)
	p.SkipSchema()
	p.identify()
	e, callback, webhook := p.invoke()
	form := func(modal, input string) string {
		return `{"type":9,"data":{"custom_id":"f","title":"t","components":[{"type":18,"label":"l",` +
			`"component":{"type":4,"style":2,"custom_id":"i"` + input + `}}]` + modal + `}}`
	}
	for unsound, why := range map[string]string{
		form(`,"title":"`+strings.Repeat("t", 46)+`"`, ""):   "title",
		form(`,"components":[{"type":1}]`, ""):               "inside a Label",
		form("", `,"label":""`):                              "no label",
		form("", `,"value":"`+strings.Repeat("v", 4001)+`"`): "too long",
	} {
		p.rejects(http.MethodPost, callback, unsound, why)
	}
	p.accepts(http.MethodPost, callback, form("", ""))
	p.rejects(http.MethodPatch, webhook+"/messages/@original", body(""), "a modal leaves none")

	submission, callback, _ := p.invoke()
	p.mu.Update(func() { submission.submitted = true })
	p.rejects(http.MethodPost, callback, form("", ""), "type of callback")
	if shown, err := e.Await(t.Context()); err != nil || shown.Text != "t" {
		t.Errorf("got %+v, %v; want the form", shown, err)
	}
}
