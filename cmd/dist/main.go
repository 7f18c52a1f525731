// Command dist builds gdlab's release archives. Run it from the root of the module:
//
//	go run ./cmd/dist [-o FOLDER] [OS/ARCH...]
//
// Each archive holds a static binary, the manual, and the licences of all that
// is linked in. The same source and toolchain give the same bytes.
package main

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"gdlab/results"
)

const program = "./cmd/gdlab"

// A target is a system to build for.
type target struct{ os, arch string }

func main() {
	log.SetFlags(0)
	log.SetPrefix("dist: ")
	folder := flag.String("o", "dist", "write the archives to this `folder`")
	flag.Parse()
	names := flag.Args()
	if len(names) == 0 {
		names = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}
	}
	if err := release(*folder, names); err != nil {
		log.Fatal(err)
	}
}

func release(folder string, targetNames []string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, targetName := range targetNames {
		system, arch, ok := strings.Cut(targetName, "/")
		if !ok {
			return fmt.Errorf("%q is not OS/ARCH, such as linux/amd64", targetName)
		}
		name, archive, err := target{system, arch}.archive()
		if err != nil {
			return fmt.Errorf("%s: %w", targetName, err)
		}
		if err := os.WriteFile(filepath.Join(folder, name), archive, 0o666); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(folder, name))
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), sums.Bytes(), 0o666)
}

// archive builds the target's archive, and returns its file name and contents.
func (t target) archive() (string, []byte, error) {
	binary, err := t.build()
	if err != nil {
		return "", nil, err
	}
	notices, err := t.notices(program)
	if err != nil {
		return "", nil, err
	}
	files, err := manual(os.DirFS("."))
	if err != nil {
		return "", nil, err
	}
	files = append(files, file{"THIRD-PARTY-NOTICES.txt", 0o644, notices})

	top := fmt.Sprintf("gdlab-%s-%s-%s", results.Release, t.os, t.arch)
	pack, suffix, executable := packTar, ".tar.gz", "gdlab"
	if t.os == "windows" {
		pack, suffix, executable = packZip, ".zip", "gdlab.exe"
	}
	var archive bytes.Buffer
	err = pack(&archive, top, append(files, file{executable, 0o755, binary}))
	return top + suffix, archive.Bytes(), err
}

func (t target) build() ([]byte, error) {
	scratch, err := os.MkdirTemp("", "gdlab-dist-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	binary := filepath.Join(scratch, "gdlab")
	if _, err := t.goTool("build", "-trimpath", "-ldflags=-s -w", "-o", binary, program); err != nil {
		return nil, err
	}
	return os.ReadFile(binary)
}

// goTool runs the go command for the oldest processors of the target, and returns its output.
func (t target) goTool(args ...string) ([]byte, error) {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+t.os, "GOARCH="+t.arch, "GOAMD64=v1", "GOARM64=v8.0")
	cmd.Stderr = os.Stderr
	return cmd.Output()
}
