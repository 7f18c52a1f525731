package regress

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strings"
)

// maxLine bounds one line of input, in bytes.
const maxLine = 64 << 20

const (
	benchmarkName = `Benchmark(?:[^\sa-z]\S*)?` // go test takes "Benchmarking" for a word
	number        = `[-+]?(?:[0-9.]+(?:[eE][-+]?\d+)?|NaN|Inf)`
)

var (
	resultLine  = regexp.MustCompile(`^` + benchmarkName + `\s+\d+(?:\s+` + number + `\s+\S+)+\s*$`)
	damagedLine = regexp.MustCompile(`^` + benchmarkName + `\s+\d+(?:\s|$)`)
	// Without -v, go test prints the name before it measures, and the figures after.
	nameAlone    = regexp.MustCompile(`^(` + benchmarkName + `) *\t`)
	figuresAlone = regexp.MustCompile(`\d+(?:\t *` + number + ` \S+)+\s*$`)
	// A log that lacks its newline runs into go test's next line.
	behindLog  = regexp.MustCompile(`^\S.*?(Benchmark\S* +\t.*|goos: \w+)$`)
	headerLine = regexp.MustCompile(`^(?:(?:goos|goarch|pkg|cpu): |Unit \S+(?: +\w+=\S+)+\s*$)`)
	passLine   = regexp.MustCompile(`^(?:PASS\s*$|ok\s+\S+\s)`)
	failLine   = regexp.MustCompile(`^(?:FAIL\s*$|FAIL\t|FAIL +\S+ +(?:\[|[\d.]+s)|\s*--- FAIL: )`)
	crashLine  = regexp.MustCompile(`^(?:panic: |fatal error: |signal: |exit status \d)`)
)

// A transcript picks the results out of what one go test prints. It mends those
// that a benchmark's own output has split, which benchfmt would drop.
type transcript struct {
	kept     strings.Builder // in the Go benchmark format
	partial  string          // text that awaits the end of its line
	awaited  string          // the benchmark whose figures are to come
	named    bool            // a pkg line has come, so this is go test's own output, with nothing in front of its lines
	heading  bool            // the last line was part of a package's heading
	failure  string
	crash    string // a failure, unless a pass follows and shows that it was a log
	warnings []string
}

// An event is a line of go test -json.
type event struct{ Action, Package, Output string }

// readTranscripts returns a transcript of the plain lines of r, and one for each package in its JSON lines.
func readTranscripts(r io.Reader) ([]*transcript, error) {
	plain := new(transcript)
	all := []*transcript{plain}
	packages := map[string]*transcript{}
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxLine)
	for lines.Scan() {
		for line := range strings.SplitSeq(strings.TrimRight(lines.Text(), "\r"), "\r") { // CR alone ends a line too
			var e event
			if !strings.HasPrefix(line, "{") || json.Unmarshal([]byte(line), &e) != nil || e.Action == "" {
				plain.line(line)
				continue
			}
			t := packages[e.Package]
			if t == nil {
				t = new(transcript)
				packages[e.Package] = t
				all = append(all, t)
			}
			t.event(e)
		}
	}
	if err := lines.Err(); err != nil {
		return nil, fmt.Errorf("reading benchmark output: %w", err)
	}
	return all, nil
}

func (t *transcript) event(e event) {
	switch e.Action {
	case "start":
		t.crash = e.Package + " did not finish"
	case "pass", "skip":
		t.crash = ""
	case "fail", "build-fail":
		t.fail("FAIL " + e.Package)
	case "output":
		for text := range strings.Lines(e.Output) {
			t.partial += text
			if line, whole := strings.CutSuffix(t.partial, "\n"); whole {
				t.partial = ""
				t.line(line)
			}
		}
	}
}

func (t *transcript) line(line string) {
	if !strings.HasPrefix(line, "Benchmark") && (t.named && strings.Contains(line, " \t") || strings.Contains(line, "goos: ")) {
		if match := behindLog.FindStringSubmatch(line); match != nil {
			line = match[1]
		}
	}
	if t.named && !t.heading && strings.HasPrefix(line, "cpu: ") {
		return // a log
	}
	t.named = t.named || strings.HasPrefix(line, "pkg: ")
	t.heading = headerLine.MatchString(line)
	switch {
	case resultLine.MatchString(line):
		t.await("")
		t.keep(line)
	case nameAlone.MatchString(line):
		name := nameAlone.FindStringSubmatch(line)
		t.await(name[1])
		t.other(line[len(name[0]):])
	case damagedLine.MatchString(line):
		t.warnings = append(t.warnings, fmt.Sprintf("left out the unreadable line %.100q", line))
	default:
		t.other(line)
	}
}

// other handles text that does not start with a benchmark's name.
func (t *transcript) other(line string) {
	switch {
	case t.awaited != "" && figuresAlone.MatchString(line):
		t.keep(t.awaited + " " + figuresAlone.FindString(line))
		t.awaited = ""
	case headerLine.MatchString(line):
		t.keep(line)
	case failLine.MatchString(line):
		t.fail(line)
	case crashLine.MatchString(line):
		t.crash = line
	case passLine.MatchString(line):
		t.crash = ""
		t.await("")
	}
}

func (t *transcript) keep(line string) {
	t.kept.WriteString(strings.TrimSpace(line))
	t.kept.WriteByte('\n')
}

func (t *transcript) await(name string) {
	if t.awaited != "" {
		t.warnings = append(t.warnings, fmt.Sprintf("left out a line of %s that has no readable figures", t.awaited))
	}
	t.awaited = name
}

func (t *transcript) fail(line string) {
	if t.failure == "" {
		t.failure = line
	}
}

// err reports a run that failed or was cut short.
func (t *transcript) err() error {
	for _, line := range []string{t.failure, t.crash} {
		if line != "" {
			return fmt.Errorf("%w: %.200s", ErrFailedRun, strings.Join(strings.Fields(line), " "))
		}
	}
	if t.awaited != "" {
		return fmt.Errorf("%w: the output ends before the figures of %s", ErrFailedRun, t.awaited)
	}
	return nil
}
