package optim

import (
	"encoding/json"
	"math"
	"os"
	"testing"
)

func mustNew(t testing.TB, s Settings) *Problem {
	t.Helper()
	p, err := New(s)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

type params = map[string]float64

func TestMethodsAgreeWithPyTorch(t *testing.T) {
	file := must(os.Open("testdata/pytorch.jsonl"))
	defer file.Close()
	cases := 0
	for lines := json.NewDecoder(file); lines.More(); cases++ {
		var want struct {
			Settings
			Steps int
			X     []float64
		}
		if err := lines.Decode(&want); err != nil {
			t.Fatal(err)
		}
		want.MaxIter, want.Threshold = want.Steps, new(0.0)
		for _, path := range Paths() {
			got := must(must(mustNew(t, want.Settings).On(path)).Run(t.Context()))
			for i := range want.X {
				if !(math.Abs(got.X[i]-want.X[i]) < 1e-9) {
					t.Errorf("%s on %s, %s: x = %v, want %v", want.Method, want.Objective, path, got.X, want.X)
				}
			}
		}
	}
	if cases != 14 {
		t.Errorf("read %d cases, want 14", cases)
	}
}
