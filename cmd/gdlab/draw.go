package main

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"gdlab/optim"
	"gdlab/report/figures"
	"gdlab/report/plot"
	"gdlab/results"
)

// plotFile is the value of --plot. Its path is empty if the flag was not given.
type plotFile struct {
	path   string
	format plot.Format
}

func plotFlag(cmd *cobra.Command, usage string) *plotFile {
	f := &plotFile{}
	cmd.Flags().Func("plot", usage+", in this .png, .svg or .pdf `FILE`", func(path string) (err error) {
		f.path = path
		f.format, err = plot.FormatOf(path)
		return err
	})
	return f
}

func (f *plotFile) write(a *app, figure plot.Figure) error {
	return a.writeFile(f.path, func(w io.Writer) error { return figure.Write(w, f.format) })
}

// fileFlag adds a flag for the path of a file, which must have an extension such as ".gif".
func fileFlag(cmd *cobra.Command, name, shorthand, extension, usage string) *string {
	var path string
	cmd.Flags().FuncP(name, shorthand, usage+", in this "+extension+" `FILE`", func(given string) error {
		if path = given; !strings.EqualFold(filepath.Ext(path), extension) {
			return fmt.Errorf("%q must end in %s", path, extension)
		}
		return nil
	})
	return &path
}

func drawRun(a *app, cmd *cobra.Command) func(*optim.Problem) (func(optim.Result) error, error) {
	still := plotFlag(cmd, "draw the path beside f against step")
	anim := fileFlag(cmd, "anim", "", ".gif", "show the run step by step")
	frames := 1001 // every iterate of a run with the lab's cap
	cmd.Flags().Func("frames", fmt.Sprintf("give the animation at most `N` frames (default %d)", frames), setCount(&frames, plot.MaxFrames))
	return func(p *optim.Problem) (func(optim.Result) error, error) {
		if cmd.Flags().Changed("frames") && *anim == "" {
			return nil, badInputf("--frames: needs --anim FILE.gif")
		}
		if still.path == "" && *anim == "" {
			return nil, nil
		}
		draw := func(result optim.Result) error {
			track, err := figures.Trace(a.ctx, p)
			if err != nil {
				return err
			}
			figure := figures.Run(p, track, result)
			if still.path != "" {
				err = still.write(a, figure)
			}
			if *anim != "" && err == nil {
				err = a.writeFile(*anim, func(w io.Writer) error { return figure.Animate(a.ctx, w, figures.Frames(track, frames)) })
			}
			return err
		}
		return draw, cmp.Or(checkOutput("plot", still.path), checkOutput("anim", *anim))
	}
}

func drawSweep(a *app, cmd *cobra.Command) func(*optim.Problem, results.Grid) (*sweepPlot, error) {
	file := plotFlag(cmd, "draw a curve for one swept parameter or a map for two")
	return func(p *optim.Problem, grid results.Grid) (*sweepPlot, error) {
		if file.path == "" {
			return nil, nil
		}
		picture, err := figures.NewSweep(grid)
		if err != nil {
			return nil, badInputf("--plot: %w", err)
		}
		draw := func(summary results.SweepSummary) error { return file.write(a, picture.Figure(p, summary.Fastest)) }
		return &sweepPlot{add: picture.Add, draw: draw}, checkOutput("plot", file.path)
	}
}
