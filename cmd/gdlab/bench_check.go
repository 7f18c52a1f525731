package main

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"gdlab/bench/regress"
	"gdlab/report/table"
)

const maxBenchCount = 1000

func benchCheckCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check --base REF [PACKAGE...]",
		Short: "Measure the working tree against a commit, as a gate for CI",
		Long: `Build the benchmarks of a commit and of the working tree, run them in turns, and
measure each suspect again before calling it. The packages default to ./...
Nothing in the repository is changed, and nothing is stored.

Exits 1 on a regression, and 3 if it cannot decide.`,
		Example: `  gdlab bench check --base main
  gdlab bench check --base origin/main --bench 'Encode/size=1k' --format markdown ./codec`,
	}
	var options regress.CheckOptions
	flags := cmd.Flags()
	base := flags.String("base", "", "compare with this git `REF`")
	flags.StringVar(&options.Bench, "bench", ".", "run the benchmarks that match this `REGEX`, as go test -bench does")
	flags.StringVar(&options.Benchtime, "benchtime", regress.DefaultBenchtime, "the `TIME` of one sample, or its iterations, such as 100x")
	flags.IntVar(&options.Count, "count", regress.DefaultCount, "take at least `N` samples a side, and more where the result is in doubt")
	tolerance := toleranceFlag(cmd)
	format := formatFlag(cmd, table.Text, table.Markdown, table.JSON)
	cmd.RunE = func(_ *cobra.Command, packages []string) (err error) {
		if err := checkCheckFlags(*base, options); err != nil {
			return err
		}
		if options.Base, err = regress.Commit(a.ctx, "", *base); err != nil {
			return badInputf("--base: %w", err)
		}
		options.Packages, options.Tolerance = packages, *tolerance
		options.Progress = a.statusLine()
		d, err := regress.Check(a.ctx, options)
		options.Progress("")
		if err != nil {
			return err
		}
		return a.printDiff(d, *format)
	}
	return cmd
}

func checkCheckFlags(base string, o regress.CheckOptions) error {
	iterations, counted := strings.CutSuffix(o.Benchtime, "x")
	n, _ := strconv.Atoi(iterations)
	duration, _ := time.ParseDuration(o.Benchtime)
	switch {
	case base == "":
		return badInputf("--base: needs the commit to compare with, such as main or HEAD")
	case o.Count < 1 || o.Count > maxBenchCount:
		return badInputf("--count: must be from %d to %d, not %d", regress.MinSamples, maxBenchCount, o.Count)
	case duration <= 0 && (!counted || n < 1):
		return badInputf("--benchtime: must be a time such as 50ms, or iterations such as 100x, not %q", o.Benchtime)
	}
	_, err := compileBenchFlag(o.Bench)
	return err
}

// statusLine returns a function that rewrites one line of the terminal, if there is one.
func (a *app) statusLine() func(string) {
	if !isTerminal(a.stderr) {
		return func(string) {}
	}
	return func(status string) { fmt.Fprintf(a.stderr, "\r%-50s\r", status) }
}
