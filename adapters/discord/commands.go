package discord

import (
	"context"
	"net/http"
	"strings"
	"time"

	"github.com/bwmarrin/discordgo"

	"puzzlebot/adapters/discord/internal/markdown"
	"puzzlebot/adapters/discord/internal/rest"
	"puzzlebot/adapters/internal/retry"
)

const (
	mainCommand = "puzzle"

	// Where a command can be used.
	inServers, inBotDM, inOtherDMs = 0, 1, 2
	// To whom the app can be added.
	serverInstall, userInstall = 0, 1

	userInstallRemedy = "to use it anywhere, tick User Install on the app's Installation page in the Developer Portal, and restart"
)

// A command adds the fields that discordgo lacks.
type command struct {
	discordgo.ApplicationCommand
	Contexts         []int `json:"contexts"`
	IntegrationTypes []int `json:"integration_types"`
}

// commands lists what the bot registers. The verbs have commands of their own
// because subcommands would disable the bare /puzzle.
func commands() []discordgo.ApplicationCommand {
	const board = "A board, such as 1 0 3/4 2 5/7 8 6"
	period := optional("period", "Which games to count")
	for _, choice := range []string{"today", "week", "all"} {
		period.Choices = append(period.Choices, &discordgo.ApplicationCommandOptionChoice{Name: choice, Value: choice})
	}
	return []discordgo.ApplicationCommand{
		slash("", "Find the fewest moves for a sliding puzzle", required("grid", board+", or help")),
		slash("-play", "Play a sliding puzzle on buttons", optional("board", "A board, or easy, medium, hard or 4x4")),
		slash("-hint", "Get the best next move, privately", required("board", board)),
		slash("-check", "Check your solution", required("board", board), required("moves", "Tile numbers, or letters such as R2DLU")),
		slash("-daily", "Play today's puzzle"),
		slash("-leaderboard", "Rank this server's daily players", period),
		{Type: discordgo.MessageApplicationCommand, Name: "Solve puzzle"},
	}
}

func slash(suffix, description string, options ...*discordgo.ApplicationCommandOption) discordgo.ApplicationCommand {
	return discordgo.ApplicationCommand{
		Type: discordgo.ChatApplicationCommand, Name: mainCommand + suffix, Description: description, Options: options,
	}
}

func optional(name, description string) *discordgo.ApplicationCommandOption {
	return &discordgo.ApplicationCommandOption{Type: discordgo.ApplicationCommandOptionString, Name: name, Description: description}
}

func required(name, description string) *discordgo.ApplicationCommandOption {
	option := optional(name, description)
	option.Required = true
	return option
}

// commandText is what would be typed after /puzzle to the same effect.
func commandText(name string, options []option) string {
	var argument, moves string
	for _, option := range options { // in the order the user filled them in
		if option.Name == "moves" {
			moves = ": " + markdown.Strip(option.Value)
		} else {
			argument = markdown.Strip(option.Value)
		}
	}
	if verb, ok := strings.CutPrefix(name, mainCommand+"-"); ok {
		return strings.TrimSpace(verb + " " + argument + moves)
	}
	return argument
}

// keepRegistering tries until it succeeds or ctx ends. Mentions, direct messages
// and commands registered earlier are answered meanwhile.
func (a *Adapter) keepRegistering(ctx context.Context, appID string) {
	for pause := a.timings.register; ; pause = min(2*pause, time.Hour) {
		err := a.register(ctx, appID)
		if err == nil {
			a.log.Info("commands registered")
			return
		}
		if ctx.Err() != nil {
			return
		}
		a.log.Warn("could not register the commands", "error", err, "again_in", pause.String(),
			"remedy", "mentions and direct messages still work; if this goes on, run puzzlebot doctor")
		if !retry.Sleep(ctx, pause) {
			return
		}
	}
}

func (a *Adapter) register(ctx context.Context, appID string) error {
	ctx, cancel := context.WithTimeout(ctx, a.timings.errand)
	defer cancel()
	put := func(contexts, installs []int) error {
		var body []command
		for _, c := range commands() {
			body = append(body, command{c, contexts, installs})
		}
		return a.api.Do(ctx, rest.Call{Method: http.MethodPut, Path: commandsPath(appID), Body: body})
	}
	err := put([]int{inServers, inBotDM, inOtherDMs}, []int{serverInstall, userInstall})
	if rest.Status(err) != http.StatusBadRequest {
		return err
	}
	// Discord refuses a kind of install that the app does not have enabled.
	if err = put([]int{inServers, inBotDM}, []int{serverInstall}); err == nil {
		a.log.Warn("people cannot add the app to their own accounts", "remedy", userInstallRemedy)
	}
	return err
}

func commandsPath(appID string) string { return "/applications/" + appID + "/commands" }
