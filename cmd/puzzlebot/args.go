package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// shield hides a leading hyphen from the flag parser. No real argument can hold it.
const shield = "\x00"

// shieldText keeps the top border of a box, an arrow or -1 from being taken for
// a flag. The command gets its arguments back through unshield.
func shieldText(root *cobra.Command, args []string) []string {
	command, _, err := root.Find(args)
	takesText := err == nil && (command.Name() == "solve" || command.Name() == "chat")
	if !takesText {
		return args
	}
	args = slices.Clone(args)
	for i := 0; i < len(args); i++ {
		if !strings.HasPrefix(args[i], "-") || args[i] == "--" {
			continue
		}
		name := strings.TrimLeft(args[i], "-")
		flag := command.Flags().Lookup(name)
		takesValue := flag != nil && flag.NoOptDefVal == ""
		looksLikeFlag := name != "" && 'a' <= name[0] && name[0] <= 'z'
		switch {
		case takesValue:
			i++ // its value, which may begin with anything
		case !looksLikeFlag:
			args[i] = shield + args[i]
		}
	}
	return args
}

func unshield(args []string) []string {
	plain := make([]string, len(args))
	for i, arg := range args {
		plain[i] = strings.TrimPrefix(arg, shield)
	}
	return plain
}
