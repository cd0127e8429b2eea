package config

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

const prefix = "PUZZLEBOT_"

// serviceLink matches what Kubernetes sets for a service named puzzlebot.
var serviceLink = regexp.MustCompile(`^PUZZLEBOT_(\w+_)?(SERVICE_(HOST|PORT)|PORT=tcp:|PORT_\d+_)`)

// unknownNames warns of each variable, in the environment or among more, that
// has our prefix and is not a setting. It also warns of one such as
// DISCORD_BOT_TOKEN, whose name is near that of a setting that is not set.
func unknownNames(more []string) (warnings []string) {
	all, known := slices.Clone(more), names()
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		all = append(all, name)
	}
	slices.Sort(all)
	for _, name := range slices.Compact(all) {
		value, upper := os.Getenv(name), strings.ToUpper(name)
		if slices.Contains(known, name) || serviceLink.MatchString(name+"="+value) {
			continue
		}
		ours := strings.HasPrefix(upper, prefix)
		switch meant := likelySetting(upper, known); {
		case meant != "" && (ours || value != "" && !isSet(meant)):
			warnings = append(warnings, fmt.Sprintf("%s is not a setting; did you mean %s?", name, meant))
		case ours:
			warnings = append(warnings, name+" is not a setting; docs/operations.md lists them")
		}
	}
	return warnings
}

// likelySetting returns the setting that name misspells or abbreviates, if any.
func likelySetting(name string, known []string) string {
	const nearEnough = len("_BOT")
	rest, ours := strings.CutPrefix(name, prefix)
	likely, least := "", 0
	for _, setting := range known {
		distance := levenshtein.ComputeDistance(name, setting)
		if ours {
			distance = levenshtein.ComputeDistance(rest, strings.TrimPrefix(setting, prefix))
		}
		abbreviates := ours && strings.HasPrefix(setting, prefix) && distance == len(setting)-len(name)
		if (distance <= nearEnough || abbreviates) && (likely == "" || distance < least) {
			likely, least = setting, distance
		}
	}
	return likely
}
