package fakediscord

import (
	"fmt"
	"math"
	"net/http"
	"slices"
	"strconv"
	"time"
)

// A globalLimit counts the calls made with the bot's token.
type globalLimit struct {
	lastSecond []time.Time
	refused    int
}

// admit returns how long a call must wait, or 0 if it may go ahead.
func (g *globalLimit) admit(limit int) time.Duration {
	now := time.Now()
	g.lastSecond = slices.DeleteFunc(g.lastSecond, func(at time.Time) bool { return now.Sub(at) >= time.Second })
	if len(g.lastSecond) >= limit {
		g.refused++
		return time.Second - now.Sub(g.lastSecond[0])
	}
	g.lastSecond = append(g.lastSecond, now)
	return 0
}

// GlobalRefusals returns how many calls have been refused for the global limit.
func (s *Server) GlobalRefusals() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.global.refused
}

// Throttle limits the messages posted in a channel, as Discord does to 5 in 5 s.
func (s *Server) Throttle(channel string, limit int, window time.Duration) {
	s.mu.Update(func() {
		c := s.channel(channel)
		c.limit = limit
		c.window = window
	})
}

func (s *Server) throttled(serve endpoint) endpoint {
	return func(r request) response {
		c := s.channel(r.PathValue("channel_id"))
		if c.limit == 0 {
			return serve(r)
		}
		if now := time.Now(); now.After(c.resets) {
			c.used = 0
			c.resets = now.Add(c.window)
		}
		wait := time.Until(c.resets).Truncate(time.Millisecond) + time.Millisecond
		c.used++
		if c.used > c.limit {
			return tooManyRequests(wait, false)
		}
		answer := serve(r)
		answer.header = map[string]string{
			"X-RateLimit-Remaining":   strconv.Itoa(c.limit - c.used),
			"X-RateLimit-Reset-After": fmt.Sprint(wait.Seconds()),
		}
		return answer
	}
}

func tooManyRequests(wait time.Duration, global bool) response {
	header := map[string]string{"Retry-After": fmt.Sprint(math.Ceil(wait.Seconds())), "X-RateLimit-Scope": "user"}
	if global {
		header["X-RateLimit-Global"], header["X-RateLimit-Scope"] = "true", "global"
	}
	body := object{"message": "You are being rate limited.", "retry_after": wait.Seconds(), "global": global}
	return response{status: http.StatusTooManyRequests, header: header, body: marshal(body)}
}
