package e2e

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"puzzlebot/adapters/internal/fakechat"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// zoneAtNoon keeps the day from turning during a test.
func zoneAtNoon() string {
	return fmt.Sprintf("PUZZLEBOT_TIMEZONE=Etc/GMT%+d", time.Now().UTC().Hour()-12)
}

// solution reads the board from a game's buttons.
func (r *room) solution(game fakechat.Message) (labels []string) {
	r.Helper()
	var text strings.Builder
	for _, row := range game.Buttons {
		for _, button := range row {
			text.WriteString(strings.Replace(button.Label, "·", "0", 1))
		}
	}
	contents, err := notation.Read(text.String(), notation.Hints{})
	reading, notOne := contents.One()
	if err := cmp.Or(err, notOne); err != nil {
		r.Fatal(err)
	}
	s := solver.New(solver.Options{})
	defer s.Close()
	found, err := s.Solve(r.ctx, reading.Puzzle)
	if err != nil {
		r.Fatal(err)
	}
	for _, tile := range found.Tiles {
		labels = append(labels, fmt.Sprint(tile))
	}
	return labels
}

func TestTheDailyPuzzleFromItsPostToTheLeaderboard(t *testing.T) {
	for name, channel := range map[string]string{"discord": "3001", "slack": "C3001"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			daily := "PUZZLEBOT_DAILY_CHANNELS=" + name + ":" + channel
			r := newRoom(t, name, zoneAtNoon(), daily).as("1001", "@everyone *hi*")
			r.start()
			post := r.expect(r.must(r.fake.AwaitPost(r.ctx, r.person.Channel)), public, "Daily puzzle for")
			game := r.expect(r.press(post, "Play"), private, "Daily puzzle for", "Moves: 0")
			moves := r.solution(game)
			moved := r.press(game, moves[0])
			r.expect(r.press(game, moves[0]), private, "Daily puzzle for", "Moves: 1") // a double press

			r.restart()
			r.expect(r.command("daily"), private, "Daily puzzle for", "Moves: 1")
			solved := fmt.Sprintf("Solved in %d moves", len(moves))
			end := r.expect(r.press(moved, moves[1:]...), private, solved, "on par")
			r.expect(r.press(end, "Share"), public, "@", "*hi* solved the daily puzzle", "streak 1")
			r.expect(r.command("leaderboard"), public, "Leaderboard for", "everyone *hi*")
			backup := command(t, r.dir, nil, "backup", filepath.Join(t.TempDir(), "copy.db"))
			if output, err := backup.CombinedOutput(); err != nil {
				t.Errorf("backup: %v: %s", err, output)
			}

			r.expect(r.press(r.mention("forget me"), "Continue", "Delete"), private, "All your data is deleted")
			r.expect(r.command("leaderboard all"), public, "Leaderboard for", "Nobody")
			r.server.stop()
			if strings.Contains(r.server.logged(), "posted the daily puzzle") {
				t.Error("the restart repeated the post")
			}
		})
	}
}

func TestSolvingGoesOnWithoutTheStore(t *testing.T) {
	onEachPlatform(t, func(r *room) {
		r.expect(r.command("daily"), private, "The daily puzzle is unavailable")
		r.expect(r.command("hint "+threeMoves), private, "Slide 2 up")
		r.server.awaitLog("PUZZLEBOT_DATA_DIR")
	}, "PUZZLEBOT_DATA_DIR="+filepath.Join(os.Getenv(binaryVariable), "under-a-file"))
}
