package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A script is what people do in a walk, a line for each act:
//
//	1 Ann command: play TODAY-1
//	2 Ann press 1: BEST 3
//	3 Bob reply 2: path
//
// The number after a way is the act whose answer is used. Since the bot deals
// today's board at random, TODAY stands for it, TODAY+2 for the position two best
// moves later, and TODAY-2 for one two moves farther from the goal. On a keypad,
// BEST 3 and WRONG 3 are so many moves, or as many as there are, and keep near today's board.
// FIRST is the tile that leads from TODAY to TODAY+1. FEWEST and FEWEST+2 are
// positions of the fewest-moves round, and SOLUTION is its moves.
type script []act

type act struct {
	number int
	who    string
	way    way
	on     int
	text   string
}

// A way is how an act reaches the bot.
type way string

const (
	byCommand way = "command"
	byMention way = "mention"
	byDirect  way = "direct"
	byForm    way = "form"
	// byShortcut is Solve puzzle on a person's message, and byMenu on an answer.
	byShortcut way = "shortcut"
	byMenu     way = "menu"
	// byUpload is a mention with a doubtful screenshot, and byImage the most private way to send that.
	byUpload way = "upload"
	byImage  way = "image"
	byReply  way = "reply"
	byEdit   way = "edit"
	byPress  way = "press"
	// byCorrection presses Edit and submits the form.
	byCorrection way = "correct"
	// These two are the host's: byPost turns the daily post on.
	byRestart way = "restart"
	byPost    way = "post"
)

func (a act) String() string {
	line := fmt.Sprintf("%d %s %s", a.number, a.who, a.way)
	if a.on != 0 {
		line += fmt.Sprint(" ", a.on)
	}
	return strings.TrimSpace(line + ": " + strings.ReplaceAll(a.text, "\n", `\n`))
}

func (s script) String() string {
	var lines strings.Builder
	for _, a := range s {
		fmt.Fprintln(&lines, a)
	}
	return lines.String()
}

var actPattern = regexp.MustCompile(`^(\d+) (\w+) (\w+) ?(\d*): ?(.*)$`)

func parseScript(text string) (s script, err error) {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		fields := actPattern.FindStringSubmatch(line)
		if fields == nil {
			return nil, fmt.Errorf("%q is not an act", line)
		}
		a := act{who: fields[2], way: way(fields[3]), text: strings.ReplaceAll(fields[5], `\n`, "\n")}
		a.number, _ = strconv.Atoi(fields[1])
		a.on, _ = strconv.Atoi(fields[4]) // 0 if there is none
		s = append(s, a)
	}
	return s, nil
}

// shorten leaves out ever smaller parts of a script for as long as it still fails.
// replay also returns the acts that could be done.
func (s script) shorten(replay func(script) (played script, fails bool)) script {
	for length := (len(s) + 1) / 2; length > 0; length /= 2 {
		for end := len(s) - 1; end > 0; end = min(end-length, len(s)-1) {
			if played, fails := replay(slices.Concat(s[:max(end-length, 0)], s[end:])); fails {
				s = played
			}
		}
	}
	return s
}
