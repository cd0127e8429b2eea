// Package bot turns a Request into a Reply. It knows no platform. A button
// carries its own state, and only the daily puzzle and the settings are stored.
package bot

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"time"

	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/boardverbs"
	"puzzlebot/bot/internal/buttons"
	"puzzlebot/bot/internal/daily"
	"puzzlebot/bot/internal/dailyverbs"
	"puzzlebot/bot/internal/help"
	"puzzlebot/bot/internal/intent"
	"puzzlebot/bot/internal/payload"
	"puzzlebot/bot/internal/question"
	"puzzlebot/bot/internal/schedule"
	"puzzlebot/bot/internal/settings"
	"puzzlebot/bot/internal/settingsverbs"
	"puzzlebot/bot/internal/words"
	"puzzlebot/bot/store"
	"puzzlebot/solver"
	"puzzlebot/solver/phrase"
)

const defaultSearchLimit = 30 * time.Second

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
	verbs    []Verb
	actions  map[payload.Action]action
	boards   *boardverbs.Verbs
	daily    *dailyverbs.Verbs
	keeper   *buttons.Keeper
	manual   help.Manual
	lexicon  *intent.Lexicon
	sources  *question.Sources
	settings *settings.Cache
	setup    *settingsverbs.Verbs
	log      *slog.Logger

	sharedStore bool
}

// New returns a Bot that answers with s.
func New(s *solver.Solver, options Options) *Bot {
	if options.Now == nil {
		options.Now = time.Now
	}
	log := cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	scheduler := schedule.New(max(1, runtime.GOMAXPROCS(0)-1)) // one core is left for cheap answers
	b := &Bot{
		keeper: buttons.NewKeeper(), sources: question.NewSources(scheduler, options.Now, log),
		log: log, sharedStore: options.SharedStore,
	}
	b.settings = settings.NewCache(options.Store, cmp.Or(options.Zone, time.UTC), options.Language, options.Now)
	b.daily = &dailyverbs.Verbs{Games: &daily.Games{
		Store: options.Store, Solver: s, Settings: b.settings, Now: options.Now, Log: log,
	}}
	b.setup = &settingsverbs.Verbs{Games: b.daily.Games, Parser: settings.NewParser(words.Languages()), TryChannel: b.daily.TryChannel}
	b.boards = boardverbs.New(s, scheduler, cmp.Or(options.SearchLimit, defaultSearchLimit), b.daily)
	b.verbs, b.actions = b.verbTable(), b.actionTable()
	var names []string
	for _, v := range b.verbs {
		names, b.manual = append(names, v.Name), append(b.manual, help.Entry{Name: v.Name, Summary: v.Summary, Example: v.example})
	}
	b.lexicon = intent.NewLexicon(words.Languages(), names)
	return b
}

// Handle answers one request. Bad input gets a reply. An error is for the
// operator, and comes with a Reply that holds only the Verb.
func (b *Bot) Handle(ctx context.Context, request chat.Request) (chat.Reply, error) {
	files := b.sources.OpenFiles(ctx, request.Platform, request.Attachments)
	written, in := b.writtenIn(request, files.Text), b.settingsOf(request)
	if request.Payload == "" {
		b.sources.Memory.KeepLanguage(request, written)
	}
	q := b.sources.New(request, files, words.Choose(written, request.Locale, in.Tag), in)
	name, run := b.route(ctx, q)
	reply, err := settingsverbs.Obey(ctx, q, run, b.verb(name).TakesBoard)
	if err != nil {
		return chat.Reply{Verb: name}, fmt.Errorf("%s: %w", name, err)
	}
	q.Remember(reply)
	return reply.Amend(func(r *chat.Reply) {
		r.Verb, r.Outcome = cmp.Or(r.Verb, name), cmp.Or(r.Outcome, chat.Answered)
		r.Buttons = b.keeper.Shorten(r.Buttons)
		r.Trim(q.Say("(Part of this did not fit in one message.)"))
	}), nil
}

// Language returns the tag of the language in which Handle answers a request.
func (b *Bot) Language(request chat.Request) string {
	return words.Choose(b.writtenIn(request, ""), request.Locale, b.settingsOf(request).Tag).Tag
}

func (b *Bot) settingsOf(request chat.Request) settings.Effective {
	return b.settings.Of(settings.Owner(request))
}

// writtenIn returns the language that the asker's own words give away, or "".
func (b *Bot) writtenIn(request chat.Request, fileText string) string {
	switch {
	case request.Payload != "":
		return b.sources.Memory.Language(request) // a button goes on in the language of its question
	case request.Quoted && request.Locale != "":
		return ""
	default:
		return words.WrittenIn(chat.Paragraphs(request.Text, fileText))
	}
}

// Languages returns the tags of the languages that the bot speaks, such as "ko".
func Languages() (tags []string) {
	for _, l := range words.Languages() {
		tags = append(tags, l.Tag)
	}
	return tags
}

// Translate words a phrase in a locale's language, or else in English.
func Translate(locale string, p phrase.Phrase) string { return words.Choose(locale).Tell(p) }
