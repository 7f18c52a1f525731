package main

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"gdlab/bench/lab"
	"gdlab/report/labtables"
	"gdlab/report/table"
)

// tableNames are in the order of labtables.All.
var tableNames = []string{"1", "2", "3", "4", "5", "6", "7"}

func tablesCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tables [N...]",
		Short: "Print the lab's tables",
		Long: `Run the lab and print its tables: 1 to 6, and 7 (or "rates") for the learning-rate study.
With no argument, print them all. Nothing is stored.`,
		Example: `  gdlab tables
  gdlab tables 1 2 --format latex
  gdlab tables 5 --config next-year.toml --format csv`,
		ValidArgs: tableNames,
	}
	readConfig := configFlag(a, cmd)
	format := formatFlag(cmd, table.Text, table.Markdown, table.LaTeX, table.CSV, table.JSON)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		places, err := tablePlaces(args)
		if err != nil {
			return err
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
		for _, place := range places {
			chosen = append(chosen, all[place])
		}
		return table.Write(a.stdout, *format, chosen...)
	}
	return cmd
}

// tablePlaces finds the tables named, with spaces or commas between them, or else all of them.
func tablePlaces(args []string) ([]int, error) {
	names := strings.Fields(strings.ReplaceAll(strings.Join(args, " "), ",", " "))
	if len(names) == 0 {
		names = tableNames
	}
	var places []int
	for _, name := range names {
		if name == "rates" { // its section in lab.toml
			name = "7"
		}
		place := slices.Index(tableNames, name)
		if place < 0 {
			return nil, badInputf("there is no table %.40q: give 1 to 7, or rates", name)
		}
		places = append(places, place)
	}
	return places, nil
}
