package fakeslack

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"time"

	"puzzlebot/adapters/internal/fakechat"
)

const lookupsPerMinute = 100

// handleOf returns the old kind of user name, which commands and presses carry.
// A person's Name is their display name.
func handleOf(p fakechat.Person) string { return strings.ReplaceAll(strings.ToLower(p.Name), " ", ".") }

// userInfo describes a person as they were when they last did something.
func (s *Server) userInfo(form url.Values) Object {
	s.lookups = slices.DeleteFunc(s.lookups, func(t time.Time) bool { return time.Since(t) > time.Minute })
	s.lookups = append(s.lookups, time.Now())
	if len(s.lookups) > lookupsPerMinute {
		s.violation("users.info was called more than %d times in a minute", lookupsPerMinute)
	}
	p, known := s.people.Get(form.Get("user"))
	if !known {
		return failure("user_not_found")
	}
	user := Object{
		"id": userOf(p), "team_id": teamOf(p), "name": handleOf(p), "profile": Object{"display_name": p.Name},
		"is_admin": p.Admin, "is_owner": false, "is_primary_owner": false,
	}
	// People of other organisations never have a locale.
	if form.Get("include_locale") == "true" && teamOf(p) == Team {
		user["locale"] = cmp.Or(map[string]string{"": "en-US", "ko": "ko-KR"}[p.Locale], p.Locale)
	}
	return Object{"user": user}
}
