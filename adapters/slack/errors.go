package slack

import (
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"puzzlebot/adapters/internal/redact"
	"puzzlebot/bot/chat"
)

var (
	// errUnsent marks a request that never left this machine.
	errUnsent = errors.New("cannot reach Slack")
	// errUnconfirmed marks a post that may or may not have been made.
	errUnconfirmed = errors.New("not confirmed by Slack")
)

// An apiError is an answer from Slack, or from a proxy, other than success.
type apiError struct {
	status int
	// code is Slack's name for the error, if it gave one.
	code       string
	retryAfter time.Duration
	// needed is the scope that was missing, and messages explain invalid
	// arguments. Either may repeat the request, so Error leaves them out.
	needed   string
	messages []string
}

func (e *apiError) Error() string {
	if e.code != "" {
		return e.code
	}
	return fmt.Sprintf("HTTP %d", e.status)
}

func codeOf(err error) string {
	if failed, ok := errors.AsType[*apiError](err); ok {
		return failed.code
	}
	return ""
}

var (
	codeShape   = regexp.MustCompile(`^[a-z][a-z0-9_]{0,63}$`)
	scopesShape = regexp.MustCompile(`^[a-z][a-z_.:,]{0,200}$`)
)

// errorCode lets through only what has the shape of one of Slack's names, so
// that nothing a server echoes reaches the log.
func errorCode(text string) string {
	if codeShape.MatchString(text) {
		return text
	}
	return ""
}

const maxDetails = 500

// wordOrPointer matches a word, or Slack's pointer to the field at fault.
var wordOrPointer = regexp.MustCompile(`\[json-pointer:[a-z0-9_/]*\]|[\pL\pN]+`)

// details returns what Slack said beside the error's name, if anything. Every
// word that is also in the text that was sent is left out, as it may be a user's.
func details(err error, sent string, secrets []string) string {
	failed, ok := errors.AsType[*apiError](err)
	if !ok {
		return ""
	}
	var text string
	if len(failed.messages) > 0 {
		explanation := errors.New(": " + strings.Join(failed.messages, "; "))
		text = redact.Error(explanation, secrets...).Error()
		words := wordOrPointer.FindAllString(sent, -1)
		text = wordOrPointer.ReplaceAllStringFunc(fmt.Sprintf("%.*s", maxDetails, text), func(word string) string {
			if slices.Contains(words, word) {
				return "…"
			}
			return word
		})
	}
	if scopesShape.MatchString(failed.needed) {
		text = " (needs " + failed.needed + ")" + text
	}
	return text
}

// A failure says what may be done after a call has failed.
type failure int

const (
	// A refused call did nothing, and would be refused again.
	refused failure = iota
	// After a temporary failure the call did nothing, and may work later.
	temporary
	// An unconfirmed call may have done its work.
	unconfirmed
)

func classify(err error) failure {
	failed, answered := errors.AsType[*apiError](err)
	if !answered {
		if errors.Is(err, errUnsent) {
			return temporary
		}
		return unconfirmed
	}
	switch failed.code {
	case "ratelimited", "rate_limited", "service_unavailable":
		return temporary
	case "internal_error", "fatal_error":
		return unconfirmed // Slack says of both that part of the work may be done
	}
	switch {
	case failed.status == http.StatusTooManyRequests, failed.status == http.StatusServiceUnavailable:
		return temporary
	case failed.status < http.StatusInternalServerError:
		return refused
	case failed.retryAfter > 0:
		return temporary
	default:
		return unconfirmed
	}
}

// A tokenError is a fault that only the host can fix.
type tokenError struct {
	fact, remedy string
	cause        error
}

func (e *tokenError) Error() string { return e.fact + ": " + e.remedy }
func (e *tokenError) Unwrap() error { return e.cause }

const (
	botTokenRemedy = "set it to the Bot User OAuth Token (xoxb-...) from the app's OAuth & Permissions page, " +
		"installing the app again if it was removed"
	appTokenRemedy = "set it to an app-level token (xapp-...) with the scope connections:write, " +
		"made under App-Level Tokens on the app's Basic Information page"
	scopeRemedy = "add it under Bot Token Scopes on the app's OAuth & Permissions page and reinstall the app"
)

// asTokenError returns nil unless err says that Slack will not take the token.
func asTokenError(err error, variable, remedy string) error {
	code := codeOf(err)
	switch code {
	case "invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive", "not_allowed_token_type":
		return &tokenError{fmt.Sprintf("Slack rejects %s (%s)", variable, code), remedy, err}
	default:
		return nil
	}
}

// lacksChatScope tells the one missing scope that leaves the bot unable to answer
// from one that only a part of a message needs.
func lacksChatScope(err error) bool {
	failed, ok := errors.AsType[*apiError](err)
	if !ok || failed.code != "missing_scope" {
		return false
	}
	needed := strings.Split(failed.needed, ",")
	return failed.needed == "" || slices.Contains(needed, "chat:write") || slices.Contains(needed, "chat:write:bot")
}

func botScopeError(scopes ...string) *tokenError {
	return &tokenError{fact: "SLACK_BOT_TOKEN lacks the scope " + strings.Join(scopes, " and "), remedy: scopeRemedy}
}

// causeOf says why a call has failed.
func causeOf(err error) chat.Cause {
	if _, rejected := errors.AsType[*tokenError](err); rejected {
		return chat.UnknownCause
	}
	failed, answered := errors.AsType[*apiError](err)
	if !answered {
		return chat.Unreachable
	}
	code := failed.code
	switch {
	case code == "not_in_channel":
		return chat.NotInvited
	case code == "channel_not_found":
		return chat.ChannelGone
	case code == "message_not_found":
		return chat.MessageGone
	case code == "is_archived", code == "is_inactive":
		return chat.ChannelArchived
	case isForbidden(code):
		return chat.Forbidden
	case code == "ratelimited", code == "rate_limited", failed.status == http.StatusTooManyRequests:
		return chat.RateLimited
	case code == "", classify(err) != refused: // an answer with no code is a proxy's
		return chat.Unreachable
	default:
		return chat.UnknownCause
	}
}

func isForbidden(code string) bool {
	refusals := []string{"no_permission", "ekm_access_denied", "cant_update_message", "edit_window_closed"}
	return slices.Contains(refusals, code) || strings.HasPrefix(code, "restricted_action")
}

// remedyFor returns what the host can do about a refused post, if anything.
func remedyFor(code string) string {
	switch {
	case code == "not_in_channel", code == "channel_not_found":
		return "check the channel's ID, and invite the bot to it with /invite"
	case code == "is_archived":
		return "unarchive the channel or use another"
	case code == "messages_tab_disabled":
		return "turn on the Messages tab on the app's App Home page"
	case isForbidden(code):
		return "have a workspace admin let the app post in the channel"
	default:
		return ""
	}
}
