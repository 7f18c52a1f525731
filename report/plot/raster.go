package plot

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math"

	"github.com/wcharczuk/go-chart/v2"
	"github.com/wcharczuk/go-chart/v2/drawing"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

func (l layout) writePNG(w io.Writer) error {
	d := l.newRaster(pictureScale)
	if err := cmp.Or(l.draw(d), d.err); err != nil {
		return err
	}
	return encodePNG(w, d.img)
}

func encodePNG(w io.Writer, img image.Image) error {
	return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(w, img)
}

// raster is the device that draws pixels.
type raster struct {
	img     *image.RGBA
	scale   float64           // pixels per unit
	touched []image.Rectangle // covers all that was painted
	err     error

	cover  []uint8 // of each pixel of the area being painted
	filler vector.Rasterizer
	glyphs sfnt.Buffer
}

func (l layout) newRaster(pixelsPerPoint float64) *raster {
	img := image.NewRGBA(image.Rect(0, 0, int(math.Ceil(l.width*pixelsPerPoint)), int(math.Ceil(l.height*pixelsPerPoint))))
	draw.Draw(img, img.Rect, image.White, image.Point{}, draw.Src)
	return &raster{img: img, scale: pixelsPerPoint / unit}
}

func (d *raster) pixel(p image.Point) point {
	return point{float64(p.X) * d.scale, float64(p.Y) * d.scale}
}

// mask returns a clear mask for the pixels within reach of the lines.
func (d *raster) mask(lines [][]point, reach float64) *image.Alpha {
	var area image.Rectangle
	for _, line := range lines {
		for _, p := range line {
			area = area.Union(image.Rect(int(p.x-reach-1), int(p.y-reach-1), int(p.x+reach+2), int(p.y+reach+2)))
		}
	}
	area = area.Intersect(d.img.Rect)
	d.cover = append(d.cover[:0], make([]uint8, area.Dx()*area.Dy())...)
	return &image.Alpha{Pix: d.cover, Stride: area.Dx(), Rect: area}
}

// blend paints c through the mask.
func (d *raster) blend(mask *image.Alpha, c drawing.Color) {
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
		row := d.img.Pix[d.img.PixOffset(mask.Rect.Min.X, y):]
		for x, cover := range mask.Pix[mask.PixOffset(mask.Rect.Min.X, y):][:mask.Stride] {
			if cover != 0 {
				a := int(cover) * int(c.A)
				for i, v := range [...]uint8{c.R, c.G, c.B} {
					row[4*x+i] = uint8((int(v)*a + int(row[4*x+i])*(255*255-a)) / (255 * 255))
				}
			}
		}
	}
	d.touched = append(d.touched, mask.Rect)
}

func (d *raster) paint(p path, style chart.Style) {
	lines := make([][]point, len(p))
	for i, line := range p {
		for _, at := range line {
			lines[i] = append(lines[i], d.pixel(at))
		}
	}
	if style.FillColor.A > 0 {
		d.fill(lines, style.FillColor)
	}
	if style.StrokeColor.A > 0 {
		if len(style.StrokeDashArray) > 0 {
			lines = dash(lines, style.StrokeDashArray, d.scale)
		}
		radius := style.StrokeWidth * d.scale / 2
		mask := d.mask(lines, radius)
		for _, line := range lines {
			for i := 1; i < len(line); i++ {
				coverSegment(mask, line[i-1], line[i], radius)
			}
		}
		d.blend(mask, style.StrokeColor)
	}
}

func (d *raster) fill(lines [][]point, c drawing.Color) {
	mask := d.mask(lines, 0)
	if mask.Rect.Empty() {
		return
	}
	d.filler.Reset(mask.Rect.Dx(), mask.Rect.Dy())
	d.filler.DrawOp = draw.Src
	left, top := float64(mask.Rect.Min.X), float64(mask.Rect.Min.Y)
	for _, line := range lines {
		d.filler.MoveTo(float32(line[0].x-left), float32(line[0].y-top))
		for _, p := range line[1:] {
			d.filler.LineTo(float32(p.x-left), float32(p.y-top))
		}
		d.filler.ClosePath()
	}
	d.filler.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	d.blend(mask, c)
}

