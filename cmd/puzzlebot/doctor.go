package main

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"puzzlebot/adapters"
	"puzzlebot/config"
)

func doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check the settings, the tokens and the store, and say what to mend",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return doctor(cmd.Context(), cmd.OutOrStdout()) },
	}
}

// An examination is the diagnosis of one part of the program.
type examination struct {
	subject  string
	diagnose func(context.Context) []adapters.Finding
}

func doctor(ctx context.Context, out io.Writer) error {
	settings, mistakes := config.Load(config.All)
	failures := printSettings(out, settings, mistakes)

	// The findings say all that the log would.
	log := slog.New(slog.DiscardHandler)
	var examinations []examination
	for _, p := range newPlatforms(settings, adapters.Host{Log: log}) {
		examinations = append(examinations, examination{p.name, p.examine})
	}
	if settings.DataDir != "" {
		store := newStore(settings, log)
		defer store.Close()
		examinations = append(examinations, examination{"store", store.Diagnose})
	}
	if failures += examine(ctx, out, examinations); failures > 0 {
		return fmt.Errorf("failed checks: %d", failures)
	}
	return nil
}

// printSettings needs no line for remedies, because each mistake says what is needed.
func printSettings(out io.Writer, settings config.Config, mistakes error) (failures int) {
	for _, warning := range settings.Warnings {
		printFinding(out, "note", "settings", warning)
	}
	if mistakes == nil {
		printFinding(out, "ok", "settings", "every value is well formed")
		return 0
	}
	for mistake := range strings.SplitSeq(mistakes.Error(), "\n") {
		printFinding(out, "FAIL", "settings", mistake)
		failures++
	}
	return failures
}

// examine runs the examinations side by side and prints them in order.
func examine(ctx context.Context, out io.Writer, examinations []examination) (failures int) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	findings := make([][]adapters.Finding, len(examinations))
	var running sync.WaitGroup
	for i, e := range examinations {
		running.Go(func() { findings[i] = e.diagnose(ctx) })
	}
	running.Wait()
	for i, e := range examinations {
		for _, finding := range findings[i] {
			if finding.Remedy == "" {
				printFinding(out, "ok", e.subject, finding.Fact)
				continue
			}
			failures++
			printFinding(out, "FAIL", e.subject, finding.Fact)
			printFinding(out, "", "remedy", finding.Remedy)
		}
	}
	return failures
}

func printFinding(out io.Writer, mark, subject, text string) {
	fmt.Fprintf(out, "%-4s  %s: %s\n", mark, subject, strings.Join(strings.Fields(text), " "))
}

// examine adds the daily channels to the adapter's own diagnosis, once that is clean.
func (p platform) examine(ctx context.Context) []adapters.Finding {
	findings := p.Diagnose(ctx)
	for _, finding := range findings {
		if finding.Remedy != "" {
			return findings
		}
	}
	for _, channel := range p.dailyChannels {
		if _, err := p.Community(ctx, channel); err != nil {
			findings = append(findings, adapters.Finding{
				Fact:   fmt.Sprintf("the daily channel %s cannot be looked up: %v", channel, err),
				Remedy: "Check its ID in PUZZLEBOT_DAILY_CHANNELS, and that the bot can see the channel.",
			})
		}
	}
	return findings
}
