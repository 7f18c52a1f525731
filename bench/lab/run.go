// Package lab runs the experiments of the gradient descent lab.
//
// [Parse] reads a lab.toml, and [Run] turns it into a [results.Lab] that holds
// everything the report shows. The record depends on the configuration alone:
// not on the machine, nor on the number of workers.
package lab

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"gdlab/bench"
	"gdlab/results"
)

// A task is a piece of an experiment. It fills a part of the record that no
// other task touches.
type task func(r *runner)

// Run runs every experiment. Zero workers means one for each core.
func Run(ctx context.Context, c *Config, workers int) (*results.Lab, error) {
	lab := c.newRecord()
	// The long tasks come first, so that the short ones fill the gaps.
	err := runTasks(ctx, workers, slices.Concat(c.mapTasks(lab), c.contestTasks(lab), c.tableTasks(lab), c.figureTasks(lab)))
	if err != nil {
		return nil, err
	}
	return lab, runTasks(ctx, workers, c.pathTasks(lab))
}

// Tables runs only what Tables 1 to 6 and the learning-rate table need.
func Tables(ctx context.Context, c *Config, workers int) (*results.Lab, error) {
	lab := c.newRecord()
	return lab, runTasks(ctx, workers, c.tableTasks(lab))
}

func (c *Config) newRecord() *results.Lab {
	return &results.Lab{Heading: c.title, Authors: c.authors, Config: c.text}
}

func runTasks(ctx context.Context, workers int, tasks []task) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(bench.Workers(workers))
	for _, t := range tasks {
		group.Go(func() error {
			r := &runner{ctx: ctx, err: ctx.Err()}
			if r.err == nil {
				t(r)
			}
			return r.err
		})
	}
	return group.Wait()
}

// each makes a slice with an element for each value, and a task to fill each.
func each[T any](into *[]T, values []float64, fill func(r *runner, value float64) T) []task {
	*into = make([]T, len(values))
	tasks := make([]task, len(values))
	for i, value := range values {
		tasks[i] = func(r *runner) { (*into)[i] = fill(r, value) }
	}
	return tasks
}
