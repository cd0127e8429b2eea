package slack

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	slackapi "github.com/slack-go/slack"

	"puzzlebot/adapters/internal/download"
	"puzzlebot/adapters/internal/lenient"
	"puzzlebot/adapters/internal/redact"
	"puzzlebot/adapters/internal/retry"
	"puzzlebot/adapters/internal/upload"
)

// web is the Web API, with retries that never post twice and errors that hold no secret.
type web struct {
	settings  Settings
	timings   timings
	root      string
	transport *transport
	client    *slackapi.Client
	// downloads has its own connections, and its own limit on size.
	downloads *download.Client

	// authorized ends, with the cause, when Slack will take no post with the bot token.
	authorized  context.Context
	deauthorize context.CancelCauseFunc
}

func newWeb(settings Settings, t timings) *web {
	w := &web{settings: settings, timings: t, transport: newTransport()}
	w.root = strings.TrimRight(cmp.Or(settings.APIURL, slackapi.APIURL), "/") + "/"
	w.downloads = download.New(download.Options{Hosts: fileHosts(), APIURL: settings.APIURL, Token: settings.BotToken})
	w.client = slackapi.New(settings.BotToken,
		slackapi.OptionAppLevelToken(settings.AppToken),
		slackapi.OptionAPIURL(w.root),
		slackapi.OptionHTTPClient(w.transport))
	w.authorized, w.deauthorize = context.WithCancelCause(context.Background())
	return w
}

// failed words the error of a call, if there is one.
func (w *web) failed(call string, err error) error { return w.failedToShow(call, err, "") }

// failedToShow is failed for a call that sent text, which stays out of the error.
func (w *web) failedToShow(call string, err error, text string, secrets ...string) error {
	if err == nil {
		return nil
	}
	secrets = append(secrets, w.settings.BotToken, w.settings.AppToken)
	return fmt.Errorf("%s: %w%s", call, redact.Error(err, secrets...), details(err, text, secrets))
}

// get calls a method that returns messages or files, and reads them as events are
// read. slack-go would fail the call for one block that it does not know.
func get[T any](ctx context.Context, w *web, method string, arguments url.Values) (result T, err error) {
	form := strings.NewReader(arguments.Encode())
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, w.root+method, form)
	if err != nil {
		return result, w.failed(method, err)
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("Authorization", "Bearer "+w.settings.BotToken)
	response, err := w.transport.Do(request)
	if err != nil {
		return result, w.failed(method, err)
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return lenient.Decode[T](body), err
}

// A call is one attempt at a request.
type call func(context.Context) error

// idempotent makes a call that does no harm if it works twice.
func (w *web) idempotent(ctx context.Context, attempt call) error {
	return w.timings.calls.Do(ctx, func(ctx context.Context) error {
		err := attempt(ctx)
		if err != nil && classify(err) != refused {
			return retryable(err)
		}
		return err
	})
}

// atMostOnce makes a call that creates a message. Slack has no key by which
// to drop a repeat, so it is retried only while it has certainly done nothing.
func (w *web) atMostOnce(ctx context.Context, attempt call) error {
	return w.timings.calls.Do(ctx, func(ctx context.Context) error {
		err := attempt(ctx)
		switch {
		case err == nil || classify(err) == refused:
			return err
		case classify(err) == temporary:
			return retryable(err)
		default:
			return fmt.Errorf("%w: %w", errUnconfirmed, err)
		}
	})
}

// edit makes an idempotent call that changes a message. If it never succeeds,
// the error says whether an attempt may have worked all the same.
func (w *web) edit(ctx context.Context, attempt call) error {
	var unknown error
	err := w.idempotent(ctx, func(ctx context.Context) error {
		err := attempt(ctx)
		if err != nil && classify(err) == unconfirmed {
			unknown = err
		}
		return err
	})
	if err != nil && unknown != nil {
		return fmt.Errorf("%w: %w", errUnconfirmed, unknown)
	}
	return err
}

func retryable(err error) error {
	if failed, ok := errors.AsType[*apiError](err); ok {
		return retry.Again(err, failed.retryAfter)
	}
	return retry.Again(err, 0)
}

// chatFailed is failed for the methods that the bot cannot do without.
func (w *web) chatFailed(method string, m message, err error) error {
	fatal := asTokenError(err, "SLACK_BOT_TOKEN", botTokenRemedy)
	if lacksChatScope(err) {
		fatal = botScopeError("chat:write")
	}
	if fatal != nil {
		w.deauthorize(fatal)
		return fatal
	}
	return w.failedToShow(method, err, m.Text)
}

func (m message) options() slackapi.MsgOption {
	options := []slackapi.MsgOption{slackapi.MsgOptionText(m.Text, false), slackapi.MsgOptionBlocks(m.Blocks...)}
	if m.Thread != "" {
		options = append(options, slackapi.MsgOptionTS(m.Thread))
	}
	return slackapi.MsgOptionCompose(options...)
}

func (w *web) postOnce(ctx context.Context, channel string, m message) (ts string, err error) {
	err = w.atMostOnce(ctx, func(ctx context.Context) (err error) {
		_, ts, err = w.client.PostMessageContext(ctx, channel, m.options(),
			slackapi.MsgOptionDisableLinkUnfurl(), slackapi.MsgOptionDisableMediaUnfurl())
		return err
	})
	return ts, w.chatFailed("chat.postMessage", m, err)
}

func (w *web) postEphemeral(ctx context.Context, channel, user string, m message) error {
	err := w.atMostOnce(ctx, func(ctx context.Context) error {
		_, err := w.client.PostEphemeralContext(ctx, channel, user, m.options())
		return err
	})
	return w.chatFailed("chat.postEphemeral", m, err)
}

func (w *web) update(ctx context.Context, channel, ts string, m message) error {
	attempt := func(ctx context.Context) error {
		_, _, _, err := w.client.UpdateMessageContext(ctx, channel, ts, m.options())
		return err
	}
	err := w.edit(ctx, attempt)
	if codeOf(err) == "block_mismatch" { // only rich text can replace rich text
		m = m.inRichText()
		err = w.edit(ctx, attempt)
	}
	return w.chatFailed("chat.update", m, err)
}

// upload stores a file and returns its ID. With no channel only the bot can see
// it, and so a second copy does no harm.
func (w *web) upload(ctx context.Context, f *upload.File, channel, thread string) (id string, err error) {
	try := w.idempotent
	if channel != "" {
		try = w.atMostOnce
	}
	err = try(ctx, func(ctx context.Context) error {
		stored, err := w.client.UploadFileContext(ctx, slackapi.UploadFileParameters{
			Filename: f.Name, Title: f.Name, AltTxt: f.Alt, Reader: bytes.NewReader(f.Data), FileSize: len(f.Data),
			Channel: channel, ThreadTimestamp: thread,
		})
		if err == nil {
			id = stored.ID
		}
		return err
	})
	return id, w.failedToShow("upload", err, f.Alt)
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
	try := w.atMostOnce
	if m.Replace {
		try = w.edit
	}
	err = try(ctx, func(ctx context.Context) error {
		request, err := http.NewRequestWithContext(ctx, http.MethodPost, h.url, bytes.NewReader(body))
		if err != nil {
			return &apiError{code: "invalid_url"}
		}
		h.posts++
		if h.posts > postsPerHook {
			return &apiError{code: "used_url"}
		}
		request.Header.Set("Content-Type", "application/json")
		response, err := w.transport.Do(request)
		if err != nil {
			return err
		}
		return response.Body.Close()
	})
	return w.failedToShow("response URL", err, m.Text, h.url)
}
