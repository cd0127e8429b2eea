package discord

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"puzzlebot/adapters"
	"puzzlebot/adapters/internal/fakediscord"
)

const invite = "https://discord.com/oauth2/authorize?client_id=" + fakediscord.AppID +
	"&scope=bot+applications.commands&permissions=274878008320"

func (r *fixture) wantCommandReach(reach string) {
	r.t.Helper()
	command, err := r.AwaitCommand(r.ctx, "puzzle")
	r.check(err)
	want(r.t, "contexts and installs", fmt.Sprint(command.Contexts, command.IntegrationTypes), reach)
}

func TestStartRegistersCommandsAndLogsTheInvite(t *testing.T) {
	r := newFixture(t).start()
	r.wantCommandReach("[0 1 2] [0 1]")
	r.finish()
	wantIn(t, r.log.String(), invite)
	want(t, "warnings", r.log.Count("level=WARN"), 0)
}

func TestAppWithoutUserInstallsStillGetsCommands(t *testing.T) {
	r := newFixture(t)
	r.Configure(func(app *fakediscord.App) { app.UserInstalls = false })
	r.start().wantCommandReach("[0 1] [0]")
	wantIn(t, r.log.String(), "tick User Install")
}

func TestMentionsAreAnsweredWhileRegistrationHangs(t *testing.T) {
	r := newFixture(t)
	r.Inject(fakediscord.Fault{Path: "/applications/", Hang: true})
	r.launch()
	r.check(r.AwaitCalls(r.ctx, 1, http.MethodPut, "/commands"))
	r.finish()
}

func TestFailedRegistrationIsTriedAgain(t *testing.T) {
	r := newFixture(t)
	r.Inject(fakediscord.Fault{Path: "/commands", Times: 2, Status: http.StatusForbidden, Code: 50001})
	r.start().wantCommandReach("[0 1 2] [0 1]")
	want(t, "warnings", r.log.Count("could not register"), 2)
}

func TestInteractionsEndpointIsReportedAtStart(t *testing.T) {
	r := newFixture(t)
	r.Configure(func(app *fakediscord.App) { app.InteractionsEndpoint = "https://example.com/hook" })
	r.launch()
	r.awaitLog(endpointRemedy, 1)
}

func remedies(findings []adapters.Finding) string {
	var all []string
	for _, finding := range findings {
		if finding.Remedy != "" {
			all = append(all, finding.Remedy)
		}
	}
	return strings.Join(all, "\n")
}

func TestDiagnoseFindsEachFault(t *testing.T) {
	for name, c := range map[string]struct {
		fault  func(*fixture)
		remedy string
	}{
		"none":    {func(*fixture) {}, ""},
		"revoked": {(*fixture).RevokeToken, "Reset Token"},
		"endpoint": {func(r *fixture) {
			r.Configure(func(app *fakediscord.App) { app.InteractionsEndpoint = "https://example.com/hook" })
		}, "clear Interactions Endpoint URL"},
		"an Install Link without the bot": {func(r *fixture) {
			r.Configure(func(app *fakediscord.App) {
				app.InstallScopes = []string{"applications.commands"}
				app.InstallPermissions = 0
			})
		}, "Default Install Settings and Guild Install, add the scope bot, View Channels, Send Messages,"},
		"an Install Link without a permission": {func(r *fixture) {
			r.Configure(func(app *fakediscord.App) { app.InstallPermissions &^= fakediscord.AttachFiles })
		}, "Guild Install, add Attach Files"},
		"no Install Link": {
			func(r *fixture) { r.Configure(func(app *fakediscord.App) { app.InstallScopes = nil }) },
			"",
		},
		"unreachable": {func(r *fixture) {
			r.Inject(fakediscord.Fault{Status: http.StatusBadGateway, HTML: true})
		}, "DISCORD_API_URL"},
		"not Discord": {func(r *fixture) {
			r.Inject(fakediscord.Fault{Status: http.StatusOK, HTML: true})
		}, "DISCORD_API_URL"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newFixture(t).start()
			r.finish()
			c.fault(r)
			findings := r.build().Diagnose(r.ctx)
			r.checkNoSecrets(fmt.Sprint(findings))
			wantIn(t, remedies(findings), c.remedy)
			want(t, "all well", remedies(findings) == "", c.remedy == "")
		})
	}
}

func TestDiagnoseBeforeTheFirstStartChangesNothing(t *testing.T) {
	r := newFixture(t)
	findings := r.build().Diagnose(r.ctx)
	wantIn(t, fmt.Sprint(findings), "belongs to the bot puzzlebot", "/puzzle is not registered", invite)
	wantIn(t, remedies(findings), "puzzlebot serve")
	want(t, "calls that only read", len(r.Calls(http.MethodGet, "")), len(r.Calls("", "")))
	want(t, "connections", r.Traffic().Connections, 0)
}

func TestDiagnoseChannelSaysWhetherItTakesPosts(t *testing.T) {
	r := newFixture(t)
	r.SetKind("2", fakediscord.Forum, "")
	r.SetKind("3", fakediscord.Category, "")
	r.Deny("4", fakediscord.SendMessages)
	r.SetKind("5", fakediscord.Thread, "4")
	r.Deny("6", fakediscord.ViewChannel|fakediscord.SendInThreads)
	r.Deny("7", fakediscord.SendInThreads)
	r.SetKind("8", fakediscord.Thread, "7")
	r.Inject(fakediscord.Fault{Path: "/channels/9", Status: http.StatusNotFound, Code: 10003})
	r.Place("10", "66")
	r.Inject(fakediscord.Fault{Path: "/guilds/66", Status: http.StatusNotFound})
	a := r.build()
	for channel, c := range map[string]struct{ fact, remedy string }{
		"1":        {"takes posts", ""},
		"2":        {"is a forum", "text channel"},
		"3":        {"takes no posts", "text channel"},
		"4":        {"does not let the bot post", "Send Messages"},
		"5":        {"takes posts", ""},
		"6":        {"Missing Access", "View Channel"},
		"8":        {"does not let the bot post", "Send Messages in Threads"},
		"9":        {"cannot be looked up", "Copy Channel ID"},
		"10":       {"unchecked", ""},
		"#general": {"not a Discord channel ID", "Copy Channel ID"},
	} {
		finding := a.DiagnoseChannel(r.ctx, channel)
		wantIn(t, finding.Fact, "the daily channel "+channel+" ", c.fact)
		wantIn(t, finding.Remedy, c.remedy)
		want(t, "all well with "+channel, finding.Remedy == "", c.remedy == "")
	}
	want(t, "calls that only read", len(r.Calls(http.MethodGet, "")), len(r.Calls("", "")))
}
