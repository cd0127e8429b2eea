package main

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"puzzlebot": main}) }

func TestScripts(t *testing.T) {
	platforms := httptest.NewServer(http.HandlerFunc(refuseEveryToken))
	t.Cleanup(platforms.Close)
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("DISCORD_API_URL", platforms.URL+"/discord")
			env.Setenv("SLACK_API_URL", platforms.URL+"/slack")
			env.Setenv("PUZZLEBOT_HTTP_ADDR", "127.0.0.1:0")
			env.Setenv("ALIVE", platforms.Listener.Addr().String())
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

func refuseEveryToken(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	switch {
	case strings.HasPrefix(r.URL.Path, "/discord"):
		http.Error(w, `{"message": "401: Unauthorized", "code": 0}`, http.StatusUnauthorized)
	case strings.HasPrefix(r.URL.Path, "/slack"):
		_, _ = w.Write([]byte(`{"ok": false, "error": "invalid_auth"}`))
	}
}

// exits is the script command "exits STATUS PROGRAM ARGS...".
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}
