package bot

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"puzzlebot/solver/notation"
)

func (b *Bot) help(ctx context.Context, request Request, arguments string) (Reply, error) {
	// "help me with 1 0 3 ..." wants an answer, not the manual.
	if reading, err := notation.Read(arguments, notation.Goal{}); err == nil {
		return runOn(ctx, request, reading, b.solve)
	}
	if v, _, ok := b.findVerb(arguments); ok {
		return Reply{Headline: v.describe(), Block: v.sample(), Private: true}, nil
	}
	return b.usage(), nil
}

func (v verb) describe() string { return strings.TrimSpace(v.name+" "+v.arguments) + ": " + v.summary }
func (v verb) sample() string   { return strings.TrimSpace(v.name + " " + v.example) }

func (b *Bot) usage() Reply {
	text := []string{
		`0 is the blank. The goal is 1 2 3 / 4 5 6 / 7 8 0 unless you add "to snail", "to blank-first" or "to" and a board.`,
	}
	for _, v := range b.verbs {
		text = append(text, "• "+v.describe())
	}
	return Reply{
		Headline: "Send me a sliding puzzle and I give the fewest moves. Try:",
		Block:    sampleBoard,
		Text:     lines(text...),
		Private:  true,
	}
}

// helpWithout answers text that has neither a verb nor a board.
func (b *Bot) helpWithout(text string) Reply {
	v, ok := b.nearestVerb(text)
	if !ok {
		return b.usage()
	}
	reply := refusal(v.suggestion(), v.describe()+"\nSend \"help\" for the other verbs.")
	reply.Block = v.sample()
	return reply
}

// suggestionBeside is for text that has a board. Its first word may be a
// harmless label, so the board is answered all the same.
func (b *Bot) suggestionBeside(text string) string {
	if v, ok := b.nearestVerb(text); ok && v.name != "solve" && strings.Contains(v.arguments, "BOARD") {
		return v.suggestion()
	}
	return ""
}

func (v verb) suggestion() string { return fmt.Sprintf("Did you mean %q?", v.name) }

// nearestVerb finds the verb that the first word of text is a slip for.
func (b *Bot) nearestVerb(text string) (verb, bool) {
	const (
		shortestTypo = 3
		longWord     = 7 // leaves room for two slips
	)
	typed := strings.ToLower(leadingWord(strings.TrimLeft(text, " \t\n/!")))
	if len(typed) < shortestTypo {
		return verb{}, false
	}
	for _, v := range b.verbs {
		word := leadingWord(v.name)
		slips := levenshtein.ComputeDistance(typed, word)
		if slips <= 1 || slips == 2 && (len(word) >= longWord || sameLetters(typed, word)) {
			return v, true
		}
	}
	return verb{}, false
}

func sameLetters(a, b string) bool {
	return slices.Equal(slices.Sorted(slices.Values([]byte(a))), slices.Sorted(slices.Values([]byte(b))))
}
