package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// BenchmarkSweepCommand shows what storing adds to a sweep of a million cells.
func BenchmarkSweepCommand(b *testing.B) {
	store := filepath.Join(b.TempDir(), "store.db")
	for _, c := range []struct{ name, flag string }{{"store=none", "--no-store"}, {"store=new", "--store=" + store}} {
		b.Run(c.name, func(b *testing.B) {
			args := append(strings.Fields("sweep rosen --eta log:1e-4:1:1024 --alpha lin:0:0.99:1024"), c.flag)
			b.ReportAllocs()
			for b.Loop() {
				if code := execute(b.Context(), args, nil, io.Discard, b.Output()); code != 0 {
					b.Fatal("exit", code)
				}
				os.Remove(store) // or its cells would be reused
			}
		})
	}
}
