package labreport

func countIf[T any](items []T, match func(T) bool) (n int) {
	for _, item := range items {
		if match(item) {
			n++
		}
	}
	return n
}

func each[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// counting returns 0, 1, … as the steps of n iterates.
func counting(n int) []float64 {
	steps := make([]float64, n)
	for i := range steps {
		steps[i] = float64(i)
	}
	return steps
}
