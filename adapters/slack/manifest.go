package slack

import _ "embed"

//go:embed manifest.json
var manifest string

// Manifest returns the app manifest, as JSON to paste in when creating the app.
func Manifest() string { return manifest }

// requiredScopes are those without which some way of asking goes unanswered.
func requiredScopes() []string {
	return []string{"app_mentions:read", "chat:write", "commands", "im:history"}
}

// uploadScope is needed only for pictures.
const uploadScope = "files:write"
