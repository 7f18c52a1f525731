package regress

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"gdlab/results"
)

// A build is one side of a check: the test binaries of a tree.
type build struct {
	name     string // for messages
	source   results.BenchSource
	shell    shell
	packages []*goPackage
}

// A goPackage is what go list says of a package, and its test binary.
type goPackage struct {
	ImportPath, Dir           string
	TestGoFiles, XTestGoFiles []string
	GoFiles, InvalidGoFiles   []string
	Error                     *struct{ Err string }

	binary string
}

func (s shell) goVersion(ctx context.Context) string {
	version, _ := s.run(ctx, "go", "env", "GOVERSION") // unknown without go
	return strings.TrimSpace(version)
}

// list finds the packages that may have a benchmark that matches bench.
// It returns those that a pattern names but this tree lacks.
func (b *build) list(ctx context.Context, patterns []string, bench string) (absent []*goPackage, err error) {
	// Stamping would run git status, which writes to the repository.
	out, err := b.shell.run(ctx, "go", append([]string{"list", "-e", "-buildvcs=false",
		"-json=ImportPath,Dir,GoFiles,InvalidGoFiles,TestGoFiles,XTestGoFiles,Error", "--"}, patterns...)...)
	if err != nil {
		return nil, b.broken(err)
	}
	for decoder := json.NewDecoder(strings.NewReader(out)); decoder.More(); {
		p := new(goPackage)
		if err := decoder.Decode(p); err != nil {
			return nil, b.broken(err)
		}
		switch {
		case p.Error == nil:
			if p.mayMatch(bench) {
				b.packages = append(b.packages, p)
			}
		case len(p.GoFiles)+len(p.InvalidGoFiles)+len(p.TestGoFiles)+len(p.XTestGoFiles) == 0:
			absent = append(absent, p)
		default:
			return nil, b.broken(errors.New(p.Error.Err))
		}
	}
	return absent, nil
}

var benchmarkFunc = regexp.MustCompile(`\bfunc\s+(Benchmark[^\s(]*)`)

// mayMatch spares linking a package whose sources show that it has nothing to run.
func (p *goPackage) mayMatch(bench string) bool {
	top, below, _ := strings.Cut(bench, "/")
	wanted, err := regexp.Compile(top)
	unsure := err != nil || strings.Contains(below, "|")
	for _, file := range slices.Concat(p.TestGoFiles, p.XTestGoFiles) {
		text, err := os.ReadFile(filepath.Join(p.Dir, file))
		if err != nil {
			return true // the compiler will explain
		}
		for _, match := range benchmarkFunc.FindAllSubmatch(text, -1) {
			if unsure || wanted.Match(match[1]) {
				return true
			}
		}
	}
	return false
}

// compile adds to jobs the building of each package's test binary, at a path that starts with prefix.
func (b *build) compile(ctx context.Context, jobs *errgroup.Group, prefix string) {
	for i, p := range b.packages {
		p.binary = prefix + strconv.Itoa(i) + ".exe" // Windows needs the suffix
		jobs.Go(func() error {
			_, err := b.shell.run(ctx, "go", "test", "-c", "-vet=off", "-buildvcs=false", "-o", p.binary, p.ImportPath)
			if err != nil {
				return b.broken(err)
			}
			return nil
		})
	}
}

func (b *build) broken(err error) error {
	return fmt.Errorf("%s does not build\n%w", b.name, err)
}

// run runs a package's benchmarks in its own folder, as go test does.
func (b *build) run(ctx context.Context, p *goPackage, bench, benchtime string) (*collection, error) {
	out, err := b.shell.in(p.Dir).run(ctx, p.binary, "-test.run=^$", "-test.paniconexit0", "-test.benchmem",
		"-test.bench="+bench, "-test.benchtime="+benchtime, "-test.cpu="+strconv.Itoa(runtime.GOMAXPROCS(0)))
	var c *collection
	if err == nil {
		c, err = collect(strings.NewReader(out))
	}
	if err != nil {
		return nil, fmt.Errorf("the benchmarks of %s fail in %s\n%w", p.ImportPath, b.name, err)
	}
	return c, nil
}

// survey runs every benchmark that matches once, to learn its name, its units and its pace.
func (b *build) survey(ctx context.Context, bench, benchtime string) (*collection, error) {
	all := newCollection()
	all.Source = b.source
	for _, p := range b.packages {
		c, err := b.run(ctx, p, bench, benchtime)
		if err != nil {
			return nil, err
		}
		for _, s := range c.Series {
			metric := s.BenchMetric
			metric.Package = p.ImportPath
			all.add(metric, s.Values...)
			all.iterations[metric.Benchmark] = c.iterations[s.Benchmark]
			all.Source.CPU, all.Source.Platform = c.Source.CPU, c.Source.Platform
		}
		for unit := range c.Units {
			all.Units[unit] = describe(unit, all.Units, c.Units)
		}
		all.warnings = append(all.warnings, c.warnings...)
	}
	return all, nil
}

// sample runs one benchmark for a fixed number of iterations, and returns its value in each unit.
func (b *build) sample(ctx context.Context, benchmark results.Benchmark, iterations int) (map[string]float64, error) {
	p := b.packages[slices.IndexFunc(b.packages, func(p *goPackage) bool { return p.ImportPath == benchmark.Package })]
	c, err := b.run(ctx, p, exactPattern(benchmark.Name), strconv.Itoa(iterations)+"x")
	if err != nil {
		return nil, err
	}
	values := map[string]float64{}
	for _, s := range c.Series {
		if s.Name == benchmark.Name {
			values[s.Unit] = s.Values[0]
		}
	}
	return values, nil
}

// exactPattern returns the -bench pattern that selects the benchmark that run reported under name.
func exactPattern(name string) string {
	if procs := runtime.GOMAXPROCS(0); procs > 1 {
		name = strings.TrimSuffix(name, "-"+strconv.Itoa(procs))
	}
	return "^Benchmark" + strings.ReplaceAll(regexp.QuoteMeta(name), "/", "$/^") + "$"
}
