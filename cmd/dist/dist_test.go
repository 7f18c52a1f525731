package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"runtime"
	"strings"
	"testing"
)

var sample = []file{{"gdlab", 0o755, []byte("binary")}}

func TestTarKeepsTheBinaryExecutable(t *testing.T) {
	var archive bytes.Buffer
	if err := packTar(&archive, "top", sample); err != nil {
		t.Fatal(err)
	}
	plain, err := gzip.NewReader(&archive)
	if err != nil {
		t.Fatal(err)
	}
	entries := tar.NewReader(plain)
	header, err := entries.Next()
	if err != nil {
		t.Fatal(err)
	}
	if data, err := io.ReadAll(entries); err != nil || header.Name != "top/gdlab" || header.Mode != 0o755 || string(data) != "binary" {
		t.Errorf("got %s, mode %o, holding %q, %v", header.Name, header.Mode, data, err)
	}
}

func TestZipHoldsTheFiles(t *testing.T) {
	var archive bytes.Buffer
	if err := packZip(&archive, "top", sample); err != nil {
		t.Fatal(err)
	}
	entries, err := zip.NewReader(bytes.NewReader(archive.Bytes()), int64(archive.Len()))
	if err != nil {
		t.Fatal(err)
	}
	if data, err := fs.ReadFile(entries, "top/gdlab"); err != nil || string(data) != "binary" {
		t.Errorf("got %q, %v", data, err)
	}
}

func TestNoticesCoverWhatIsLinked(t *testing.T) {
	notices, err := target{runtime.GOOS, runtime.GOARCH}.notices("../gdlab")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"\ngo: LICENSE", "modernc.org/sqlite v", "github.com/spf13/cobra v"} {
		if !strings.Contains(string(notices), want) {
			t.Errorf("the notices lack %q", want)
		}
	}
	if strings.Contains(string(notices), "pgregory.net/rapid") {
		t.Error("the notices name a module that only tests use")
	}
}
