// Package pdftest examines PDFs in tests, with qpdf and poppler. A test that needs a missing tool is skipped.
package pdftest

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Check fails the test unless qpdf finds the file sound and pdftoppm draws every page without complaint.
func Check(t *testing.T, pdf []byte) {
	t.Helper()
	run(t, pdf, "qpdf", "--check", "in.pdf")
	run(t, pdf, "pdftoppm", "-r", "10", "-gray", "in.pdf", "page")
}

// Text returns the file's text, with each run of white space as one space.
func Text(t *testing.T, pdf []byte) string {
	t.Helper()
	return strings.Join(strings.Fields(run(t, pdf, "pdftotext", "-enc", "UTF-8", "-layout", "in.pdf", "-")), " ")
}

// run runs a tool in a folder that holds the file as in.pdf, and returns its output.
func run(t *testing.T, pdf []byte, tool string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath(tool); err != nil {
		t.Skipf("%s is not installed", tool)
	}
	var stderr bytes.Buffer
	cmd := exec.Command(tool, args...)
	cmd.Dir, cmd.Stderr = t.TempDir(), &stderr
	if err := os.WriteFile(filepath.Join(cmd.Dir, "in.pdf"), pdf, 0o600); err != nil {
		t.Fatal(err)
	}
	out, err := cmd.Output()
	if err != nil || stderr.Len() > 0 {
		t.Fatalf("%s: %v\n%s", tool, err, stderr.Bytes())
	}
	return string(out)
}
