package table

import (
	"bytes"
	"encoding/csv"
	"strconv"
	"strings"
)

// escapeCSV puts an apostrophe before text that a spreadsheet would run as a formula. Signed numbers and
// percentages stay as they are. Quoting is left to encoding/csv.
func escapeCSV(text string) string {
	lead := strings.TrimLeft(text, " \t\r\n")
	if len(lead) < 2 || !strings.ContainsRune("=+-@", rune(lead[0])) {
		return text
	}
	if _, err := strconv.ParseFloat(strings.TrimSuffix(lead, "%"), 64); err == nil {
		return text
	}
	return "'" + text
}

func (t Table) writeCSV(out *bytes.Buffer) error {
	records := [][]string{t.header(func(c Column) string { return escapeCSV(c.key()) })}
	for _, row := range t.allRows() {
		records = append(records, t.line(row, func(c Cell) string { return escapeCSV(c.Text) }))
	}
	return csv.NewWriter(out).WriteAll(records)
}
