package vm

import "unsafe"

// A Tile is the memory of up to Width runs that step together.
type Tile struct {
	Lanes int // the first Lanes columns are in use

	program       *Program
	rows, scalars []float64
}

// NewTile returns an empty tile.
func (p *Program) NewTile() *Tile {
	const line = 8 // float64 in a cache line
	rows := make([]float64, (p.Rows+p.scratchRows)*p.stride+line)
	skip := -int(uintptr(unsafe.Pointer(&rows[0]))/8) & (line - 1)
	// The padding keeps another worker's scalars out of these cache lines.
	scalars := make([]float64, len(p.Scalars)+2*line)[line:]
	return &Tile{program: p, rows: rows[skip:], scalars: scalars}
}

func (t *Tile) row(r int32) []float64 { return t.rows[int(r)*t.program.stride:][:t.Lanes] }

// Input returns input i of every lane, to be filled before Start.
func (t *Tile) Input(i int) []float64 { return t.row(int32(i)) }

// Start begins a run in every lane.
func (t *Tile) Start() {
	copy(t.scalars, t.program.Scalars)
	t.program.setup(t.rows, t.scalars, t.Lanes, 1)
}

// Advance takes steps in every lane.
func (t *Tile) Advance(steps int) {
	p, s := t.program, t.scalars
	if steps > 0 && len(p.Commit) == 0 {
		p.step(t.rows, s, t.Lanes, steps)
		return
	}
	for range steps {
		for i := range p.Tick {
			in := &p.Tick[i]
			s[in.Slot] = in.Op.Eval(s[in.Args[0]], s[in.Args[1]], s[in.Args[2]])
		}
		p.step(t.rows, s, t.Lanes, 1)
		for _, m := range p.Commit {
			s[m.To] = s[m.From]
		}
	}
}

// Measure brings the probes up to date.
func (t *Tile) Measure() { t.program.probe(t.rows, t.scalars, t.Lanes, 1) }

// Probe returns probe i of every lane, as of the last Measure.
func (t *Tile) Probe(i int) []float64 { return t.row(t.program.Probes[i]) }

// Row returns state i of every lane. The state must have its own row.
func (t *Tile) Row(i int) []float64 { return t.row(t.program.States[i].Slot) }

// State returns state i of one lane.
func (t *Tile) State(i, lane int) float64 {
	place := t.program.States[i]
	if place.Shared {
		return t.scalars[place.Slot]
	}
	return t.row(place.Slot)[lane]
}

// Remove drops a lane, and puts the last one in its place. Probes do not move.
func (t *Tile) Remove(lane int) {
	if t.Lanes--; lane == t.Lanes {
		return
	}
	rows, stride, last := t.rows, t.program.stride, t.Lanes
	for _, r := range t.program.Carried {
		at := int(r) * stride
		rows[at+lane] = rows[at+last]
	}
}
