package compare

import "testing"

func BenchmarkCompare(b *testing.B) {
	b.Run("objective=rosen/methods=all", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			if _, err := Run(b.Context(), Options{Objectives: []string{"rosen"}}); err != nil {
				b.Fatal(err)
			}
		}
	})
}
