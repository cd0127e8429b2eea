// Package redact takes secrets out of errors before they are logged or returned.
package redact

import (
	"errors"
	"net/url"
	"strings"
)

const mask = "[redacted]"

// Error words err without the given secrets, and without the address of a
// failed request, whose path or query is often a credential in itself. The
// result still matches err in errors.Is and errors.As.
func Error(err error, secrets ...string) error {
	if err == nil {
		return nil
	}
	text := err.Error()
	if failed, ok := errors.AsType[*url.Error](err); ok {
		text = strings.ReplaceAll(text, failed.Error(), failed.Op+": "+failed.Err.Error())
	}
	for _, secret := range secrets {
		if secret != "" {
			text = strings.ReplaceAll(text, secret, mask)
		}
	}
	return &redactedError{text, err}
}

type redactedError struct {
	text  string
	cause error
}

func (e *redactedError) Error() string { return e.text }
func (e *redactedError) Unwrap() error { return e.cause }
