package discord

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"puzzlebot/adapters"
	"puzzlebot/adapters/internal/fakediscord"
)

const invite = "https://discord.com/oauth2/authorize?client_id=" + fakediscord.AppID + "&scope=bot+applications.commands&permissions=274878024704"

func (r *rig) wantCommandReach(reach string) {
	r.t.Helper()
	command, err := r.AwaitCommand(r.ctx, "puzzle")
	r.check(err)
	want(r.t, "contexts and installs", fmt.Sprint(command.Contexts, command.IntegrationTypes), reach)
}

func TestStartRegistersCommandsAndLogsTheInvite(t *testing.T) {
	r := newRig(t).start()
	r.wantCommandReach("[0 1 2] [0 1]")
	r.finish()
	wantIn(t, r.log.String(), invite)
	want(t, "warnings", r.log.Count("level=WARN"), 0)
}

func TestAppWithoutUserInstallsStillGetsCommands(t *testing.T) {
	r := newRig(t)
	r.Configure(func(app *fakediscord.App) { app.UserInstalls = false })
	r.start().wantCommandReach("[0 1] [0]")
	wantIn(t, r.log.String(), "tick User Install")
}

func TestMentionsAreAnsweredWhileRegistrationHangs(t *testing.T) {
	r := newRig(t)
	r.Inject(fakediscord.Fault{Path: "/applications/", Hang: true})
	r.launch()
	r.check(r.AwaitCalls(r.ctx, 1, http.MethodPut, "/commands"))
	r.finish()
}

func TestFailedRegistrationIsTriedAgain(t *testing.T) {
	r := newRig(t)
	r.Inject(fakediscord.Fault{Path: "/commands", Times: 2, Status: http.StatusForbidden, Code: 50001})
	r.start().wantCommandReach("[0 1 2] [0 1]")
	want(t, "warnings", r.log.Count("could not register"), 2)
}

func TestInteractionsEndpointIsReportedAtStart(t *testing.T) {
	r := newRig(t)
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
		spoil  func(*rig)
		remedy string
	}{
		"none":    {func(*rig) {}, ""},
		"revoked": {(*rig).RevokeToken, "Reset Token"},
		"endpoint": {func(r *rig) {
			r.Configure(func(app *fakediscord.App) { app.InteractionsEndpoint = "https://example.com/hook" })
		}, "clear Interactions Endpoint URL"},
		"unreachable": {func(r *rig) {
			r.Inject(fakediscord.Fault{Status: http.StatusBadGateway, HTML: true})
		}, "DISCORD_API_URL"},
		"not Discord": {func(r *rig) {
			r.Inject(fakediscord.Fault{Status: http.StatusOK, HTML: true})
		}, "DISCORD_API_URL"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t).start()
			r.finish()
			c.spoil(r)
			findings := r.build().Diagnose(r.ctx)
			r.checkDiscreet(fmt.Sprint(findings))
			wantIn(t, remedies(findings), c.remedy)
			want(t, "all well", remedies(findings) == "", c.remedy == "")
		})
	}
}

func TestDiagnoseBeforeTheFirstStartChangesNothing(t *testing.T) {
	r := newRig(t)
	findings := r.build().Diagnose(r.ctx)
	wantIn(t, fmt.Sprint(findings), "belongs to the bot puzzlebot", "/puzzle is not registered", invite)
	wantIn(t, remedies(findings), "puzzlebot serve")
	want(t, "calls that only read", len(r.Calls(http.MethodGet, "")), len(r.Calls("", "")))
	want(t, "connections", r.Traffic().Connections, 0)
}
