package settings

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"puzzlebot/bot/internal/words"
	"puzzlebot/solver/notation"
	"puzzlebot/solver/phrase"
)

// maxText is enough for a 10x10 goal.
const maxText = 1000

// A Parser reads a typed change, in any language and any order of words.
type Parser struct {
	english *strings.Replacer
	tags    []string
}

// NewParser listens for the settings in the languages' vocabularies.
func NewParser(languages []*words.Language) *Parser {
	p := &Parser{}
	var pairs [][2]string
	for _, l := range languages {
		p.tags = append(p.tags, l.Tag)
		for meaning, entries := range l.Vocabulary.Settings {
			for _, entry := range entries {
				entry = spaced(entry)
				if l.Vocabulary.Joined {
					entry = strings.TrimSpace(entry)
				}
				pairs = append(pairs, [2]string{entry, " " + meaning + " "})
			}
		}
	}
	slices.SortFunc(pairs, func(a, b [2]string) int { return cmp.Compare(len(b[0]), len(a[0])) })
	var flat []string
	for _, pair := range pairs {
		flat = append(flat, pair[:]...)
	}
	p.english = strings.NewReplacer(flat...)
	return p
}

// spaced gives each word a space of its own on either side, without its punctuation.
func spaced(text string) string {
	var out strings.Builder
	for word := range strings.FieldsSeq(text) {
		out.WriteString(" " + strings.Trim(word, ",.!?:=*`\"'“”<>") + " ")
	}
	return out.String()
}

var (
	clockTime   = regexp.MustCompile(`(?:^| )(?:(am|pm) )?(\d{1,2})(?: ?:(?: ?(\d{1,2}))?)? ?(am|pm)?(?: |$)`)
	channelName = regexp.MustCompile(`#[^\s#,/]+`)
)

// Parse uses every word, or else returns a *phrase.Error or a *ZoneError. With
// the latter comes the rest of the change.
func (p *Parser) Parse(text string, now time.Time) (Change, error) {
	if len(text) > maxText {
		return nil, phrase.Errorf("that is too long for a setting")
	}
	text = strings.ReplaceAll(strings.ToLower(norm.NFKC.String(text)), "\n", " / ")
	r := reading{change: Change{}}
	// A channel's name is not translated, whatever words it holds.
	english := p.english.Replace(spaced(channelName.ReplaceAllString(text, " ")))
	for word := range strings.FieldsSeq(english) {
		r.take(word, p.tags)
	}
	r.giveSwitchTo(Daily)
	names := channelName.FindAllString(text, -1)
	switch {
	case len(names) > 1:
		r.fail(phrase.Errorf("the daily post goes in one channel"))
	case len(names) == 1:
		r.place(Named)
	}
	if len(r.board) > 0 {
		r.fail(r.takeGoal(strings.Join(r.board, " ")))
	}
	rest := r.takeTime(strings.Trim(strings.Join(r.unknown, " "), "/ "))
	err := r.takeRest(rest, now, p.tags)
	if _, isZone := errors.AsType[*ZoneError](err); !isZone {
		r.fail(err)
	}
	r.finish()
	return r.change, cmp.Or(r.err, err)
}

// A reading is a Parse under way.
type reading struct {
	change Change
	named  []Topic
	reset  bool
	// loose is an On or Off that has yet to meet its topic, as in "turn on fmc".
	loose string
	// board has the unknown words that follow "goal", and unknown the others.
	board, unknown []string
	err            error
}

func (r *reading) lacks(topic Topic) bool {
	return slices.Contains(r.named, topic) && r.change[topic] == ""
}

func (r *reading) aboutTime() bool {
	isAboutTime := func(t Topic) bool { return t == Daily || t == Time || t == Zone }
	return r.change[Time] != "" || r.change[Daily] != "" || slices.ContainsFunc(r.named, isAboutTime)
}

func (r *reading) set(topic Topic, value string) {
	if earlier := r.change[topic]; earlier != "" && earlier != value {
		r.fail(phrase.Errorf("choose either %s or %s", words.Command(earlier), words.Command(value)))
	}
	r.change[topic] = value
}

// place chooses a channel, which also turns the post on.
func (r *reading) place(where string) {
	if r.change[Daily] == On {
		delete(r.change, Daily)
	}
	r.set(Daily, where)
}

func (r *reading) fail(err error) { r.err = cmp.Or(r.err, err) }

func (r *reading) take(word string, tags []string) {
	tag, _, _ := strings.Cut(word, "-")
	followsGoal := r.lacks(Goal) && r.named[len(r.named)-1] == Goal
	switch {
	case slices.Contains(topics(), Topic(word)):
		r.named = append(r.named, Topic(word))
		if Topic(word) == Daily || Topic(word) == Fewest {
			r.giveSwitchTo(Topic(word))
		}
	case word == Default && len(r.named) > 0:
		r.set(r.named[len(r.named)-1], Default)
	case word == "reset":
		r.reset = true
	case word == Default: // as in "default goal snail"
	case word == Here:
		r.place(Here)
	case word == On, word == Off:
		r.takeSwitch(word)
	case word == Private, word == Public:
		r.set(Answers, word)
	case word == "standard", word == "blank-first", word == "snail":
		r.set(Goal, word)
	case slices.Contains(tags, tag):
		r.set(Language, tag)
	case followsGoal && (word != "/" || len(r.board) > 0):
		r.board = append(r.board, word)
	default:
		r.unknown = append(r.unknown, word)
	}
}

