package recent

import "log/slog"

const warningsRemembered = 1024

// Warnings keep a standing problem from filling the log. They are safe for concurrent use.
type Warnings struct {
	log    *slog.Logger
	logged *Set
}

// NewWarnings returns Warnings that go to log.
func NewWarnings(log *slog.Logger) *Warnings {
	return &Warnings{log: log, logged: NewSet(warningsRemembered)}
}

// Once logs a problem the first time that it comes with this key, such as a channel's ID.
func (w *Warnings) Once(key, problem string, attributes ...any) {
	if w.logged.Add(problem + key) {
		w.log.Warn(problem, attributes...)
	}
}
