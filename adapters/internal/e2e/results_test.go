package e2e

import (
	"testing"
	"time"

	"puzzlebot/adapters/internal/fakechat"
	"puzzlebot/adapters/internal/fakediscord"
	"puzzlebot/adapters/internal/fakeslack"
)

// zoneBehind is a day or more behind Kiritimati, and its day does not turn within the hour.
func zoneBehind() string {
	if time.Now().UTC().Hour() == 10 {
		return "PUZZLEBOT_TIMEZONE=Etc/GMT+12"
	}
	return "PUZZLEBOT_TIMEZONE=Etc/GMT+11"
}

func (r *room) killAndStart() {
	r.Helper()
	if err := r.server.cmd.Process.Kill(); err != nil {
		r.Fatal(err)
	}
	r.server.awaitExit()
	r.start()
}

// above returns the ID of the message that another replies to, or in whose thread it is.
func (r *room) above(message fakechat.Message) string {
	if fake, ok := r.fake.(*fakediscord.Server); ok {
		return fake.Details(message).ReplyTo
	}
	return r.fake.(*fakeslack.Server).Thread(message)
}

func TestThePostIsCountedAndAnsweredAfterAKill(t *testing.T) {
	for name, channel := range map[string]string{"discord": "3001", "slack": "C3001"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRoom(t, name, zoneBehind(), "PUZZLEBOT_DAILY_CHANNELS="+name+":"+channel).as("1001", "@everyone")
			r.person.Admin = true
			if fake, ok := r.fake.(*fakediscord.Server); ok {
				fake.Place(channel, r.person.Community)
			}
			r.start()
			post := r.must(r.fake.AwaitPost(r.ctx, r.person.Channel))
			r.server.awaitLog("posted the daily puzzle")
			game := r.press(post, "Play")
			r.press(game, r.solution(game)...)
			r.as("1002", "second").command("daily")
			question := r.expect(r.command("settings remove @user-1002"), private, "Take second off")
			r.expect(r.press(question, "Remove"), private, "second is off")

			r.killAndStart()
			counted := r.must(r.fake.AwaitEdit(r.ctx, post))
			if counted.Text != post.Text || counted.Buttons[0][0].Label != "Play (1 solved)" {
				t.Errorf("the post went from %+v to %+v", post, counted)
			}

			r.expect(r.command("settings zone Pacific/Kiritimati"), private, "Settings saved") // which ends the day
			results := r.must(r.fake.AwaitPost(r.ctx, r.person.Channel))
			r.expect(results, public, "Results for", "everyone", "1 player solved it.\nThis server's streak: 1 day.")
			if r.above(results) != post.ID {
				t.Errorf("the results are under %q, want %q", r.above(results), post.ID)
			}
			r.expect(r.must(r.fake.AwaitPost(r.ctx, r.person.Channel)), public, "Daily puzzle for")
			r.expect(r.press(results, "Best solution"), private, "The solution is still hidden")
			r.server.stop()
		})
	}
}

func TestASlackAppWithTheFirstManifestPicksWhomToRemove(t *testing.T) {
	t.Parallel()
	r := newRoom(t, "slack")
	r.fake.(*fakeslack.Server).LeaveCommandsUnescaped()
	r.person.Admin = true
	r.start()
	r.as("1002", "Ada Lovelace").command("daily")
	question := r.expect(r.command("settings remove @ada.lovelace"), private, "Who should come off")
	r.expect(r.press(question, "Ada Lovelace", "Remove", "Undo"), private, "Ada Lovelace is on")
	r.server.stop()
}
