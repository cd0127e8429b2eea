package slack

import (
	"context"
	"errors"
	"fmt"

	slackapi "github.com/slack-go/slack"

	"puzzlebot/adapters"
)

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
	valid := fmt.Sprintf("SLACK_BOT_TOKEN is valid, for @%s in %s", self.userName, self.teamName)
	findings := []adapters.Finding{{Fact: valid}}
	missing := self.missing(append(requiredScopes(), uploadScope)...)
	for _, scope := range missing {
		findings = append(findings, failedCheck("SLACK_BOT_TOKEN", botScopeError(scope)))
	}
	for _, scope := range optionalScopes() {
		if self.lacks(scope.name) {
			missing = append(missing, scope.name)
			fact := fmt.Sprintf("the optional scope %s is missing; to %s, %s", scope.name, scope.purpose, scopeRemedy)
			findings = append(findings, adapters.Finding{Fact: fact})
		}
	}
	switch {
	case len(self.scopes) == 0:
		const fact = "the server does not list the bot's scopes, so they are unchecked"
		findings = append(findings, adapters.Finding{Fact: fact})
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

func failedCheck(subject string, err error) adapters.Finding {
	if rejected, ok := errors.AsType[*tokenError](err); ok {
		return adapters.Finding{Fact: rejected.fact, Remedy: rejected.remedy}
	}
	return adapters.Finding{
		Fact:   fmt.Sprintf("%s could not be checked: %v", subject, err),
		Remedy: "check the network, any proxy and SLACK_API_URL, and try again",
	}
}

// DiagnoseChannel checks, without posting, that a channel exists and takes the
// bot's posts. Where the granted scopes cannot tell, it says so and finds no fault.
func (a *Adapter) DiagnoseChannel(ctx context.Context, channel string) adapters.Finding {
	defer a.web.transport.CloseIdleConnections()
	ctx, cancel := context.WithTimeout(ctx, a.timings.check)
	defer cancel()
	subject := "the daily channel " + channel
	refusal := func(fact, code string) adapters.Finding {
		return adapters.Finding{Fact: subject + " " + fact, Remedy: remedyFor(code)}
	}
	info, err := a.web.client.GetConversationInfoContext(ctx, &slackapi.GetConversationInfoInput{ChannelID: channel})
	code := codeOf(err)
	switch {
	case code == "missing_scope":
		return adapters.Finding{Fact: subject + " is unchecked, for want of channels:read or, if it is private, groups:read; " +
			"make sure that the bot has been invited to it"}
	case code == "channel_not_found":
		return refusal("does not exist, or is private and the bot is not in it", code)
	case err != nil:
		return failedCheck(subject, a.web.failed("conversations.info", err))
	case info.IsArchived:
		return refusal("is archived", "is_archived")
	case info.IsReadOnly:
		return refusal("is read-only", "restricted_action")
	case !info.IsMember && !info.IsIM && !a.mayPostUninvited(ctx):
		return refusal("exists, but the bot is not in it", "not_in_channel")
	case restrictsPosting(info):
		return adapters.Finding{Fact: subject + " exists, but limits who may post; make sure that the bot may"}
	default:
		return adapters.Finding{Fact: subject + " exists and takes the bot's posts"}
	}
}

func restrictsPosting(channel *slackapi.Channel) bool {
	if channel.Properties == nil {
		return false
	}
	allowed := channel.Properties.PostingRestrictedTo
	return len(allowed.Type) > 0 || len(allowed.User) > 0
}

func (a *Adapter) mayPostUninvited(ctx context.Context) bool {
	self, err := a.web.identify(ctx)
	return err == nil && self.has("chat:write.public")
}
