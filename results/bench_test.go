package results

import (
	"database/sql"
	"math/rand/v2"
	"testing"

	"gdlab/optim"
)

// mapLikeCells has stretches of equal cells between slowly changing ones, as real sweeps do.
func mapLikeCells() Cells {
	random := rand.New(rand.NewPCG(1, 2))
	cells := make(Cells, 1<<15)
	for i := range cells {
		if cells[i] = optim.NewCell(optim.Capped, 1000); i%1024 > 600 {
			cells[i] = optim.NewCell(optim.Converged, 100+i%512+random.IntN(8))
		}
	}
	return cells
}

func BenchmarkCells(b *testing.B) {
	cells := mapLikeCells()
	packed := cells.pack(1)
	for _, c := range []struct {
		name string
		run  func()
	}{
		{"op=pack", func() { cells.pack(1) }},
		{"op=unpack", func() { must(unpackCells(packed)) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				c.run()
			}
			b.ReportMetric(float64(b.N*len(cells))/b.Elapsed().Seconds(), "cells/s")
		})
	}
}

func BenchmarkStore(b *testing.B) {
	b.Run("op=save", func(b *testing.B) {
		s := newStore(b)
		b.ReportAllocs()
		for b.Loop() {
			must(s.Save(note{}, 0))
		}
	})
	b.Run("op=list/runs=10000", func(b *testing.B) {
		s := newStore(b)
		check(s.write(func(tx *sql.Tx) error {
			for range 10_000 {
				check(insertRun(tx, newRun(note{}), "", []byte("{}")))
			}
			return nil
		}))
		b.ReportAllocs()
		for b.Loop() {
			must(s.List())
		}
	})
}
