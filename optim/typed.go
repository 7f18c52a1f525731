package optim

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gdlab/optim/internal/formula"
)

// Limits on a typed formula, and on each line of a rule.
const (
	MaxFormulaLength = formula.MaxLength // characters
	MaxFormulaDepth  = formula.MaxDepth  // nested parentheses
)

// coordinate returns which coordinate a name stands for, from 0, and whether it is numbered as x1 is.
func coordinate(name string) (index int, numbered, ok bool) {
	if i := slices.Index([]string{"x", "y", "z"}, name); i >= 0 {
		return i, false, true
	}
	digits, ok := strings.CutPrefix(name, "x")
	n, err := strconv.Atoi(digits)
	return n - 1, true, ok && err == nil && digits[0] != '0'
}

// typedObjective describes the formula in s, and returns its dimension. Its parameters are a and
// the names to which s gives a value.
func typedObjective(s Settings, method *Method) (Objective, int, error) {
	o := Objective{
		Name: s.Objective, About: "a typed formula", Formula: s.Objective,
		Eta: 0.01, Stop: StopGrad, Threshold: 1e-6, Streak: 1, MaxIter: 10_000,
	}
	if _, _, isVariable := coordinate(s.Objective); !isVariable && isName(s.Objective) {
		return o, 0, badSetting("objective", "unknown name %q; give a formula such as 'x^2 + y^2', or one of %s", abridge(s.Objective), objectivesThat(nil))
	}
	f, err := formula.Parse(s.Objective)
	if err != nil {
		return o, 0, badSetting("objective", "%v", err)
	}
	dim, styles := 0, map[bool]string{}
	for _, name := range slices.Sorted(maps.Keys(f.Names())) {
		_, given := s.Params[name]
		if i, numbered, ok := coordinate(name); ok {
			dim, styles[numbered] = max(dim, i+1), name
		} else if paramIndex(method.Params, name) >= 0 {
			return o, 0, badSetting("objective", "%s is a parameter of the method %s; give the formula's another name", name, method.Name)
		} else if given || name == "a" {
			o.Params = append(o.Params, Param{Name: name, Default: 1, Range: anyNumber})
		}
	}
	switch {
	case len(styles) > 1:
		return o, 0, badSetting("objective", "the formula has both %s and %s; use either x, y, z or x1 to xn", styles[false], styles[true])
	case dim > MaxDim:
		return o, 0, badSetting("objective", "the formula has %d dimensions, and the limit is %d", dim, MaxDim)
	}
	return o, dim, nil
}

// PlainName returns a name as formulas spell it: β₁ is beta1.
func PlainName(name string) string { return formula.Plain(name) }

// isName reports whether a formula would read text as one name, spelled just so.
func isName(text string) bool {
	for i, r := range text {
		if !unicode.IsLetter(r) && r != '_' && (i == 0 || !unicode.IsDigit(r)) {
			return false
		}
	}
	return text != "" && formula.Plain(text) == text
}

func abridge(text string) string {
	if runes := []rune(text); len(runes) > 40 {
		return string(runes[:40]) + "…"
	}
	return text
}
