package fakediscord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"unicode/utf8"
)

const (
	slashCommand   = 1
	messageCommand = 3
	stringOption   = 3
	userInstall    = 1
)

var slashName = regexp.MustCompile(`^[-_\p{Ll}\p{Lo}\p{N}]{1,32}$`)

// A Command is an application command as it was registered.
type Command struct {
	Type             int      `json:"type"`
	Name             string   `json:"name"`
	Description      string   `json:"description"`
	Options          []Option `json:"options"`
	Contexts         []int    `json:"contexts"`
	IntegrationTypes []int    `json:"integration_types"`
}

// An Option is one of a slash command's.
type Option struct {
	Type        int    `json:"type"`
	Name        string `json:"name"`
	Description string `json:"description"`
	Required    bool   `json:"required"`
}

// AwaitCommand waits until a command is registered.
func (s *Server) AwaitCommand(ctx context.Context, name string) (command Command, err error) {
	err = s.mu.Await(ctx, "the command "+name+" to be registered", func() bool {
		i := slices.IndexFunc(s.commands, func(c Command) bool { return c.Name == name })
		if i >= 0 {
			command = s.commands[i]
		}
		return i >= 0
	})
	return command, err
}

func (s *Server) putCommands(r request) response {
	var commands []Command
	if err := json.Unmarshal(r.payload, &commands); err != nil {
		return s.invalid(r, err)
	}
	names := map[string]bool{}
	for _, command := range commands {
		if err := command.check(); err != nil {
			return s.invalid(r, fmt.Errorf("command %q: %w", command.Name, err))
		}
		if names[command.Name] {
			return s.invalid(r, fmt.Errorf("command %q is repeated", command.Name))
		}
		names[command.Name] = true
		if !s.app.UserInstalls && slices.Contains(command.IntegrationTypes, userInstall) {
			return failure(http.StatusBadRequest, 50035, "Invalid Form Body")
		}
	}
	s.commands = commands
	return ok(commands)
}

func (c Command) check() error {
	switch {
	case c.Contexts == nil || c.IntegrationTypes == nil:
		return errors.New("contexts and integration_types have no dependable default")
	case c.Type == messageCommand && (c.Description != "" || len(c.Options) > 0 || !oneTo(32, len(c.Name))):
		return errors.New("a message command has a short name and nothing else")
	case c.Type == messageCommand:
		return nil
	case c.Type != slashCommand || len(c.Options) > 25:
		return errors.New("wrong type, or too many options")
	}
	faults := []error{checkNaming(c.Name, c.Description)}
	for i, option := range c.Options {
		faults = append(faults, checkNaming(option.Name, option.Description))
		if i > 0 && option.Required && !c.Options[i-1].Required {
			faults = append(faults, errors.New("a required option follows an optional one"))
		}
	}
	return errors.Join(faults...)
}

func checkNaming(name, description string) error {
	if !slashName.MatchString(name) || !oneTo(100, utf8.RuneCountInString(description)) {
		return fmt.Errorf("%q needs a lowercase name and a description of 1 to 100 characters", name)
	}
	return nil
}

// fill gives values to the command's options as Discord's client would allow.
func (c Command) fill(values map[string]string) ([]object, error) {
	var filled []object
	for _, option := range c.Options {
		if value, given := values[option.Name]; given {
			filled = append(filled, object{"name": option.Name, "type": stringOption, "value": value})
		} else if option.Required {
			return nil, fmt.Errorf("/%s needs its option %q", c.Name, option.Name)
		}
	}
	if len(filled) < len(values) {
		return nil, fmt.Errorf("/%s lacks one of the options %q", c.Name, values)
	}
	return filled, nil
}
