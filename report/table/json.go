package table

import (
	"encoding/json"
	"io"
	"strconv"
)

type jsonTable struct {
	Name    string       `json:"name,omitempty"`
	Caption string       `json:"caption,omitempty"`
	Columns []string     `json:"columns"`
	Rows    [][]jsonCell `json:"rows"`
	Footer  [][]jsonCell `json:"footer,omitempty"`
	Notes   []string     `json:"notes,omitempty"`
}

// jsonCell is a number where a right-aligned column holds one, and otherwise a string.
type jsonCell struct {
	text  string
	align Align
}

func (c jsonCell) MarshalJSON() ([]byte, error) {
	if _, err := strconv.ParseFloat(c.text, 64); err == nil && c.align == Right && json.Valid([]byte(c.text)) {
		return []byte(c.text), nil
	}
	return json.Marshal(c.text)
}

func writeJSON(w io.Writer, tables []Table) error {
	list := make([]jsonTable, len(tables))
	for i, t := range tables {
		list[i] = jsonTable{t.Name, t.Caption, t.header(Column.key), t.jsonRows(t.Rows), t.jsonRows(t.Footer), t.Notes}
	}
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(list)
}

func (t Table) jsonRows(rows []Row) [][]jsonCell {
	cells := make([][]jsonCell, len(rows))
	for i, row := range rows {
		for j, column := range t.Columns {
			cells[i] = append(cells[i], jsonCell{row.At(j).Text, column.Align})
		}
	}
	return cells
}
