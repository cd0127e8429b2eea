package settings

import (
	"cmp"
	_ "embed"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/agnivade/levenshtein"
)

// zoneNames are those of places in the time zone database. Package time can
// load a zone by its exact name, but cannot list them.
//
//go:embed zones.txt
var zoneNames string

const maxSuggestions = 4

// CommonZones are offered as buttons, from west to east.
func CommonZones() []string {
	return []string{
		"Pacific/Honolulu", "America/Los_Angeles", "America/Denver", "America/Chicago", "America/Mexico_City",
		"America/New_York", "America/Sao_Paulo", "UTC", "Europe/London", "Europe/Berlin", "Africa/Lagos",
		"Europe/Kyiv", "Europe/Istanbul", "Europe/Moscow", "Asia/Dubai", "Asia/Kolkata", "Asia/Jakarta",
		"Asia/Singapore", "Asia/Shanghai", "Asia/Seoul", "Asia/Tokyo", "Australia/Sydney", "Pacific/Auckland",
	}
}

// ZoneName is a zone's own name, or else its offset at a time.
func ZoneName(zone *time.Location, at time.Time) string {
	if name := zone.String(); name == "UTC" || strings.Contains(name, "/") {
		return name
	}
	return "UTC" + at.In(zone).Format("-07:00")
}

// A ZoneError is for text that names no zone, or several.
type ZoneError struct {
	// Near are the zones that it may mean, the likeliest first.
	Near []string
}

func (e *ZoneError) Error() string { return "no such time zone" }

// findZone reads a zone's name or its city's, in any case and with any spaces.
func findZone(typed string, now time.Time) (string, *ZoneError) {
	plain := strings.NewReplacer(" ", "", "_", "", "-", "")
	key := plain.Replace(strings.ToLower(typed))
	edits := map[string]int{}
	var near, sameCity []string
	for name := range strings.FieldsSeq(zoneNames) {
		other := plain.Replace(strings.ToLower(name))
		if other == key {
			return name, nil
		}
		city := path.Base(other)
		if city == key {
			sameCity = append(sameCity, name)
		}
		edits[name] = min(levenshtein.ComputeDistance(key, other), levenshtein.ComputeDistance(path.Base(key), city))
		if edits[name] <= len(path.Base(key))/4+1 && len(key) > len("KST") {
			near = append(near, name)
		}
	}
	if len(sameCity) == 1 {
		return sameCity[0], nil
	}
	slices.SortStableFunc(near, func(a, b string) int { return cmp.Compare(edits[a], edits[b]) })
	if called := zonesCalled(strings.ToUpper(strings.ReplaceAll(typed, " ", "")), now); len(called) > 0 {
		near = called
	}
	return "", &ZoneError{near[:min(len(near), maxSuggestions)]}
}

var offset = regexp.MustCompile(`^(?:UTC|GMT)?([+-])0?(\d{1,2}?):?(\d\d)?$`)

// zonesCalled returns the common zones that have an abbreviation such as KST, or
// an offset such as UTC+9, now or in half a year. Neither says when clocks change.
func zonesCalled(text string, now time.Time) (names []string) {
	if m := offset.FindStringSubmatch(text); m != nil {
		text = fmt.Sprintf("%s%02s:%02s", m[1], m[2], m[3])
	}
	for _, at := range []time.Time{now, now.AddDate(0, 6, 0)} {
		for _, name := range CommonZones() {
			zone, err := time.LoadLocation(name)
			if err != nil {
				continue
			}
			called := strings.Fields(at.In(zone).Format("MST -07:00"))
			if slices.Contains(called, text) && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}
