package fakediscord

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/gorilla/websocket"
)

const (
	opDispatch       = 0
	opHeartbeat      = 1
	opIdentify       = 2
	opResume         = 6
	opReconnect      = 7
	opInvalidSession = 9
	opHello          = 10
	opHeartbeatACK   = 11

	intentGuilds         = 1 << 0
	intentGuildMessages  = 1 << 9
	intentDirectMessages = 1 << 12
	privilegedIntents    = 1<<1 | 1<<8 | 1<<15

	dailyIdentifies = 1000
	connectPath     = "/connect"
	resumePath      = "/resume"
)

type gateway struct {
	session   *session // nil when there is none to resume
	greetings []Greeting
	traffic   Traffic
}

// Traffic is what the bot has done on the gateway so far.
type Traffic struct {
	Connections, Resumes, Heartbeats int
	// ResumesElsewhere counts those of the Resumes not made at the resume URL.
	ResumesElsewhere int
	Identifies       []time.Time
	// Closes are the codes with which the bot closed its sockets.
	Closes []int
}

// Traffic returns a snapshot.
func (s *Server) Traffic() Traffic {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.gateway.traffic
}

// AwaitTraffic waits until the traffic meets a condition.
func (s *Server) AwaitTraffic(ctx context.Context, done func(Traffic) bool) error {
	return s.mu.Await(ctx, "gateway traffic", func() bool { return done(s.gateway.traffic) })
}

// AwaitConnected implements fakechat.Platform.
func (s *Server) AwaitConnected(ctx context.Context) error {
	return s.mu.Await(ctx, "the bot to connect", func() bool { return s.gateway.live() != nil })
}

func (g *gateway) live() *socket {
	if g.session == nil {
		return nil
	}
	return g.session.socket
}

func (s *Server) socketURL(path string) string {
	return "ws" + strings.TrimPrefix(s.http.URL, "http") + path
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	s.sockets.Add(1)
	defer s.sockets.Done()
	var greeting Greeting
	var heartbeat time.Duration
	s.mu.Update(func() {
		s.gateway.traffic.Connections++
		heartbeat = s.app.Heartbeat
		if len(s.gateway.greetings) > 0 {
			greeting, s.gateway.greetings = s.gateway.greetings[0], s.gateway.greetings[1:]
		}
	})
	if greeting == NeverUpgrade {
		s.hang(r)
		return
	}
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	k := newSocket(conn, greeting, strings.HasPrefix(r.URL.Path, resumePath))
	defer context.AfterFunc(s.closing, k.drop)()
	s.sockets.Go(k.writeLoop)

	switch query := r.URL.Query(); {
	case query.Get("v") != "10" || query.Get("encoding") != "json":
		s.expel(k, 4012, "gateway URL asks for "+r.URL.RawQuery)
	case greeting == ReconnectBeforeHello:
		k.send(opReconnect, nil)
	case greeting != NeverHello:
		k.send(opHello, object{"heartbeat_interval": heartbeat.Milliseconds()})
	}
	s.readLoop(k)
}

func (s *Server) readLoop(k *socket) {
	defer k.drop()
	for {
		_, data, err := k.conn.ReadMessage()
		if err != nil {
			s.mu.Update(func() { s.hungUp(k, err) })
			return
		}
		s.mu.Update(func() { s.receive(k, data) })
	}
}

func (s *Server) hungUp(k *socket, cause error) {
	closed, said := errors.AsType[*websocket.CloseError](cause)
	if said && closed.Code != websocket.CloseAbnormalClosure {
		s.gateway.traffic.Closes = append(s.gateway.traffic.Closes, closed.Code)
	}
	if s.gateway.live() == k {
		s.gateway.session.socket = nil
	}
	forfeit := websocket.IsCloseError(cause, websocket.CloseNormalClosure, websocket.CloseGoingAway)
	if forfeit && s.gateway.session == k.session {
		s.gateway.session = nil
	}
}

