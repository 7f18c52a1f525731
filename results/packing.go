package results

import (
	"encoding/binary"
	"hash/crc32"
	"math"
)

// seal appends a checksum, since SQLite keeps none and shards travel between machines.
func seal(data []byte) []byte {
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// varints reads sealed data. Once it is damaged, it reads zeros.
type varints struct {
	data    []byte
	damaged bool
}

func unseal(data []byte) varints {
	n := len(data) - crc32.Size
	if n < 0 || binary.LittleEndian.Uint32(data[n:]) != crc32.ChecksumIEEE(data[:n]) {
		return varints{damaged: true}
	}
	return varints{data: data[:n]}
}

func (r *varints) unsigned() uint64 {
	v, n := binary.Uvarint(r.data)
	r.skip(n)
	return v
}

func (r *varints) signed() int64 {
	v, n := binary.Varint(r.data)
	r.skip(n)
	return v
}

func (r *varints) skip(n int) {
	if n <= 0 {
		*r = varints{damaged: true}
		return
	}
	r.data = r.data[n:]
}

// end checks that all was read, and no more.
func (r *varints) end() error {
	if r.damaged || len(r.data) > 0 {
		return ErrDamaged
	}
	return nil
}

// packValues compresses an axis exactly. The bits of evenly spaced values rise
// almost evenly, so their second differences take a byte or two each.
func packValues(values []float64) []byte {
	data := binary.AppendUvarint(make([]byte, 0, 64+len(values)*9/8), uint64(len(values)))
	var previous, slope int64
	for _, v := range values {
		bits := int64(math.Float64bits(v))
		data = binary.AppendVarint(data, bits-previous-slope)
		previous, slope = bits, bits-previous
	}
	return seal(data)
}

func unpackValues(data []byte) ([]float64, error) {
	r := unseal(data)
	count := r.unsigned()
	if count > uint64(len(data)) {
		return nil, ErrDamaged
	}
	values := make([]float64, count)
	var bits, slope int64
	for i := range values {
		slope += r.signed()
		bits += slope
		values[i] = math.Float64frombits(uint64(bits))
	}
	return values, r.end()
}
