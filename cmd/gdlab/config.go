package main

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"gdlab/bench/lab"
)

// defaultConfig is read from the current folder, if it is there.
const defaultConfig = "lab.toml"

func configCommand(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "config",
		Short: "Print the default lab.toml, with comments",
		Long: `Print the default lab.toml, with comments.

The commands report and tables read ./lab.toml if it is there, or the file given
by --config. Whatever a file leaves out keeps its default.`,
		Example: "  gdlab config > lab.toml",
		Args:    needs(),
		RunE: func(*cobra.Command, []string) error {
			_, err := io.WriteString(a.stdout, lab.DefaultTOML)
			return err
		},
	}
}

// configFlag adds --config, and returns the function that reads the configuration.
func configFlag(a *app, cmd *cobra.Command) func() (*lab.Config, error) {
	flag := cmd.Flags().String("config", "", "read the lab's settings from this `FILE` (default ./"+defaultConfig+", if it is there)")
	return func() (*lab.Config, error) {
		path := *flag
		if path == "" {
			if _, err := os.Lstat(defaultConfig); err != nil {
				return lab.Parse("")
			}
			path = defaultConfig
		}
		text, err := a.readText(path, maxConfigBytes)
		if err != nil {
			return nil, err
		}
		config, err := lab.Parse(text)
		if err != nil {
			return nil, badInputf("%s: %w", path, err)
		}
		if *flag == "" {
			a.notef("Using the settings in ./%s", path)
		}
		return config, nil
	}
}
