package runs

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"gdlab/optim"
	"gdlab/report/table"
	"gdlab/results"
)

// SingleFacts describes a run and how it ended.
func SingleFacts(s results.Single) []Fact {
	return append(problemFacts(s.Settings, nil),
		Fact{"outcome", s.Outcome.String()}, Fact{"steps", strconv.Itoa(s.Steps)}, Fact{"x", point(s.X)}, Fact{"f", rounded(s.F)})
}

// SingleTable is a run as one row, with every digit.
func SingleTable(s results.Single) table.Table {
	row := table.Cells(s.Settings.Objective, s.Settings.Method, assignments(s.Settings.Params), s.Outcome.String(), strconv.Itoa(s.Steps))
	for _, v := range append(results.Floats(s.X), float64(s.F)) {
		row = append(row, table.Cell{Text: exact(v)})
	}
	titles := slices.Concat([]string{"objective", "method", "parameters", "outcome", "steps"}, numbered("x", len(s.X)), []string{"f"})
	return table.Table{Columns: table.Columns(titles...), Rows: []table.Row{row}}
}

// WriteTrace writes the iterates of a run as CSV: the step, x, f and the method's state. The writer should be buffered.
func WriteTrace(w io.Writer, p *optim.Problem) error {
	states := p.Method().State
	var line []byte
	for it := range p.Trace() {
		if line = line[:0]; it.Step == 0 {
			line = append(line, traceHeader(it, states)...)
		}
		line = strconv.AppendInt(line, int64(it.Step), 10)
		line = appendFields(appendFields(line, it.X...), it.F)
		for _, state := range states {
			line = appendFields(line, it.State(state.Name)...)
		}
		line = append(line, '\n')
		if _, err := w.Write(line); err != nil {
			return err
		}
	}
	return nil
}

func traceHeader(it optim.Iterate, states []optim.State) string {
	names := slices.Concat([]string{"step"}, numbered("x", len(it.X)), []string{"f"})
	for _, state := range states {
		if n := len(it.State(state.Name)); n == 1 {
			names = append(names, state.Name)
		} else {
			names = append(names, numbered(state.Name+"_", n)...)
		}
	}
	return strings.Join(names, ",") + "\n"
}

func appendFields(line []byte, values ...float64) []byte {
	for _, v := range values {
		line = appendExact(append(line, ','), v)
	}
	return line
}

// numbered returns prefix1 to prefixN.
func numbered(prefix string, n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = prefix + strconv.Itoa(i+1)
	}
	return names
}
