package x86

import "math"

// A value is a vector or a mask, in a register, in memory, or both.
type value struct {
	bank    *bank
	reg     int // none if it is not in a register
	home    operand
	vector  int // which of the interleaved vectors it belongs to
	scratch *scratch
	uses    []int // when it is still to be read, in order
}

// A scratch is the row in which one instruction's values, of all vectors, wait when they must leave
// their registers.
type scratch struct {
	row   int // none until it is needed
	alive int // the values that are still to be read
}

// A bank is a file of registers.
type bank struct {
	holders     []*value
	first       int // k0 cannot mask
	load, store opcode
}

// An allocator keeps in registers the values that are needed soonest.
type allocator struct {
	encoder
	Layout
	vectors, masks     bank
	scratchRows        int
	freeRows, lastRead []int
}

func (a *allocator) rowOperand(row, vector int) operand {
	return operand{inRows, int32(8 * (row*a.Stride + vector*a.isa.Lanes()))}
}

func (a *allocator) move(v *value, op opcode, reg int, rm operand) {
	if in := (instruction{opcode: op, reg: reg, rm: rm}); v.bank == &a.masks {
		a.maskOp(in)
	} else {
		a.vector(in)
	}
}

// copyTo puts v into a register, which it does not come to own.
func (a *allocator) copyTo(reg int, v *value) {
	switch {
	case v.reg != none:
		a.move(v, v.bank.load, reg, register(v.reg))
	case v.home.space == inScalars:
		a.move(v, vbroadcastsd, reg, v.home)
	default:
		a.move(v, v.bank.load, reg, v.home)
	}
}

// inRegister returns the register of v, loading it if need be.
func (a *allocator) inRegister(v *value) int {
	if v.reg == none {
		reg := a.vacate(v.bank)
		a.copyTo(reg, v)
		v.take(reg)
	}
	return v.reg
}

// anywhere returns v as an operand, leaving it in memory if this is its last use.
func (a *allocator) anywhere(v *value) operand {
	broadcasts := v.home.space == inScalars
	if v.reg == none && len(v.uses) == 1 && v.bank == &a.vectors && (a.isa == AVX512 || !broadcasts) {
		return v.home
	}
	return register(a.inRegister(v))
}

func (v *value) take(reg int) { v.reg, v.bank.holders[reg] = reg, v }

func (v *value) nextUse() int {
	if len(v.uses) == 0 {
		return math.MaxInt
	}
	return v.uses[0]
}

// vacate returns a free register, evicting the value that is needed last.
func (a *allocator) vacate(b *bank) int {
	victim := b.first
	for reg := b.first; reg < len(b.holders); reg++ {
		if b.holders[reg] == nil {
			return reg
		}
		if b.holders[reg].nextUse() > b.holders[victim].nextUse() {
			victim = reg
		}
	}
	a.evict(b.holders[victim])
	return victim
}

func (a *allocator) evict(v *value) {
	if v.home.space == nowhere {
		a.giveScratch(v)
		a.move(v, v.bank.store, v.reg, v.home)
	}
	v.bank.holders[v.reg], v.reg = nil, none
}

func (a *allocator) evictAll() {
	for _, b := range []*bank{&a.vectors, &a.masks} {
		for _, v := range b.holders {
			if v != nil {
				a.evict(v)
			}
		}
	}
}

func (a *allocator) giveScratch(v *value) {
	if last := len(a.freeRows) - 1; v.scratch.row == none && last >= 0 {
		v.scratch.row, a.freeRows = a.freeRows[last], a.freeRows[:last]
	} else if v.scratch.row == none {
		v.scratch.row = a.Rows + a.scratchRows
		a.scratchRows++
	}
	v.home = a.rowOperand(v.scratch.row, v.vector)
}

// used notes one read of v, and frees its register after the last.
func (a *allocator) used(v *value) {
	if v.uses = v.uses[1:]; len(v.uses) > 0 {
		return
	}
	if v.reg != none {
		v.bank.holders[v.reg], v.reg = nil, none
	}
	if v.scratch.alive--; v.scratch.alive == 0 && v.scratch.row != none {
		a.lastRead = append(a.lastRead, v.scratch.row)
	}
}

// recycle frees the scratch rows that were last read by the instruction just emitted. Until then, a
// spill to make room for its result must not take them.
func (a *allocator) recycle() {
	a.freeRows, a.lastRead = append(a.freeRows, a.lastRead...), a.lastRead[:0]
}
