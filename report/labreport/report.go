// Package labreport writes the lab's report from its record, and runs nothing.
//
// Each section has a file. Its sentences are of two kinds: theory, which holds for any settings, and findings,
// which are functions of the record and claim only what they have checked in it.
package labreport

import (
	"io"
	"time"

	"gdlab/report/typeset"
	"gdlab/results"
)

// Options say how a report is presented.
type Options struct {
	Paper   typeset.Paper
	Date    time.Time // for the PDF's metadata. The same record and options give the same bytes
	Version string    // of the program that ran the experiments; may be empty
}

// report is a document in the making. Its methods add the sections.
type report struct {
	*typeset.Document
	lab     *results.Lab
	figures map[string]Figure
}

// Write writes the report as a PDF.
func Write(w io.Writer, lab *results.Lab, options Options) error {
	info := typeset.Info{Title: lab.Heading, Authors: lab.Authors, Paper: options.Paper, Date: options.Date}
	r := report{typeset.New(info), lab, map[string]Figure{}}
	for _, figure := range Figures(lab) {
		r.figures[figure.Name] = figure
	}
	checks := checkPredictions(lab)

	r.Summary(summary(lab, checks)...)
	r.Contents()
	r.introduction()
	r.oneVariable()
	r.twoVariables()
	r.momentum()
	r.rosenbrock()
	r.adaptive()
	r.efficiency()
	r.rateStudy()
	r.limits()
	r.otherMethods()
	r.verdicts(checks)
	r.Appendix()
	r.searchLogs()
	r.repeating(options.Version)
	return r.Write(w)
}

// show adds the figure of that name, which is also its label.
func (r report) show(name string, caption ...markup) {
	r.Plot(name, r.figures[name].Figure, caption...)
}
