package table

import (
	"bytes"
	"fmt"
	"io"
)

// Format names a way of writing tables, as a --format flag spells it.
type Format string

// The formats.
const (
	Text     Format = "text"
	Markdown Format = "markdown"
	LaTeX    Format = "latex" // needs the booktabs package
	CSV      Format = "csv"   // the header and the rows alone
	JSON     Format = "json"  // always a list of tables
)

// Write writes tables to w, with a blank line between them in every format but JSON.
func Write(w io.Writer, format Format, tables ...Table) error {
	var write func(Table, *bytes.Buffer) error
	switch format {
	case Text:
		write = Table.writeText
	case Markdown:
		write = Table.writeMarkdown
	case LaTeX:
		write = Table.writeLaTeX
	case CSV:
		write = Table.writeCSV
	case JSON:
		return writeJSON(w, tables)
	default:
		return fmt.Errorf("unknown table format %q: use text, markdown, latex, csv or json", format)
	}
	var out bytes.Buffer
	for i, t := range tables {
		if i > 0 {
			out.WriteByte('\n')
		}
		if err := write(t, &out); err != nil {
			return err
		}
	}
	_, err := out.WriteTo(w)
	return err
}
