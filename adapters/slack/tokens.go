package slack

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"puzzlebot/adapters"
)

// An identity is who Slack takes the bot token for.
type identity struct {
	user, userName string
	team, teamName string
	// scopes is empty if the server did not list them.
	scopes []string
}

// lacks returns those of the scopes that the token is known not to have.
func (id identity) lacks(scopes ...string) []string {
	return slices.DeleteFunc(scopes, func(scope string) bool {
		return len(id.scopes) == 0 || slices.Contains(id.scopes, scope)
	})
}

// identify tests the bot token.
func (w *web) identify(ctx context.Context) (identity, error) {
	// auth.test accepts these two kinds, and the first would post as a person.
	if token := w.settings.BotToken; strings.HasPrefix(token, "xoxp-") || strings.HasPrefix(token, "xapp-") {
		return identity{}, &tokenError{fact: "SLACK_BOT_TOKEN is not a bot token", remedy: botTokenRemedy}
	}
	ctx, cancel := context.WithTimeout(ctx, w.timings.check)
	defer cancel()
	auth, err := w.client.AuthTestContext(ctx)
	if err != nil {
		return identity{}, cmp.Or(asTokenError(err, "SLACK_BOT_TOKEN", botTokenRemedy), w.failed("auth.test", err))
	}
	scopes := strings.Fields(strings.ReplaceAll(auth.Header.Get("X-OAuth-Scopes"), ",", " "))
	return identity{user: auth.UserID, userName: auth.User, team: auth.TeamID, teamName: auth.Team, scopes: scopes}, nil
}

// socketURL spends the app token on the address of one connection, which is a secret.
func (w *web) socketURL(ctx context.Context) (string, error) {
	_, url, err := w.client.StartSocketModeContext(ctx)
	if codeOf(err) == "missing_scope" {
		return "", &tokenError{"SLACK_APP_TOKEN lacks the scope connections:write", appTokenRemedy, err}
	}
	return url, cmp.Or(asTokenError(err, "SLACK_APP_TOKEN", appTokenRemedy), w.failed("apps.connections.open", err))
}

// Diagnose tests both tokens and the bot's scopes. It opens no socket, which
// would take requests away from a bot that is running.
func (a *Adapter) Diagnose(ctx context.Context) []adapters.Finding {
	defer a.web.transport.CloseIdleConnections()
	return append(a.diagnoseBotToken(ctx), a.diagnoseAppToken(ctx))
}

func (a *Adapter) diagnoseBotToken(ctx context.Context) []adapters.Finding {
	self, err := a.web.identify(ctx)
	if err != nil {
		return []adapters.Finding{failedCheck("SLACK_BOT_TOKEN", err)}
	}
	findings := []adapters.Finding{{Fact: fmt.Sprintf("SLACK_BOT_TOKEN is valid, for @%s in %s", self.userName, self.teamName)}}
	missing := self.lacks(append(requiredScopes(), uploadScope)...)
	for _, scope := range missing {
		findings = append(findings, failedCheck("SLACK_BOT_TOKEN", botScopeError(scope)))
	}
	switch {
	case len(self.scopes) == 0:
		findings = append(findings, adapters.Finding{Fact: "the server does not list the bot's scopes, so they are unchecked"})
	case len(missing) == 0:
		findings = append(findings, adapters.Finding{Fact: "the bot has every scope that it uses"})
	}
	return findings
}

func (a *Adapter) diagnoseAppToken(ctx context.Context) adapters.Finding {
	ctx, cancel := context.WithTimeout(ctx, a.timings.check)
	defer cancel()
	if _, err := a.web.socketURL(ctx); err != nil {
		return failedCheck("SLACK_APP_TOKEN", err)
	}
	return adapters.Finding{Fact: "SLACK_APP_TOKEN is valid and may open Socket Mode connections"}
}

func failedCheck(variable string, err error) adapters.Finding {
	if rejected, ok := errors.AsType[*tokenError](err); ok {
		return adapters.Finding{Fact: rejected.fact, Remedy: rejected.remedy}
	}
	return adapters.Finding{
		Fact:   fmt.Sprintf("%s could not be checked: %v", variable, err),
		Remedy: "check the network, any proxy and SLACK_API_URL, and try again",
	}
}
