package redact

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"testing"
)

func TestErrorHidesSecretsAndAddressesButKeepsItsCause(t *testing.T) {
	request := &url.Error{Op: "Post", URL: "https://example.com/hook/sesame?x=\"1\"", Err: context.DeadlineExceeded}
	err := Error(fmt.Errorf("with key hunter2: %w", request), "hunter2", "")
	if want := "with key [redacted]: Post: context deadline exceeded"; err.Error() != want {
		t.Errorf("got %q, want %q", err, want)
	}
	if !errors.Is(err, context.DeadlineExceeded) || Error(nil, "x") != nil {
		t.Error("the cause was changed")
	}
}
