// Package bot turns a Request into a Reply. It knows no platform. A button
// carries its own state if that fits. Only the rest, the daily puzzle and the
// settings are stored.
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
	"puzzlebot/bot/internal/memory"
	"puzzlebot/bot/internal/resolve"
	"puzzlebot/bot/internal/schedule"
	"puzzlebot/bot/internal/settings"
	"puzzlebot/bot/internal/settingsverbs"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver"
)

const (
	defaultSearchLimit = 30 * time.Second
	// memoryBudget is for the solver's tables and all costly work. The tables that cannot be
	// dropped take 137 MB at most. That leaves room for resolve.MaxImageBytes,
	// and the whole program under 320 MB.
	memoryBudget = 240_000_000
	// requestBytes is what a request holds, most of it in its stack.
	requestBytes = 40_000
)

// A Bot answers requests. It is safe for concurrent use.
type Bot struct {
	reader   reader
	router   router
	resolver *resolve.Resolver
	settings *settings.Cache
	boards   *boardverbs.Verbs
	daily    *dailyverbs.Verbs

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
	conversations := memory.New(options.Now)
	budget := schedule.Budget{
		Bytes: memoryBudget, Tables: s.TableBytes, Droppable: s.DroppableBytes, DropIdle: s.DropIdleTables,
		PerWaiting: requestBytes, Spare: conversations.Images.Shrink,
	}
	scheduler := schedule.New(cores, budget)
	cache := settings.NewCache(options.Store, cmp.Or(options.Zone, time.UTC), options.Language, options.Now)
	games := daily.New(options.Store, s, scheduler, cache, options.Now, log)

	resolver := &resolve.Resolver{
		Memory: conversations, Solver: s, Scheduler: scheduler, DealTimeout: searchLimit, Log: log,
	}
	boards := boardverbs.New(s, scheduler, searchLimit)
	dailies := &dailyverbs.Verbs{Games: games}
	setup := &settingsverbs.Verbs{
		Games: games, Parser: settings.NewParser(words.Languages()), TryChannel: dailies.TryChannel,
	}
	verbs := verbTable(boards, dailies, setup)
	return &Bot{
		reader: reader{
			verbs:    verbs,
			commands: verbs.commandTable(),
			buttons:  buttons.NewKeeper(options.Buttons, options.Now),
			resolver: resolver,
			settings: cache,
		},
		router: router{
			verbs: verbs, actions: actionTable(verbs, boards, dailies), study: boards.Study, memory: resolver.Memory,
		},
		resolver:    resolver,
		settings:    cache,
		boards:      boards,
		daily:       dailies,
		log:         log,
		sharedStore: options.SharedStore,
	}
}