// coverSegment covers the pixels within radius of a segment, which makes caps
// and joins round.
func coverSegment(mask *image.Alpha, a, b point, radius float64) {
	reach := radius + 0.5
	most := min(2*radius, 1) // a line thinner than a pixel is paler
	for y := max(int(min(a.y, b.y)-reach), mask.Rect.Min.Y); y <= min(int(max(a.y, b.y)+reach), mask.Rect.Max.Y-1); y++ {
		near, far, middle := a, b, float64(y)+0.5
		if !cut(&near.y, &near.x, &far.y, &far.x, middle-reach, middle+reach) {
			continue
		}
		for x := max(int(min(near.x, far.x)-reach), mask.Rect.Min.X); x <= min(int(max(near.x, far.x)+reach), mask.Rect.Max.X-1); x++ {
			if cover := &mask.Pix[mask.PixOffset(x, y)]; *cover < 255 {
				distance := math.Sqrt(distanceSquared(point{float64(x) + 0.5, middle}, a, b))
				*cover = max(*cover, uint8(255*clamp(reach-distance, 0, most)))
			}
		}
	}
}

// dash cuts lines into the dashes of a pattern, whose lengths it multiplies by scale.
func dash(lines [][]point, pattern []float64, scale float64) [][]point {
	var dashes [][]point
	for _, line := range lines {
		phase, left := 0, pattern[0]*scale
		for i := 1; i < len(line); i++ {
			for from, to := line[i-1], line[i]; from != to; {
				end, length := to, math.Hypot(to.x-from.x, to.y-from.y)
				if left < length {
					end = from.toward(to, left/length)
				}
				if phase%2 == 0 {
					dashes = append(dashes, []point{from, end})
				}
				if left -= length; left <= 0 {
					phase++
					left = pattern[phase%len(pattern)] * scale
				}
				from = end
			}
		}
	}
	return dashes
}

func (d *raster) text(s string, at image.Point, style chart.Style) {
	outlines, size := face.Outlines(), style.FontSize*unit*d.scale
	sin, cos := math.Sincos(style.TextRotationDegrees * math.Pi / 180)
	origin, advance := d.pixel(at), 0.0
	place := func(p fixed.Point26_6) point {
		x, y := float64(p.X)/64+advance, float64(p.Y)/64
		return point{origin.x + x*cos - y*sin, math.Round(origin.y) + x*sin + y*cos}
	}
	var lines [][]point
	for _, r := range face.Clean(s) {
		glyph, err := outlines.GlyphIndex(&d.glyphs, r)
		segments, loadErr := outlines.LoadGlyph(&d.glyphs, glyph, fixed.Int26_6(size*64), nil)
		d.err = cmp.Or(d.err, err, loadErr)
		for _, segment := range segments {
			to := place(segment.Args[0])
			if segment.Op == sfnt.SegmentOpMoveTo {
				lines = append(lines, nil)
			}
			line := &lines[len(lines)-1]
			if segment.Op == sfnt.SegmentOpQuadTo { // TrueType has no other curve
				from, control := (*line)[len(*line)-1], to
				to = place(segment.Args[1])
				for _, t := range [...]float64{1. / 3, 2. / 3} {
					*line = append(*line, from.toward(control, t).toward(control.toward(to, t), t))
				}
			}
			*line = append(*line, to)
		}
		advance += textWidth(string(r), size)
	}
	d.fill(lines, style.FontColor)
}

func (d *raster) picture(r image.Rectangle, paint func(width, height int) *image.Paletted) {
	from, to := d.pixel(r.Min), d.pixel(r.Max)
	area := image.Rect(int(from.x+0.5), int(from.y+0.5), int(to.x+0.5), int(to.y+0.5))
	img := paint(area.Dx(), area.Dy())
	colors := make([]color.RGBA, len(img.Palette))
	for i, c := range img.Palette {
		colors[i] = color.RGBAModel.Convert(c).(color.RGBA)
	}
	for y := range area.Dy() {
		for x, index := range img.Pix[y*img.Stride:][:area.Dx()] {
			d.img.SetRGBA(area.Min.X+x, area.Min.Y+y, colors[index])
		}
	}
}
