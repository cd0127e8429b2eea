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
	if err != nil || command.Name() != "solve" && command.Name() != "chat" {
		return args
	}
	args = slices.Clone(args)
	for i := 0; i < len(args); i++ {
		name := strings.TrimLeft(args[i], "-")
		switch flag := command.Flags().Lookup(name); {
		case name == args[i] || args[i] == "--":
		case flag != nil && flag.NoOptDefVal == "":
			i++ // its value, which may begin with anything
		case name == "" || name[0] < 'a' || name[0] > 'z':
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
