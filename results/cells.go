package results

import (
	"encoding/binary"
	"encoding/json"

	"gdlab/optim"
)

// Cells is the outcomes of a grid, in its order. In JSON it is one string: the cells packed, in base 64.
type Cells []optim.Cell

// maxPackedCells bounds what a damaged count can make unpackCells allocate.
const maxPackedCells = 1 << 28

// pack compresses cells. Most equal the cell one period before, or nearly, so it keeps
// each change from that cell, and after it the number of cells that do not change.
func (c Cells) pack(period int) []byte {
	data := binary.AppendUvarint(make([]byte, 0, 64+len(c)/8), uint64(len(c)))
	data = binary.AppendUvarint(data, uint64(period))
	for i := 0; i < len(c); {
		change, end := int64(c[i]), i+1
		if i >= period {
			change -= int64(c[i-period])
		}
		for end >= period && end < len(c) && c[end] == c[end-period] {
			end++
		}
		if unchanged := end - i - 1; unchanged == 0 {
			data = binary.AppendVarint(data, change<<1)
		} else {
			data = binary.AppendUvarint(binary.AppendVarint(data, change<<1|1), uint64(unchanged))
		}
		i = end
	}
	return seal(data)
}

func unpackCells(data []byte) (Cells, error) {
	r := unseal(data)
	count, period := r.unsigned(), r.unsigned()
	if count > maxPackedCells || period < 1 || period > maxPackedCells {
		return nil, ErrDamaged
	}
	cells := make(Cells, count)
	for i := uint64(0); i < count; {
		token, unchanged := r.signed(), uint64(0)
		if token&1 == 1 {
			unchanged = r.unsigned()
		}
		word := token >> 1
		if i >= period {
			word += int64(cells[i-period])
		}
		if r.damaged || word < 0 || word>>2 > optim.MaxSteps || unchanged >= count-i || unchanged > 0 && i+1 < period {
			return nil, ErrDamaged
		}
		cells[i] = optim.Cell(word)
		end := i + 1 + unchanged
		for i++; i < end; { // each copy doubles the stretch that repeats
			i += uint64(copy(cells[i:end], cells[end-unchanged-period:i]))
		}
	}
	return cells, r.end()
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
