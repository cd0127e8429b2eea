package settings

import (
	"cmp"
	"fmt"
	"strings"

	"puzzlebot/bot/store"
)

// A Topic is one thing that can be set, by its English word.
type Topic string

// The topics. All has only the value Default.
const (
	All      Topic = "defaults"
	Daily    Topic = "daily"    // Here, Named, On or Off
	Fewest   Topic = "fmc"      // On or Off, in the daily post
	Time     Topic = "time"     // such as 09:00
	Zone     Topic = "zone"     // a zone's name
	Language Topic = "language" // a tag
	Goal     Topic = "goal"     // a goal's name, or a board
	Answers  Topic = "answers"  // Private or Public
)

// Values. Default suits every topic.
const (
	Default = "default"
	Here    = "here"
	On      = "on"
	Off     = "off"
	Private = "private"
	Public  = "public"
	// Named stands for a channel that the message names. Its ID travels beside the Change.
	Named = "#channel"
)

// topics are in the order in which they are applied.
func topics() []Topic { return []Topic{All, Daily, Fewest, Time, Zone, Language, Answers, Goal} }

// A Change gives topics new values. A lone topic with no value asks for its choices.
type Change map[Topic]string

// Menu returns the topic whose choices are asked for, if the change is no more than that.
func (c Change) Menu() (topic Topic, ok bool) {
	for topic, value := range c {
		return topic, value == ""
	}
	return "", true
}

// String returns text that Parse reads as the same change.
func (c Change) String() string {
	var parts []string
	for _, topic := range topics() {
		if value, set := c[topic]; set {
			parts = append(parts, string(topic), value)
		}
	}
	return strings.TrimSpace(strings.Replace(strings.Join(parts, " "), "defaults default", "reset", 1))
}

// ChoosesChannel reports whether the change says where the daily post goes.
func (c Change) ChoosesChannel() bool { return c[Daily] == Here || c[Daily] == Named }

// Apply makes the change, given the channel that Here or Named stands for.
func (c Change) Apply(s *store.Settings, channel string) {
	for _, topic := range topics() {
		value, set := c[topic]
		if !set {
			continue
		}
		if value == Default {
			value = ""
		}
		switch topic {
		case All:
			*s = store.Settings{}
		case Daily:
			s.PostOff = value == Off
			switch value {
			case Here, Named:
				s.PostChannel = channel
			case "":
				s.PostChannel, s.PostMinute = "", 0
			}
		case Fewest:
			s.PostFewest = value == On
		case Time:
			var hours, minutes int
			_, _ = fmt.Sscanf(cmp.Or(value, Clock(0)), "%d:%d", &hours, &minutes) // Clock wrote it
			s.PostMinute = hours*60 + minutes
		case Zone:
			s.Zone = value
		case Language:
			s.Language = value
		case Goal:
			s.Goal = value
			if value == "standard" {
				s.Goal = ""
			}
		case Answers:
			s.PrivateAnswers = value == Private
		}
	}
}

// Clock writes minutes after midnight as 09:00.
func Clock(minute int) string { return fmt.Sprintf("%02d:%02d", minute/60, minute%60) }
