package compare

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"gdlab/optim"
	"gdlab/results"
)

// Limits on a comparison.
const (
	MinBudget     = 64
	MaxBudget     = 1 << 18
	MaxMethods    = 64
	MaxObjectives = 100
)

// Options say what to compare. The zero value compares every built-in method on the default suite.
type Options struct {
	Objectives []string // names or formulas; default: quad2 at a = 20, booth, rosen, beale and himmelblau
	// Methods each need a built-in's Name, or a Rule. The default is all the built-in ones.
	Methods []results.Competitor
	// Settings replace the objectives' defaults; its objective and method are not used.
	// Dim and each of the Params go wherever they apply, and such a parameter is not tuned.
	Settings optim.Settings
	Budget   int    // settings to try for each method and objective; default 2048, and less above 16 dimensions
	Workers  int    // default: one for each core
	Finished func() // if set, is called from any goroutine as each method finishes an objective
}

var suite = []string{"quad2", "booth", "rosen", "beale", "himmelblau"}

// Pairs returns the number of methods times the number of objectives.
func (o Options) Pairs() int { return len(o.objectives()) * len(o.methods()) }

func (o Options) objectives() []string {
	if len(o.Objectives) == 0 {
		return suite
	}
	var distinct []string
	for _, objective := range o.Objectives {
		if objective = strings.TrimSpace(objective); !slices.Contains(distinct, objective) {
			distinct = append(distinct, objective)
		}
	}
	return distinct
}

func (o Options) methods() []results.Competitor {
	methods := slices.Clone(o.Methods)
	if len(methods) == 0 {
		for _, m := range optim.Methods() {
			methods = append(methods, results.Competitor{Name: m.Name})
		}
	}
	return methods
}

func defaultBudget(problems [][]*optim.Problem) int {
	budget := 2048
	for _, row := range problems {
		for budget > MinBudget && budget*row[0].Settings().Dim > 2048*16 {
			budget /= 2
		}
	}
	return budget
}

func badOption(name, format string, args ...any) error {
	return &optim.SettingError{Name: name, Reason: fmt.Sprintf(format, args...)}
}

// resolve checks the options, and returns the problem of each objective and method.
func (o Options) resolve() (methods []results.Competitor, problems [][]*optim.Problem, err error) {
	switch methods = o.methods(); {
	case o.Budget != 0 && (o.Budget < MinBudget || o.Budget > MaxBudget):
		return nil, nil, badOption("budget", "must be from %d to the limit of %d, not %d", MinBudget, MaxBudget, o.Budget)
	case len(methods) > MaxMethods:
		return nil, nil, badOption("methods", "there are %d, and the limit is %d", len(methods), MaxMethods)
	case len(o.Objectives) > MaxObjectives:
		return nil, nil, badOption("objective", "there are %d, and the limit is %d", len(o.Objectives), MaxObjectives)
	}
	rules := make([]optim.Method, len(methods))
	given := slices.Clone(methods)
	for j, m := range given {
		p, err := optim.New(optim.Settings{Objective: "booth", Method: m.Name, Rule: m.Rule}) // it has no parameter to clash with
		if err != nil {
			return nil, nil, err
		}
		rules[j] = p.Method()
		methods[j].Name, methods[j].Rule = rules[j].Name, rules[j].Source
		if slices.ContainsFunc(rules[:j], func(r optim.Method) bool { return r.Name == rules[j].Name }) {
			return nil, nil, badOption("methods", "two are named %q; list each once, and give each rule a name of its own", rules[j].Name)
		}
	}
	unused, dimUsed := maps.Clone(o.Settings.Params), o.Settings.Dim == 0
	for _, objective := range o.objectives() {
		row := make([]*optim.Problem, len(rules))
		for j, rule := range rules {
			s := o.settings(objective, rule)
			s.Method, s.Rule = given[j].Name, given[j].Rule
			if row[j], err = optim.New(s); err != nil {
				return nil, nil, err
			}
			maps.DeleteFunc(unused, func(name string, _ float64) bool { _, used := s.Params[name]; return used })
		}
		problems, dimUsed = append(problems, row), dimUsed || row[0].Settings().Dim == o.Settings.Dim
	}
	if len(unused) > 0 {
		return nil, nil, badOption(slices.Min(slices.Collect(maps.Keys(unused))), "none of these objectives and methods has it; gdlab list shows those that do")
	}
	if !dimUsed {
		return nil, nil, badOption("dim", "none of these objectives takes another number of dimensions; rosen and quadn do")
	}
	return methods, problems, nil
}

// settings returns those of the options that apply to an objective and a method.
func (o Options) settings(objective string, method optim.Method) optim.Settings {
	s := o.Settings
	s.Objective, s.Params = objective, map[string]float64{}
	if objective == "quad2" && len(o.Objectives) == 0 {
		s.Params["a"] = 20 // at its default of 2 it is hardly a valley
	}
	builtins := optim.Objectives()
	i := slices.IndexFunc(builtins, func(b optim.Objective) bool { return b.Name == objective })
	if i < 0 || !builtins[i].AnyDim {
		s.Dim = 0
	}
	words := strings.FieldsFunc(objective, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
	for name, value := range o.Settings.Params {
		if hasParam(method.Params, name) || i >= 0 && hasParam(builtins[i].Params, name) || i < 0 && slices.Contains(words, name) {
			s.Params[name] = value
		}
	}
	return s
}

func hasParam(params []optim.Param, name string) bool {
	return slices.ContainsFunc(params, func(p optim.Param) bool { return p.Name == name })
}
