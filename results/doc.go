// Package results holds the records that experiments produce, and the SQLite
// store that keeps them.
//
// A [Record] is plain data whose JSON is its stored form, so its field names
// must keep their meaning in every later release. [Store.Save] files it under
// a new [Run], which says when, where and by which version it was made; [Load]
// and [All] read it back. Sweeps can outgrow memory, so their cells are kept
// beside the record, in chunks.
package results
