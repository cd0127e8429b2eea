package config

import (
	"errors"
	"log/slog"
	"net"
	"net/url"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // the scratch image and Windows have no zone files
)

func verbatim(text string) (string, error) { return text, nil }

func parseSwitch(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "yes", "on", "1":
		return true, nil
	case "false", "no", "off", "0":
		return false, nil
	}
	return false, errors.New("must be true or false")
}

// parseLimit takes a bare number as seconds.
func parseLimit(text string) (time.Duration, error) {
	text = strings.ToLower(text)
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	limit, err := time.ParseDuration(text)
	if err != nil || limit <= 0 {
		return 0, errors.New("must be a time above zero, such as 30s or 2m")
	}
	return limit, nil
}

func parseZone(text string) (*time.Location, error) {
	if strings.EqualFold(text, "UTC") {
		return time.UTC, nil
	}
	zone, err := time.LoadLocation(text)
	if err != nil {
		return nil, errors.New("must be a name from the time zone database, such as Europe/Berlin or America/New_York")
	}
	return zone, nil
}

func parseLevel(text string) (level slog.Level, err error) {
	if strings.EqualFold(text, "warning") {
		return slog.LevelWarn, nil
	}
	if level.UnmarshalText([]byte(text)) != nil {
		return level, errors.New("must be debug, info, warn or error")
	}
	return level, nil
}

func parseFormat(text string) (isJSON bool, err error) {
	isJSON = strings.EqualFold(text, "json")
	if !isJSON && !strings.EqualFold(text, "text") {
		return false, errors.New("must be text or json")
	}
	return isJSON, nil
}

func parseAddress(text string) (string, error) {
	_, port, err := net.SplitHostPort(text)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return "", errors.New("must be a host and a port, such as 127.0.0.1:8080, or :8080 for every interface")
	}
	return text, nil
}

// parseBaseURL returns the URL without a slash at the end.
func parseBaseURL(text string) (string, error) {
	base, err := url.Parse(text)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" || strings.ContainsAny(text, "?#") {
		return "", errors.New("must be an http:// or https:// address without a query")
	}
	return strings.TrimRight(text, "/"), nil
}
