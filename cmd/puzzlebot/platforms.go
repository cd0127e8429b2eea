package main

import (
	"context"

	"puzzlebot/adapters"
	"puzzlebot/adapters/discord"
	"puzzlebot/adapters/slack"
	"puzzlebot/bot"
	"puzzlebot/config"
)

// An adapter is what the Discord and Slack adapters have in common.
type adapter interface {
	Run(ctx context.Context) error
	State() adapters.State
	Diagnose(ctx context.Context) []adapters.Finding
	Community(ctx context.Context, channel string) (string, error)
	Post(ctx context.Context, channel, key string, reply bot.Reply) error
}

// A platform is an adapter with the channels in which it posts the daily puzzle.
type platform struct {
	adapter
	name          string
	dailyChannels []string
}

// newPlatforms returns those that have tokens.
func newPlatforms(settings config.Config, host adapters.Host) (platforms []platform) {
	if s := settings.Discord; s != nil {
		platforms = append(platforms, platform{name: "discord", adapter: discord.New(discord.Settings{Token: s.Token, APIURL: s.APIURL}, host)})
	}
	if s := settings.Slack; s != nil {
		adapter := slack.New(slack.Settings{BotToken: s.BotToken, AppToken: s.AppToken, APIURL: s.APIURL}, host)
		platforms = append(platforms, platform{name: "slack", adapter: adapter})
	}
	for i, p := range platforms {
		for _, channel := range settings.DailyChannels {
			if channel.Platform == p.name {
				platforms[i].dailyChannels = append(platforms[i].dailyChannels, channel.ID)
			}
		}
	}
	return platforms
}

func noticeboards(platforms []platform) (boards []bot.Noticeboard) {
	for _, p := range platforms {
		for _, channel := range p.dailyChannels {
			boards = append(boards, bot.Noticeboard{Platform: p.name, Channel: channel, Community: p.Community, Post: p.Post})
		}
	}
	return boards
}
