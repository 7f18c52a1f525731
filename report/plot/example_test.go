package plot_test

import (
	"fmt"
	"io"
	"log"

	"gdlab/report/plot"
)

func Example() {
	panel := plot.Panel{
		X: plot.Axis{Label: "step", Integer: true},
		Y: plot.Axis{Label: "f", Log: true},
	}
	panel.Add(
		plot.Series{Name: "gd", X: []float64{0, 1, 2, 3}, Y: []float64{40, 4, 0.4, 0.004}, Style: plot.Nth(0)},
		plot.Horizontal{Y: 0.01, Name: "threshold"},
	)
	figure := plot.Figure{Panels: []plot.Panel{panel}, Width: 300, Height: 200}
	if err := figure.Write(io.Discard, plot.SVG); err != nil {
		log.Fatal(err)
	}
	fmt.Println(figure.Size())
	// Output: 300 200
}
