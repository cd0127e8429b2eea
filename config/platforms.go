package config

import (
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

func (l *loader) loadPlatforms() {
	discord := l.loadDiscord()
	slack := l.loadSlack()
	if !discord && !slack {
		l.failf("no platform has a token: set DISCORD_TOKEN, or SLACK_BOT_TOKEN and SLACK_APP_TOKEN, " +
			"in the environment or in .env (`puzzlebot chat` needs none)")
	}
	hasToken := map[string]bool{"discord": discord, "slack": slack}
	for _, channel := range decode[dailyEnv](l).Channels {
		if hasToken[channel.Platform] {
			l.DailyChannels = append(l.DailyChannels, channel)
			continue
		}
		l.Warnings = append(l.Warnings, fmt.Sprintf(
			"PUZZLEBOT_DAILY_CHANNELS names %s:%s, which gets no post because that platform has no token",
			channel.Platform, channel.ID))
	}
}

func (l *loader) loadDiscord() (wanted bool) {
	name := "DISCORD_TOKEN"
	if !l.hasSecret(name) {
		return false
	}
	env := decode[discordEnv](l)
	token := secret(l, name, env.Token, env.TokenFile)
	switch {
	case strings.HasPrefix(token, "xoxb-"), strings.HasPrefix(token, "xapp-"):
		if env.TokenFile != "" {
			name += "_FILE"
		}
		l.failf("%s holds a Slack token; it needs the one from the Bot page of Discord's Developer Portal", name)
	case token != "" && env.APIURL != "":
		l.Discord = &Discord{Token: token, APIURL: string(env.APIURL)}
	}
	return true
}

// loadSlack leaves a single token of the wrong kind for Slack to refuse, which
// stops only that platform.
func (l *loader) loadSlack() (wanted bool) {
	hasBot := l.hasSecret("SLACK_BOT_TOKEN")
	hasApp := l.hasSecret("SLACK_APP_TOKEN")
	if !hasBot && !hasApp {
		return false
	}
	env := decode[slackEnv](l)
	bot := secret(l, "SLACK_BOT_TOKEN", env.BotToken, env.BotTokenFile)
	app := secret(l, "SLACK_APP_TOKEN", env.AppToken, env.AppTokenFile)
	botIsApp := strings.HasPrefix(bot, "xapp-")
	appIsBot := strings.HasPrefix(app, "xoxb-")
	switch {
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
	case bot != "" && app != "" && env.APIURL != "":
		l.Slack = &Slack{BotToken: bot, AppToken: app, APIURL: string(env.APIURL) + "/"}
	}
	return true
}

var (
	channelEntry = regexp.MustCompile(`^(?:(?i:discord):\d+|(?i:slack):[A-Z][A-Z\d]+)$`)
	looseColon   = regexp.MustCompile(`\s*:\s*`)
)

type channelList []Channel

func (c *channelList) Decode(text string) error {
	separator := func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }
	for i, entry := range strings.FieldsFunc(looseColon.ReplaceAllString(text, ":"), separator) {
		entry = tidy(entry)
		if !channelEntry.MatchString(entry) {
			return fmt.Errorf("must list platforms with channel IDs, not names, such as discord:123,slack:C456; entry %d is not one", i+1)
		}
		platform, id, _ := strings.Cut(entry, ":")
		if channel := (Channel{strings.ToLower(platform), id}); !slices.Contains(*c, channel) {
			*c = append(*c, channel)
		}
	}
	return nil
}
