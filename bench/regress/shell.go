package regress

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// A shell runs programs in one folder.
type shell struct {
	dir string
	env []string // added to the process's own
}

func (s shell) in(dir string) shell {
	s.dir = dir
	return s
}

func (s shell) with(env ...string) shell {
	s.env = slices.Concat(s.env, env)
	return s
}

// run returns a program's standard output. If it fails, the error is what it printed.
func (s shell) run(ctx context.Context, program string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = s.dir
	cmd.Env = append(cmd.Environ(), s.env...)
	cmd.WaitDelay = 500 * time.Millisecond // its children may hold the pipes after it has gone
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err := cmd.Run()
	switch {
	case ctx.Err() != nil:
		return "", ctx.Err()
	case cmd.ProcessState == nil:
		return "", err
	case !cmd.ProcessState.Success():
		return "", errors.New(cmp.Or(excerpt(stdout.String()+stderr.String()), cmd.ProcessState.String()))
	}
	return stdout.String(), nil
}

// excerpt shortens what a program printed to its first and last lines, without the benchmarks that passed.
func excerpt(text string) string {
	const keep = 15
	lines := slices.DeleteFunc(strings.Split(strings.TrimSpace(text), "\n"), resultLine.MatchString)
	if len(lines) > 2*keep {
		lines = append(append(lines[:keep:keep], "..."), lines[len(lines)-keep:]...)
	}
	return strings.Join(lines, "\n")
}
