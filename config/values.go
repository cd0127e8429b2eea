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

	"golang.org/x/text/language"
)

// The types in this file are envconfig.Decoders. Each error completes a
// sentence that begins with the variable's name.

type boolean bool

func (b *boolean) Decode(text string) error {
	switch strings.ToLower(text) {
	case "true", "yes", "on", "1":
		*b = true
	case "false", "no", "off", "0":
		*b = false
	default:
		return errors.New("must be true or false")
	}
	return nil
}

// A duration is above zero. A bare number is seconds.
type duration time.Duration

func (d *duration) Decode(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	parsed, err := time.ParseDuration(strings.ToLower(text))
	if err != nil || parsed <= 0 {
		return errors.New("must be a time above zero, such as 30s or 2m")
	}
	*d = duration(parsed)
	return nil
}

type timeZone struct{ location *time.Location }

func (z *timeZone) Decode(text string) (err error) {
	if strings.EqualFold(text, "UTC") {
		text = "UTC"
	}
	z.location, err = time.LoadLocation(text)
	if err != nil {
		return errors.New("must be a name from the time zone database, such as Europe/Berlin or America/New_York")
	}
	return nil
}

// A languageTag is the language alone of a tag or a locale, such as ko-KR or ko_KR.UTF-8.
type languageTag string

func (l *languageTag) Decode(text string) error {
	text, _, _ = strings.Cut(text, ".")
	tag, err := language.Parse(text)
	if err != nil {
		return errors.New("must be a language tag, such as en or ko")
	}
	base, _, _ := tag.Raw()
	*l = languageTag(base.String())
	return nil
}

type logLevel slog.Level

func (l *logLevel) Decode(text string) error {
	if strings.EqualFold(text, "warning") {
		text = "warn"
	}
	if err := (*slog.Level)(l).UnmarshalText([]byte(text)); err != nil {
		return errors.New("must be debug, info, warn or error")
	}
	return nil
}

type logFormat string

func (f *logFormat) Decode(text string) error {
	*f = logFormat(strings.ToLower(text))
	if *f != "text" && *f != "json" {
		return errors.New("must be text or json")
	}
	return nil
}

type address string

func (a *address) Decode(text string) error {
	_, port, err := net.SplitHostPort(text)
	if err == nil {
		_, err = strconv.ParseUint(port, 10, 16)
	}
	if err != nil {
		return errors.New("must be a host and a port, such as 127.0.0.1:8080, or :8080 for every interface")
	}
	*a = address(text)
	return nil
}

// A baseURL has no slash at the end.
type baseURL string

func (u *baseURL) Decode(text string) error {
	base, err := url.Parse(text)
	isWeb := err == nil && (base.Scheme == "http" || base.Scheme == "https")
	if !isWeb || base.Host == "" || strings.ContainsAny(text, "?#") {
		return errors.New("must be an http:// or https:// address without a query")
	}
	*u = baseURL(strings.TrimRight(text, "/"))
	return nil
}
