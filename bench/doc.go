// Package bench runs the problems of package optim many times over.
//
// A sweep runs a problem at every cell of a grid. [ParseValues] reads one
// axis, [NewSweep] checks the grid, and [Sweep.Cells] or, in bounded memory,
// [Stream] runs it across goroutines. No cell depends on the number of workers.
//
// A search picks each round of runs from the rounds before. [Threshold] finds
// the step size at which a minimum stops being stable, [Blowup] the least one
// that diverges from the start, [Fastest] those that take the fewest steps, and
// [Tune] a step size and a momentum by counted trial and error. None of them
// consults the theory that its result is compared with.
package bench
