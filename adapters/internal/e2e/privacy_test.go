package e2e

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"puzzlebot/bot"
	"puzzlebot/solver"
)

// Two people do things at random in one channel, and no public message may hold a
// position that was seen only in private, or the moves of today's board. A failure
// prints the shortest script found that repeats it.
const (
	// seedsVariable asks for more walks, as in 1-500.
	seedsVariable = "E2E_PRIVACY_SEEDS"
	// scriptVariable names a file with a script to replay.
	scriptVariable = "E2E_PRIVACY_SCRIPT"

	actsInAWalk = 80
	usualSeeds  = "1-4"
	// spareSeeds bounds the further walks that are made until everything has been reached.
	spareSeeds = 20
)

func TestPrivacyHoldsOnRandomWalks(t *testing.T) {
	skipIfShort(t)
	first, last := seedsToWalk(t)
	scripts, _ := filepath.Glob("testdata/privacy/*.txt") // fails only for a bad pattern
	replayed := os.Getenv(scriptVariable)
	auditEachPlatform(t, func(a *audit) {
		if replayed != "" {
			a.checkScript(replayed)
			return
		}
		for seed := first; seed <= last; seed++ {
			a.checkWalk(seed)
		}
		for _, file := range scripts {
			a.checkScript(file)
		}
		for seed := last + 1; seed <= last+spareSeeds && len(a.reached.missing()) > 0; seed++ {
			a.checkWalk(seed)
		}
		if missing := a.reached.missing(); len(missing) > 0 && !a.Failed() {
			a.Errorf("no walk reached %q", missing)
		}
	})
}

func seedsToWalk(t *testing.T) (first, last uint64) {
	seeds := cmp.Or(os.Getenv(seedsVariable), usualSeeds)
	if _, err := fmt.Sscanf(seeds, "%d-%d", &first, &last); err != nil {
		t.Fatalf("%s must be a range such as 1-500: %v", seedsVariable, err)
	}
	return first, last
}

// An audit is a series of walks on one platform.
type audit struct {
	*testing.T
	platform string
	solver   *solver.Solver
	reached  coverage
}

func auditEachPlatform(t *testing.T, run func(*audit)) {
	for _, platform := range platformNames() {
		t.Run(platform, func(t *testing.T) {
			t.Parallel()
			s := solver.New(solver.Options{})
			defer s.Close()
			run(&audit{T: t, platform: platform, solver: s, reached: coverage{}})
		})
	}
}

func (a *audit) checkWalk(seed uint64) {
	a.check(fmt.Sprint("seed ", seed), func(sc *scene) { sc.walk(seed, actsInAWalk) })
}

func (a *audit) checkScript(file string) {
	text, err := os.ReadFile(file)
	if err != nil {
		a.Fatal(err)
	}
	s, err := parseScript(string(text))
	if err != nil {
		a.Fatal(err)
	}
	a.check(filepath.Base(file), s.playOn)
}

func (s script) playOn(sc *scene) {
	for _, a := range s {
		sc.play(a)
	}
}

// check reports a platform's first leak, even if no replay repeats it.
func (a *audit) check(name string, play func(*scene)) {
	if a.Failed() {
		return
	}
	played, found := a.perform(name, play)
	if found == nil {
		return
	}
	played = played.shorten(func(shorter script) (script, bool) {
		replayed, again := a.perform(name+" shortened", shorter.playOn)
		repeats := again != nil && again.rule == found.rule
		if repeats {
			found = again
		}
		return replayed, repeats
	})
	a.Errorf("%s: %s (%s):\n%s\n\nTo replay it, put this in the file that %s names:\n%s",
		name, found.rule, found.detail, found.message.Text, scriptVariable, played)
}

func (a *audit) perform(name string, play func(*scene)) (played script, found *leak) {
	a.Run(name, func(t *testing.T) {
		sc := newScene(t, a.platform, a.solver, a.reached)
		play(sc)
		sc.server.stop()
		played, found = sc.played, sc.leak
	})
	return played, found
}

// A coverage is the set of things that have happened. Without them all, the lack of a leak would prove little.
type coverage map[string]bool

const secretShown = "a private position"

func verbAnswered(verb string) string   { return "the verb " + verb }
func buttonPressed(kind string) string  { return "the button " + kind }
func wayUsed(how way) string            { return "the way " + string(how) }
func movesShown(notation string) string { return "today's moves in private, in " + notation }

func labelTyped(how way, private bool) string {
	return fmt.Sprintf("a label typed by %s (private: %t)", how, private)
}

func replyShown(words string, private bool) string {
	return fmt.Sprintf("the reply %q (private: %t)", words, private)
}

// followUpReplies has words that show that a sentence was understood, and found what it builds on.
func followUpReplies() []string {
	return []string{
		"This is your board after", "your last board, corrected", "The goal that you named still holds",
		"The board after move", "is a best move", "I do one thing at a time",
	}
}

func (c coverage) add(thing string) { c[thing] = true }

func (c coverage) missing() []string {
	all := []string{secretShown}
	for _, verb := range bot.Verbs() {
		all = append(all, verbAnswered(verb.Name))
	}
	for _, kind := range buttonKinds() {
		if !kind.isSeldomMet() {
			all = append(all, buttonPressed(kind.name))
		}
	}
	for _, how := range []way{
		byCommand, byMention, byDirect, byForm, byShortcut, byMenu, byUpload, byImage,
		byReply, byEdit, byPress, byCorrection, byPost,
	} {
		all = append(all, wayUsed(how))
	}
	for _, notation := range []string{
		inArrows, inNumbers, inWords, inLetters, inBlankLetters, inBlankWords, inBoards, inGrade, inPayload, inGame,
		"3x3", "4x4",
	} {
		all = append(all, movesShown(notation))
	}
	for _, private := range []bool{false, true} {
		all = append(all, labelTyped(byCommand, private), labelTyped(byMention, private), labelTyped(byReply, private))
		for _, words := range followUpReplies() {
			all = append(all, replyShown(words, private))
		}
	}
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(thing string) bool { return c[thing] })
}
