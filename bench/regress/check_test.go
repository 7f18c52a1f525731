package regress

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"gdlab/results"
)

// The benchmark reports as its time a number from testdata, so that no test depends on the clock.
const benchmarkSource = `package p

import ("fmt"; "os"; "testing")

func Benchmark%s(b *testing.B) {
	fmt.Println("Unit steps better=lower assume=exact")
	for _, name := range []string{"a(b|c) x/y-2", "plain", "plain"} {
		b.Run(name, func(b *testing.B) {
			var time, steps float64
			text, _ := os.ReadFile("testdata/cost")
			if _, err := fmt.Sscan(string(text), &time, &steps); err != nil {
				b.Fatal("no cost")
			}
			b.ReportMetric(time, "ns/op")
			b.ReportMetric(steps, "steps")
			b.ReportMetric(0, "B/op")
			b.ReportMetric(0, "allocs/op")
		})
	}
}`

// A repository is a git repository with a module in a subfolder.
type repository struct {
	*testing.T
	root, module, temp string
}

func newRepository(t *testing.T) repository {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	r := repository{T: t, root: t.TempDir(), temp: t.TempDir()}
	r.module = filepath.Join(r.root, "a module")
	t.Setenv("TMPDIR", r.temp)
	t.Setenv("TMP", r.temp)
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GOFLAGS", "")
	r.write("go.mod", "module m\n\ngo 1.24\n")
	r.write(".gitattributes", "testdata export-ignore\n")
	r.addPackage("p", "Kept")
	r.git("init")
	r.commit()
	return r
}

func (r repository) write(name, text string) {
	path := filepath.Join(r.module, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		r.Fatal(err)
	}
}

func (r repository) addPackage(folder, benchmark string) {
	r.write(folder+"/p_test.go", fmt.Sprintf(benchmarkSource, benchmark))
	r.write(folder+"/testdata/cost", "100 50")
}

func (r repository) git(args ...string) {
	options := []string{"-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "maintenance.auto=false"}
	if _, err := (shell{dir: r.root}).git(r.Context(), append(options, args...)...); err != nil {
		r.Fatal(err)
	}
}

func (r repository) commit() {
	r.git("add", "--all")
	r.git("commit", "--message=change")
}

// snapshot lists the files of the repository, .git included, and the temporary ones.
func (r repository) snapshot() (files []string) {
	for _, root := range []string{r.root, r.temp} {
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				info, _ := entry.Info()
				path += fmt.Sprint(" ", info.Size(), info.ModTime())
			}
			files = append(files, path)
			return err
		})
		if err != nil {
			r.Fatal(err)
		}
	}
	return files
}

// check compares the working tree with HEAD, and fails the test if that leaves a trace.
func (r repository) check(ctx context.Context, o CheckOptions) (*results.BenchDiff, error) {
	var err error
	if o.Base, err = Commit(ctx, r.module, "HEAD"); err != nil {
		r.Fatal(err)
	}
	o.Dir, o.Benchtime, o.Tolerance = r.module, "1x", DefaultTolerance
	before := r.snapshot()
	d, err := Check(ctx, o)
	if diff := cmp.Diff(before, r.snapshot()); diff != "" {
		r.Errorf("files changed:\n%s", diff)
	}
	return d, err
}

func TestCheckComparesWhatBothSidesHave(t *testing.T) {
	r := newRepository(t)
	r.addPackage("gone", "Old")
	r.commit()
	r.git("rm", "-r", filepath.Join(r.module, "gone"))
	r.addPackage("fresh", "New")
	r.write("p/testdata/cost", "115 49")
	d, err := r.check(t.Context(), CheckOptions{Packages: []string{filepath.Join(r.module, "p"), "./gone", "./fresh/..."}})
	if err != nil || d.Summary != "Regression in 3 of 3 benchmarks." {
		t.Fatalf("error %v, result %+v", err, d)
	}
	for i, want := range []results.BenchVerdict{results.Regressed, results.Improved, results.Unchanged} {
		if table := d.Tables[i]; slices.ContainsFunc(table.Rows, func(row results.BenchRow) bool { return row.Verdict != want }) {
			t.Errorf("want %s throughout %+v", want, table)
		}
	}
	if len(d.Added) != 3 || !strings.HasPrefix(d.Added[0], "m/fresh.New/") || len(d.Removed) != 3 || !strings.HasPrefix(d.Removed[0], "m/gone.Old/") {
		t.Errorf("added %q, removed %q", d.Added, d.Removed)
	}
	if d.Old.Dirty || !d.New.Dirty || d.Old.Commit != d.New.Commit || !strings.Contains(d.Old.Go, "go1") {
		t.Errorf("old %+v, new %+v", d.Old, d.New)
	}
}

func TestCheckCannotDecide(t *testing.T) {
	for _, test := range []struct {
		options          CheckOptions
		file, text, want string
	}{
		{CheckOptions{Bench: "Typo"}, "notes", "", `no benchmark matches "Typo"`},
		{CheckOptions{Count: 3}, "notes", "", "too few samples"},
		{CheckOptions{Packages: []string{"./p", "./typo"}}, "notes", "", "neither side has the package ./typo"},
		{CheckOptions{}, "p/p.go", "package p\nvar _ = typo", "undefined: typo"},
		{CheckOptions{}, "p/p.go", "typo", "the working tree does not build"},
		{CheckOptions{}, "p/testdata/cost", "", "no cost"},
	} {
		t.Run(test.want, func(t *testing.T) {
			r := newRepository(t)
			r.write(test.file, test.text)
			if d, err := r.check(t.Context(), test.options); err != nil || d.Verdict != results.Undecided || !strings.Contains(d.Summary+d.Log, test.want) {
				t.Errorf("error %v, result %+v", err, d)
			}
		})
	}
}

func TestCheckCleansUpWhenInterrupted(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := newRepository(t).check(ctx, CheckOptions{Progress: func(status string) {
		if strings.HasPrefix(status, "measuring") {
			cancel()
		}
	}})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("error %v", err)
	}
}

func TestExportIncludesSubmodules(t *testing.T) {
	inner, outer := newRepository(t), newRepository(t)
	outer.git("-c", "protocol.file.allow=always", "submodule", "add", inner.root, "inner")
	outer.commit()
	to := filepath.Join(outer.temp, "copy")
	if err := export(t.Context(), shell{dir: outer.root}, "HEAD", to); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(filepath.Join(to, "inner", "a module", "go.mod")); err != nil {
		t.Error(err)
	}
}

func TestWorkingTreeIsDirtyWhenCodeDiffers(t *testing.T) {
	for file, want := range map[string]bool{"bench.txt": false, "p/new.go": true, "../other/new.go": true, "p/testdata/cost": true} {
		r := newRepository(t)
		r.write(file, "new")
		if got := WorkingTree(t.Context(), r.module); got.Dirty != want || len(got.Commit) < 40 || got.Committed.IsZero() {
			t.Errorf("after writing %s: %+v", file, got)
		}
	}
}
