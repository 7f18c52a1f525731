package regress

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"gdlab/results"
)

// The defaults of CheckOptions.
const (
	DefaultCount     = 6
	DefaultBenchtime = "10ms"
)

// CheckOptions says what Check compares, and how closely.
type CheckOptions struct {
	Dir       string              // where to run go and git; default the current folder
	Base      results.BenchSource // the commit to compare with, from Commit
	Packages  []string            // as for go test; default ./...
	Bench     string              // as for go test -bench; default all
	Benchtime string              // of one sample, as for go test -benchtime; default DefaultBenchtime
	Count     int                 // the fewest samples a side; default DefaultCount
	Tolerance float64             // DefaultTolerance is usual
	Progress  func(status string) // optional
}

// Check compares the benchmarks of the working tree with those of a commit. It builds the
// commit in a temporary folder, which it always removes, and changes nothing in the repository.
//
// The two sides run back to back, one benchmark at a time, until the interval of the change
// rules out a regression or makes it a suspect. A suspect is judged on new samples alone.
//
// A broken build, a failing benchmark and a pattern that matches nothing give the
// verdict Undecided, with the details in the Log. The only error is the context's.
func Check(ctx context.Context, o CheckOptions) (*results.BenchDiff, error) {
	o.Bench, o.Benchtime, o.Count = cmp.Or(o.Bench, "."), cmp.Or(o.Benchtime, DefaultBenchtime), cmp.Or(o.Count, DefaultCount)
	if o.Progress == nil {
		o.Progress = func(string) {}
	}
	tree := WorkingTree(ctx, o.Dir)
	d, err := check(ctx, o, tree)
	if err != nil {
		d = newDiff(o.Base, tree, o.Tolerance)
		cause, log, _ := strings.Cut(err.Error(), "\n")
		d.Verdict, d.Summary, d.Log = results.Undecided, "Cannot decide: "+cause+".", log
	}
	return d, ctx.Err()
}

func check(ctx context.Context, o CheckOptions, tree results.BenchSource) (*results.BenchDiff, error) {
	if o.Count < MinSamples {
		return nil, fmt.Errorf("too few samples, as it takes a count of %d or more", MinSamples)
	}
	temp, err := os.MkdirTemp("", "gdlab-")
	if err != nil {
		return nil, err
	}
	defer remove(temp)

	o.Progress("building")
	base, work, err := buildBoth(ctx, o, tree, temp)
	if err != nil {
		return nil, err
	}
	o.Progress("finding the benchmarks")
	before, err := base.survey(ctx, o.Bench, o.Benchtime)
	if err != nil {
		return nil, err
	}
	after, err := work.survey(ctx, o.Bench, o.Benchtime)
	if err != nil {
		return nil, err
	}
	if len(before.Series)+len(after.Series) == 0 {
		return nil, fmt.Errorf("no benchmark matches %q", o.Bench)
	}
	return gate{[2]sampler{base.sample, work.sample}, o.Count, o.Tolerance, o.Progress}.decide(ctx, before, after)
}

// remove deletes a folder into which the compilers of an interrupted go may still be writing.
func remove(folder string) {
	for tries := 10; os.RemoveAll(folder) != nil && tries > 0; tries-- {
		time.Sleep(50 * time.Millisecond)
	}
}

// buildBoth builds the test binaries of the base and of the working tree in temp.
func buildBoth(ctx context.Context, o CheckOptions, tree results.BenchSource, temp string) (base, work *build, err error) {
	if temp, err = filepath.Abs(temp); err != nil {
		return nil, nil, err
	}
	// Whatever an interrupted compiler or benchmark leaves behind goes with temp.
	here := shell{dir: o.Dir}.with("GOTMPDIR="+temp, "TMPDIR="+temp, "TMP="+temp)
	there, err := copyBase(ctx, here, o.Base.Commit, filepath.Join(temp, "base"))
	if err != nil {
		return nil, nil, fmt.Errorf("git cannot copy %s\n%w", o.Base.Revision(), err)
	}
	base = &build{name: "the base " + o.Base.Revision(), source: o.Base, shell: there}
	work = &build{name: "the working tree", source: tree, shell: here}
	base.source.Go = there.goVersion(ctx)

	patterns, err := relativePatterns(o.Dir, o.Packages)
	if err != nil {
		return nil, nil, err
	}
	absentNow, err := work.list(ctx, patterns, o.Bench)
	if err != nil {
		return nil, nil, err
	}
	absentThen, err := base.list(ctx, patterns, o.Bench)
	if err != nil {
		return nil, nil, err
	}
	for _, p := range absentNow {
		if slices.ContainsFunc(absentThen, func(q *goPackage) bool { return q.ImportPath == p.ImportPath }) {
			return nil, nil, fmt.Errorf("neither side has the package %s\n%s", p.ImportPath, p.Error.Err)
		}
	}

	jobs, ctx := errgroup.WithContext(ctx)
	jobs.SetLimit(2) // go compiles in parallel by itself, but links on one core
	work.compile(ctx, jobs, filepath.Join(temp, "new"))
	base.compile(ctx, jobs, filepath.Join(temp, "old"))
	return base, work, jobs.Wait()
}

// copyBase exports the whole repository, since a module may need its neighbours,
// and returns a shell in the copy's counterpart of the current folder.
func copyBase(ctx context.Context, here shell, commit, to string) (shell, error) {
	root, err := here.git(ctx, "rev-parse", "--show-toplevel")
	if err != nil {
		return shell{}, err
	}
	below, err := here.git(ctx, "rev-parse", "--show-prefix")
	if err != nil {
		return shell{}, err
	}
	if err := export(ctx, here.in(root), commit, to); err != nil {
		return shell{}, err
	}
	there := here.in(filepath.Join(to, below))
	if os.Getenv("GOWORK") != "off" {
		there = there.with("GOWORK=") // a named go.work would lead back into the working tree
	}
	return there, os.MkdirAll(there.dir, 0o700)
}

// relativePatterns rewrites absolute paths, which would name the working tree on both sides.
func relativePatterns(dir string, patterns []string) ([]string, error) {
	if len(patterns) == 0 {
		return []string{"./..."}, nil
	}
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	patterns = slices.Clone(patterns)
	for i, pattern := range patterns {
		if relative, err := filepath.Rel(dir, pattern); err == nil {
			patterns[i] = "./" + filepath.ToSlash(relative)
		}
	}
	return patterns, nil
}
