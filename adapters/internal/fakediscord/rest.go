package fakediscord

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"time"
)

const (
	apiPath = "/api/v10"
	maxFile = 10 << 20
)

// A request is a REST call with its body read.
type request struct {
	*http.Request
	payload []byte
	files   map[string][]byte // by form field
}

type response struct {
	status int
	header map[string]string
	body   []byte
}

// An endpoint runs under the Server's lock.
type endpoint func(request) response

func (s *Server) routes() http.Handler {
	api := http.NewServeMux()
	for operation, serve := range map[string]endpoint{
		"GET /gateway":          s.getGateway,
		"GET /gateway/bot":      s.asBot(s.getGatewayBot),
		"GET /users/@me":        s.asBot(func(request) response { return ok(botUser()) }),
		"GET /applications/@me": s.asBot(s.getApplication),
		"GET /applications/{application_id}/commands":        s.asBot(func(request) response { return ok(s.commands) }),
		"PUT /applications/{application_id}/commands":        s.asBot(s.putCommands),
		"GET /guilds/{guild_id}":                             s.asBot(getGuild),
		"GET /guilds/{guild_id}/members/" + BotID:            s.asBot(getBotMember),
		"GET /channels/{channel_id}":                         s.asBot(s.getChannel),
		"POST /channels/{channel_id}/messages":               s.asBot(s.throttled(s.createMessage)),
		"PATCH /channels/{channel_id}/messages/{message_id}": s.asBot(s.editMessage),

		"POST /interactions/{interaction_id}/{interaction_token}/callback":   s.callback,
		"POST /webhooks/{webhook_id}/{webhook_token}":                        s.asWebhook(s.followUp),
		"PATCH /webhooks/{webhook_id}/{webhook_token}/messages/@original":    s.asWebhook(s.editResponse),
		"PATCH /webhooks/{webhook_id}/{webhook_token}/messages/{message_id}": s.asWebhook(s.editResponse),
		"DELETE /webhooks/{webhook_id}/{webhook_token}/messages/@original":   s.asWebhook(s.deleteOriginal),
		"/": func(r request) response { return s.reject(r, http.StatusNotFound, 0, "404: Not Found") },
	} {
		api.HandleFunc(operation, s.handler(operation, serve))
	}
	mux := http.NewServeMux()
	mux.Handle(apiPath+"/", s.withFaults(http.StripPrefix(apiPath, api)))
	mux.Handle("GET "+filesPath+"{id}/{name}", s.serveFile(false))
	mux.Handle("GET "+proxyPath+"{id}/{name}", s.serveFile(true))
	mux.HandleFunc(outsidePath, func(http.ResponseWriter, *http.Request) {
		s.violation("a picture was fetched from its author's address")
	})
	for _, path := range []string{connectPath, resumePath} {
		mux.HandleFunc(path, s.serveSocket)
		mux.HandleFunc(path+"/", s.serveSocket)
	}
	return mux
}

func (s *Server) handler(operation string, serve endpoint) http.HandlerFunc {
	return func(w http.ResponseWriter, raw *http.Request) {
		r, err := readRequest(raw)
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return // the bot was killed while sending
		}
		if err == nil && !s.noSchema.Load() {
			err = checkSchema(operation, r.payload)
		}
		var answer response
		s.mu.Update(func() {
			switch {
			case !strings.HasPrefix(r.UserAgent(), "DiscordBot ("):
				answer = s.reject(r, http.StatusForbidden, 40333, "the User-Agent is not a bot's")
			case err != nil:
				answer = s.invalid(r, err)
			default:
				answer = serve(r)
			}
		})
		answer.write(w)
	}
}

func readRequest(raw *http.Request) (r request, err error) {
	r.Request = raw
	parts, notMultipart := raw.MultipartReader()
	if notMultipart != nil {
		r.payload, err = io.ReadAll(raw.Body)
		if kind := raw.Header.Get("Content-Type"); len(r.payload) > 0 && kind != "application/json" {
			err = fmt.Errorf("a body of type %q", kind)
		}
		return r, err
	}
	r.files = map[string][]byte{}
	for {
		part, err := parts.NextPart()
		if errors.Is(err, io.EOF) {
			r.payload = r.files["payload_json"]
			delete(r.files, "payload_json")
			return r, nil
		}
		if err == nil {
			r.files[part.FormName()], err = io.ReadAll(part)
		}
		if err != nil {
			return r, err
		}
	}
}

func (s *Server) asBot(serve endpoint) endpoint {
	return func(r request) response {
		if s.revoked || r.Header.Get("Authorization") != "Bot "+Token {
			return failure(http.StatusUnauthorized, 0, "401: Unauthorized")
		}
		if wait := s.global.admit(s.app.GlobalLimit, time.Second); wait > 0 {
			return tooManyRequests(wait, true)
		}
		if app := r.PathValue("application_id"); app != "" && app != AppID {
			return s.reject(r, http.StatusForbidden, 20012, "not this bot's application")
		}
		return serve(r)
	}
}

func (s *Server) getGateway(request) response { return ok(object{"url": s.socketURL(connectPath)}) }

func (s *Server) getGatewayBot(request) response {
	return ok(object{"url": s.socketURL(connectPath), "shards": s.app.Shards, "session_start_limit": object{
		"total": dailyIdentifies, "remaining": s.app.IdentifiesLeft, "max_concurrency": s.app.MaxConcurrency,
		"reset_after": max(0, time.Until(s.app.IdentifiesReset).Milliseconds()+1),
	}})
}

func (s *Server) getApplication(request) response {
	installs := object{"0": object{}}
	if s.app.InstallScopes != nil {
		params := object{"scopes": s.app.InstallScopes, "permissions": fmt.Sprint(s.app.InstallPermissions)}
		installs["0"] = object{"oauth2_install_params": params}
	}
	if s.app.UserInstalls {
		installs["1"] = object{}
	}
	app := object{
		"id": AppID, "name": "puzzlebot",
		"integration_types_config": installs, "interactions_endpoint_url": nil,
	}
	if s.app.InteractionsEndpoint != "" {
		app["interactions_endpoint_url"] = s.app.InteractionsEndpoint
	}
	return ok(app)
}

func ok(body any) response { return response{status: http.StatusOK, body: marshal(body)} }

func noContent() response { return response{status: http.StatusNoContent} }

// failure is a refusal that a sound bot can meet.
func failure(status, code int, message string) response {
	return response{status: status, body: marshal(object{"code": code, "message": message})}
}

// invalidField names the field as Discord does: in a tree, and not in the message.
func invalidField(path, fault string) response {
	tree := object{"_errors": []object{{"code": "BASE_TYPE_INVALID", "message": fault}}}
	for _, name := range slices.Backward(strings.Split(path, ".")) {
		tree = object{name: tree}
	}
	body := object{"code": 50035, "message": "Invalid Form Body", "errors": tree}
	return response{status: http.StatusBadRequest, body: marshal(body)}
}

// reject is a refusal that only a faulty bot meets.
func (s *Server) reject(r request, status, code int, message string) response {
	s.violation("%s %s: %s", r.Method, r.URL.Path, message)
	return failure(status, code, message)
}

func (s *Server) invalid(r request, cause error) response {
	return s.reject(r, http.StatusBadRequest, 50035, "Invalid Form Body: "+cause.Error())
}

func (r response) write(w http.ResponseWriter) {
	for name, value := range r.header {
		w.Header().Set(name, value)
	}
	if json.Valid(r.body) {
		w.Header().Set("Content-Type", "application/json")
	}
	w.WriteHeader(r.status)
	_, _ = w.Write(r.body) // the bot may have gone
}
