package regress_test

import (
	"fmt"
	"log"
	"strings"

	"gdlab/bench/regress"
)

func ExampleDiff() {
	const unit = "Unit steps better=lower assume=exact\n"
	before, _, err := regress.Parse(strings.NewReader(unit + "BenchmarkConverge 1 200 steps\n"))
	if err != nil {
		log.Fatal(err)
	}
	after, _, err := regress.Parse(strings.NewReader(unit + "BenchmarkConverge 1 201 steps\n"))
	if err != nil {
		log.Fatal(err)
	}
	d := regress.Diff(before, after, regress.DefaultTolerance)
	fmt.Println(d.Summary, d.Tables[0].Rows[0].Change)
	// Output: Regression in 1 of 1 benchmark. 0.005
}
