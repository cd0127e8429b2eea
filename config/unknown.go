package config

import (
	"fmt"
	"math"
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
	known := names()
	all := slices.Clone(more)
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		all = append(all, name)
	}
	slices.Sort(all)
	for _, name := range slices.Compact(all) {
		value := os.Getenv(name)
		if slices.Contains(known, name) || serviceLink.MatchString(name+"="+value) {
			continue
		}
		upper := strings.ToUpper(name)
		ours := strings.HasPrefix(upper, prefix)
		meant := likelySetting(upper, known)
		standsIn := value != "" && !isSet(meant)
		switch {
		case meant != "" && (ours || standsIn):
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
	var likely string
	least := math.MaxInt
	for _, setting := range known {
		distance := levenshtein.ComputeDistance(name, setting)
		if ours {
			distance = levenshtein.ComputeDistance(rest, strings.TrimPrefix(setting, prefix))
		}
		abbreviates := ours && strings.HasPrefix(setting, prefix) && distance == len(setting)-len(name)
		near := distance <= nearEnough || abbreviates
		if near && distance < least {
			likely, least = setting, distance
		}
	}
	return likely
}
