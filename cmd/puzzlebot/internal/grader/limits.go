package grader

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	// beyondUnverified is how long a run may go on after a limit that may be wrong.
	beyondUnverified = 10 * time.Second
	// jvmOverhead is what a Java process may hold apart from its heap.
	jvmOverhead = 96 * mb
)

// Bytes is an amount of memory. It is a pflag.Value.
type Bytes int64

// Judges count in powers of two.
const (
	kb Bytes = 1 << 10
	mb Bytes = 1 << 20
	gb Bytes = 1 << 30
)

var amount = regexp.MustCompile(`(?i)^(\d{1,9}(?:\.\d+)?) ?([kmg])(?:i?b)?$`)

// Set reads an amount such as 32MB.
func (b *Bytes) Set(text string) error {
	parts := amount.FindStringSubmatch(text)
	if parts == nil {
		return errors.New("give an amount with its unit, such as 32MB")
	}
	number, _ := strconv.ParseFloat(parts[1], 64)
	unit := map[string]Bytes{"k": kb, "m": mb, "g": gb}[strings.ToLower(parts[2])]
	if *b = Bytes(number * float64(unit)); *b == 0 {
		return errors.New("give an amount above zero")
	}
	return nil
}

func (b Bytes) String() string {
	if b == 0 {
		return ""
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", float64(b)/float64(mb)), ".0") + " MB"
}

// Type names the flag's value in help.
func (Bytes) Type() string { return "amount" }

// Limits are what one run may use. Zero is no limit.
type Limits struct {
	Time   time.Duration // of the CPU
	Memory Bytes
	// A figure that could not be verified is reported, and fails no program.
	timeUnverified, memoryUnverified bool
	// language is the program's, and allowance says that a figure is the judge's for it.
	language  language
	allowance bool
}

func (l Limits) unverified() Limits {
	l.timeUnverified, l.memoryUnverified = true, true
	return l
}

// LimitsFor returns the limits for a command's language, under any that are chosen.
func (p Problem) LimitsFor(command []string, chosen Limits) Limits {
	limits := p.limits
	written := languageOf(command)
	allowance, known := p.allowances[written]
	if known {
		limits = allowance
	} else if written != compiled && p.Name != "" {
		limits = limits.unverified()
	}
	if chosen.Time > 0 {
		limits.Time, limits.timeUnverified = chosen.Time, false
	}
	if chosen.Memory > 0 {
		limits.Memory, limits.memoryUnverified = chosen.Memory, false
	}
	limits.language = written
	limits.allowance = known && (chosen.Time == 0 || chosen.Memory == 0)
	return limits
}

// stopAt is the CPU time at which a run is stopped. One that is only a little over
// its limit is left to finish, so that it can be tried again.
func (l Limits) stopAt() time.Duration {
	if l.timeUnverified {
		return l.Time + beyondUnverified
	}
	return l.Time + l.Time/4
}

func (l Limits) bindsMemory() bool { return l.Memory > 0 && !l.memoryUnverified }

func (l Limits) String() string {
	var figures []string
	if l.Time > 0 {
		figures = append(figures, seconds(l.Time))
	}
	if l.Memory > 0 {
		figures = append(figures, l.Memory.String())
	}
	if len(figures) > 0 && l.timeUnverified {
		figures = append(figures, "unverified")
	}
	return cmp.Or(strings.Join(figures, ", "), "no limits")
}

func seconds(d time.Duration) string {
	return strconv.FormatFloat(float64(d.Round(time.Millisecond).Milliseconds())/1000, 'f', -1, 64) + " s"
}

// A language matters only if judges allow it more than compiled code.
type language string

const (
	compiled    language = ""
	java        language = "Java"
	pypy        language = "PyPy"
	python      language = "Python"
	node        language = "Node"
	interpreted language = "other"
)

// languageOf looks for an interpreter or its kind of file among the words of a
// command, and then in the #! line of a script.
func languageOf(command []string) language {
	signs := []struct {
		language language
		pattern  string
	}{
		{java, `^(javaw?|kotlin)$|\.jar$`},
		{pypy, `^pypy[\d.]*$`},
		{python, `^(python[\d.]*w?|py)$|\.py$`},
		{node, `^node(js)?$|\.[cm]?js$`},
		{interpreted, `^(ruby|php|perl|lua(jit)?|dotnet|mono|scala|deno|bun|julia|rscript|go)$`},
	}
	words := strings.Fields(strings.ToLower(strings.Join(command, " ") + " " + interpreterLine(command[0])))
	for _, sign := range signs {
		pattern := regexp.MustCompile(sign.pattern)
		shows := func(word string) bool {
			return pattern.MatchString(strings.TrimSuffix(filepath.Base(word), ".exe"))
		}
		if slices.ContainsFunc(words, shows) {
			return sign.language
		}
	}
	return compiled
}

func interpreterLine(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 128))
	line, _, _ := strings.Cut(string(start), "\n")
	if interpreter, found := strings.CutPrefix(line, "#!"); found {
		return interpreter
	}
	return ""
}
