package dispatch

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"puzzlebot/bot"
)

// ErrReported is for a Responder to return when it has logged the failure and
// its remedy itself, so that the request is counted and not logged again.
var ErrReported = errors.New("already reported")

// A job is one request on its way to an answer.
type job struct {
	*Dispatcher
	request   bot.Request
	responder Responder
	received  time.Time
}

func (j *job) run(place place) {
	reply, sent := j.answer(place)
	if reply.Later != nil {
		reply, sent = j.followUp(reply, sent)
	}
	j.record(reply, sent)
}

// answer holds a place in the queue only until the first reply is sent, so
// that long searches never stand in the way of quick answers.
func (j *job) answer(place place) (reply bot.Reply, sent bool) {
	settle := j.deferIfSlow()
	place.await()
	defer place.leave()

	ctx, cancel := context.WithTimeout(j.work, j.limits.Step)
	defer cancel()
	reply = j.compose(func() (bot.Reply, error) { return j.handle(ctx, j.request) })
	settle()
	return reply, j.deliver(j.responder.Send, reply)
}

func (j *job) followUp(first bot.Reply, shown bool) (reply bot.Reply, sent bool) {
	ctx, cancel := context.WithCancel(j.searches)
	defer cancel()
	if !shown {
		cancel() // nobody would see the result
	}
	reply = j.compose(func() (bot.Reply, error) { return first.Later(ctx) })
	reply.Private = first.Private
	return reply, shown && j.deliver(j.responder.Revise, reply)
}

// deferIfSlow arranges for Defer to be called in time. The function it returns
// calls that off, or waits for it to end.
func (j *job) deferIfSlow() (settle func()) {
	deferred := make(chan struct{})
	timer := time.AfterFunc(j.limits.DeferAfter-time.Since(j.received), func() {
		defer close(deferred)
		j.call("could not defer a slow answer", j.responder.Defer)
	})
	return func() {
		if !timer.Stop() {
			<-deferred
		}
	}
}

// compose turns the bot's failure into an apology.
func (j *job) compose(ask func() (bot.Reply, error)) (reply bot.Reply) {
	ok := j.guard("could not answer", func() (err error) {
		reply, err = ask()
		return err
	})
	if !ok {
		return apology(reply.Verb)
	}
	return reply
}

func (j *job) deliver(send func(context.Context, bot.Reply) error, reply bot.Reply) bool {
	return j.call("could not deliver an answer", func(ctx context.Context) error { return send(ctx, reply) })
}

func (j *job) call(failure string, platform func(context.Context) error) bool {
	ctx, cancel := context.WithTimeout(j.work, j.limits.Step)
	defer cancel()
	return j.guard(failure, func() error { return platform(ctx) })
}

// guard logs the error or panic of step and reports whether it succeeded.
func (j *job) guard(failure string, step func() error) (ok bool) {
	defer func() {
		if cause := recover(); cause != nil {
			j.log.Error(failure, "panic", fmt.Sprint(cause), "stack", string(debug.Stack()))
		}
	}()
	err := step()
	if err != nil && !errors.Is(err, ErrReported) {
		j.log.Error(failure, "channel", j.request.Channel, "error", err)
	}
	return err == nil
}

func (j *job) record(reply bot.Reply, sent bool) {
	outcome, took := reply.Outcome, time.Since(j.received)
	if !sent {
		outcome = undelivered
	}
	j.metrics.count(reply.Verb, outcome)
	j.metrics.latency.Observe(took.Seconds())
	j.log.Debug("request", "verb", reply.Verb, "outcome", outcome, "channel", j.request.Channel, "seconds", took.Seconds())
}
