package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var fencedBlock = regexp.MustCompile("(?ms)^```(\\w*)(?: title=(\\S+))?\n(.*?)^```$")

// TestManual runs each page's sh blocks in an empty folder. A block with a title is first saved
// under that name. Commands that need more than gdlab and a shell stand in bash blocks.
func TestManual(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no shell")
	}
	pages, _ := filepath.Glob("../../docs/*.md")
	commands := 0
	for _, page := range append(pages, "../../README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		blocks := fencedBlock.FindAllStringSubmatch(string(text), -1)
		commands += strings.Count(string(text), "```sh\n")
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			for _, block := range blocks {
				runBlock(t, dir, block[1], block[2], block[3])
			}
		})
	}
	if commands == 0 {
		t.Error("found no commands in the manual")
	}
}

func runBlock(t *testing.T, dir, language, title, body string) {
	t.Helper()
	if title != "" {
		if err := os.WriteFile(filepath.Join(dir, title), []byte(body), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if language == "sh" {
		cmd := exec.CommandContext(t.Context(), "sh", "-ec", body)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "GDLAB_STORE=")
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s\n%v\n%s", body, err, out)
		}
	}
}
