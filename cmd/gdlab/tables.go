package main

import (
	"slices"

	"github.com/spf13/cobra"

	"gdlab/bench/lab"
	"gdlab/report/labtables"
	"gdlab/report/table"
)

// tableNames are in the order of labtables.All.
var tableNames = []string{"1", "2", "3", "4", "5", "6", "rates"}

func tablesCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tables [N...]",
		Short: "Print the lab's tables",
		Long: `Run the lab and print its tables: 1 to 6, and "rates" for the learning-rate study.
With no argument, print them all. Nothing is stored.`,
		Example: `  gdlab tables
  gdlab tables 1 2 --format latex
  gdlab tables 5 --config next-year.toml --format csv`,
		ValidArgs: tableNames,
	}
	readConfig := configFlag(a, cmd)
	format := formatFlag(cmd, table.Text, table.Markdown, table.LaTeX, table.CSV, table.JSON)
	cmd.RunE = func(_ *cobra.Command, names []string) error {
		for _, name := range names {
			if !slices.Contains(tableNames, name) {
				return badInputf("there is no table %.40q: give %s", name, oneOf(tableNames))
			}
		}
		if len(names) == 0 {
			names = tableNames
		}
		config, err := readConfig()
		if err != nil {
			return err
		}
		record, err := lab.Tables(a.ctx, config, a.jobs)
		if err != nil {
			return err
		}
		all := labtables.All(record)
		var chosen []table.Table
		for _, name := range names {
			chosen = append(chosen, all[slices.Index(tableNames, name)])
		}
		return table.Write(a.stdout, *format, chosen...)
	}
	return cmd
}
