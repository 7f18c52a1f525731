package runs

import (
	"io"
	"slices"
	"strconv"
	"strings"

	"gdlab/optim"
)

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
		if n := len(it.State(state.Name)); n == 1 && slices.Contains(names, state.Name) {
			names = append(names, "state."+state.Name)
		} else if n == 1 {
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
