package rest

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	maxFieldFaults = 5
	maxFieldDepth  = 16
)

// An Error is a response that is not a success.
type Error struct {
	Status  int
	Code    int // Discord's own, or 0
	Message string

	retryAfter time.Duration
	// global and shared say that a limit covers all routes, or is not the bot's own.
	global, shared bool
}

func (e *Error) Error() string {
	if e.Code == 0 {
		return fmt.Sprintf("HTTP %d %s", e.Status, http.StatusText(e.Status))
	}
	return fmt.Sprintf("HTTP %d, Discord error %d: %s", e.Status, e.Code, e.Message)
}

func (e *Error) countsTowardBan() bool {
	overOwnLimit := e.Status == http.StatusTooManyRequests && !e.shared
	return overOwnLimit || e.Status == http.StatusUnauthorized || e.Status == http.StatusForbidden
}

// Status returns the HTTP status behind err, or 0.
func Status(err error) int {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal.Status
	}
	return 0
}

// Code returns Discord's error code behind err, or 0.
func Code(err error) int {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal.Code
	}
	return 0
}

func readError(response *http.Response) *Error {
	var body struct {
		Code       int             `json:"code"`
		Message    string          `json:"message"`
		RetryAfter float64         `json:"retry_after"`
		Global     bool            `json:"global"`
		Errors     json.RawMessage `json:"errors"`
	}
	text, _ := io.ReadAll(io.LimitReader(response.Body, 64<<10))
	_ = json.Unmarshal(text, &body) // a proxy's error page leaves only the status and headers
	refusal := &Error{
		Status:     response.StatusCode,
		Code:       body.Code,
		Message:    body.Message,
		retryAfter: seconds(body.RetryAfter),
		global:     body.Global || response.Header.Get("X-RateLimit-Global") != "",
		shared:     response.Header.Get("X-RateLimit-Scope") == "shared",
	}
	if faults := fieldFaults(nil, body.Errors); len(faults) > 0 {
		refusal.Message += " (" + strings.Join(faults[:min(len(faults), maxFieldFaults)], "; ") + ")"
	}
	// The header is the same wait, rounded up to whole seconds.
	if refusal.retryAfter == 0 {
		refusal.retryAfter = waitIn(response.Header, "Retry-After")
	}
	return refusal
}

// fieldFaults flattens the tree in which Discord says what is wrong with a body,
// to lines such as "components.0.label: Must be 80 or fewer in length."
func fieldFaults(path []string, tree json.RawMessage) (faults []string) {
	var fields map[string]json.RawMessage
	if len(path) > maxFieldDepth || json.Unmarshal(tree, &fields) != nil {
		return nil
	}
	var own []struct{ Message string }
	_ = json.Unmarshal(fields["_errors"], &own) // most levels have none
	for _, fault := range own {
		faults = append(faults, cmp.Or(strings.Join(path, "."), "body")+": "+fault.Message)
	}
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		faults = append(faults, fieldFaults(append(path, name), fields[name])...)
	}
	return faults
}

// waitIn reads a header that holds seconds or a date, and is 0 without one.
func waitIn(header http.Header, name string) time.Duration {
	if date, err := http.ParseTime(header.Get(name)); err == nil {
		return seconds(time.Until(date).Seconds())
	}
	wait, _ := strconv.ParseFloat(header.Get(name), 64)
	return seconds(wait)
}

// seconds caps a wait at an hour, so that one absurd value cannot mute the bot for good.
func seconds(s float64) time.Duration {
	if s > 0 {
		return time.Duration(min(s, 3600) * float64(time.Second))
	}
	return 0
}
