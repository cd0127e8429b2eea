package sqlstore

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"puzzlebot/bot/store"
)

// One attempt is played on the real program, which is killed at some point in a
// stream of moves and started again.
func TestKillLosesNoMoveThatWasShown(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the program")
	}
	program := filepath.Join(t.TempDir(), "puzzlebot.exe")
	build := exec.CommandContext(t.Context(), "go", "build", "-o", program, "puzzlebot/cmd/puzzlebot")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	onEach(t, func(t *testing.T, settings Settings) {
		kills := 10
		if os.Getenv("PUZZLEBOT_LONG_TESTS") == "1" && !strings.HasSuffix(t.Name(), "PgBouncer") {
			kills = 100
		}
		zone, today := farFromMidnight()
		s := newStore(t, settings)
		_, err := s.AddBoard(t.Context(), store.Daily.On(today), board())
		check(t, err)
		check(t, s.Close())

		rng := rand.New(rand.NewPCG(1, 2))
		shown := 0
		interrupted := 0
		for range kills {
			chat := exec.CommandContext(t.Context(), program, "chat")
			chat.Dir = t.TempDir()
			chat.Stderr = t.Output()
			chat.Env = append(os.Environ(), "PUZZLEBOT_TIMEZONE="+zone,
				"PUZZLEBOT_DATA_DIR="+settings.DataDir, "PUZZLEBOT_DATABASE_URL="+settings.DatabaseURL)
			counts := playUntilKilled(t, chat, 1+rng.IntN(4), time.Duration(rng.IntN(2000))*time.Microsecond)
			// One move may have been committed and not yet shown.
			if resumed := counts[0]; resumed != shown && resumed != shown+1 {
				t.Fatalf("resumed at move %d after showing %d", resumed, shown)
			}
			shown = counts[len(counts)-1]
			if !chat.ProcessState.Success() {
				interrupted++
			}
		}
		t.Logf("%d of %d runs were killed before their end", interrupted, kills)
		if interrupted == 0 {
			t.Error("nothing was tested")
		}
		same(t, "the remedy", newStore(t, settings).Diagnose(t.Context())[0].Remedy, "")
	})
}

// playUntilKilled kills chat a little after it has shown some moves, and
// returns every count of moves that it printed.
func playUntilKilled(t *testing.T, chat *exec.Cmd, moves int, delay time.Duration) (counts []int) {
	// Tile 1 slides to and fro, which never solves the board.
	chat.Stdin = strings.NewReader("daily\n" + strings.Repeat("1\n", moves+20))
	output, err := chat.StdoutPipe()
	check(t, err)
	check(t, chat.Start())
	defer chat.Wait() //nolint:errcheck // it is killed
	stuck := time.AfterFunc(time.Minute, func() { _ = chat.Process.Kill() })
	defer stuck.Stop()

	lines := bufio.NewScanner(output)
	for lines.Scan() {
		var count int
		if _, err := fmt.Sscanf(lines.Text(), "Moves: %d", &count); err == nil {
			counts = append(counts, count)
			if len(counts) == moves+1 {
				stuck.Reset(delay)
			}
		}
	}
	check(t, lines.Err())
	if len(counts) <= moves {
		t.Fatalf("the program showed only moves %v", counts)
	}
	return counts
}

// farFromMidnight picks a zone in which the day will not turn during the test.
func farFromMidnight() (zone string, today store.Day) {
	now := time.Now().UTC()
	zone = "UTC"
	if now.Hour() < 6 || now.Hour() >= 18 {
		now = now.Add(12 * time.Hour)
		zone = "Etc/GMT-12"
	}
	return zone, store.Day(now.Unix() / (24 * 60 * 60))
}
