package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"gdlab/optim"
)

// needs accepts exactly the named arguments. If the last name ends in "...", it may be repeated.
func needs(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		repeats := len(names) > 0 && strings.HasSuffix(names[len(names)-1], "...")
		switch {
		case len(args) < len(names):
			return fmt.Errorf("%s is missing; usage: %s", strings.TrimSuffix(names[len(args)], "..."), cmd.UseLine())
		case len(args) > len(names) && !repeats:
			return fmt.Errorf("unexpected argument %q (quote a formula or list that has spaces); usage: %s", args[len(names)], cmd.UseLine())
		}
		return nil
	}
}

func refuseSubcommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if similar := cmd.SuggestionsFor(args[0]); len(similar) > 0 {
		return fmt.Errorf("unknown command %q; did you mean %s?", args[0], oneOf(similar))
	}
	var names []string
	for _, sub := range cmd.Commands() {
		if sub.IsAvailableCommand() {
			names = append(names, sub.Name())
		}
	}
	return fmt.Errorf("unknown command %q; use %s", args[0], oneOf(names))
}

// explainFlagError rewords the flag parser's errors as "--flag: what it accepts".
func explainFlagError(cmd *cobra.Command, err error) error {
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		flag := invalid.GetFlag()
		wanted, builtIn := map[string]string{"int": "a whole number", "float64": "a number", "bool": "true or false"}[flag.Value.Type()]
		if builtIn {
			return fmt.Errorf("--%s: must be %s, not %q", flag.Name, wanted, invalid.GetValue())
		}
		return fmt.Errorf("--%s: %w", flag.Name, invalid.Unwrap())
	}
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	switch {
	case !ok:
		return err
	case unknown.GetSpecifiedShortnames() != "" && strings.Contains(cmd.Use, "OBJECTIVE"):
		return fmt.Errorf("%w; a formula that starts with - goes last, after --", err)
	}
	return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
}

// nameFlag makes a bad setting name the flag that gave it. One that is wrapped says already where it came from.
func nameFlag(cmd *cobra.Command, err error) error {
	setting, ok := errors.AsType[*optim.SettingError](err)
	switch {
	case !ok || err.Error() != setting.Error():
		return err
	case cmd.Flags().Lookup(setting.Name) != nil:
		return fmt.Errorf("--%w", err)
	case cmd.Flags().Lookup("param") != nil && setting.Name != "objective" && setting.Name != "method":
		return fmt.Errorf("--param %w", err)
	}
	return err
}

// joinLists mends a list that the shell split at the spaces after its commas, as in --x0 1, -2.
// It never returns nil, which cobra would take to mean os.Args.
func joinLists(args []string) []string {
	joined := []string{}
	for _, arg := range args {
		isFlag := len(arg) > 1 && arg[0] == '-' && (arg[1] == '-' || unicode.IsLetter(rune(arg[1])))
		if last := len(joined) - 1; last >= 0 && strings.HasSuffix(joined[last], ",") && !isFlag {
			joined[last] += " " + arg
		} else {
			joined = append(joined, arg)
		}
	}
	return joined
}

// oneOf lists alternatives: "a, b or c".
func oneOf[S ~string](names []S) string {
	var list strings.Builder
	for i, name := range names {
		switch i {
		case 0:
		case len(names) - 1:
			list.WriteString(" or ")
		default:
			list.WriteString(", ")
		}
		list.WriteString(string(name))
	}
	return list.String()
}

// choice is a flag that takes one of a few words.
type choice[S ~string] struct {
	value   S
	allowed []S
}

func (c *choice[S]) String() string { return string(c.value) }
func (c *choice[S]) Type() string   { return "WORD" }

func (c *choice[S]) Set(text string) error {
	word := S(strings.ToLower(strings.TrimSpace(text)))
	if !slices.Contains(c.allowed, word) {
		return fmt.Errorf("must be %s, not %q", oneOf(c.allowed), text)
	}
	c.value = word
	return nil
}

// choiceFlag adds a flag that takes one of the allowed words; the first is its default.
func choiceFlag[S ~string](cmd *cobra.Command, name, usage string, allowed ...S) *S {
	c := &choice[S]{value: allowed[0], allowed: allowed}
	cmd.Flags().Var(c, name, usage+": "+oneOf(allowed))
	words := make([]cobra.Completion, len(allowed))
	for i, word := range allowed {
		words[i] = string(word)
	}
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
	return &c.value
}

// formatFlag adds --format; the first format is its default.
func formatFlag[S ~string](cmd *cobra.Command, formats ...S) *S {
	return choiceFlag(cmd, "format", "print as", formats...)
}