// takeSwitch gives On or Off to the latest topic that is waiting for one.
func (r *reading) takeSwitch(word string) {
	r.giveSwitchTo(Daily)
	r.loose = word
	for _, topic := range slices.Backward(r.named) {
		if (topic == Daily || topic == Fewest) && r.lacks(topic) {
			r.giveSwitchTo(topic)
		}
	}
}

func (r *reading) giveSwitchTo(topic Topic) {
	isImplied := topic == Daily && r.loose == On && r.change.ChoosesChannel()
	if r.loose != "" && !isImplied {
		r.set(topic, r.loose)
	}
	r.loose = ""
}

// takeTime returns text without its time of day.
func (r *reading) takeTime(text string) string {
	m := clockTime.FindStringSubmatch(text)
	if m == nil {
		return text
	}
	isBareNumber := strings.TrimSpace(m[0]) == m[2]
	if isBareNumber && !r.aboutTime() {
		return text
	}
	hours, _ := strconv.Atoi(m[2])
	minutes, _ := strconv.Atoi(m[3]) // none is 0
	half := m[1] + m[4]
	halfIsWrong := half == "am" && hours > 12 || m[1] != "" && m[4] != ""
	if hours > 23 || minutes > 59 || halfIsWrong {
		r.fail(phrase.Errorf("a time of day is from 00:00 to 23:59"))
	}
	if half != "" {
		hours %= 12
		if half == "pm" {
			hours += 12
		}
	}
	r.set(Time, Clock(hours*60+minutes))
	return strings.TrimSpace(strings.Replace(text, m[0], " ", 1))
}

// takeRest reads what is left as a goal or a zone.
func (r *reading) takeRest(text string, now time.Time, tags []string) error {
	switch {
	case text == "":
		return nil
	case r.lacks(Language):
		var names []phrase.Phrase
		for _, tag := range tags {
			names = append(names, words.Command(tag))
		}
		return phrase.Errorf("the languages that I speak are %s", phrase.And(names...))
	case text[0] >= '0' && text[0] <= '9' && r.aboutTime():
		return phrase.Errorf("write one time of day, such as 09:00 or 6pm")
	}
	zone, unknown := findZone(text, now)
	switch {
	case unknown == nil:
		r.set(Zone, zone)
		return nil
	case r.aboutTime() && len(unknown.Near) > 0, r.lacks(Zone), strings.Contains(text, "/"):
		r.change[Zone] = text
		return unknown
	default:
		return phrase.Errorf(`I don't know what "%s" means there`, fmt.Sprintf("%.40s", text))
	}
}

var errNoGoal = phrase.Errorf("for a server, a goal is standard, blank-first, snail or a board of tiles numbered from 1")

func (r *reading) takeGoal(text string) error {
	// The reader of boards passes over words, which may have been meant for another setting.
	if strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) && r != 'x' || r == ':' }) {
		return errNoGoal
	}
	goal, err := notation.ReadGoal(text)
	if err != nil {
		return err
	}
	if !goal.Labels().Numbered() {
		return errNoGoal
	}
	size, _ := goal.Size()
	board, err := goal.For(size)
	if err == nil {
		r.set(Goal, board.String())
	}
	return err
}

// finish settles the topics that were named with no value.
func (r *reading) finish() {
	c := r.change
	timed := c[Time] != "" || c[Zone] != ""
	bare := slices.DeleteFunc(slices.Clone(r.named), func(t Topic) bool {
		return !r.lacks(t) || timed && (t == Daily || t == Time) || t == Daily && c[Fewest] != ""
	})
	switched := c[Daily] == On || c[Daily] == Off
	switch {
	case switched && !slices.Contains(r.named, Daily):
		r.fail(phrase.Errorf(`only the daily post and its fewest-moves round are turned on or off, as in "settings daily off"`))
	case c.ChoosesChannel() && !slices.Contains(r.named, Daily) && !timed && len(c) > 1:
		r.fail(phrase.Errorf("only the daily post has a channel: the other settings are for the whole server"))
	case r.reset && len(bare) == 0 && len(c) == 0:
		c[All] = Default
	case r.reset && len(bare) == 0:
		r.fail(phrase.Errorf(`send "settings reset" on its own`))
	case r.reset:
		for _, topic := range narrowest(bare) {
			c[topic] = Default
		}
	case len(bare) > 0 && len(c) == 0:
		c[bare[len(bare)-1]] = ""
	case len(bare) > 0:
		r.fail(phrase.Errorf(`"%s" needs a value`, words.Command(string(bare[0]))))
	}
}

// narrowest leaves out "daily" where it only introduces its time, zone or round.
func narrowest(named []Topic) []Topic {
	if slices.Contains(named, Time) || slices.Contains(named, Zone) || slices.Contains(named, Fewest) {
		return slices.DeleteFunc(named, func(t Topic) bool { return t == Daily })
	}
	return named
}
