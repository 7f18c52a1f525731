// Package regress finds regressions in the benchmarks of any Go module.
//
// [Parse] reads the output of go test -bench. [Diff] compares two such runs with
// benchstat's statistics, and [History] follows many of them from commit to commit.
// Runs made at different times also differ by whatever else the machine was doing,
// so the gate, [Check], takes its own measurements: it builds a commit and the working
// tree, runs them in turns, and measures a suspect afresh before it calls it.
package regress
