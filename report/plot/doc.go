// Package plot draws figures: into a gofpdf page as vectors with real text, or
// as a PNG, SVG, PDF or animated GIF file.
//
// A [Figure] is a grid of panels. A [Panel] is two axes and a stack of layers,
// drawn in order: [Series], [Curve], [Band], [Span], [Vertical], [Horizontal],
// [Rug], [Note], [Contours] and [Map]. A layer with a Name gets an entry in the
// legend, which stands under the panels and so hides no data. Panels share one
// legend unless they use the same style for different things.
//
// Lengths are in points, and all text is plain text. Any float64 is valid data:
// lines are clipped to the panel and break at NaN and infinities, and points
// that would not change the picture are dropped, so long series are cheap.
//
// Each panel is a go-chart chart. One chart.Renderer serves every format and
// hands its paths to a device for PDF, SVG or pixels. go-chart's own renderers
// round to whole pixels and do not escape text, and its axes and legend cannot
// clip or show small values on a log scale, so those are drawn here.
package plot
