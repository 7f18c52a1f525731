package optim_test

import (
	"context"
	"fmt"
	"log"

	"gdlab/optim"
)

func Example() {
	problem, err := optim.New(optim.Settings{Objective: "quad2", Params: map[string]float64{"a": 20, "eta": 0.1, "alpha": 0.7}})
	if err != nil {
		log.Fatal(err)
	}
	result, err := problem.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Outcome, result.Steps)
	// Output: converged 31
}

func ExampleBatch_Results() {
	problem, err := optim.New(optim.Settings{Objective: "x^4 - 2*x^3 + 1", Start: []float64{2}})
	if err != nil {
		log.Fatal(err)
	}
	batch, err := problem.Batch("eta")
	if err != nil {
		log.Fatal(err)
	}
	results, err := batch.Results(context.Background(), [][]float64{{0.1, 0.2, 0.4, 0.5}})
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range results {
		if r.Outcome == optim.Converged {
			fmt.Printf("x = %.4f\n", r.X[0])
		} else {
			fmt.Println(r.Outcome)
		}
	}
	// Output:
	// x = 1.5000
	// x = 1.5000
	// diverged
	// diverged
}

func ExampleProblem_Trace() {
	const signDescent = `
name = "sign"
step = "x = x - eta*sign(g)"`
	problem, err := optim.New(optim.Settings{Objective: "quad1", Rule: signDescent, Params: map[string]float64{"eta": 3}})
	if err != nil {
		log.Fatal(err)
	}
	for it := range problem.Trace() {
		fmt.Println(it.Step, it.X, it.F)
	}
	// Output:
	// 0 [-9] 40.5
	// 1 [-6] 18
	// 2 [-3] 4.5
	// 3 [0] 0
}
