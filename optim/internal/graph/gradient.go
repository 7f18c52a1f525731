package graph

// Gradient returns the partial derivatives of f by the variables vars, by reverse accumulation.
func (g *Graph) Gradient(f Node, vars []Node) []Node {
	adjoint := make([]Node, g.Len())
	adjoint[f] = g.Const(1)
	for n := f; n > 0; n-- {
		d := g.defs[n]
		if adjoint[n] == 0 {
			continue
		}
		operands := d.Operands()
		if d.isSquare() {
			operands = operands[:1]
		}
		for i, arg := range operands {
			if !g.moving[arg] || g.defs[arg].Op.IsCondition() {
				continue
			}
			share := g.chain(n, i, adjoint[n])
			if adjoint[arg] != 0 {
				share = g.Add(adjoint[arg], share)
			}
			adjoint[arg] = share
		}
	}
	gradient := make([]Node, len(vars))
	for i, v := range vars {
		if gradient[i] = adjoint[v]; gradient[i] == 0 {
			gradient[i] = g.Const(0)
		}
	}
	return gradient
}

func (d *Def) isSquare() bool { return d.Op == Mul && d.Args[0] == d.Args[1] }

// chain returns outer times the derivative of n by its argument i.
func (g *Graph) chain(n Node, i int, outer Node) Node {
	d := g.defs[n]
	a, b, one := d.Args[0], d.Args[1], g.Const(1)
	switch d.Op {
	case Add:
		return outer
	case Sub:
		if i == 0 {
			return outer
		}
		return g.Neg(outer)
	case Mul:
		if d.isSquare() {
			return g.Mul(outer, g.scale(2, a))
		}
		return g.Mul(outer, d.Args[1-i])
	case Div:
		if i == 0 {
			return g.Div(outer, b)
		}
		return g.Neg(g.Mul(g.Div(outer, b), n))
	case Select:
		branches := [3]Node{a, g.Const(0), g.Const(0)}
		branches[i] = outer
		return g.Apply(Select, branches[:]...)
	case Sqrt:
		return g.scale(0.5, g.Div(outer, n))
	case Abs:
		return g.Mul(outer, g.Sign(a))
	case Sin:
		return g.Mul(outer, g.Apply(Cos, a))
	case Cos:
		return g.Neg(g.Mul(outer, g.Apply(Sin, a)))
	case Tan:
		return g.Mul(outer, g.Add(one, g.Mul(n, n)))
	case Tanh:
		return g.Mul(outer, g.Sub(one, g.Mul(n, n)))
	case Exp:
		return g.Mul(outer, n)
	case Log:
		return g.Div(outer, a)
	case Pow:
		if i == 0 {
			return g.Mul(outer, g.Mul(b, g.Pow(a, g.Sub(b, one))))
		}
		return g.Mul(outer, g.Mul(n, g.Apply(Log, a)))
	}
	panic("graph: objectives do not use this operation")
}
