package fakediscord

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/bwmarrin/discordgo"
)

const (
	slashCommand     = 1
	messageCommand   = 3
	stringOption     = 3
	attachmentOption = 11
	userInstall      = 1
)

// A textRule holds in every language.
type textRule struct {
	*regexp.Regexp
	what string
}

var (
	slashName = textRule{
		regexp.MustCompile(`^[-_\p{Ll}\p{Lo}\p{N}]{1,32}$`),
		"a lowercase name of 1 to 32 characters",
	}
	menuName    = textRule{regexp.MustCompile(`^.{1,32}$`), "a name of 1 to 32 characters"}
	description = textRule{regexp.MustCompile(`^.{1,100}$`), "a description of 1 to 100 characters"}
)

// A Command is an application command as it was registered.
type Command struct {
	Naming
	Type             int      `json:"type"`
	Options          []Option `json:"options"`
	Contexts         []int    `json:"contexts"`
	IntegrationTypes []int    `json:"integration_types"`
}

// A Naming is what a command or an option is called, and in which languages.
type Naming struct {
	Name         string                      `json:"name"`
	Description  string                      `json:"description"`
	Names        map[discordgo.Locale]string `json:"name_localizations"`
	Descriptions map[discordgo.Locale]string `json:"description_localizations"`
}

// An Option is one of a slash command's.
type Option struct {
	Naming
	Type     int      `json:"type"`
	Required bool     `json:"required"`
	Choices  []Choice `json:"choices,omitempty"`
}

// A Choice is one of the only values that an option takes.
type Choice struct {
	Name  string `json:"name"`
	Value string `json:"value"`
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
			return invalidField("0.integration_types", "The application does not support this integration type")
		}
	}
	s.commands = commands
	return ok(commands)
}

func (c Command) check() error {
	switch {
	case c.Contexts == nil || c.IntegrationTypes == nil:
		return errors.New("contexts and integration_types have no dependable default")
	case c.Type == messageCommand && (c.Description != "" || len(c.Descriptions)+len(c.Options) > 0):
		return errors.New("a message command has a name and nothing else")
	case c.Type == messageCommand:
		return checkTexts(c.Name, c.Names, menuName)
	case c.Type != slashCommand || len(c.Options) > 25:
		return errors.New("wrong type, or too many options")
	}
	faults := []error{c.checkSlash()}
	for i, option := range c.Options {
		faults = append(faults, option.checkSlash())
		if i > 0 && option.Required && !c.Options[i-1].Required {
			faults = append(faults, errors.New("a required option follows an optional one"))
		}
	}
	return errors.Join(faults...)
}

func (n Naming) checkSlash() error {
	return errors.Join(checkTexts(n.Name, n.Names, slashName), checkTexts(n.Description, n.Descriptions, description))
}

func checkTexts(english string, translations map[discordgo.Locale]string, rule textRule) error {
	texts := []string{english}
	for locale, text := range translations {
		if _, known := discordgo.Locales[locale]; !known || locale == discordgo.Unknown {
			return fmt.Errorf("%q is not one of Discord's locales", string(locale))
		}
		texts = append(texts, text)
	}
	for _, text := range texts {
		if !rule.MatchString(text) {
			return fmt.Errorf("%q is not %s", text, rule.what)
		}
	}
	return nil
}
