// Package bot turns a Request into a Reply. It knows no platform. A button
// carries its own state, and only the daily puzzle and the settings are stored.
package bot

import (
	"cmp"
	"log/slog"
	"runtime"
	"time"

	"puzzlebot/bot/internal/boardverbs"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/daily"
	"puzzlebot/bot/internal/dailyverbs"
	"puzzlebot/bot/internal/help"
	"puzzlebot/bot/internal/intent"
	"puzzlebot/bot/internal/memory"
	"puzzlebot/bot/internal/payload"
	"puzzlebot/bot/internal/resolve"
	"puzzlebot/bot/internal/schedule"
	"puzzlebot/bot/internal/settings"
	"puzzlebot/bot/internal/settingsverbs"
	"puzzlebot/bot/internal/words"
	"puzzlebot/bot/store"
	"puzzlebot/solver"
)

const (
	defaultSearchLimit = 30 * time.Second
	// memoryBudget is for the solver's tables and all costly work. With the rest of
	// the program it comes under the 224 MiB at which the collector works hardest.
	memoryBudget = 200_000_000
)

// Options are the settings of a Bot. The zero value of each is usable.
type Options struct {
	// SearchLimit ends a search for a large board. It is 30 s by default.
	SearchLimit time.Duration
	// Store keeps the daily puzzle and the settings, which are unavailable without one.
	Store store.Store
	// SharedStore says that other bot accounts may keep their settings there too.
	SharedStore bool
	// Zone is where the day turns, unless a community has its own. It is UTC by default.
	Zone *time.Location
	// Now is the daily puzzle's clock. It is time.Now by default.
	Now func() time.Time
	// Log hears of trouble that no request returns. It is silent by default.
	Log *slog.Logger
	// Language is for posts, and for people whose own is not known, unless a
	// community has its own. It is one of Languages, and English by default.
	Language string
}

// A Bot answers requests. It is safe for concurrent use.
type Bot struct {
	verbs   []Verb
	actions map[payload.Action]handler

	lexicon  *intent.Lexicon
	buttons  *buttons.Cache
	resolver *resolve.Resolver
	settings *settings.Cache

	boards *boardverbs.Verbs
	daily  *dailyverbs.Verbs
	setup  *settingsverbs.Verbs
	manual help.Manual

	log         *slog.Logger
	sharedStore bool
}

// New returns a Bot that answers with s.
func New(s *solver.Solver, options Options) *Bot {
	if options.Now == nil {
		options.Now = time.Now
	}
	log := cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	searchLimit := cmp.Or(options.SearchLimit, defaultSearchLimit)
	cores := max(1, runtime.GOMAXPROCS(0)-1) // one is left for cheap answers
	scheduler := schedule.New(cores, schedule.Budget{Bytes: memoryBudget, Tables: s.TableBytes})
	cache := settings.NewCache(options.Store, cmp.Or(options.Zone, time.UTC), options.Language, options.Now)
	games := &daily.Games{Store: options.Store, Solver: s, Settings: cache, Now: options.Now, Log: log}

	b := &Bot{
		buttons: buttons.NewCache(),
		resolver: &resolve.Resolver{
			Memory: memory.New(options.Now), Solver: s, Scheduler: scheduler, DealTimeout: searchLimit, Log: log,
		},
		settings:    cache,
		boards:      boardverbs.New(s, scheduler, searchLimit),
		daily:       &dailyverbs.Verbs{Games: games},
		log:         log,
		sharedStore: options.SharedStore,
	}
	b.setup = &settingsverbs.Verbs{
		Games: games, Parser: settings.NewParser(words.Languages()), TryChannel: b.daily.TryChannel,
	}
	b.verbs = b.verbTable()
	b.actions = b.actionTable()
	var names []string
	for _, v := range b.verbs {
		names = append(names, v.Name)
		b.manual = append(b.manual, v.helpEntry())
	}
	b.lexicon = intent.NewLexicon(words.Languages(), names)
	return b
}
