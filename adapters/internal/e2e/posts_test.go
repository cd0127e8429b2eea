package e2e

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"puzzlebot/adapters/internal/fakechat"
	"puzzlebot/adapters/internal/fakediscord"
	"puzzlebot/adapters/sqlstore"
	"puzzlebot/bot/store"
)

// BenchmarkDailyPosts has every server's post fall due together on Discord, which
// takes 40 a second. Meanwhile people send 20 questions a second, a tenth of
// them as mentions, whose answers share Discord's limit with the posts.
func BenchmarkDailyPosts(b *testing.B) {
	for _, servers := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(servers), func(b *testing.B) {
			for b.Loop() {
				postToAll(b, servers)
			}
		})
	}
}

func postToAll(b *testing.B, servers int) {
	b.Helper()
	c := newCrowd(b, "discord")
	dir := b.TempDir()
	fake := c.fake.(*fakediscord.Server)
	channels := chooseChannels(b, fake, dir, servers)
	ctx, cancel := context.WithTimeout(b.Context(), timeout+time.Duration(servers)*time.Second/20)
	defer cancel()
	began := time.Now()
	s := serve(b, dir, append(fake.Env(), zoneAtNoon())...)
	if err := fake.AwaitConnected(ctx); err != nil {
		b.Fatal(err)
	}

	var asking sync.WaitGroup
	asking.Go(func() {
		results := paced(servers/2, 50*time.Millisecond, func(i int) (fakechat.Message, error) {
			how := fake.Command
			if i%10 == 0 {
				how = fake.Mention
			}
			return fakechat.Message{}, c.ask(ctx, how, newcomer(i), i)
		})
		b.ReportMetric(percentile(results, 50), "p50-ms")
		b.ReportMetric(percentile(results, 99), "p99-ms")
		requireAnswers(b, results)
	})
	for _, channel := range channels {
		// The posts come in any order, so one may take longer than the fake waits at a time.
		_, err := fake.AwaitPost(ctx, channel)
		for err != nil && ctx.Err() == nil {
			_, err = fake.AwaitPost(ctx, channel)
		}
		if err != nil {
			b.Error(err)
			break
		}
	}
	b.ReportMetric(time.Since(began).Seconds(), "posting-s")
	asking.Wait()
	s.reportUsage(b)
	s.stop()

	// Discord would hide a repeat, so the posts are counted where they are sent.
	sent := strings.Count(s.logged(), "posted the daily puzzle")
	failed := strings.Count(s.logged(), "the daily post failed")
	if sent != servers || failed > 0 || fake.GlobalRefusals() > 0 {
		b.Errorf("%d posts to %d servers, with %d failures and %d calls over the limit",
			sent, servers, failed, fake.GlobalRefusals())
	}
}

// chooseChannels stores a daily channel for each of some servers, in the data folder of a program run in dir.
func chooseChannels(b *testing.B, fake *fakediscord.Server, dir string, servers int) (channels []string) {
	b.Helper()
	db := sqlstore.New(sqlstore.Settings{DataDir: filepath.Join(dir, "data")}, nil)
	defer db.Close()
	for i := range servers {
		server := store.Community{Platform: "discord", ID: fmt.Sprint(100_000 + i)}
		channel := fmt.Sprint(200_000 + i)
		fake.Place(channel, server.ID)
		choose := func(s *store.Settings) { s.PostChannel = channel }
		if _, err := db.UpdateSettings(b.Context(), server, choose); err != nil {
			b.Fatal(err)
		}
		channels = append(channels, channel)
	}
	return channels
}
