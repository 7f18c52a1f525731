package plot

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/draw"
	"io"
	"slices"
	"sort"
)

// MaxFrames is the most frames that an animation may have.
const MaxFrames = 10_000

// Frame is one picture of an animation.
type Frame struct {
	Time  float64 // each series shows its points up to this time
	Title string  // in place of the figure's
}

// animationScale is the pixels per point of an animation.
const animationScale = 1.75

// Animate writes a looping GIF in which the series that have a Time grow, with
// a marker at their newest point. The frames must be in order of time.
func (f Figure) Animate(ctx context.Context, w io.Writer, frames []Frame) error {
	if len(frames) == 0 || len(frames) > MaxFrames {
		return fmt.Errorf("an animation has 1 to %d frames, not %d", MaxFrames, len(frames))
	}
	f.Title = cmp.Or(frames[0].Title, f.Title)
	l := f.layout()
	l.title = ""
	// The screen is the trails, which only grow, with the title and the markers over them.
	screen, trails := l.newRaster(animationScale), l.newRaster(animationScale)
	if err := l.draw(screen); err != nil {
		return err
	}
	file := newGIF(w, screen.img)
	movers := l.takeMovers()
	if err := l.draw(trails); err != nil {
		return err
	}
	onScreen := newCanvas(&renderer{device: screen}, rect{0, 0, l.width, l.height})
	stale := []image.Rectangle{screen.img.Rect}
	for i, frame := range frames {
		trails.touched, screen.touched = nil, nil
		for _, m := range movers {
			m.advance(frame.Time)
		}
		stale = append(stale, trails.touched...)
		for _, area := range stale {
			draw.Draw(screen.img, area, trails.img, area.Min, draw.Src)
		}
		l.drawTitle(onScreen, cmp.Or(frame.Title, f.Title))
		for _, m := range movers {
			m.drawHead(onScreen)
		}
		hundredths := min(max(800/len(frames), 2), 60) // about 8 seconds, at a rate that browsers play
		if i == len(frames)-1 {
			hundredths = 200
		}
		if err := cmp.Or(ctx.Err(), file.add(screen.img, append(stale, screen.touched...), hundredths)); err != nil {
			return err
		}
		stale = screen.touched
	}
	return cmp.Or(trails.err, screen.err, file.close())
}

// mover is a series that an animation reveals.
type mover struct {
	series Series
	view   *view
	points []point
	shown  int
}

// takeMovers takes the timed series out of their panels.
func (l layout) takeMovers() []*mover {
	var movers []*mover
	for _, v := range l.views {
		v.Layers = slices.DeleteFunc(slices.Clone(v.Layers), func(layer Layer) bool {
			s, _ := layer.(Series)
			if s.Time != nil {
				movers = append(movers, &mover{series: s, view: v, points: s.points(v)})
			}
			return s.Time != nil
		})
	}
	return movers
}

func (m *mover) advance(time float64) {
	due := sort.Search(min(len(m.points), len(m.series.Time)), func(i int) bool { return m.series.Time[i] > time })
	if due > m.shown {
		m.series.drawPoints(m.view, m.points[max(m.shown-1, 0):due])
		m.shown = due
	}
}

func (m *mover) drawHead(c canvas) {
	if m.shown > 0 && m.view.frame.grow(grain).holds(m.points[m.shown-1]) {
		head := m.points[m.shown-1 : m.shown]
		c.markers(head, Style{Color: White, Marker: Dot, Size: 7.5})
		c.markers(head, Style{Color: m.series.Style.Color, Marker: Dot, Size: 6})
	}
}
