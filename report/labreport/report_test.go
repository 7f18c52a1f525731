package labreport

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gdlab/bench/lab"
	"gdlab/report/pdftest"
	"gdlab/report/typeset"
	"gdlab/results"
)

func run(t testing.TB, config string) *results.Lab {
	t.Helper()
	c, err := lab.Parse(config)
	if err != nil {
		t.Fatal(err)
	}
	record, err := lab.Run(context.Background(), c, 0)
	if err != nil {
		t.Fatal(err)
	}
	return record
}

func BenchmarkReport(b *testing.B) {
	record := run(b, "")
	b.Run("paper=a4", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			if err := Write(io.Discard, record, Options{}); err != nil {
				b.Fatal(err)
			}
		}
	})
}

var _ = bytes.Equal
var _ = os.Exit
var _ = filepath.Abs
var _ = regexp.Match
var _ = strings.Cut
var _ = pdftest.Text
var _ typeset.Paper
