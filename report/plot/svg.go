package plot

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"fmt"
	"html"
	"image"
	"io"
	"strings"

	"github.com/wcharczuk/go-chart/v2"
	"github.com/wcharczuk/go-chart/v2/drawing"
)

func (l layout) writeSVG(w io.Writer) error {
	d := &svgDevice{}
	d.printf(`<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" `+
		`width="%.2fpt" height="%.2fpt" viewBox="0 0 %d %d" stroke="none" stroke-linecap="round" stroke-linejoin="round" `+
		`font-family="%s, Verdana, sans-serif">`+"\n"+`<rect width="100%%" height="100%%" fill="#fff"/>`+"\n",
		l.width, l.height, units(l.width), units(l.height), face.Name())
	if err := cmp.Or(l.draw(d), d.err); err != nil {
		return err
	}
	d.printf("</svg>\n")
	_, err := w.Write(d.file)
	return err
}

type svgDevice struct {
	file []byte
	err  error
}

func (d *svgDevice) printf(format string, args ...any) { d.file = fmt.Appendf(d.file, format, args...) }

func svgColor(c drawing.Color) string {
	if c.A == 0 {
		return "none"
	}
	return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
}

func (d *svgDevice) paint(p path, style chart.Style) {
	d.printf(`<path fill="%s"`, svgColor(style.FillColor))
	if a := style.FillColor.A; a > 0 && a < 255 {
		d.printf(` fill-opacity="%.2f"`, float64(a)/255)
	}
	if style.StrokeColor.A > 0 {
		d.printf(` stroke="%s" stroke-width="%.1f"`, svgColor(style.StrokeColor), style.StrokeWidth)
	}
	if len(style.StrokeDashArray) > 0 {
		d.printf(` stroke-dasharray="%s"`, strings.Trim(fmt.Sprintf("%.1f", style.StrokeDashArray), "[]"))
	}
	d.printf(` d="`)
	for _, line := range p {
		separator := byte('M')
		for _, at := range line {
			d.file = appendPoint(append(d.file, separator), at)
			separator = ' '
		}
	}
	d.printf("\"/>\n")
}

func (d *svgDevice) text(s string, at image.Point, style chart.Style) {
	// textLength keeps the layout where the viewer has another font.
	d.printf(`<text x="%d" y="%d" font-size="%d" textLength="%d" fill="%s"`,
		at.X, at.Y, units(style.FontSize), units(textWidth(s, style.FontSize)), svgColor(style.FontColor))
	if style.TextRotationDegrees != 0 {
		d.printf(` transform="rotate(%.1f %d %d)"`, style.TextRotationDegrees, at.X, at.Y)
	}
	d.printf(">%s</text>\n", html.EscapeString(face.Clean(s)))
}

func (d *svgDevice) picture(r image.Rectangle, draw func(width, height int) *image.Paletted) {
	var file bytes.Buffer
	d.err = cmp.Or(d.err, encodePNG(&file, draw(r.Dx()*pictureScale/unit, r.Dy()*pictureScale/unit)))
	d.printf(`<image x="%d" y="%d" width="%d" height="%d" preserveAspectRatio="none" style="image-rendering:pixelated" `+
		`xlink:href="data:image/png;base64,%s"/>`+"\n", r.Min.X, r.Min.Y, r.Dx(), r.Dy(), base64.StdEncoding.EncodeToString(file.Bytes()))
}
