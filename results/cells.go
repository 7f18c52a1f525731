package results

import (
	"encoding/binary"
	"encoding/json"

	"gdlab/optim"
)

// Cells is the outcomes of a grid, in its order. In JSON it is one string: [Cells.Pack] in base 64.
type Cells []optim.Cell

// maxPackedCells bounds what a damaged count can make [UnpackCells] allocate.
const maxPackedCells = 1 << 28

// Pack compresses the cells. Neighbours are mostly equal or close, so it keeps
// the change from each run of equal cells to the next, and the run's length.
func (c Cells) Pack() []byte {
	data := binary.AppendUvarint(make([]byte, 0, 16+len(c)/2), uint64(len(c)))
	var previous int64
	for i := 0; i < len(c); {
		cell, end := c[i], i+1
		for end < len(c) && c[end] == cell {
			end++
		}
		if change := (int64(cell) - previous) << 1; end-i == 1 {
			data = binary.AppendVarint(data, change)
		} else {
			data = binary.AppendUvarint(binary.AppendVarint(data, change|1), uint64(end-i))
		}
		previous, i = int64(cell), end
	}
	return seal(data)
}

// UnpackCells undoes [Cells.Pack], or returns [ErrDamaged].
func UnpackCells(data []byte) (Cells, error) {
	r := unseal(data)
	count := r.unsigned()
	if count > maxPackedCells {
		return nil, ErrDamaged
	}
	cells := make(Cells, count)
	var word int64
	for rest := cells; len(rest) > 0; {
		change, length := r.signed(), uint64(1)
		if change&1 == 1 {
			length = r.unsigned()
		}
		word += change >> 1
		if r.damaged || length == 0 || length > uint64(len(rest)) || word < 0 || word>>2 > optim.MaxSteps {
			return nil, ErrDamaged
		}
		for i := range rest[:length] {
			rest[i] = optim.Cell(word)
		}
		rest = rest[length:]
	}
	return cells, r.end()
}

// MarshalJSON implements [json.Marshaler].
func (c Cells) MarshalJSON() ([]byte, error) {
	if c == nil {
		return []byte("null"), nil
	}
	return json.Marshal(c.Pack())
}

// UnmarshalJSON implements [json.Unmarshaler].
func (c *Cells) UnmarshalJSON(text []byte) error {
	var data []byte
	err := json.Unmarshal(text, &data)
	if err == nil && data != nil {
		*c, err = UnpackCells(data)
	}
	return err
}
