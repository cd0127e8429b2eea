package slack

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	slackapi "github.com/slack-go/slack"

	"puzzlebot/adapters/internal/redact"
	"puzzlebot/adapters/internal/retry"
	"puzzlebot/bot"
)

// web is the Web API, with retries that never post twice and errors that hold no secret.
type web struct {
	settings  Settings
	timings   timings
	transport *transport
	client    *slackapi.Client

	// authorized ends, with the cause, when Slack will take no post with the bot token.
	authorized  context.Context
	deauthorize context.CancelCauseFunc
}

func newWeb(settings Settings, t timings) *web {
	w := &web{settings: settings, timings: t, transport: newTransport()}
	w.client = slackapi.New(settings.BotToken,
		slackapi.OptionAppLevelToken(settings.AppToken),
		slackapi.OptionAPIURL(strings.TrimRight(cmp.Or(settings.APIURL, slackapi.APIURL), "/")+"/"),
		slackapi.OptionHTTPClient(w.transport))
	w.authorized, w.deauthorize = context.WithCancelCause(context.Background())
	return w
}

// failed words the error of a call, if there is one.
func (w *web) failed(call string, err error, secrets ...string) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", call, redact.Error(err, append(secrets, w.settings.BotToken, w.settings.AppToken)...))
}

// A call is one attempt at a request.
type call func(context.Context) error

// repeatable makes a call that does no harm if it works twice.
func (w *web) repeatable(ctx context.Context, attempt call) error {
	return w.timings.calls.Do(ctx, func(ctx context.Context) error {
		err := attempt(ctx)
		if err != nil && classify(err) != refused {
			return again(err)
		}
		return err
	})
}

// unrepeatable makes a call that creates a message. Slack has no key by which
// to drop a repeat, so it is retried only while it has certainly done nothing.
func (w *web) unrepeatable(ctx context.Context, attempt call) error {
	return w.timings.calls.Do(ctx, func(ctx context.Context) error {
		switch err := attempt(ctx); {
		case err == nil || classify(err) == refused:
			return err
		case classify(err) == postponed:
			return again(err)
		default:
			return fmt.Errorf("%w: %w", errInDoubt, err)
		}
	})
}

// edit makes a repeatable call that changes a message. If it never succeeds,
// the error says whether an attempt may have worked all the same.
func (w *web) edit(ctx context.Context, attempt call) error {
	var doubt error
	err := w.repeatable(ctx, func(ctx context.Context) error {
		err := attempt(ctx)
		if err != nil && classify(err) == doubtful {
			doubt = err
		}
		return err
	})
	if err != nil && doubt != nil {
		return fmt.Errorf("%w: %w", errInDoubt, doubt)
	}
	return err
}

func again(err error) error {
	if failed, ok := errors.AsType[*apiError](err); ok {
		return retry.Again(err, failed.retryAfter)
	}
	return retry.Again(err, 0)
}

// chatFailed is failed for the methods that the bot cannot do without.
func (w *web) chatFailed(method string, err error) error {
	fatal := asTokenError(err, "SLACK_BOT_TOKEN", botTokenRemedy)
	if codeOf(err) == "missing_scope" {
		fatal = botScopeError("chat:write")
	}
	if fatal != nil {
		w.deauthorize(fatal)
		return fatal
	}
	return w.failed(method, err)
}

func (m message) options() slackapi.MsgOption {
	options := []slackapi.MsgOption{slackapi.MsgOptionText(m.Text, false), slackapi.MsgOptionBlocks(m.Blocks...)}
	if m.Thread != "" {
		options = append(options, slackapi.MsgOptionTS(m.Thread))
	}
	return slackapi.MsgOptionCompose(options...)
}

func (w *web) postOnce(ctx context.Context, channel string, m message) (ts string, err error) {
	err = w.unrepeatable(ctx, func(ctx context.Context) (err error) {
		_, ts, err = w.client.PostMessageContext(ctx, channel, m.options(),
			slackapi.MsgOptionDisableLinkUnfurl(), slackapi.MsgOptionDisableMediaUnfurl())
		return err
	})
	return ts, w.chatFailed("chat.postMessage", err)
}

func (w *web) postEphemeral(ctx context.Context, channel, user string, m message) error {
	return w.chatFailed("chat.postEphemeral", w.unrepeatable(ctx, func(ctx context.Context) error {
		_, err := w.client.PostEphemeralContext(ctx, channel, user, m.options())
		return err
	}))
}

func (w *web) update(ctx context.Context, channel, ts string, m message) error {
	return w.chatFailed("chat.update", w.edit(ctx, func(ctx context.Context) error {
		_, _, _, err := w.client.UpdateMessageContext(ctx, channel, ts, m.options())
		return err
	}))
}

// upload stores an image where only the bot can see it, and returns its ID.
func (w *web) upload(ctx context.Context, reply bot.Reply) (file string, err error) {
	err = w.repeatable(ctx, func(ctx context.Context) error {
		image := reply.Image
		stored, err := w.client.UploadFileContext(ctx, slackapi.UploadFileParameters{
			Filename: image.Name, Title: image.Name, AltTxt: image.Alt,
			Reader: bytes.NewReader(image.Data), FileSize: len(image.Data),
		})
		if err == nil {
			file = stored.ID
		}
		return err
	})
	return file, w.failed("upload", err)
}

// A hook is a response URL, which takes a few posts wherever the bot may be.
type hook struct {
	url   string
	posts int
}

const postsPerHook = 5

func (w *web) respond(ctx context.Context, h *hook, m message) error {
	body, err := json.Marshal(m)
	if err != nil {
		return err
	}
	try := w.unrepeatable
	if m.Replace {
		try = w.edit
	}
	return w.failed("response URL", try(ctx, func(ctx context.Context) error {
		request, err := http.NewRequestWithContext(ctx, http.MethodPost, h.url, bytes.NewReader(body))
		if err != nil {
			return &apiError{code: "invalid_url"}
		}
		if h.posts++; h.posts > postsPerHook {
			return &apiError{code: "used_url"}
		}
		request.Header.Set("Content-Type", "application/json")
		response, err := w.transport.Do(request)
		if err != nil {
			return err
		}
		return response.Body.Close()
	}), h.url)
}
