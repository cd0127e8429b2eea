// Package e2e tests the built program against the fake Discord and the fake
// Slack, and holds the load benchmarks. It lives here because the fakes do.
package e2e