func (s *Server) receive(k *socket, data []byte) {
	var frame struct {
		Op int
		D  json.RawMessage
	}
	var login login
	switch {
	case k.silent:
	case len(data) > 4096 || json.Unmarshal(data, &frame) != nil:
		s.expel(k, 4002, "undecodable or overlong gateway frame")
	case frame.Op == opHeartbeat:
		s.gateway.traffic.Heartbeats++
		k.send(opHeartbeatACK, nil)
	case frame.Op != opIdentify && frame.Op != opResume:
		s.expel(k, 4001, "unexpected gateway opcode")
	case k.session != nil:
		s.expel(k, 4005, "second Identify or Resume on one socket")
	case json.Unmarshal(frame.D, &login) != nil:
		s.expel(k, 4002, "undecodable Identify or Resume")
	case s.revoked || strings.TrimPrefix(login.Token, "Bot ") != Token:
		k.close(4004)
	case frame.Op == opIdentify:
		s.identify(k, login)
	default:
		s.resume(k, login)
	}
}

// A login is an Identify or a Resume.
type login struct {
	Token      string
	Intents    *int
	Properties map[string]string
	SessionID  string `json:"session_id"`
	Seq        int
}

func (s *Server) identify(k *socket, login login) {
	earlier := s.gateway.traffic.Identifies
	s.gateway.traffic.Identifies = append(s.gateway.traffic.Identifies, time.Now())
	if time.Now().After(s.app.IdentifiesReset) {
		s.app.IdentifiesLeft, s.app.IdentifiesReset = dailyIdentifies, time.Now().Add(24*time.Hour)
	}
	s.app.IdentifiesLeft--
	switch {
	case s.app.IdentifiesLeft < 0:
		s.revoked = true
		s.expel(k, 4004, "the day's identifies ran out, which resets the token")
	case login.Intents == nil || login.Properties == nil:
		s.expel(k, 4013, "Identify without intents or properties")
	case *login.Intents&privilegedIntents != 0:
		s.expel(k, 4014, "privileged intent asked for")
	case len(earlier) > 0 && time.Since(earlier[len(earlier)-1]) < s.app.IdentifySpacing:
		k.send(opInvalidSession, false)
	case !s.turnAway(k):
		s.begin(k, *login.Intents)
	}
}

func (s *Server) begin(k *socket, intents int) {
	k.session = &session{id: "session" + s.newID(), intents: intents, socket: k, compress: s.app.Compress}
	s.gateway.session = k.session
	k.session.dispatch(event{name: "READY", data: marshal(object{
		"v": 10, "session_id": k.session.id, "resume_gateway_url": s.socketURL(resumePath),
		"user": botUser(), "application": object{"id": AppID, "flags": 0},
		"guilds": []object{{"id": Guild, "unavailable": true}},
	})})
	k.session.dispatch(event{name: "GUILD_CREATE", intent: intentGuilds, data: marshal(object{
		"id": Guild, "name": "Puzzlers", "roles": []object{
			{"id": Guild, "name": "@everyone"},
			{"id": "77", "name": "another bot", "managed": true, "tags": object{"bot_id": "78"}},
			{"id": BotRole, "name": "puzzlebot", "managed": true, "tags": object{"bot_id": BotID}},
			{"id": "79", "name": "Booster", "managed": true, "tags": object{"premium_subscriber": nil}},
		},
	})})
}

func (s *Server) resume(k *socket, login login) {
	session := s.gateway.session
	switch {
	case session == nil || session.id != login.SessionID || login.Seq < session.forgotten:
		k.send(opInvalidSession, false)
	case login.Seq > session.seq():
		s.expel(k, 4007, "Resume from a sequence number not yet sent")
	case !s.turnAway(k):
		s.gateway.traffic.Resumes++
		if !k.atResumeURL {
			s.gateway.traffic.ResumesElsewhere++
		}
		k.session, session.socket = session, k
		session.replay(login.Seq)
		session.dispatch(event{name: "RESUMED", data: marshal(nil)})
	}
}

func (s *Server) expel(k *socket, code int, why string) {
	s.violation("%s (close code %d)", why, code)
	k.close(code)
}

func botUser() object {
	return object{"id": BotID, "username": "puzzlebot", "discriminator": "0420", "bot": true}
}
