// Package question holds what a verb knows of one request: the asker, their
// language, the settings, and the puzzle that they mean.
package question

import (
	"cmp"
	"context"
	"hash/crc32"
	"log/slog"
	"slices"
	"time"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/intent"
	"puzzlebot/bot/internal/memory"
	"puzzlebot/bot/internal/payload"
	"puzzlebot/bot/internal/schedule"
	"puzzlebot/bot/internal/settings"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
	"puzzlebot/solver/notation"
)

// SampleBoard is the example in help and refusals.
const SampleBoard = "1 0 3 / 4 2 5 / 7 8 6"

// A Question is a request on its way to a verb.
type Question struct {
	chat.Request
	*words.Language
	// Intent is set for a typed request, and Press for a button's.
	intent.Intent
	Press buttons.Press
	// Files are the request's Attachments.
	Files Files
	// Settings are those of the community, if there is one.
	Settings settings.Effective
	// Goal is for a board that names none. GoalAssumed says that Read used it.
	Goal        notation.Goal
	GoalAssumed bool
	// BoardRead says that a board was read, whatever the verb then made of it.
	BoardRead bool
	// Action is that of the button that does what the question's verb does, if there is one.
	Action payload.Action

	sources *Sources
	typed   *typed
	image   *scan
	// parentFiles are the Parent's Attachments, once they have been needed.
	parentFiles *Files
	subject     *subject
}

// A Func answers a question.
type Func func(ctx context.Context, q *Question) (chat.Reply, error)

// Sources are what questions share in finding their puzzles.
type Sources struct {
	Memory    *memory.Memory
	scheduler *schedule.Scheduler
	// These bound the memory that images take, and are fair among users too.
	downloads, images *schedule.Scheduler
	log               *slog.Logger
}

// NewSources returns Sources whose costly reading is done under scheduler.
func NewSources(scheduler *schedule.Scheduler, now func() time.Time, log *slog.Logger) *Sources {
	return &Sources{memory.New(now), scheduler, schedule.New(downloadsAtOnce), schedule.New(1), log}
}

// New begins a question.
func (s *Sources) New(request chat.Request, files Files, language *words.Language, in settings.Effective) *Question {
	return &Question{Request: request, Files: files, Language: language, Settings: in, Goal: in.DefaultGoal(), sources: s}
}

// Asker identifies a person across platforms.
func (q *Question) Asker() string { return q.Platform + ":" + q.User }

// AskerTag tells people apart in a payload, where an ID would take too much room.
func (q *Question) AskerTag() int { return int(crc32.ChecksumIEEE([]byte(q.Asker())) >> 1) }

// Typed writes a puzzle on one line, as it would be sent to the bot here.
func (q *Question) Typed(puzzle solver.Puzzle) string {
	if q.Goal == (notation.Goal{}) && puzzle.Goal == solver.Standard(puzzle.Goal.Size()) {
		return puzzle.Board.String()
	}
	return puzzle.Board.String() + " to " + cmp.Or(notation.GoalName(puzzle.Goal), puzzle.Goal.String())
}

type subject struct {
	puzzle solver.Puzzle
	origin solver.Board
}

// IsAbout names the puzzle to which the asker's follow-ups will apply, and the
// board from which it was reached.
func (q *Question) IsAbout(puzzle solver.Puzzle, origin solver.Board) {
	q.subject = &subject{puzzle, origin}
}

// DropGoal goes back to the standard goal, for reading the question again.
func (q *Question) DropGoal() { q.Goal, q.typed = notation.Goal{}, nil }

// MayHaveAssumedGoal reports whether the answer is about a board that may have taken Goal.
func (q *Question) MayHaveAssumedGoal() bool {
	switch {
	case q.subject == nil:
		return false
	case q.typed != nil && q.typed.err == nil:
		return slices.ContainsFunc(q.typed.contents.Readings, func(r notation.Reading) bool { return !r.GoalGiven })
	case q.subject.puzzle == solver.Puzzle{}: // several boards, or an unclear image
		return true
	}
	goal, err := q.Goal.For(q.subject.puzzle.Board.Size())
	return err == nil && goal == q.subject.puzzle.Goal
}

// Remember keeps what the question was about. A press may have been made on a
// private message, so it makes no board public.
func (q *Question) Remember(reply chat.Reply) {
	if s := q.subject; s != nil {
		q.sources.Memory.Keep(q.Request, s.puzzle, s.origin, q.Exposed || q.Payload == "" && !reply.Private)
	}
}
