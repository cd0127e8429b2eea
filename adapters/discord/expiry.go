package discord

import (
	"sync/atomic"
	"time"

	"github.com/bwmarrin/discordgo"
)

const (
	// tokenLife is how long the answer to an interaction can be edited.
	tokenLife = 15 * time.Minute
	// longLag is half of the time that Discord gives to acknowledge.
	longLag = discordgo.InteractionDeadline / 2
)

// A lagMeter notices an interaction that was long on its way, from the time in
// its ID. It only raises a doubt for Discord to settle, because the host's clock
// may be wrong. It is safe for concurrent use.
type lagMeter struct {
	// usual is the lag of a prompt interaction: mostly the difference of the clocks.
	usual atomic.Int64
}

func (m *lagMeter) measure(id string) (lag time.Duration, long bool) {
	created, err := discordgo.SnowflakeTimestamp(id)
	lag = time.Since(created)
	if err != nil || lag.Abs() > tokenLife {
		return 0, false // no connection outlasts such a delay, so a clock is wrong
	}
	usual := min(lag, time.Duration(m.usual.Load()))
	m.accept(usual)
	return lag, lag-usual > longLag
}

// accept takes a lag as the usual one, until a shorter is measured.
func (m *lagMeter) accept(lag time.Duration) { m.usual.Store(int64(lag)) }
