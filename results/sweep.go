package results

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strings"

	"gdlab/optim"
)

// Sweep is the record of a problem run at every cell of a grid. The store keeps
// its grid and cells apart from its JSON: see [Store.ReadSweep] and [Store.WriteSweep].
type Sweep struct {
	Settings  optim.Settings `json:"settings"` // fully resolved, each swept parameter at its first value
	Grid      Grid           `json:"-"`
	Numerics  int            `json:"numerics"`   // the engine's numerical version
	ChunkSize int            `json:"chunk_size"` // cells in each chunk but the last
	// Work is a digest of the fields above: sweeps with the same work have the same cells.
	Work    string        `json:"work"`
	Shard   Shard         `json:"shard,omitzero"`
	Summary *SweepSummary `json:"summary,omitempty"` // nil until the sweep, or the shard, has finished
}

// NewSweep describes a sweep, or a shard of one, that has yet to run.
func NewSweep(p *optim.Problem, grid Grid, chunkSize int, shard Shard) (Sweep, error) {
	s := Sweep{Settings: p.Settings(), Grid: grid, Numerics: optim.NumericsVersion, ChunkSize: chunkSize}
	digest := sha256.New()
	if err := json.NewEncoder(digest).Encode(s); err != nil {
		return Sweep{}, err
	}
	for _, axis := range grid {
		fmt.Fprintf(digest, "%q", axis.Name)
		digest.Write(packValues(axis.Values))
	}
	s.Work, s.Shard = hex.EncodeToString(digest.Sum(nil)), shard
	return s, nil
}

// Kind implements [Record].
func (Sweep) Kind() Kind { return "sweep" }

// Title implements [Record].
func (s Sweep) Title() string {
	sizes := make([]string, len(s.Grid))
	for j, axis := range s.Grid {
		sizes[j] = fmt.Sprint(len(axis.Values), " ", axis.Name)
	}
	title := problemTitle(s.Settings) + ": " + strings.Join(sizes, " × ")
	if !s.Shard.Whole() {
		title += ", shard " + s.Shard.String()
	}
	return title
}

// Chunks returns the number of chunks that the sweep, or the shard, has when finished.
func (s Sweep) Chunks() int {
	return s.Shard.share((s.Grid.Cells() + s.ChunkSize - 1) / s.ChunkSize)
}

// CellsIn returns the number of cells in the first n of those chunks.
func (s Sweep) CellsIn(n int) int {
	if n == 0 {
		return 0
	}
	return (n-1)*s.ChunkSize + min(s.ChunkSize, s.Grid.Cells()-s.Shard.Chunk(n-1)*s.ChunkSize)
}

// key is the work column: stored chunks serve only a sweep with the same key.
func (s Sweep) key() string {
	if s.Shard.Whole() {
		return s.Work
	}
	return s.Work + " " + s.Shard.String()
}
