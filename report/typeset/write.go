package typeset

import (
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jung-kurt/gofpdf"

	"gdlab/report/font"
)

const topMargin, bottomMargin = 66, 74

// Write lays the document out and writes it as a PDF. It writes nothing if the markup holds a mistake.
func (d *Document) Write(w io.Writer) error {
	pages := d.layOut()
	if d.err != nil {
		return d.err
	}
	width, height := d.info.Paper.size()
	c := canvas{pdf: d.newPDF(), targets: d.targets}
	for _, label := range slices.Sorted(maps.Keys(d.targets)) {
		d.targets[label].link = c.pdf.AddLink()
	}
	for i, page := range pages {
		c.pdf.AddPage()
		c.current = style{}
		c.draw(page, (width-TextWidth)/2, topMargin)
		number := small.text(strconv.Itoa(i + 1))
		c.draw(number, (width-number.width)/2, height-bottomMargin+32)
	}
	return c.pdf.Output(w)
}

func (d *Document) newPDF() *gofpdf.Fpdf {
	width, height := d.info.Paper.size()
	pdf := gofpdf.NewCustom(&gofpdf.InitType{UnitStr: "pt", Size: gofpdf.SizeType{Wd: width, Ht: height}})
	pdf.SetAutoPageBreak(false, 0)
	pdf.SetCatalogSort(true)
	date := d.info.Date
	if date.IsZero() { // gofpdf would read the clock
		date = time.Unix(0, 0)
	}
	pdf.SetCreationDate(date.UTC())
	pdf.SetModificationDate(date.UTC())
	pdf.SetTitle(font.Bold.Clean(d.info.Title), true)
	if len(d.info.Authors) > 0 {
		pdf.SetAuthor(font.Serif.Clean(strings.Join(d.info.Authors, ", ")), true)
	}
	pdf.SetCreator("gdlab", false)
	return pdf
}

// layOut returns the pages, and notes on which of them each label stands.
func (d *Document) layOut() []box {
	_, height := d.info.Paper.size()
	g := &galley{pageHeight: height - topMargin - bottomMargin}
	for _, part := range d.parts {
		part(g)
	}
	var pages []box
	for i, p := range g.paginate() {
		pages = append(pages, g.compose(p))
		for _, placed := range pages[i].marks {
			if label, ok := placed.mark.(anchor); ok {
				d.targets[string(label)].page = i + 1
			}
		}
	}
	return pages
}

// piece is a slug or a float on its page.
type piece struct {
	float
	gap float64
}

// pieces returns what a page holds, from the top: floats that waited, then text with its own floats in place.
func (g *galley) pieces(p page) []piece {
	var pieces []piece
	fixed := func(b box, gap float64) {
		pieces = append(pieces, piece{float{height: b.height(), set: func(float64) box { return b }}, gap})
	}
	floats := g.floats[p.from.float:p.to.float]
	for i := p.from.slug; ; i++ {
		var least float64
		for ; len(floats) > 0 && floats[0].before <= i; floats = floats[1:] {
			pieces, least = append(pieces, piece{floats[0], floatGap}), floatGap
		}
		if i == p.to.slug {
			pieces[0].gap = 0
			return pieces
		}
		s := g.slugs[i]
		gap := max(s.gap, least)
		if i == p.from.slug && s.carry.height() > 0 {
			fixed(s.carry, gap)
			gap = 0
		}
		fixed(s.box, gap)
	}
}

// compose stacks a page's pieces, stretched or shrunk to its height.
func (g *galley) compose(p page) box {
	pieces := g.pieces(p)
	var e extent
	for _, piece := range pieces {
		e = extent{e.height + piece.gap + piece.height, e.gaps + piece.gap, e.give + piece.give}
	}
	var ratio, gapShare float64
	if slack := g.pageHeight - e.height; slack < 0 {
		ratio, gapShare = max(slack/max(e.shrink(), 1), -1.5), gapShrink
	} else if p.to != g.end() {
		ratio, gapShare = min(slack/max(e.stretch(), 1), 1), gapStretch
	}
	var page box
	for _, piece := range pieces {
		page.stack(piece.set(ratio*piece.give), piece.gap*(1+ratio*gapShare))
	}
	return page
}
