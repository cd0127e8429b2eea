package bot

import (
	"puzzlebot/bot/chat"
	"puzzlebot/bot/internal/settings"
	"puzzlebot/bot/internal/words"
	"puzzlebot/solver/phrase"
)

// Language returns the tag of the language in which Handle answers a request.
func (b *Bot) Language(request chat.Request) string {
	community := b.settings.Of(settings.Owner(request))
	return words.Choose(b.writtenIn(request, ""), request.Locale, community.Tag).Tag
}

// writtenIn returns the language that the asker's own words give away, or "".
func (b *Bot) writtenIn(request chat.Request, fileText string) string {
	switch {
	case request.Payload != "":
		return b.resolver.Memory.Language(request) // a button goes on in the language of its question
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
