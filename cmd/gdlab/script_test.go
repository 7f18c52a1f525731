package main

import (
	"encoding/json"
	"errors"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"gdlab": main})
}

// TestScripts runs testdata/script/*.txtar. Beside testscript's own commands they have:
//
//	exits CODE PROGRAM ARG...   run a program, which must exit with that code
//	json FILE PATH [VARIABLE]   print a value in a JSON file (or stdout), or set a variable to it; a PATH is like 0.params.eta
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/script",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": scriptExits, "json": scriptJSON},
	})
}

func scriptExits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARG...")
	}
	code, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

func scriptJSON(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: json FILE PATH [VARIABLE]")
	}
	value := json.RawMessage(ts.ReadFile(args[0]))
	for key := range strings.SplitSeq(args[1], ".") {
		var object map[string]json.RawMessage
		var list []json.RawMessage
		if i, err := strconv.Atoi(key); err == nil && json.Unmarshal(value, &list) == nil && i < len(list) {
			value = list[i]
			continue
		}
		ts.Check(json.Unmarshal(value, &object))
		if value = object[key]; value == nil {
			ts.Fatalf("%s has no %s", args[0], args[1])
		}
	}
	text := strings.Trim(string(value), `"`)
	if len(args) > 2 {
		ts.Setenv(args[2], text)
		return
	}
	_, err := ts.Stdout().Write([]byte(text + "\n"))
	ts.Check(err)
}
