package results

import (
	"cmp"
	"encoding/json"

	"gdlab/optim"
)

// Cells is the outcomes of a grid, in its order. In JSON it is one string: the cells packed, in base 64.
type Cells []optim.Cell

// Count returns the number of runs that ended in one way.
func (c Cells) Count(outcome optim.Outcome) (n int) {
	for _, cell := range c {
		if cell.Outcome() == outcome {
			n++
		}
	}
	return n
}

// StepRange returns the fewest and most steps of the runs that converged, and whether any did.
func (c Cells) StepRange() (fewest, most int, found bool) {
	for _, cell := range c {
		if cell.Outcome() != optim.Converged {
			continue
		}
		if !found || cell.Steps() < fewest {
			fewest = cell.Steps()
		}
		most, found = max(most, cell.Steps()), true
	}
	return fewest, most, found
}

// CompareCells orders cells from best to worst: those that converged, by their
// steps, then the rest by their outcome.
func CompareCells(a, b optim.Cell) int {
	if a.Outcome() == optim.Converged && b.Outcome() == optim.Converged {
		return cmp.Compare(a.Steps(), b.Steps())
	}
	return cmp.Compare(a.Outcome(), b.Outcome())
}

// MarshalJSON implements [json.Marshaler].
func (c Cells) MarshalJSON() ([]byte, error) {
	if c == nil {
		return []byte("null"), nil
	}
	return json.Marshal(c.pack(1))
}

// UnmarshalJSON implements [json.Unmarshaler].
func (c *Cells) UnmarshalJSON(text []byte) error {
	var data []byte
	err := json.Unmarshal(text, &data)
	if err == nil && data != nil {
		*c, err = unpackCells(data)
	}
	return err
}
