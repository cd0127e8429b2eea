package config

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Discord is how to reach Discord. APIURL has no slash at the end.
type Discord struct {
	Token, APIURL string
}

// Slack is how to reach Slack. APIURL ends in a slash.
type Slack struct {
	BotToken, AppToken, APIURL string
}

// A Channel gets the daily post.
type Channel struct {
	Platform string // "discord" or "slack"
	ID       string
}

const (
	botTokenHelp = "the Bot User OAuth Token (xoxb-...) from the app's OAuth & Permissions page"
	appTokenHelp = "an app-level token (xapp-...) with connections:write from the app's Basic Information page"
)

func (l *loader) loadPlatforms(v variables) {
	discord, slack := l.loadDiscord(v), l.loadSlack(v)
	if !discord && !slack {
		l.failf("no platform has a token: set DISCORD_TOKEN, or SLACK_BOT_TOKEN and SLACK_APP_TOKEN, " +
			"in the environment or in .env (`puzzlebot chat` needs none)")
	}
	for _, channel := range check(l, v.DailyChannels, parseChannels) {
		if channel.Platform == "discord" && discord || channel.Platform == "slack" && slack {
			l.DailyChannels = append(l.DailyChannels, channel)
			continue
		}
		l.Warnings = append(l.Warnings, fmt.Sprintf("%s names %s:%s, which gets no post because that platform has no token",
			v.DailyChannels.name, channel.Platform, channel.ID))
	}
}

func (l *loader) loadDiscord(v variables) (wanted bool) {
	token, wanted := secret(l, v.DiscordToken, v.DiscordTokenFile, parseDiscordToken)
	if !wanted {
		return false
	}
	if api := check(l, v.DiscordAPIURL, parseBaseURL); token != "" && api != "" {
		l.Discord = &Discord{Token: token, APIURL: api}
	}
	return true
}

// loadSlack leaves a single token of the wrong kind for Slack to refuse, which
// stops only that platform.
func (l *loader) loadSlack(v variables) (wanted bool) {
	bot, hasBot := secret(l, v.SlackBotToken, v.SlackBotTokenFile, parseToken)
	app, hasApp := secret(l, v.SlackAppToken, v.SlackAppTokenFile, parseToken)
	botIsApp, appIsBot := strings.HasPrefix(bot, "xapp-"), strings.HasPrefix(app, "xoxb-")
	switch {
	case !hasBot && !hasApp:
		return false
	case botIsApp && appIsBot:
		l.failf("SLACK_BOT_TOKEN and SLACK_APP_TOKEN are swapped: SLACK_BOT_TOKEN needs the token that starts with xoxb-, " +
			"and SLACK_APP_TOKEN the one that starts with xapp-")
	case botIsApp && !hasApp:
		l.failf("SLACK_BOT_TOKEN holds the token that belongs in SLACK_APP_TOKEN (xapp-...); it needs %s", botTokenHelp)
	case appIsBot && !hasBot:
		l.failf("SLACK_APP_TOKEN holds the token that belongs in SLACK_BOT_TOKEN (xoxb-...); it needs %s", appTokenHelp)
	case !hasApp:
		l.failf("SLACK_APP_TOKEN is not set: beside SLACK_BOT_TOKEN, Slack needs %s", appTokenHelp)
	case !hasBot:
		l.failf("SLACK_BOT_TOKEN is not set: beside SLACK_APP_TOKEN, Slack needs %s", botTokenHelp)
	default:
		if api := check(l, v.SlackAPIURL, parseBaseURL); bot != "" && app != "" && api != "" {
			l.Slack = &Slack{BotToken: bot, AppToken: app, APIURL: api + "/"}
		}
	}
	return true
}

var scheme = regexp.MustCompile(`^(?i:bot|bearer)[\s\pZ]+`)

// parseToken drops the scheme of an Authorization header that was copied along.
func parseToken(text string) (string, error) {
	token := tidy(scheme.ReplaceAllString(text, ""))
	stray := func(r rune) bool { return r <= ' ' || r > '~' || r == '"' || r == '\'' }
	if token == "" || strings.ContainsFunc(token, stray) {
		return "", errors.New("must hold one token and nothing else: look for a space, a quote or a line break in it")
	}
	return token, nil
}

func parseDiscordToken(text string) (string, error) {
	token, err := parseToken(text)
	if strings.HasPrefix(token, "xoxb-") || strings.HasPrefix(token, "xapp-") {
		return "", errors.New("holds a Slack token; it needs the one from the Bot page of Discord's Developer Portal")
	}
	return token, err
}

var (
	channelEntry = regexp.MustCompile(`^(?:(?i:discord):\d+|(?i:slack):[A-Z][A-Z\d]+)$`)
	looseColon   = regexp.MustCompile(`\s*:\s*`)
)

func parseChannels(text string) (channels []Channel, err error) {
	separator := func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }
	for i, entry := range strings.FieldsFunc(looseColon.ReplaceAllString(text, ":"), separator) {
		if entry = tidy(entry); !channelEntry.MatchString(entry) {
			return nil, fmt.Errorf("must list platforms with channel IDs, not names, such as discord:123,slack:C456; entry %d is not one", i+1)
		}
		platform, id, _ := strings.Cut(entry, ":")
		if channel := (Channel{strings.ToLower(platform), id}); !slices.Contains(channels, channel) {
			channels = append(channels, channel)
		}
	}
	return channels, nil
}
