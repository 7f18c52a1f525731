package bench_test

import (
	"context"
	"fmt"
	"log"

	"gdlab/bench"
	"gdlab/optim"
	"gdlab/results"
)

func ExampleParseValues() {
	fmt.Println(bench.ParseValues("0.1:0.1:0.3, log:1:100:3"))
	// Output: [0.1 0.2 0.3 1 10 100] <nil>
}

func ExampleSweep_Cells() {
	p, err := optim.New(optim.Settings{Objective: "quad1"})
	if err != nil {
		log.Fatal(err)
	}
	sweep, err := bench.NewSweep(p, results.Grid{{Name: "eta", Values: []float64{0.1, 1, 2}}})
	if err != nil {
		log.Fatal(err)
	}
	cells, err := sweep.Cells(context.Background(), 0)
	if err != nil {
		log.Fatal(err)
	}
	for _, cell := range cells {
		fmt.Println(cell.Outcome(), cell.Steps())
	}
	// Output:
	// converged 40
	// converged 1
	// oscillating 1000
}

func ExampleThreshold() {
	p, err := optim.New(optim.Settings{Objective: "x^4 - 2*x^3 + 1", Start: []float64{2}})
	if err != nil {
		log.Fatal(err)
	}
	minimum, err := bench.Minimum(context.Background(), p)
	if err != nil {
		log.Fatal(err)
	}
	eta, err := bench.Threshold(context.Background(), p, minimum)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("x = %.6f is stable up to η = %.6f\n", minimum[0], eta)
	// Output: x = 1.500000 is stable up to η = 0.222222
}
