package fakediscord

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"strings"
	"sync"

	"puzzlebot/solver/sharedtest"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// schemaFile, in the reference folder, is an extract of Discord's OpenAPI spec.
const schemaFile = "platforms/discord-requests.openapi.json"

// loadSchemas returns the schemas of request bodies by operation, and none if
// the file is absent. The fake's own checks then still run, and
// TestOfficialSchemaIsApplied is skipped to say what was left out.
var loadSchemas = sync.OnceValues(func() (map[string]*jsonschema.Schema, error) {
	path, err := sharedtest.Find(schemaFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	spec, err := jsonschema.UnmarshalJSON(file)
	if err != nil {
		return nil, err
	}
	const name = "mem:///discord.json"
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(jsonschema.Draft2020)
	if err := compiler.AddResource(name, spec); err != nil {
		return nil, err
	}
	schemas := map[string]*jsonschema.Schema{}
	for _, operation := range []string{
		"PUT /applications/{application_id}/commands",
		"POST /channels/{channel_id}/messages",
		"PATCH /channels/{channel_id}/messages/{message_id}",
		"POST /interactions/{interaction_id}/{interaction_token}/callback",
		"POST /webhooks/{webhook_id}/{webhook_token}",
		"PATCH /webhooks/{webhook_id}/{webhook_token}/messages/@original",
	} {
		method, path, _ := strings.Cut(operation, " ")
		schemas[operation], err = compiler.Compile(fmt.Sprintf(
			"%s#/paths/%s/%s/requestBody/content/application~1json/schema",
			name, url.PathEscape(strings.ReplaceAll(path, "/", "~1")), strings.ToLower(method)))
		if err != nil {
			return nil, err
		}
	}
	const edit = "PATCH /webhooks/{webhook_id}/{webhook_token}/messages/"
	schemas[edit+"{message_id}"] = schemas[edit+"@original"]
	return schemas, nil
})

func checkSchema(operation string, payload []byte) error {
	schemas, err := loadSchemas()
	if schemas[operation] == nil {
		return err
	}
	body, err := jsonschema.UnmarshalJSON(bytes.NewReader(payload))
	if err != nil {
		return err
	}
	return schemas[operation].Validate(body)
}
