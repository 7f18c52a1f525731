package labreport

import (
	"slices"

	"gdlab/optim"
	"gdlab/report/figures"
	"gdlab/report/plot"
	"gdlab/results"
)

// track returns a path for drawing.
func track(path results.Path, name string, style plot.Style) figures.Track {
	t := figures.Track{Name: name, Style: style, Step: counting(len(path.F)), F: path.F}
	for _, coordinate := range path.X {
		t.End = append(t.End, coordinate[len(coordinate)-1])
	}
	if len(path.X) > 0 {
		t.X1 = path.X[0]
	}
	if len(path.X) > 1 {
		t.X2 = path.X[1]
	}
	return t
}

// pathPanel draws a path on the graph or the level curves of its function, in a window that would hold its peers too.
func pathPanel(path results.Path, title, name string, style plot.Style, peers ...results.Path) plot.Panel {
	problem, err := optim.New(path.Settings)
	if err != nil { // a record from a release that had other objectives
		return plot.Panel{Title: err.Error()}
	}
	tracks := []figures.Track{track(path, name, style)}
	for _, peer := range peers {
		if slices.Equal(peer.Settings.Start, path.Settings.Start) {
			tracks = append(tracks, track(peer, "", plot.Style{Dash: plot.NoLine}))
		}
	}
	panel := figures.Path(problem, tracks...)
	if panel.Title = title; len(path.X) > 1 {
		panel.X.Label, panel.Y.Label = "u", "v"
	}
	return panel
}

func regimesFigure(regimes []results.Regime) plot.Figure {
	figure := plot.Figure{Columns: 3, Aspect: 0.62}
	var tracks []figures.Track
	for i, regime := range regimes {
		if regime.Multiple != 1 { // its f drops to 0, off a log scale
			tracks = append(tracks, track(regime.Path, regime.Name, plot.Nth(i)))
		}
		style := plot.Style{Color: plot.Nth(i).Color, Width: 0.8, Marker: plot.Dot, Size: 3}
		figure.Panels = append(figure.Panels, pathPanel(regime.Path, "η = "+label(regime.Multiple)+"/a: "+regime.Name, "", style))
	}
	progress := figures.Convergence(tracks...)
	progress.Title = "progress"
	figure.Panels = append(figure.Panels, progress)
	return figure
}

func valleyPathsFigure(paths results.LabPaths) plot.Figure {
	if oneValley(paths) {
		return pathsFigure([]results.Path{paths.Narrow}, 0.4)
	}
	return pathsFigure([]results.Path{paths.Wide, paths.Narrow}, 0.72)
}

func oneValley(paths results.LabPaths) bool {
	return paths.Wide.Settings.Params["a"] == paths.Narrow.Settings.Params["a"]
}

// momentumFigure sets the path with momentum beside its progress and that of plain descent.
func momentumFigure(paths results.LabPaths) plot.Figure {
	figure := pathsFigure([]results.Path{paths.Momentum}, 0.62)
	figure.Panels = append(figure.Panels, figures.Convergence(
		track(paths.Narrow, pathTitle(paths.Narrow), plot.Nth(1)), track(paths.Momentum, pathTitle(paths.Momentum), plot.Style{Color: plot.Blue})))
	return figure
}

func pathTitle(path results.Path) string {
	return methodName(path.Settings) + ", a = " + label(path.Settings.Params["a"])
}

func rosenbrockPathsFigure(fixed, adaptive results.Path) plot.Figure {
	return pathsFigure([]results.Path{fixed, adaptive}, 0.72)
}

func pathsFigure(paths []results.Path, aspect float64) plot.Figure {
	return plot.Figure{Aspect: aspect, Panels: each(paths, func(path results.Path) plot.Panel {
		return pathPanel(path, pathTitle(path), "iterates", plot.Style{Color: plot.Blue, Width: 0.7, Marker: plot.Dot, Size: 2.2}, paths...)
	})}
}

func methodName(s optim.Settings) string {
	switch {
	case s.Method == "gd":
		return "plain descent"
	case s.Method == "adaptive":
		return "adaptive step sizes"
	case s.Objective == "rosen":
		return "fixed step size"
	}
	return s.Method
}

func adaptationFigure(fixed, adaptive results.Path) plot.Figure {
	progress := figures.Convergence(track(fixed, methodName(fixed.Settings), plot.Nth(0)), track(adaptive, methodName(adaptive.Settings), plot.Nth(1)))
	rates := plot.Panel{X: progress.X, Y: plot.Axis{Label: "step size", Log: true}}
	for j, rate := range adaptive.Rates {
		rates.Add(plot.Series{Name: "step size of " + "uv"[j:j+1], X: counting(len(rate)), Y: rate, Style: plot.Nth(2 + j)})
	}
	return plot.Figure{Panels: []plot.Panel{progress, rates}, Aspect: 0.62}
}

func contestsFigure(contests []results.Contest) plot.Figure {
	methods := optim.Methods()
	return plot.Figure{Aspect: 0.8, Panels: each(contests, func(c results.Contest) plot.Panel {
		var tracks []figures.Track
		for i, method := range methods { // so that a method has one style in all panels
			for _, e := range c.Entries {
				if e.Method == method.Name && e.Robust.Converged() {
					tracks = append(tracks, track(e.Path, e.Method, plot.Nth(i)))
				}
			}
		}
		panel := figures.Convergence(tracks...)
		panel.Title = contestName(c) + ", a = " + label(c.Settings.Params["a"])
		return panel
	})}
}
