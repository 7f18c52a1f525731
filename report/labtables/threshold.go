package labtables

import (
	"fmt"

	"gonum.org/v1/gonum/floats"

	"gdlab/optim"
	"gdlab/report/describe"
	"gdlab/report/phrase"
	"gdlab/report/table"
	"gdlab/results"
)

// Threshold shows the limits on η of one problem, and says why any is missing.
func Threshold(settings optim.Settings, minimum []float64, s results.Stability) table.Table {
	method := settings.Method
	if _, has := settings.Params["alpha"]; has {
		method += " with α = " + phrase.Exact(s.Alpha)
	}
	measured, predicted := s.Local.Measured.Finite(), s.Local.Predicted.Finite()
	lambdaMax := rounded(results.Number(s.LambdaMax))
	if !measured && !predicted {
		lambdaMax = roughly(s.LambdaMax) // the minimum may be flat
	}
	t := table.Table{
		Caption: fmt.Sprintf("Limits on η for %s on %s, whose minimum is at %s.", method, settings.Objective, describe.Point(minimum, roughly)),
		Columns: []table.Column{table.Words("limit"), {Title: "η"}, table.Words("meaning")},
		Rows: []table.Row{
			table.Cells("measured", digits(s.Local.Measured, 7), "the largest at which the minimum is stable"),
			table.Cells("theory", digits(s.Local.Predicted, 7), "the same, from the Hessian's λmax = "+lambdaMax),
			table.Cells("blow-up", rounded(s.Blowup), "the least that diverges from "+describe.Point(settings.Start, phrase.Exact)),
		},
	}
	note := func(applies bool, text string) {
		if applies {
			t.Notes = append(t.Notes, text)
		}
	}
	note(measured && predicted, "Measured and theory differ by "+difference(s.Local)+" of their value.")
	note(measured && !predicted, "There is no theory for a rule of your own.")
	note(!measured && predicted, "α is too near 1 for the threshold to be measured.")
	note(!measured && !predicted, "No one η parts stable from unstable runs: the minimum is flat or has a kink, or the rule is not linear.")
	if !s.Blowup.Finite() {
		arrived := startMeetsStopRule(settings)
		note(arrived, "No run from the start diverges, as the start already meets the stop rule.")
		note(!arrived, "No run from the start diverges.")
	}
	note(s.Survivor > 1.01*s.Blowup, "Some runs survive beyond the blow-up; the last one found is at η = "+digits(s.Survivor, 3)+".")
	return t
}

func startMeetsStopRule(s optim.Settings) bool {
	p, err := optim.New(s)
	if err != nil || *s.Threshold == 0 {
		return false
	}
	if s.Stop == optim.StopGrad {
		return floats.Norm(p.Gradient(s.Start), 2) < *s.Threshold
	}
	return p.F(s.Start) < *s.Threshold
}

// roughly hides what a search leaves of a value that should be 0.
func roughly(x float64) string {
	if x > -1e-12 && x < 1e-12 {
		return "0"
	}
	return rounded(results.Number(x))
}
