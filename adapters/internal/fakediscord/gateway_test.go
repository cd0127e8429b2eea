package fakediscord

import (
	"testing"
	"time"

	"github.com/bwmarrin/discordgo"
	"github.com/gorilla/websocket"
)

// login sends one frame on a new socket, after its Hello.
func (p *probe) login(op int, data object) *websocket.Conn {
	p.t.Helper()
	address := p.socketURL(resumePath) + "?v=10&encoding=json"
	conn, _, err := websocket.DefaultDialer.Dial(address, nil) //nolint:bodyclose // the dialer has replaced the body
	p.check(err)
	p.t.Cleanup(func() { conn.Close() })
	p.read(conn)
	p.check(conn.WriteJSON(object{"op": op, "d": data}))
	return conn
}

func (p *probe) read(conn *websocket.Conn) (frame discordgo.Event) {
	p.t.Helper()
	p.check(conn.ReadJSON(&frame))
	return frame
}

func identity(token string, intents int) object {
	return object{"token": token, "intents": intents, "properties": object{"os": "linux"}}
}

// identify returns a live socket and the Resume for its session.
func (p *probe) identify() (*websocket.Conn, object) {
	p.t.Helper()
	conn := p.login(opIdentify, identity(Token, intentGuildMessages))
	var ready discordgo.Ready
	p.check(discordgo.Unmarshal(p.read(conn).RawData, &ready))
	return conn, object{"token": Token, "session_id": ready.SessionID, "seq": 1}
}

func TestOnlyANormalCloseForfeitsTheSession(t *testing.T) {
	for code, want := range map[int]int{1000: opInvalidSession, 1001: opInvalidSession, 1012: opDispatch} {
		p := newProbe(t)
		conn, resume := p.identify()
		p.check(conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(code, "")))
		p.check(p.AwaitTraffic(t.Context(), func(traffic Traffic) bool { return len(traffic.Closes) > 0 }))
		if got := p.read(p.login(opResume, resume)).Operation; got != want {
			t.Errorf("Resume after close code %d: op %d, want %d", code, got, want)
		}
	}
}

func TestUnsoundIdentifyIsClosed(t *testing.T) {
	p := newProbe(t)
	for code, data := range map[int]object{
		4002: {"token": Token, "intents": 0, "properties": object{"os": "linux"}, "presence": object{"status": ""}},
		4004: identity("Bot "+Token, 0),
		4013: {"token": Token, "intents": 0, "properties": object{"$os": "linux"}},
		4014: identity(Token, 1<<15),
	} {
		if _, _, err := p.login(opIdentify, data).ReadMessage(); !websocket.IsCloseError(err, code) {
			t.Errorf("got %v, want close code %d", err, code)
		}
	}
}

func TestIdentifiesAreLimited(t *testing.T) {
	p := newProbe(t)
	p.Configure(func(app *App) { app.IdentifySpacing, app.IdentifiesLeft = time.Hour, 2 })
	p.identify()
	if got := p.read(p.login(opIdentify, identity(Token, 0))).Operation; got != opInvalidSession {
		t.Errorf("a hasty Identify got op %d", got)
	}
	if _, _, err := p.login(opIdentify, identity(Token, 0)).ReadMessage(); !websocket.IsCloseError(err, 4004) {
		t.Errorf("an Identify over the allowance got %v", err)
	}
	p.wantViolation("resets the token")
}

func TestShardsAreEnforced(t *testing.T) {
	p := newProbe(t)
	p.Configure(func(app *App) { app.Shards, app.MaxConcurrency, app.IdentifySpacing = 4, 2, time.Hour })
	for shard, want := range []int{opDispatch, opDispatch, opInvalidSession} {
		login := identity(Token, 0)
		login["shard"] = []int{shard, 4}
		if got := p.read(p.login(opIdentify, login)).Operation; got != want {
			t.Errorf("shard %d got op %d, want %d", shard, got, want)
		}
	}
	if _, _, err := p.login(opIdentify, identity(Token, 0)).ReadMessage(); !websocket.IsCloseError(err, 4011) {
		t.Errorf("an Identify with no shard got %v", err)
	}
}
